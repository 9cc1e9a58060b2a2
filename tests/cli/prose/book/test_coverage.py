"""The book has words for the whole language. A new form fails here until it gets some.

To give it words, use it in every-form.yaml or every-card-form.yaml, and follow the error.
"""

import dataclasses
import re
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

import cli.prose.book
from cli.prose.book import book, markdown
from cli.prose.book.simplify import simplified
from dsl.check.calls import FUNCTIONS
from dsl.check.names import BUILT_IN_NAMES, OF_A_TEAM
from dsl.load import RuleFile
from dsl.model import expressions, ruleset, steps
from dsl.model.walk import find
from tablerules import load
from tablerules.ruleset import from_dict

PATH = Path(__file__).with_name("every-form.yaml")
PATHS = (PATH, PATH.with_name("every-card-form.yaml"))
RULES = [load(path).checked.rules for path in PATHS]
DSL = Path(expressions.__file__).parents[1]


def forms(base):
    return {form for direct in base.__subclasses__() for form in (direct, *forms(direct))}


def test_the_sample_has_every_step_and_expression_of_the_model():
    told = {type(part) for part in find(object, *map(simplified, RULES))}
    missing = (forms(steps.Step) | forms(expressions.Expr)) - told
    # An option is filled in, and the other two stand only in measures.
    assert missing == {expressions.Setting, expressions.Times, expressions.ForEach}


def test_the_sample_has_every_keyword_function_and_built_in_name():
    grammar = re.sub("//.*", "", (DSL / "grammar.lark").read_text())
    known = {*re.findall(r'"([a-z]+)"', grammar), *FUNCTIONS, *BUILT_IN_NAMES, *OF_A_TEAM}
    files = [RuleFile.read(path) for path in PATHS]
    for file in files:
        file.check()
    lines = (line.text for file in files for line, *_ in file.parsed)
    assert known - {word for line in lines for word in re.findall(r"\w+", line)} == set()


def test_the_sample_has_every_operation_that_the_checker_names():
    in_play = (path for path in (DSL / "check").glob("*.py") if path.name != "measures.py")
    source = "".join(path.read_text() for path in in_play)
    made = set(re.findall(r'(?:Apply|Over)\([^"\n]*span, "(\w+)"', source))
    used = {part.name for part in find(expressions.Apply, *RULES)}
    assert len(made) > 8
    assert made - used - {part.how for part in find(expressions.Over, *RULES)} == set()


def test_the_book_reads_every_field_that_bears_on_play():
    source = "".join(path.read_text() for path in Path(cli.prose.book.__file__).parent.glob("*.py"))
    for_bots = (ruleset.Advice, ruleset.Strategy, ruleset.BotSpec)
    for_figures = (ruleset.Pace, expressions.ForEach)
    fields = {
        field.name
        for module in (expressions, steps, ruleset)
        for form in vars(module).values()
        if dataclasses.is_dataclass(form) and form.__module__ == module.__name__
        if form not in (*for_bots, *for_figures)
        for field in dataclasses.fields(form)
    }
    unread = {name for name in fields if not re.search(rf"\.{name}\b|\b{name}=", source)}
    assert unread == {"bot", "default_players", "follows", "marks", "pace", "when_text", "who_text"}


# Each sort of expression, with `{sort}` wherever another can stand.
SHAPES = {
    "number": [
        *("0", "1", "2", "stake", "players", "routed", "d8", "{player}.points", "{player}.seat"),
        *("{number} + {number}", "{number} * {number} / 2", "{number} % {number}", "-{number}"),
        *("abs({number})", "min({number}, {number})", "count({cards})", "count({players})"),
        *("sum({numbers})", "max({numbers})", "run({numbers})", "alike({numbers})"),
        *("different({cards}.suit)", "sets({numbers}, {number})", "nth({numbers}, {number})"),
        *("{card}.rank", "bonus[{card}.suit]", "first {numbers}", "count({numbers})"),
        *("if {truth} then {number} else {number}", "sum(events.gems)", "alike({cards})"),
    ],
    "truth": [
        *("stormy", "true", "gentle", "{player}.ready", "{player}.out", "{player}.is_rich"),
        *(f"{{number}} {sign} {{number}}" for sign in ("==", "!=", "<", "<=", ">", ">=")),
        *("not {truth}", "{truth} and {truth}", "{truth} or {truth}", "{truth} == {truth}"),
        *("any {cards}", "no {players}", "any {numbers}", "{number} in {numbers}"),
        *("{player} == {player}", "{player} in {players}", "{card} not in {cards}"),
        *("{card} == {card}", "{card}.suit != red", "if {truth} then {truth} else {truth}"),
        *("lucky[{number}]", "any cup where face > {number}", "true in players.ready"),
    ],
    "player": [
        *("you", "left", "leader", "{player}.right", "left({number})", "seat({number})"),
        *("next {players}", "first {players}", "if {truth} then {player} else {player}"),
    ],
    "players": [
        *("everyone", "rivals", "player where {truth}", "highest {number}"),
        *("lowest {number} among {players}", "p in {players} where p.points > {number}"),
    ],
    "card": ["top of deck", "first {cards}", "if {truth} then {card} else {card}"],
    "cards": [
        *("hand", "{player}.hand", "deck", "c in {cards} where c.rank > {number}"),
        *(
            "hand where {truth}",
            "highest rank among {player}.hand",
            "highest c.rank among c in {cards}",
            "if {truth} then hand else left.hand",
        ),
    ],
    "numbers": [
        *("cup", "{player}.cup", "{cards}.rank", "{number}..{number}", "[1, {number}]"),
        *("{number} for each player", "n in {numbers} where n < {number}", "players.points"),
    ],
}


