from pathlib import Path

import pytest

from cli.prose.story.narrator import Narrator
from cli.prose.story.words import pieces, plural, zone_noun
from interpreter.play.views import Views
from tablerules import load
from tablerules.playing.table import Table
from tests.bundled import GAMES
from tests.contract import TEST_GAMES

CARD, BACK = {"kind": "card", "rank": "Q", "suit": "clubs"}, {"kind": "card"}


@pytest.mark.parametrize(
    ("name", "noun"),
    [
        ("hand", "hand"),
        ("draw_pile", "draw pile"),
        ("played", "played dice"),
        ("won", "won dice"),
        ("aside", "dice aside"),
        ("in_play", "dice in play"),
        ("shed", "shed"),
        ("seed", "seed"),
        ("میز", "میز"),
    ],
)
def test_a_zone_is_named_by_a_noun(name, noun):
    assert zone_noun(name, ["die"]) == noun


def test_plurals():
    nouns = ["die", "red die", "army", "key", "box", "dice", "تاس"]
    assert [*map(plural, nouns)] == ["dice", "red dice", "armies", "keys", "boxes", "dice", "تاس"]


@pytest.mark.parametrize(
    ("found", "told"),
    [
        ([], "nothing"),
        ([CARD], "Q clubs"),
        ([BACK], "1 card"),
        ([CARD, BACK, BACK], "3 cards (Q clubs, ...)"),
        ([CARD] * 13, "13 cards"),
        ([{"kind": "tile", "number": 8}], "tile 8"),
        ([{"kind": "die", "face": 8}, {"kind": "chip"}], "1 die (8) and 1 chip"),
    ],
)
def test_pieces(found, told):
    assert pieces(found) == told


@pytest.mark.parametrize("game", [*GAMES, *TEST_GAMES], ids=lambda game: Path(game).stem)
def test_every_event_has_a_sentence_whoever_sees_it(game):
    table = Table(load(game), max_steps=60)
    narrator, views = Narrator(table.machine, table.names), Views(table.program)
    for event in table.play(table.new_game(), 1):
        for seen in filter(None, (event, views.event(event, 0), views.event(event, None))):
            if event["event"] not in ("phase", "draw"):
                text = narrator.tell(seen).text
                assert text.endswith(".")
                assert not {"None", "True", "False"} & set(text[:-1].split())
                assert not set(text) & set("{}"), text


def test_what_is_hidden_is_told_as_hidden():
    table = Table(load("liars-dice"), ["Ana", "Bo"])
    narrator, views = Narrator(table.machine, table.names), Views(table.program)
    roll = next(e for e in table.play(table.new_game(), 3) if e["event"] == "roll")
    assert narrator.tell(views.event(roll, 0)).text == "Ana rolls 2 6 6 2 3."
    assert narrator.tell(views.event(roll, 1)).text == "Ana rolls five dice in secret."
