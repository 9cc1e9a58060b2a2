"""The story and terminal play in Persian and Romanian."""

import json
import re
import textwrap
from pathlib import Path

import pytest
from rich.cells import cell_len

from cli.prose.language import language, without_marks
from cli.prose.story.printer import Printer
from cli.prose.story.story import Story
from tablerules import load
from tablerules.playing.live_game import LiveGame
from tablerules.playing.table import Table
from tests.bundled import GAMES
from tests.cli.keyboard.worded_game import GAME, PERSIAN
from tests.contract import TEST_GAMES


@pytest.fixture
def persian(play, write, folder):
    write(GAME)
    (folder / "game.fa.yaml").write_text(textwrap.dedent(PERSIAN), encoding="utf-8")
    return lambda *answers: play("game.yaml --human all --seed 1 --lang fa", *answers).out


def test_a_translated_game_has_no_latin_letter_or_digit(persian):
    commands = ["کمک", "نگاه", "حرکت ها", "برگشت", "هیچی", "۹", "", "بگیر", "بگیر سه خال"]
    out = persian(*commands, "۱", "برگشت", "۱", "چرت", "خودم", "۱")
    assert without_marks(out).endswith("\u200fشب شد.\n\u200fبازیکن ۱ برد.\n")
    assert "سه\u200cخال زیادی تند است." in out
    assert re.findall("[A-Za-z0-9]+", out) == []


@pytest.mark.parametrize(
    "typed", ["۱", "1", "١", "بگیر تک\u200cخال", "بگير تكخال", "بگیر تک خال", "تک خال", "grab dot"]
)
def test_a_persian_move_as_people_type_it(persian, typed):
    assert "تک\u200cخال را گرفت." in persian(typed)


@pytest.mark.parametrize("typed", ["mutări", "mutari", "MUTĂRI", "moves"])
def test_a_romanian_command_as_people_type_it(play, write, typed):
    assert play(f"{write(GAME)} --lang ro", typed).out.count("  3  nap\n") == 2


def test_a_game_with_no_translation_keeps_its_names(play, write):
    out = play(f"{write(GAME)} -p Ana,Bo --seed 1 --lang ro", "catch dot").out
    assert "Joacă Ana\n" in out
    assert "  Look at Dot!\n  Dot trece de la table la Ana.\n" in out


@pytest.mark.parametrize("game", [*GAMES, *TEST_GAMES], ids=lambda game: Path(game).stem)
def test_in_persian_every_latin_word_of_a_story_is_the_authors(game, capsys):
    table = Table(load(game), bot="random", max_steps=25)
    live = LiveGame.new(table, 1, speaks=True)
    story = Story(live, lang=language("fa"))
    story.open()
    for event in live.play_out(None):
        story.tell(event)
    story.close()
    written = json.dumps([table.ruleset.to_dict(), table.labels]).lower()
    told = set(re.findall("[a-z]+", capsys.readouterr().out.lower()))
    assert told <= set(re.findall("[a-z]+", written.replace("\\n", " ")))


def test_the_language_changes_no_log(rules):
    assert rules("run aces --seed 3 --json --lang fa") == rules("run aces --seed 3 --json")


def test_a_replay_and_the_way_back_into_a_game_keep_the_language(rules, play):
    assert "rules play --resume log --lang ro" in play("pig --save log --lang ro-RO").err
    assert "Până acolo respectă regulile." in rules("replay log --lang RO").err


def test_an_unknown_language_is_refused(rules):
    assert rules("run aces --lang de") == (
        2,
        "",
        "Error: `--lang` takes one of en, fa, ro, not `de`.\n",
    )


def test_the_columns_of_a_persian_table_keep_their_places(capsys):
    """The mark after each cell keeps a terminal from turning two cells into one reversed run."""
    rows = [["Ana", "۱۲", "برنده"], ["نیم\u200cرخ", "۷", "بازنده"]]
    Printer(language("fa")).table(["بازیکن", "امتیاز", "نتیجه"], rows, " r")
    lines = [line.split("\u200e") for line in capsys.readouterr().out.splitlines()]
    assert [len(cells) for cells in lines] == [4, 4, 4]
    assert {cell_len(cells[0] + cells[1]) for cells in lines} == {14}
    assert lines[2][1].strip() == "\u2068\u200f۷\u2069"


def test_a_wrapped_persian_line_keeps_its_isolates_paired(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "12")
    lang = language("fa")
    Printer(lang).say(lang.text("{name} wins.", name="Ana Maria Popescu"))
    assert capsys.readouterr().out.splitlines() == [
        "\u2068\u200f\u2068Ana Maria\u2069\u2069",
        "\u2068\u200f\u2068Popescu\u2069\u2069",
        "\u2068\u200fبرد.\u2069",
    ]


@pytest.mark.parametrize("label", ["fisă | fise", "fisă | fise | fise", "fisă | fise | de fise"])
def test_romanian_has_one_de_from_twenty_on(rules, write, label):
    file = write(f"""
        game: Chips
        players: 1
        tokens: {{chip: {{}}}}
        zones: {{pot: {{holds: chip}}, bank: {{holds: chip}}}}
        setup: [put 19 chip in pot, put 20 chip in bank]
        phases: {{turn: {{next: end}}}}
        end: {{winner: you}}
        words: {{language: ro, labels: {{chip: {label}}}}}
    """)
    assert (
        "  19 fise merg la pot.\n  20 de fise merg la bank.\n" in rules(f"run {file} --lang ro").out
    )
