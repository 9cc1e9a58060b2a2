from pathlib import Path

import pytest

from cli.prose.english import plural
from cli.prose.story.labels import zone_noun
from cli.prose.story.narrator import Narrator
from cli.prose.story.pieces import pieces
from tablerules import load
from tablerules.playing import REFEREE, Piece
from tablerules.playing import events as e
from tablerules.playing.table import Table
from tests.bundled import GAMES
from tests.contract import TEST_GAMES

CARD, BACK = Piece("card", 0, {"rank": "Q", "suit": "clubs"}), Piece("card")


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


@pytest.mark.parametrize(("token", "several"), [("life", "3 lives"), ("cross", "3 crosses")])
def test_the_story_and_the_book_agree_on_a_plural(rules, write, token, several):
    file = write(f"""
        game: Plurals
        players: 1
        tokens: {{{token}: {{}}}}
        zones: {{pot: {{holds: {token}}}}}
        setup: put 3 {token} in pot
        phases: {{turn: {{next: end}}}}
        end: {{winner: you}}
    """)
    assert several in rules(f"run {file}").out
    assert several in rules(f"book {file}").out


@pytest.mark.parametrize(
    ("found", "told"),
    [
        ([], "nothing"),
        ([CARD], "Q clubs"),
        ([BACK], "1 card"),
        ([CARD, BACK, BACK], "3 cards (Q clubs, plus 2 hidden)"),
        ([CARD] * 13, "13 cards"),
        ([Piece("tile", 0, {"number": 8})], "tile 8"),
        ([Piece("die", 0, {"face": 8}), Piece("chip")], "1 die (8) and 1 chip"),
    ],
)
def test_pieces(found, told):
    assert pieces(found) == told


@pytest.mark.parametrize("game", [*GAMES, *TEST_GAMES], ids=lambda game: Path(game).stem)
def test_every_event_has_a_sentence_whoever_sees_it(game):
    table = Table(load(game), max_steps=60)
    narrator, seen_by = Narrator(table), table.knowledge.event
    for event in table.play(table.new_game(), 1):
        for seen in filter(None, (seen_by(event, viewer) for viewer in (REFEREE, 0, None))):
            if not isinstance(event, e.PhaseBegan | e.Drew):
                text = narrator.tell(seen).text
                assert text.endswith(".")
                assert not {"None", "True", "False"} & set(text[:-1].split())
                assert not set(text) & set("{}"), text


def test_what_is_hidden_is_told_as_hidden():
    table = Table(load("liars-dice"), ["Ana", "Bo"])
    narrator, seen_by = Narrator(table), table.knowledge.event
    roll = next(one for one in table.play(table.new_game(), 3) if isinstance(one, e.Rolled))
    assert narrator.tell(seen_by(roll, 0)).text == "Ana rolls 2 6 6 2 3."
    assert narrator.tell(seen_by(roll, 1)).text == "Ana rolls five dice in secret."
