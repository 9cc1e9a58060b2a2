import json
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interpreter.play.random import Stream
from interpreter.play.replay import LogError
from tablerules import GameError, load
from tablerules.playing import logs
from tablerules.playing.live_game import LiveGame
from tablerules.playing.logs import SavedGame, log_line
from tablerules.playing.table import Table
from tests.contract import log_of

BLIND = Path(__file__).parents[2] / "releases/0.1.0/blind-picks.yaml"
GAMES = st.sampled_from(
    ["hiyaloo", "goofspiel", "crazy-eights", "liars-dice", "shut-the-box", BLIND]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


def play_on(game):
    """As a table of people does it: chance has the stream to itself."""
    while not game.is_over:
        game.let_bot_move(game.deciders[-1]) if game.deciders else game.take_chance()
    return game.log()


@cache
def played(name):
    ruleset = load(name)
    game = LiveGame.new(Table(ruleset, ["Ștefan", "نازی"][: ruleset.players[-1]]), 7, people=[0])
    game.begin()
    return play_on(game)


def resume(file):
    game = LiveGame.resumed(file)
    game.stop_saving()
    return game


def checked(file):
    with SavedGame(file) as saved:
        return [record for _, record in LiveGame(saved.table, saved.header).follow(saved.records)]


def text(events):
    return "".join(map(log_line, events))


def unplaced(events):
    return [{key: value for key, value in event.items() if key != "line"} for event in events]


@given(GAMES, st.data())
def test_a_game_cut_off_at_any_byte_goes_on_as_it_would_have(folder, name, data):
    events, file = played(name), folder / "log"
    whole = text(events).encode()
    cut = data.draw(st.integers(whole.index(b"\n"), len(whole)))
    file.write_bytes(whole[:cut] + data.draw(st.sampled_from([b"", b"\0" * 50])))
    game = LiveGame.resumed(file)
    assert game.log()[: whole[:cut].count(b"\n")] == events[: whole[:cut].count(b"\n")]
    play_on(game)
    game.stop_saving()
    assert unplaced(map(json.loads, file.read_bytes().splitlines())) == unplaced(events)
    assert list(folder.iterdir()) == [file]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_every_byte_of_a_line_may_be_the_last(folder, encoding):
    events = played("shut-the-box")
    before, after = (text(events[:count]).encode(encoding) for count in (3, 4))
    for cut in range(len(before), len(after)):
        (folder / "log").write_bytes(after[:cut])
        assert checked("log") in (events[1:3], events[1:4])


def test_resuming_a_game_of_bots_draws_no_word_twice(folder):
    table, stream = Table(load("hiyaloo")), Stream(7)
    events = [table.start_event(7), *log_of(table, 7)]
    (folder / "log").write_text(text(events[:100]))
    assert resume("log")._stream.word() not in {stream.word() for _ in range(5000)}


@given(GAMES, st.data())
def test_a_changed_field_is_refused(folder, name, data):
    events = json.loads(json.dumps(unplaced(played(name))))
    at = data.draw(st.integers(1, len(events) - 1))
    key, value = data.draw(st.sampled_from(list(events[at]))), data.draw(JSON)
    same = json.dumps(events[at][key]) == json.dumps(value)
    events[at][key] = value
    (folder / "log").write_text(text(events), encoding="utf-8")
    try:
        assert len(checked("log")) == len(events) - 1
    except LogError as error:
        assert not same
        assert error.line > at
    else:
        assert same or key == "faces"  # Other faces may lead to the same.


@given(GAMES, st.data())
def test_a_damaged_start_gives_a_game_or_a_message(folder, name, data):
    events = json.loads(json.dumps(played(name)))
    holder = data.draw(st.sampled_from([events[0], events[0]["rules"]]))
    holder[data.draw(st.sampled_from(list(holder)))] = data.draw(JSON)
    (folder / "log").write_text(text(events), encoding="utf-8")
    try:
        assert resume("log").log()[-1] == events[-1]
    except (LogError, GameError) as error:
        assert error.message


@given(GAMES, st.integers(0, 10**5), st.integers(0, 200), st.binary(max_size=8))
def test_damaged_bytes_give_a_game_or_a_message_and_lose_nothing(folder, name, at, length, junk):
    whole = text(played(name)).encode()
    at %= len(whole)
    (folder / "log").write_bytes(damaged := whole[:at] + junk + whole[at + length :])
    try:
        assert resume("log").log()[0]["event"] == "start"
    except (LogError, GameError):
        assert (folder / "log").read_bytes() == damaged


@pytest.mark.parametrize(("depth", "fine"), [(0, True), (1, False), (10**5, False)])
def test_the_limit_of_nesting(folder, depth, fine):
    start, *rest = played("shut-the-box")
    depth += logs.MAX_NESTING - 1
    first = f'{log_line(start)[:-2]},"note":{"[" * depth}{"]" * depth}}}\n'
    (folder / "log").write_text(first + text(rest), encoding="utf-8")
    if fine:
        assert resume("log").result
    else:
        with pytest.raises(LogError, match="line 1: This is not an event"):
            resume("log")


def test_the_limit_of_a_line(folder, monkeypatch):
    events = played("shut-the-box")
    (folder / "log").write_text(text(events), encoding="utf-8")
    monkeypatch.setattr(logs, "MAX_LINE", len(log_line(events[0])))
    assert resume("log").log() == events
    monkeypatch.setattr(logs, "MAX_LINE", logs.MAX_LINE - 1)
    with pytest.raises(LogError, match="over the limit"):
        resume("log")
