"""Whatever a table holds, it gives cards that load again, or else a message."""

from hypothesis import given
from hypothesis import strategies as st

from tablerules import RulesetError
from tests.dsl.reading.cards.lists import copies, read

HEADINGS = ["Name", "Title", "Qty", "Copies", "Number", "Cost", "+Cost", "Kind", "3", "%", ""]
CELLS = ["Fox", "fox", "Total", "", "-", "N/A", "0", "2", "+2", "2.5", "$3", "Y", "TRUE", "null"]
CELLS += ["9" * 30, '"a,b"', '"', "a;b", "\x07"]
KEYS = ["", "name: Title", "name: false", "copies: false", "copies: Cost", "headings: 1"]
KEYS += ["skip: Fox", "list: [{cost: 1}]", "each: {cost: [1]}", "defaults: {cost: 1}"]
KEYS += ["change: {Fox: {cost: 2}}", "columns: {Cost: name}", "headings: [a, cost]"]


@given(
    st.lists(st.sampled_from(HEADINGS), min_size=1, max_size=4),
    st.lists(st.lists(st.sampled_from(CELLS), min_size=1, max_size=4), max_size=5),
    st.sampled_from(KEYS),
    st.sampled_from(["count(deck)", "sum(deck.cost)", "count(deck where cost)"]),
)
def test_any_table(folder, headings, rows, keys, measure):
    text = "\n".join(map(",".join, [headings, *rows]))
    try:
        assert copies(read(text, f"file: cards.csv, {keys}", measure))
    except RulesetError as error:
        assert {found.span.source.name for found in error.diagnostics} <= {"cards.csv", "game.yaml"}
