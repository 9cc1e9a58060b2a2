"""`rules show`."""

import json
from itertools import islice

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from dsl.atoms import clean
from dsl.diagnostics import Problems
from dsl.reading.tree import from_plain, plain
from dsl.reading.yaml_reader import read_yaml
from dsl.source import Source, Span
from tablerules import load
from tablerules.authoring.show import as_yaml
from tablerules.playing.table import Table
from tests.bundled import each_last_edition
from tests.contract import TEST_GAMES, log_of

EDITED = """
extends: hiyaloo
moves:
  zilch:
    do:
      replace:
        refill:
          - deal 3 from deck to table
          - {if: count(table) < 5, do: deal 1 from deck to table}
        stop race: []
"""


def events(ruleset):
    table = Table(ruleset)
    return [event | {"line": 0} for event in islice(log_of(table, 3), 200)]


@each_last_edition
def test_what_is_shown_plays_the_same_game(rules, write, game, variants):
    status, out, err = rules(f"show {game} {' '.join(f'-v {name}' for name in variants)}")
    shown = load(write(out))
    assert (status, err, shown.warnings) == (0, "", [])
    assert events(shown) == events(load(game, variants))
    assert max(map(len, out.splitlines())) <= 100
    assert rules("show game.yaml").out == out


@pytest.mark.parametrize("path", TEST_GAMES, ids=lambda path: path.stem)
def test_so_does_a_game_that_uses_the_rest_of_the_language(write, path):
    ruleset = load(path)
    assert events(load(write(as_yaml(ruleset.checked.tree)))) == events(ruleset)


def test_replaced_steps_stand_in_their_place(rules, write):
    out = rules(f"show {write(EDITED)}").out
    assert "      - deal 1 from deck to pile\n      - deal 3 from deck to table\n      - if:" in out
    assert events(load(write(out, "shown.yaml"))) == events(load("game.yaml"))


def test_the_style(rules, snapshot):
    snapshot(rules("show aces -v pass-threes --set dice_each=2").out, "show-aces.yaml")


AWKWARD = st.sampled_from(
    [
        *("true", "Null", "~", "", "no", "010", "1.0", "1e3", "- x", "a: b", "a #b", "#", "*a"),
        *("[a", "a, b", "{", "it's", '"', "\\", "|", ">", "%", "@", "!", "? a", "---", "...", "="),
        *("a\nb", "a\tb", "a  b", "\x85", "a\u2028b", "می\u200cروم", "ș", "🎲"),
        "long " * 300 + "text",
    ]
) | st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=8)


@given(st.lists(AWKWARD.map(lambda text: clean(text).strip()), min_size=1, max_size=5))
@example(["a" * 2000])
def test_awkward_text_reads_back_the_same(texts):
    keyed = {f"{text}x": text for text in texts}
    data = {"game": texts[0], "setup": texts, "define": {"list": texts, "table": keyed}}
    tree = from_plain(data, Span(Source("", "")))
    text = as_yaml(tree)
    problems = Problems()
    assert plain(read_yaml(Source("shown", text), problems)) == plain(tree)
    assert not list(problems)


def test_a_title_keeps_its_spelling(rules, write):
    write("extends: pig\ngame: 007\nsummary: 'true'")
    assert rules("show game.yaml").out.startswith('game: 007\nsummary: "true"\n')


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("aces -v last-ace-wins", ["  end:", "-   loser: you", "+   winner: you"]),
        (
            "aces-sixes-across -v last-ace-wins",
            ["  end:", "-   loser: you", "+   winner: you"],
        ),
        (
            "hiyaloo -v kids",
            [
                "  penalties:",
                "-   mistake:",
                "-     - name: forfeit",
                "-       do: move top of pile to bottom of deck",
                "+   mistake: []",
            ],
        ),
        ("pig", []),
        ("pig --set goal=100", []),
    ],
)
def test_diff(rules, line, lines):
    assert rules(f"show {line} --diff").out.partition("  words:")[0].splitlines() == lines


def test_diff_of_words(rules, write):
    write("extends: pig\nsetup: reverse\nwords: {labels: {die: cube}}")
    lines = rules("show game.yaml --diff").out.splitlines()
    assert "+     die: cube" in lines and not any("amended" in line for line in lines)


def test_diff_of_a_file_is_against_what_it_extends(rules, write):
    write("extends: hiyaloo\nsetup: {after: {shuffle deck: shuffle deck}}\nmeasures: null")
    assert rules("show game.yaml --diff").out.splitlines() == [
        "  setup:",
        "    - shuffle deck",
        "+   - shuffle deck",
        "    - deal 10 from deck to table",
        "- measures:",
        "-   rounds: times(round)",
        "-   mistakes: times(mistake)",
    ]


def test_json_is_the_form_that_saved_games_hold(rules):
    assert json.loads(rules("show hiyaloo -v kids --json").out) == load("hiyaloo", "kids").to_dict()
    assert rules("show pig --json --diff").status == 2