CARD_SHAPES = {
    "number": [
        *("1", "fifteens", "{player}.points", "{player}.chips", "points[us]", "{number} + 2"),
        *("count({cards})", "count({sets})", "run({cards}.rank)", "pips[{rank}]"),
        *("sum(count(s) for each s in {sets})", "max(count(s) for each s in {sets})"),
        "best_split({number} + count(m) for each some m in {cards} where {truth})",
    ],
    "truth": [
        *("bold", "not {player}.bold", "{player}.team == {player}.team", "{player}.team != us"),
        *("{rank} > {rank}", "{rank} == {rank}", "{number} >= {number}", "{card}.face_up"),
        *("strength({card}) < strength({card})", "quality({cards}) == quality({cards})"),
        *("any {sets}", "no {sets}", "count({sets}) > 1", "any {cards}", "count({cards}) == 2"),
        *("{card}.rank == Q and {card}.suit == spades", "{truth} or {truth}", "{card} in {cards}"),
    ],
    "rank": ["J", "{card}.rank", "max({cards}.rank)", "nth({cards}.rank, {number})"],
    "player": ["you", "partner", "{player}.partner", "{player}.left", "first {players}"],
    "players": [
        *("highest points", "lowest best_hand", "player where {truth}", "players without {player}"),
        *("highest {truth}, then lowest {number}", "lowest {rank}, then hand.rank, then {truth}"),
    ],
    "card": ["top of trick", "first {cards}"],
    "cards": [
        *("hand", "{player}.won", "{cards} + {cards}", "{cards} + {card}", "first {sets}"),
        *("c in {cards} where c.suit == hearts", "c in {cards} where c.rank == A and {truth}"),
        *("highest strength(c) among c in {cards}", "{cards} without {card}"),
        "lowest (c.suit == trumps), then highest c.rank among c in {cards}",
    ],
    "sets": [
        *("some s in hand", "3 s in {cards}", "some s in {cards} where {truth}"),
        "highest quality(s) among 2 s in {cards} where different(s.rank) == 1",
    ],
}


@st.composite
def expression(draw, sort, depth=3, shapes=SHAPES):
    shape = draw(st.sampled_from([shape for shape in shapes[sort] if depth or "{" not in shape]))
    return re.sub(r"\{(\w+)\}", lambda m: f"({draw(expression(m[1], depth - 1, shapes))})", shape)


def check_wording(data):
    text = markdown(book(from_dict(data, "game")))
    assert not re.search(r"[_=<>\[\]{}]|None|[a-z]  +[a-z]| [,.]", text)


DECLARED = ("game", "players", "options", "dice", "cards", "tokens", "zones", "values", "define")
DATA = {key: value for key, value in load(PATH).to_dict().items() if key in DECLARED}


@given(expression("number"), expression("truth"), expression("players"))
def test_forms_can_be_worded_however_they_are_combined(number, truth, players):
    do = ["roll d8", f"set stake to {number}", f"let fair = {truth}", f"skip {players} if {truth}"]
    data = {**DATA, "phases": {"turn": {"do": do, "next": "end"}}, "end": {"winner": players}}
    check_wording(data)


KEPT = (*DECLARED, "teams", "setup")
CARD_DATA = {key: value for key, value in load(PATHS[1]).to_dict().items() if key in KEPT}


@given(*(expression(sort, shapes=CARD_SHAPES) for sort in ("number", "truth", "players")))
def test_so_can_the_forms_for_card_games(number, truth, players):
    do = ["turn hand face up", f"set points to {number}", f"set bold to {truth}"]
    phases = {"turn": {"do": do, "next": "end"}}
    check_wording({**CARD_DATA, "phases": phases, "end": {"winner": players}})
