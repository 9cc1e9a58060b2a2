"""Whatever the grammar lets through is refused with a message, or plays without a traceback."""

import os
import re
from collections import Counter
from random import Random

import pytest

from dsl.diagnostics import RulesetError
from interpreter.play.errors import GameError
from tablerules.playing.table import Table
from tests.contract import pieces_on
from tests.language.playing import BASE, ruleset

# The first forms of each sort need no others, so that a phrase can always be finished.
FORMS = {
    "N": "1 | 2 | total | score | count({G}) | sum({Ns}) | max({Ns}) | {N} + {N} | ({N} - {N})"
    " | {P}.score | {C}.rank | nth({Ns}, {N}) | run({Ns}) | sets({G}, 2) | alike({G}) | same({N})"
    " | (if {T} then {N} else {N}) | worth[{W}] | (random {Ns}) | (choose n in {Ns}) | (roll die)"
    " | box[{N}] | {Ps}.score | (first {Ds}) | routed | different({G}) | ({N} ^ {N})"
    " | count({Sets}) | max({M} for each {Sets}) | best_split({M} for each {Sets})"
    " | run({Cs}.suit) | {P}.bank | stake | {C}.wear",
    "T": "true | false | out | total > 0 | {N} < {N} | (any {G}) | (no {G}) | {W} == {W}"
    " | {C} == {C} | {P} != {P} | ({T} and {T}) | ({T} or {T}) | (not {T}) | {N} in {Ns}"
    " | {P} in {Ps} | {C} in {Cs} | (any {Sets}) | {W} < {W} | {C}.tired | {P}.team == team"
    " | strength({C}) > strength({C})",
    "W": "red | blue | mood | mood | {C}.suit | (first {Cs}.suit) | (if {T} then {W} else {W})"
    " | max({Cs}.suit) | nth({Cs}.suit, {N})",
    "P": "you | left | owner | nobody | {P}.right | left({N}) | (next {Ps}) | (first {Ps}) | {Ps}"
    " | seat({N}) | (choose player) | (random {Ps}) | (if {T} then {P} else {P}) | same({P})"
    " | partner",
    "C": "(top of deck) | (top of pile) | (bottom of deck) | held | (first {Cs}) | (random {Cs})"
    " | (choose c in {Cs}) | (if {T} then {C} else {C}) | same({C}) | (top of {Z})",
    "Z": "deck | pile | table | hand | {P}.hand | row[{W}] | same({Z})"
    " | (if {T} then {Z} else {Z})",
    "Cs": "deck | table | hand | pile | {Z} | ({Cs} where rank < {N}) | (c in {Cs} where {T})"
    " | (highest rank among {Cs}) | [{C}, {C}] | same({Cs}) | (choose some cs in {Cs})"
    " | ({Cs} without {C}) | ({Cs} without {Cs}) | ({Cs} + {Cs}) | ({Z} + {C}) | (first {Sets})"
    " | (first highest {M}, then ms.rank among {Sets}) | (choose 2 cs in {Z})"
    " | (highest ({T}), then suit, then lowest rank among {Cs}) | ({Cs} where tired)",
    # Sets of cards called `ms`, a number about one of them, and a test of it.
    "Sets": "some ms in table | 2 ms in deck | some ms in deck | total ms in hand + deck"
    " | some ms in {Cs} where {Q} | 2 ms in {Cs} where {Q} | some ms in deck where {Q}",
    "M": "count(ms) | sum(ms.rank) | different(ms.suit) | run(ms.rank) | ({M} + {N}) | ({N} - {M})",
    "Q": "count(ms) > 1 | alike(ms.suit) == count(ms) | sum(ms.rank) < 4 | red not in ms.suit"
    " | {M} <= {N} | {M} == {N} | (no ms where rank > {N}) | ({Q} and {Q}) | ({Q} or {Q})"
    " | (not {Q}) | ({T} and {Q})",
    "Ds": "cup | cup | tray | tray | {P}.tray | ({Ds} where face > {N}) | (roll {Ds})"
    " | (roll 2 spare) | (lowest face among {Ds}) | (choose some ds in {Ds}) | [first {Ds}]"
    " | ({Ds} without {Ds})",
    "Ps": "players | everyone | everyone | [left, right] | (player where {T}) | (highest {N})"
    " | (lowest {N} among {Ps}) | [{P}, {P}] | {Ps}.left | (p in {Ps} where p != {P})"
    " | ({Ps} without {P}) | (highest {N}, then lowest {N})",
    "Ns": "(1..3) | cup | deck.rank | players.score | ({N}..{N}) | [{N}, {N}] | {Ds} | {Cs}.rank"
    " | ({N} for each {G}) | (n in {Ns} where n > {N}) | (highest n % 2 among n in {Ns})"
    " | ({Ns} without {Ns})",
    "G": "pot | deck | cup | players | {Cs} | {Ds} | {Ps} | {Ns} | {Cs}.suit",
    "S": "reverse | roll cup | shuffle deck | penalty fine | set total to {N}"
    " | add {N} to {P}.score | set mood to {W} | set owner to {P}"
    " | set box[{N}] to {N} | let held = {C} | let x = {G} | roll {Ds}"
    " | move {C} to {Z} | move {Cs} to {Z} | move {C} from {Z} to bottom of {Z}"
    " | deal {N} from {Cs} to {Z} | deal {N} from {Ds} to tray | move first {Ds} to {P}.tray"
    " | roll {N} spare | roll first {Ds} | shuffle {Z} | route cup by t | reveal {Z} to {P}"
    " | route pot by u with {Ds} | reveal {C} | reveal {T} | eliminate {Ps} | skip {P}"
    " | choose take or else pass | race take or pass among {Ps} | secretly choose take or pass"
    " | {S} if {T} | {S} for {P} | {S} for each {G} | {S} for each {Ps}"
    " | gain {N} | give {C}, {Z} | gather {Cs} | echo 2 | do (top of spells).effect"
    " | do (random spells).effect for {P} | new deal | eliminate {P} until next deal"
    " | add {N} to {P}.bank | add {N} to stake | set {Cs}.tired to {T} | add 1 to {C}.wear"
    " | turn {Cs} face up | move hand to {Z} for each player at once"
    " | set score to left.score + {N} for each {Ps} at once"
    " | deal {N} from hand to left.hand if {T} for each player at once",
}
PICKS = (
    "it in {Cs} | it in {Ds} | it in {Ps} | it in {Ns} | some it in {Cs} | some it in {Ds}"
    " | 2 it in {Ds} | total it in {Z} | some ms in {Z} where {Q}"
    " | 2 ms in table where {Q} if possible | it in {Cs} where suit == {W} if possible"
    " | it in {Ns} where it > {N} if possible"
)
SECTIONS = {
    "dice": {"spare": "1..3"},
    "zones": {"row": {"holds": "card", "index": "card.suit", "stack": True}},
    "values": {"mood": {"one_of": "card.suit"}, "owner": "you", "box": {"index": "0..3"}},
    "define": {
        "same(it)": "it",
        "worth": {"red": 1, "blue": 2},
        "strength(c)": "(c.suit == mood), then c.rank",
    },
    "routing": {"t": {1: "left.tray", 2: "(choose player).tray"}, "u": {1: "purse"}},
    "penalties": {"fine": "add 1 to score"},
    "dice_in_cup": 3,
    "setup": ["roll cup", "deal 1 from deck to hand for each player", "let held = top of deck"],
}
ACTIONS = {
    "echo(k)": ["add k to total", "echo k - 1 for left if k > 0", "{S}", "add k to score"],
    "gather(some_cards)": ["add sum(some_cards.rank) to total", "move some_cards to table"],
    "give(it, place)": ["move it to place", "add count(place) to score"],
    "gain(k)": ["add k to score", "{S}"],
}


