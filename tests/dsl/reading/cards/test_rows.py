"""Which row names the columns, and which rows are cards."""

import pytest

from tablerules import RulesetError
from tests.dsl.reading.cards.lists import cards, copies, notes, read

pytestmark = pytest.mark.usefixtures("folder")

FOX = {"name": "Fox", "type": "wild", "text": "steals"}
HEADED = {
    "an empty corner": (",Type,Text\nFox,wild,steals\nHen,tame,lays", FOX),
    "a corner over numbers": (",Speed\nFox,3\nHen,1", {"name": "Fox", "speed": 3}),
    "a corner over row numbers": (",Name,Type,Text\n0,Fox,wild,steals\n1,Hen,tame,lays", FOX),
    "a corner under a title": ("Farm\n\n,Type,Text\nFox,wild,steals\nHen,tame,lays", FOX),
    "unnamed notes": ("Name,Type,Text,,,\nFox,wild,steals,a,b,c\nHen,tame,lays,d,e,f", FOX),
    "notes beside numbers": ("Beast,Legs,,\nFox,4,a,b\nHen,2,c,d", {"beast": "Fox", "legs": 4}),
    "cells like headings": (
        ",Type,Text\nFox,Ability,Cost\nHen,Ability,Cost",
        {"name": "Fox", "type": "Ability", "text": "Cost"},
    ),
    "groups above": (",Looks,\nName,Type,Text\nFox,wild,steals\nHen,tame,lays", FOX),
    "details above sparse cards": (
        "Drawn by,Ana\nBeast,Hay,Oats,Corn\nFox,1,,\nHen,,2,\nCow,,,3",
        {"beast": "Fox", "hay": 1, "oats": 0, "corn": 0},
    ),
    "details as full as the cards": (
        "Drawn by,Ana\nDraft,two\nName,Cost\nFox,1\nHen,2",
        {"name": "Fox", "cost": 1},
    ),
    "a title that looks like headings": (
        "Cards,12\nBeast,Wild\nFox,TRUE\nHen,FALSE",
        {"beast": "Fox", "wild": True},
    ),
    "one column with commas": ("Deed\nrun\nhide, then run\nbite", {"deed": "run"}),
    "a title above bare names": (
        "Farm\nName,Text\nFox\nHen\nCow\nPig,digs",
        {"name": "Fox", "text": ""},
    ),
    "numbers among the headings": (
        "Name,2,3\nFox,1,2\nHen,0,1",
        {"name": "Fox", "n2": 1, "n3": 2},
    ),
    "Persian": (
        ",نوع,هزینه\nدیو,بد,۳\nپری,خوب,۱",
        {"name": "دیو", "نوع": "بد", "هزینه": 3},
    ),
}


@pytest.mark.parametrize(("text", "first"), HEADED.values(), ids=HEADED)
def test_the_headings_are_found(text, first):
    ruleset = read(text)
    assert (cards(ruleset)[0], ruleset.warnings) == (first, [])


def test_columns_without_a_heading_get_a_note():
    assert notes(read(HEADED["unnamed notes"][0])) == [
        "Columns without a heading are left out: 4, 5, 6."
    ]


def test_a_close_call_is_asked_about_and_can_be_settled():
    text = "Beast,Home,,\nFox,den,redraw,weak\nBee,hive,fine,fine\nAnt,hill,new,fine"
    (warning,) = read(text).warnings
    assert "`headings: 2` or `headings: 1`" in warning.hint
    settled = read(text, "file: cards.csv, headings: 1")
    assert (cards(settled)[0], settled.warnings) == ({"beast": "Fox", "home": "den"}, [])


def test_a_list_without_headings_can_be_given_some():
    with pytest.raises(RulesetError, match="This row should name the columns"):
        read("Fox,2\nHen,5")
    assert copies(read("Fox,2\nHen,5", "file: cards.csv, headings: [Name, Qty]")) == {
        "Fox": 2,
        "Hen": 5,
    }


FARM = "Name,Cost,Qty\nFox,3,2\nHen,1,5\n"


@pytest.mark.parametrize(
    "row",
    [
        "Total,4,7",
        "Total cards,,7",
        "TOTAL:,,7",
        "Grand total,11,7",
        "Cards in total,1.57,7",
        "Total cărți,,7",
        "جمع کل,,۷",
        "Summe,-,7",
        ",Total,7",
        ",,7",
    ],
)
def test_a_row_of_totals_is_left_out_with_a_warning(row):
    ruleset = read(FARM + row)
    assert copies(ruleset) == {"Fox": 2, "Hen": 5}
    assert [(one.span.line, "adds up" in one.message) for one in ruleset.warnings] == [(4, True)]


def test_subtotals_are_left_out_too():
    ruleset = read(FARM + "Subtotal,,7\nCow,2,1\nPig,2,\nSubtotal,,2\nTotal,,9")
    assert copies(ruleset) == {"Fox": 2, "Hen": 5, "Cow": 1, "Pig": 1}
    assert [found.span.line for found in ruleset.warnings] == [4, 7, 8]


@pytest.mark.parametrize(
    ("row", "warnings"), [("Total Eclipse,4,7", 1), ("Total,4,8", 1), ("Total War,2,2", 0)]
)
def test_a_card_that_resembles_a_total_stays(row, warnings):
    ruleset = read(FARM + row)
    assert (len(cards(ruleset)), len(ruleset.warnings)) == (3, warnings)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Name,Type,Text\nWild,,\nFox,a,b\nOwl,c,d\nTame,,\nHen,e,f", [2, 5]),
        ("Name,Qty\nWILD\nFox,2\nOwl,\n# Tame\nHen,1", [2, 5]),
        ("Name,Cost,Qty\n,coins,-\nFox,3,2\nHen,1,5", [2]),
        (FARM + "Prices as of spring", [4]),
        ("Name,Type,Text\nFox,,\nOwl,c,\nHen,,\nCow,e,f", []),
    ],
)
def test_rows_that_look_like_titles_get_a_warning(text, lines):
    assert [found.span.line for found in read(text).warnings] == lines


def test_skip_and_keep_settle_titles_and_totals():
    text = "Name,Cost,Qty\nWild: new,,\nFox,3,2\nHen,1,5\nJoker,,\nTotal,4,7"
    ruleset = read(text, "file: cards.csv, skip: ['Wild: new'], keep: [Joker, Total]")
    assert (list(copies(ruleset)), ruleset.warnings) == (["Fox", "Hen", "Joker", "Total"], [])
