"""Examples are read, laid out and played as docs/examples.md says."""

import json
from collections import Counter
from textwrap import dedent, indent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsl.load import RuleFile
from dsl.reading.files import locate
from interpreter.machine.storage import Zone
from interpreter.play.arrange import Shortage, arrange
from interpreter.play.random import Stream
from interpreter.play.runner import step
from interpreter.play.zones import Cells
from tablerules import RulesetError, load
from tablerules.authoring.examples import example_faults, play_examples
from tablerules.playing.table import Table

TWO_DICE = """
game: Two dice
players: 2
dice: {red: 1..2, blue: [2, 3, big one]}
zones:
  cup: {holds: [red, blue]}
values:
  mark: {per: player, index: [1, 2], start: false}
  holder: nobody
  mood: {one_of: [calm, cross]}
setup: [put 1 red in cup, put 1 blue in cup]
phases:
  turn:
    do: [choose go, roll cup, reverse, "set holder to next player"]
    next: turn for next player
moves: {go: {}}
end: {when: mood == cross, draw: true}
"""


@pytest.fixture
def played(write):
    """Plays one example of a bundled game or of a whole text, without variants."""

    def played(game, example):
        base = game if "\n" in game else f"extends: {game}\n"
        text = f"{base}examples:\n  mine:\n    variants: []\n{indent(dedent(example), '    ')}"
        [result] = play_examples(write(text), only="mine")
        return result

    return played


@pytest.mark.parametrize(
    ("game", "example"),
    [
        ("craps", "rolls: [[2, 2], [3, 1]]\nexpect: {winners: 1}"),
        ("craps", "rolls: [2 2, ۳ ۱]\nexpect: {ending: WON}"),
        ("craps", "rolls: 2 2\nexpect: {ending: none, winners: [], phase: chase, rolls: 2}"),
        ("craps", "given: {phase: chase, point: 7}\nrolls: 3 4\nexpect: {ending: won}"),
        ("pig", "players: 3\ngiven: {you: 3, ۳.score: 9}\nexpect: {waiting: 3, 3.score: 9}"),
        ("pig", "options: {goal: 2}\nrolls: 2\nmoves: [1 roll, Hold]\nexpect: {winners: [1]}"),
        ("snakes-and-ladders", "players: 1\ngiven: {square: 5}\nrolls: 1\nexpect: {square: 6}"),
        ("shut-the-box", "rolls: 1 2\nmoves: shut 2, 1\nexpect: {closed: [2, 1], open: 7}"),
        ("hiyaloo", "rolls: 0 legs\nmoves: 3 pass\nexpect: {you: 1, waiting: [2, 1]}"),
        ("aces", "given: {centre: 20}\nexpect: {1.hand: 0, 2.hand: 0, 3.hand: 0, 4.hand: 0}"),
        ("aces", "given: {1.hand: 1}\nexpect: {2.hand: 5, centre: 0}"),
        ("hiyaloo", "given: {table: [Blobbo, Zworpo, Crimble]}\nexpect: {deck: 45}"),
        ("hiyaloo", "given: {1.pile: 3}\nexpect: {deck: 42, table: 10}"),
        ("crazy-eights", "given: {1.hand: a SPADES}\nexpect: {1.hand: [A spades], 2.hand: 5}"),
        (TWO_DICE, "given: {cup: [red 2, 3]}\nexpect: {cup: [3, red 2], holder: nobody}"),
        (TWO_DICE, 'moves: go\nrolls: 1 "big one"\nexpect: {cup: [1, big one], reversed: true}'),
        (TWO_DICE, "moves: go\nrolls: [1, big one]\nexpect: {holder: 2, mood: calm}"),
        (TWO_DICE, "given:\n  2.mark[1]: true\nexpect:\n  2.mark[1]: true\n  2.mark[2]: false"),
        (TWO_DICE, "given: {mood: cross}\nmoves: go\nexpect: {ending: end, winners: []}"),
    ],
)
def test_what_passes(played, game, example):
    result = played(game, example)
    assert (result.faults, result.differences) == ([], [])


@pytest.mark.parametrize(
    ("game", "example", "difference"),
    [
        ("craps", "rolls: 3 4\nexpect: {winners: []}", ("winners", [], ["1"])),
        ("craps", "rolls: 2 2\nexpect: {ending: won}", ("ending", "won", "none")),
        ("craps", "rolls: 3 4\nexpect: {rolls: 2}", ("rolls", "2", "1")),
        ("pig", "expect: {legal: [roll, hold]}", ("legal", ["roll", "hold"], ["roll"])),
        ("shut-the-box", "expect: {open: 8}", ("open", "8", "9")),
        (
            "goofspiel",
            "given: {1.played: [1, 2]}\nexpect: {1.played: [2, 1]}",
            ("1.played", ["2", "1"], ["1", "2"]),
        ),
        ("farkle", "given: {aside: [5]}\nexpect: {aside: [5, 5]}", ("aside", ["5", "5"], ["5"])),
        ("liars-dice", "expect: {2.out: true}", ("2.out", "true", "false")),
    ],
)
def test_what_differs(played, game, example, difference):
    assert played(game, example).differences == [difference]