def phrase(sort, random, depth):
    if random.random() < 0.02:
        sort = random.choice([other for other in FORMS if other != "S"]) if sort != "S" else sort
    form = random.choice(FORMS[sort].split(" | ")[: None if depth > 0 else 4])
    return filled(form, random, depth - 1)


def filled(form, random, depth):
    return re.sub(r"{(\w+)}", lambda hole: phrase(hole[1], random, depth), form)


def completed(sections, random):
    """With the declarations that its steps need. A game that had them all would be slow to try."""
    sections = {"cards": BASE["cards"], **sections}

    def needs(words):
        return re.search(rf"\b({words})\b", str(sections))

    def add(key, **more):
        sections[key] = {**sections.get(key, {}), **more}

    if needs("spells"):
        effects = (f"add this.power to total; {phrase('S', random, 1)}", phrase("S", random, 1), "")
        spells = [{"power": n, "effect": effect} for n, effect in enumerate(effects, 1)]
        add("cards", spell={"list": spells})
        add("zones", spells={"holds": "spell", "stack": True})
        sections["setup"] = ["put spell in spells", *sections["setup"]]
    for name, steps in ACTIONS.items():
        if needs(name.partition("(")[0]):
            add("actions", **{name: [filled(step, random, 1) for step in steps]})
    if needs("tired|wear"):
        state = {"tired": False} | ({"wear": "0..1"} if needs("wear") else {})
        add("cards", card={**sections["cards"]["card"], "state": state})
    if needs("partner|team|bank"):
        sections |= {"teams": [[1, 3], [2]], "table_sizes": {"min": 2, "max": 3}}
        add("values", bank={"per": "team"})
    if needs("stake|new deal"):
        add("values", stake={"start": 1, "lasts": "deal"})
        for name in ("hand", "table", "tray"):
            add("zones", **{name: {**(BASE["zones"] | sections["zones"])[name], "lasts": "deal"}})
    if random.random() < 0.06:
        sections["match"] = {"games": 2, "until": random.choice(["false", "games_won > 0"])}
    return sections


