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
from tests.language.playing import ruleset

# The first forms of each sort need no others, so that a phrase can always be finished.
FORMS = {
    "N": "1 | 2 | total | score | count({G}) | sum({Ns}) | max({Ns}) | {N} + {N} | ({N} - {N})"
    " | {P}.score | {C}.rank | nth({Ns}, {N}) | run({Ns}) | sets({G}, 2) | alike({G}) | same({N})"
    " | (if {T} then {N} else {N}) | worth[{W}] | (random {Ns}) | (choose n in {Ns}) | (roll die)"
    " | box[{N}] | {Ps}.score | (first {Ds}) | routed | different({G}) | ({N} ^ {N})",
    "T": "true | false | out | total > 0 | {N} < {N} | (any {G}) | (no {G}) | {W} == {W}"
    " | {C} == {C} | {P} != {P} | ({T} and {T}) | ({T} or {T}) | (not {T}) | {N} in {Ns}"
    " | {P} in {Ps} | {C} in {Cs}",
    "W": "red | blue | mood | mood | {C}.suit | (first {Cs}.suit) | (if {T} then {W} else {W})",
    "P": "you | left | owner | nobody | {P}.right | left({N}) | (next {Ps}) | (first {Ps}) | {Ps}"
    " | seat({N}) | (choose player) | (random {Ps}) | (if {T} then {P} else {P}) | same({P})",
    "C": "(top of deck) | (top of pile) | (bottom of deck) | held | (first {Cs}) | (random {Cs})"
    " | (choose c in {Cs}) | (if {T} then {C} else {C}) | same({C}) | (top of {Z})",
    "Z": "deck | pile | table | hand | {P}.hand | row[{W}] | same({Z})"
    " | (if {T} then {Z} else {Z})",
    "Cs": "deck | table | hand | pile | {Z} | ({Cs} where rank < {N}) | (c in {Cs} where {T})"
    " | (highest rank among {Cs}) | [{C}, {C}] | same({Cs}) | (choose some cs in {Cs})"
    " | ({Cs} without {C}) | ({Cs} without {Cs})",
    "Ds": "cup | cup | tray | tray | {P}.tray | ({Ds} where face > {N}) | (roll {Ds})"
    " | (roll 2 spare) | (lowest face among {Ds}) | (choose some ds in {Ds}) | [first {Ds}]"
    " | ({Ds} without {Ds})",
    "Ps": "players | everyone | everyone | [left, right] | (player where {T}) | (highest {N})"
    " | (lowest {N} among {Ps}) | [{P}, {P}] | {Ps}.left | (p in {Ps} where p != {P})"
    " | ({Ps} without {P})",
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
    " | {S} if {T} | {S} for {P} | {S} for each {G} | {S} for each {Ps}",
}
SECTIONS = {
    "dice": {"spare": "1..3"},
    "zones": {"row": {"holds": "card", "index": "card.suit", "stack": True}},
    "values": {"mood": {"one_of": "card.suit"}, "owner": "you", "box": {"index": "0..3"}},
    "define": {"same(it)": "it", "worth": {"red": 1, "blue": 2}},
    "routing": {"t": {1: "left.tray", 2: "(choose player).tray"}, "u": {1: "purse"}},
    "penalties": {"fine": "add 1 to score"},
    "dice_in_cup": 3,
    "setup": ["roll cup", "deal 1 from deck to hand for each player", "let held = top of deck"],
}


def phrase(sort, random, depth):
    if random.random() < 0.02:
        sort = random.choice([other for other in FORMS if other != "S"]) if sort != "S" else sort
    form = random.choice(FORMS[sort].split(" | ")[: None if depth > 0 else 4])
    return re.sub(r"{(\w+)}", lambda hole: phrase(hole[1], random, depth - 1), form)


def outcome(seed):
    random = Random(seed)
    step, inner = (phrase("S", random, random.randint(1, 4)) for _ in range(2))
    sort = random.choice(["Cs", "Ds", "Ps", "Ns"])
    pick = f"{random.choice(['', '', 'some '])}it in {phrase(sort, random, 1)}"
    take = {"pick": pick, "do": inner} if "take" in step else {}
    print(seed, step, take)
    try:
        table = Table(ruleset(step, step, moves={"take": take, "pass": {}}, **SECTIONS), 3)
    except RulesetError:
        return "refused"
    game = table.new_game()
    try:
        list(table.play(game, seed))
    except GameError:
        return "failed"
    assert pieces_on(game) == {"card": 6, "chip": 5, "die": 3}
    return "played"


def test_a_statement_is_refused_or_fails_with_a_message_or_plays():
    outcomes = Counter(map(outcome, range(int(os.environ.get("FUZZ", 200)))))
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
