"""Columns that are not for players, and the one line of advice that settles a list."""

import re

import pytest

from dsl.diagnostics import RulesetError
from tests.dsl.reading.cards.lists import cards, notes, read

pytestmark = pytest.mark.usefixtures("folder")

LIST = """\
Name,Cost,Type,Designer notes,Ratio
BIRDS,,,,
Hen,3,bird,ask Dana,0.333333333333333
Owl,2,bird,,1
BEASTS,,,,
Fox,0,beast,redo,#DIV/0!
Cow,1,beast,,2
Old,1,beast,,2
"""


def test_all_advice_offers_one_line_that_keeps_what_is_skipped_and_settles_the_list():
    ruleset = read(LIST, "file: cards.csv, skip: Old")
    advice = [*(found.hint for found in ruleset.warnings), notes(ruleset)[-1]]
    line = "skip: [Old, BIRDS, BEASTS, Designer notes, Ratio]"
    assert [re.findall("`(skip.*?)`", text) for text in advice] == [[line]] * 3
    ruleset = read(LIST + ",,,a last thought,", f"file: cards.csv, {line}")
    assert ruleset.warnings == []
    assert notes(ruleset) == ["`skip` leaves out `Designer notes` and `Ratio`."]
    assert [list(card) for card in cards(ruleset)] == [["name", "cost", "type"]] * 4


def test_a_column_that_a_rule_reads_is_not_offered_and_cannot_be_skipped():
    text, measure = "Name,Notes\nHen,3\nOwl,4", "sum(deck.notes)"
    assert notes(read(text, measure=measure)) == []
    with pytest.raises(RulesetError) as caught:
        read(text, "file: cards.csv, skip: NOTES", measure)
    assert "hide: [card.notes]" in caught.value.diagnostics[0].note.message


def test_what_names_a_row_and_a_column_means_the_row():
    text = "Name,Cost,Notes\nHen,3,redo\nNotes,1,none"
    assert "For the column, write `notes`." in notes(read(text, "file: cards.csv, skip: Notes"))[0]
    assert cards(read(text, "file: cards.csv, skip: [Notes, notes]")) == [
        {"name": "Hen", "cost": 3}
    ]


def test_a_long_fraction_is_rounded():
    shown = {
        "0.666666666666667": "0.67",
        "-12,1000000001": "-12,1",
        "9.99999999999999": 10,
        "3.33333333333333e-05": "0.000033",
        "0.125": "0.125",
    }
    text = "Name;Ratio\n" + "".join(f"N{n};{cell}\n" for n, cell in enumerate(shown))
    assert [card["ratio"] for card in cards(read(text))] == list(shown.values())