@pytest.mark.parametrize(
    ("game", "example", "marked", "said"),
    [
        ("aces", "given: {1.hnad: 1}", "1.hnad", "Did you mean `1.hand`?"),
        ("aces", "given: {3.hnad: 1}", "3.hnad", "Did you mean `3.hand`?"),
        ("aces", "given: {hand: 1}", "hand", "as in `1.hand`"),
        ("aces", "given: {5.hand: 1}", "5.hand", "Seats run from 1 to 4."),
        ("aces", "given: {1.centre: 1}", "1.centre", "Did you mean `centre`?"),
        ("aces", "given: {winners: [1]}", "winners", "`given` has nothing called"),
        ("aces", "given: {you: nobody}", "nobody", "`you` cannot be"),
        ("aces", "given: {you: [1]}", "[1]", "one value"),
        ("aces", "given: {phase: trun}", "trun", "Did you mean `turn`?"),
        ("aces", "given: {centre: -1}", "-1", "cannot hold -1"),
        ("aces", "given: {centre: 21}", "21", "enough for 20"),
        ("aces", "given: {centre: [1, 7]}", "7", "no piece called"),
        ("aces", "players: 2", "2", "is for 3 to 100 players"),
        ("aces", "options: {roll_off: false, dice_eac: 1}", "dice_eac", "`dice_each`?"),
        ("aces", "options: {dice_each: 0}", "dice_each", "cannot be `0`"),
        ("aces", "rolls: 1 2 7 1", "7", "No die has a face"),
        ("aces", "moves: pass", "pass", "offer no moves"),
        ("pig", "given: {total: lots}", "lots", "whole number"),
        ("pig", "given: {total: 9999999999}", "9999999999", "limit"),
        ("pig", "moves: rol", "rol", "Did you mean `roll`?"),
        ("pig", "moves: roll, hold", "roll, hold", "go in a list"),
        ("pig", "moves: 3 roll", "3 roll", "no seat `3`"),
        ("pig", "moves: 1", "1", "no move"),
        ("hiyaloo", "given: {table: [Blobo]}", "Blobo", "Did you mean `Blobbo`?"),
        ("hiyaloo", "given: {table: [Blobbo], deck: [blobbo]}", "blobbo", "no `Blobbo` left"),
        ("hiyaloo", "moves: 1 grab Blobo", "1 grab Blobo", "Did you mean `Blobbo`?"),
        ("hiyaloo", "moves: 1 grab", "1 grab", "needs its `card`"),
        ("hiyaloo", "rolls: 1 eye", "eye", "Did you mean `eyes`?"),
    ],
)
def test_a_mistake_has_its_place_and_shows_without_playing(played, game, example, marked, said):
    [fault] = played(game, f"{example}\nexpect: {{you: 1}}").faults
    assert fault.span.source.text[fault.span.start : fault.span.end] == marked
    assert said in str(fault)
    file = RuleFile.read(locate("game.yaml"))
    assert list(map(str, example_faults(file, [], file.check(examples=True)))) == [str(fault)]
    assert load("game.yaml").warnings == []


@pytest.mark.parametrize(
    ("game", "example", "said"),
    [
        ("craps", "rolls: 3 4 1", "The last roll is left over: the game is over."),
        ("craps", "rolls: 2 2 1", "left over: the game waits for a roll of 2 dice."),
        ("pig", "rolls: 2 2\nmoves: roll", "left over: the game waits for seat 1 to move."),
        ("pig", "moves: [roll, roll, hold]", "The last 2 moves are left over"),
        ("pig", "moves: hold", "The legal moves are `roll`."),
        ("pig", "moves: 2 roll", "Seat 2 has no move to make now"),
        ("hiyaloo", "rolls: eyes 1", "`number` has no face `eyes`"),
        ("hiyaloo", "rolls: 1 eyes\nmoves: pass", "as in `1 pass`"),
        ("hiyaloo", "given: {table: []}\nrolls: 1 eyes\nmoves: 1 grab Blobbo", "is not there"),
    ],
)
def test_a_script_that_the_game_does_not_follow(played, game, example, said):
    [fault] = played(game, f"{example}\nexpect: {{you: 1}}").faults
    assert said in str(fault)


def test_a_run_time_error_is_a_failure_at_the_rule(played):
    rules = TWO_DICE.replace("reverse,", "let x = 1 / (count(cup) - 2),")
    [fault] = played(rules, "moves: go\nrolls: 1 2\nexpect: {you: 1}").faults
    assert (fault.message, fault.span.line) == ("This divides by zero.", 13)


