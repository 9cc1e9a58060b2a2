"""However a ruleset or a card list is spoilt, the outcome is a game or a diagnostic."""

import copy
import faulthandler
import json
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml
from hypothesis import event, given, note
from hypothesis import strategies as st

from cli.diagnostics import as_data, rendered
from dsl.reading.files import BUNDLED
from interpreter.play.errors import GameError
from tablerules import RulesetError, UsageError, load
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict
from tests.bundled import GAMES
from tests.contract import log_of

pytestmark = pytest.mark.slow

WORD = re.compile(r"\w+|\S")
ODD = [
    *"\t\n:-[]{},#&*!|>'\"%@`.()=\\",
    "\0",
    "\u2028",
    "\u200f",
    "۳",
    "ă",
    "🎲",
    "<<: ",
    "- ",
    "  ",
]
VALUES = [None, True, 0, -1, 2, 101, 2**31, 1.5, "", "1..3", [], {}, [[]], [None], {"do": []}]
CELLS = ["", " ", "2.0", "2,5", "۴", "-1", "9" * 50, "1E+99", "true", "x", "name", "copies", "kind"]
# What rules that are sound in names and types can still ask for in vain.
IMPOSSIBLE = re.compile(
    "No line of|no next player|no legal move|is nobody|none or several|names no player|no seat"
    "|nothing under the key|nothing here to take|no piece here|not been rolled|`nth` counts"
    "|divides by zero|limit"
)


def text_of(name):
    return (BUNDLED / name).read_text(encoding="utf-8")


def data_of(game):
    data = yaml.safe_load(text_of(f"{game}.yaml"))
    data.pop("examples", None)
    return data


RULES = {game: data_of(game) for game in GAMES}
TEXTS = {
    game: re.sub(r"(?ms)^examples:.*?(?=^\w|\Z)", "", text_of(f"{game}.yaml")) for game in GAMES
}


@pytest.fixture
def bundled_lists(folder):
    for file in BUNDLED.glob("*.csv"):
        shutil.copy(file, folder)


@contextmanager
def no_hang():
    faulthandler.dump_traceback_later(120, exit=True)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


def assert_a_game_or_a_diagnostic(written, variants=()):
    note(written)
    Path("spoilt.yaml").write_bytes(written if isinstance(written, bytes) else written.encode())
    try:
        with no_hang():
            ruleset = load("spoilt.yaml", variants)
            table = Table(ruleset, max_steps=30)
            saved = from_dict(json.loads(json.dumps(ruleset.to_dict())), "saved")
            events = list(log_of(table, seed=1))
    except RulesetError as error:
        event("refused")
        assert any(found.severity == "error" for found in error.diagnostics)
        for found in error.diagnostics:
            assert found.span.source.name != "saved", "The resolved form of sound rules is sound."
            assert rendered(found) and as_data(found)["column"] >= 1
    except UsageError as error:
        assert "has no variant" in str(error)
    except GameError as error:
        event("stopped in play")
        assert IMPOSSIBLE.search(error.message)
    else:
        event("played")
        assert saved.to_dict() == ruleset.to_dict()
        json.dumps(events)


@st.composite
def mistyped(draw, text, fillers):
    """A few slips: a word, a letter or a line is lost, doubled or replaced."""
    random = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 3))):
        unit = draw(st.sampled_from([WORD, re.compile(r"(?s)."), re.compile(r".*\n")]))
        parts = list(unit.finditer(text)) or [re.match("", text)]
        part = random.choice(parts)
        new = random.choice(["", part[0] * 2, random.choice(parts)[0], random.choice(fillers)])
        text = text[: part.start()] + new + text[part.end() :]
    return text


def slots(data):
    """Each (container, key) of a tree."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


def some_variants(random, data):
    known = list(data.get("variants", ()))
    return random.sample(known, random.randint(0, min(2, len(known))))


games, randoms = st.sampled_from(GAMES), st.randoms(use_true_random=True)


@given(games, st.data(), randoms)
def test_slips_in_the_text(bundled_lists, game, data, random):
    text = data.draw(mistyped(TEXTS[game], ODD))
    assert_a_game_or_a_diagnostic(text, some_variants(random, RULES[game]))


@given(games, st.integers(1, 3), randoms)
def test_parts_that_are_lost_misplaced_or_of_another_shape(bundled_lists, game, count, random):
    rules = copy.deepcopy(RULES[game])
    for _ in range(count):
        holder, key = random.choice(list(slots(rules)))
        other, name = random.choice(list(slots(random.choice([rules, *RULES.values()]))))
        new = copy.deepcopy(random.choice([other[name], random.choice(VALUES)]))
        way = random.choice(["lose", "replace", "add", "rename"])
        if way == "lose":
            del holder[key]
        elif way == "replace" or isinstance(holder, list):
            holder[key] = new
        else:
            holder[name] = new if way == "add" else holder.pop(key)
    text = yaml.safe_dump(rules, sort_keys=False, allow_unicode=True)
    assert_a_game_or_a_diagnostic(text, some_variants(random, RULES[game]))


@given(games, randoms)
def test_one_word_for_another(bundled_lists, game, random):
    """These mostly parse, so they try the checker's promise about names and types."""
    text = re.sub(r" #.*", "", TEXTS[game])
    words = list(re.finditer(r"\b\w+\b(?!:)", text[(start := text.find("\nplayers")) + 1 :]))
    old, new = random.choice(words), random.choice(words)[0]
    text = text[: start + 1 + old.start()] + new + text[start + 1 + old.end() :]
    assert_a_game_or_a_diagnostic(text, some_variants(random, RULES[game]))


@given(games, games, randoms)
def test_a_part_of_one_game_as_an_edit_of_another(bundled_lists, base, other, random):
    edit = random.choice([RULES[other], *RULES[other].get("variants", {}).values()])
    kept = {key: value for key, value in edit.items() if random.random() < 0.3}
    assert_a_game_or_a_diagnostic(yaml.safe_dump({**kept, "extends": base}, sort_keys=False))


@given(
    mistyped(text_of("hiyaloo-cards.csv")[:400].rpartition("\n")[0] + "\n", ODD + CELLS),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-16", "utf-16-be", "cp1250", "cp1256"]),
)
def test_slips_in_a_card_list(folder, text, separator, encoding):
    Path("mine.csv").write_bytes(text.replace(",", separator).encode(encoding, "replace"))
    assert_a_game_or_a_diagnostic("{extends: hiyaloo, cards: {monster: {file: mine.csv}}}")


@given(st.binary(max_size=200) | st.text(max_size=100).map(str.encode))
def test_any_bytes(folder, data):
    Path("mine.csv").write_bytes(data)
    assert_a_game_or_a_diagnostic(data)
    assert_a_game_or_a_diagnostic(
        "{game: Any, players: 1, cards: {card: {file: mine.csv}}, zones: {deck: {holds: card}},"
        " setup: put card in deck, phases: {only: {next: end}}, end: {draw: true}}"
    )