def outcome(seed):
    random = Random(seed)
    step, inner = (phrase("S", random, random.randint(1, 4)) for _ in range(2))
    pick = filled(random.choice(PICKS.split(" | ")), random, 1)
    take = {"pick": pick, "do": inner} if "take" in step else {}
    phases = {"turn": {"do": [step, step], "next": "end"}}
    sections = completed(
        {**SECTIONS, "phases": phases, "moves": {"take": take, "pass": {}}}, random
    )
    print(seed, {key: part for key, part in sections.items() if part != SECTIONS.get(key)})
    try:
        table = Table(ruleset(**sections), 3)
    except RulesetError:
        return "refused"
    game = table.new_game()
    try:
        list(table.play(game, seed))
    except GameError:
        return "failed"
    assert pieces_on(game) == Counter(
        card=6, chip=5, die=3, spell=3 * ("spell" in sections["cards"])
    )
    return "played"


def test_a_statement_is_refused_or_fails_with_a_message_or_plays():
    outcomes = Counter(map(outcome, range(int(os.environ.get("FUZZ", 170)))))
    assert set(outcomes) == {"refused", "failed", "played"}
    assert outcomes["played"] > outcomes.total() / 3


NAMES = "goal die spare card chip deck hand row total score box same twice suits worth held turn"
USES = "{} | {}(1) | {}[1] | {}[red] | left.{} | left.{}[1] | players.{} | {}.rank | 1 in {}"


@pytest.mark.parametrize("name", [*NAMES.split(), "rank", "red", "left", "count"])
def test_any_name_in_any_place_is_refused_or_compiles(name):
    define = {**SECTIONS["define"], "suits": ["red", "blue"], "twice": "score * 2"}
    sections = {**SECTIONS, "define": define, "options": {"goal": {"default": 1}}}
    refused = 0
    for use in USES.split(" | "):
        try:
            Table(ruleset(f"reveal {use.format(name)}", **sections), 2)
        except RulesetError:
            refused += 1
    assert refused >= 3