def test_each_example_is_played_under_the_variants_that_it_asks_for(write):
    file = write("""
        extends: shut-the-box
        variants:
          easy:
            examples:
              x dropped: null
              x edited: {expect: {open: 0}}
              x added: {expect: {open: 9}}
        examples:
          x dropped: {expect: {open: 9}}
          x edited: {variants: [], expect: {open: 9}}
          x both: {variants: [easy, one-die], expect: {open: 9}}
          x unknown: {variants: esy, expect: {open: 9}}
    """)
    found = {(one.key.text[2:], *one.variants): one for one in play_examples(file, only="x ")}
    assert set(found) == {
        *[("dropped",), ("dropped", "one-die"), ("edited",), ("unknown",), ("added", "easy")],
        *[("both", "easy", "one-die"), ("added", "easy", "one-die")],
    }
    assert [key for key, one in found.items() if not one.passed] == [("unknown",)]
    assert found["unknown",].faults[0].hint == "Did you mean `easy`?"


def test_checking_spares_what_is_inherited_and_only_warns_of_what_a_variant_breaks(write):
    write("name,eyes,arms,legs,donuts\nZed,1,1,1,1\n", "deck.csv")
    file = RuleFile.read(locate(write("extends: hiyaloo\ncards: {monster: {file: deck.csv}}")))
    assert example_faults(file, [], file.check(examples=True)) == []
    text = "extends: aces\nexamples: {x: {given: {centre: 9}, expect: {centre: 9}}}"
    file = RuleFile.read(locate(write(text)))
    [fault] = example_faults(file, ["pub"], file.check(["pub"], examples=True))
    assert fault.severity == "warning"


EIGHTS = Table(load("crazy-eights"))
ZONES = ["deck", "discard", "1.hand", "2.hand"]
WANTED = st.integers(0, 53) | st.lists(st.integers(0, 51).map(lambda card: [card]), max_size=6)


def contents(game):
    zones = (one for one in game.program.wording.addresses if isinstance(one.storage, Zone))
    return {one.name: Cells(one.zone).contents(game.state, one.at) for one in zones}


@given(st.dictionaries(st.sampled_from(ZONES), WANTED))
def test_arranging_gives_what_is_asked_and_never_makes_a_piece(wanted):
    game, stream = EIGHTS.new_game(), Stream(1)
    game.advance()
    while not game.deciders:
        step(game, EIGHTS.bots, stream)
    listed = [card for one in wanted.values() if isinstance(one, list) for [card] in one]
    total = len(listed) + sum(one for one in wanted.values() if isinstance(one, int))
    if total > 52 or len(set(listed)) < len(listed):
        with pytest.raises(Shortage):
            arrange(game, wanted)
        return
    arrange(game, wanted)
    zones = contents(game)
    for name, one in wanted.items():
        if isinstance(one, int):
            assert len(zones[name]) == one
        else:
            cards = [card for [card] in one]
            assert zones[name] == (sorted(cards) if "hand" in name else cards)
    assert set(Counter(card for zone in zones.values() for card in zone).values()) <= {1}


NAMES = st.sampled_from(
    [
        *(
            "you",
            "phase",
            "deck",
            "table",
            "discard",
            "1.hand",
            "2.pile",
            "1.cup",
            "2.out",
            "0.cup",
        ),
        *(
            "wanted",
            "bidder",
            "bid_count",
            "legal",
            "waiting",
            "winners",
            "tiebreak",
            "rounds",
            ".",
        ),
    ]
)
WORDS = st.integers(-1, 7) | st.sampled_from(
    [
        True,
        "",
        "nobody",
        "eyes",
        "Blobbo",
        "8 clubs",
        "bidding",
        "call",
        "draw",
        "2 zilch",
        "bid 9 1",
    ]
)
VALUES = WORDS | st.lists(WORDS, max_size=4)
FACTS = st.dictionaries(NAMES, VALUES, max_size=2)
EXAMPLES = st.fixed_dictionaries(
    {"expect": st.just({"you": 1}) | FACTS},
    optional={"given": FACTS, "rolls": VALUES, "moves": VALUES, "players": st.integers(1, 3)},
)


@given(st.sampled_from(["hiyaloo", "liars-dice", "crazy-eights"]), EXAMPLES)
def test_any_example_is_a_result_or_a_diagnostic(tmp_path, game, example):
    path = tmp_path / "game.yaml"
    path.write_text(json.dumps({"extends": game, "examples": {"mine": example | {"variants": []}}}))
    try:
        [result] = play_examples(path, only="mine")
        faults = result.faults
    except RulesetError as error:
        faults = error.diagnostics
    assert all(fault.span.source.text and fault.message for fault in faults)
