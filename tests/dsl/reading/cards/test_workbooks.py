"""A workbook gives the same cards as its CSV file, and a mistake names its sheet and cell."""

import datetime
import json
import re
from pathlib import Path

import pytest
import xlwt

from tablerules import RulesetError
from tests.dsl.reading.cards.lists import cards, copies, game, read, seen
from tests.dsl.reading.cards.workbooks import ods, packed, rewritten, xls, xlsx

pytestmark = pytest.mark.usefixtures("folder")
each_format = pytest.mark.parametrize("save", [xlsx, xls, ods])

ROWS = [["Name", "Cost", "Rare", "Qty"], ["Țap", 2, True, 3], ["دیو", None, False, 1.0]]
CARDS = [
    {"name": "Țap", "cost": 2, "rare": True, "copies": 3},
    {"name": "دیو", "cost": 0, "rare": False, "copies": 1},
]


def read_book(data, keys="", measure="count(deck)"):
    Path("cards.book").write_bytes(data)
    return read("", f"file: cards.book, {keys}", measure)


@each_format
def test_each_format_gives_the_cards_of_its_only_table(save):
    framed = [[], [None, "Bestiary"], [], *([None, *row] for row in ROWS)]
    ruleset = read_book(
        save({"Empty": [], "Read me": [["Drawn last spring"], ["v2"]], "Beasts": framed})
    )
    assert (cards(ruleset), ruleset.warnings) == (CARDS, [])


@each_format
def test_among_several_sheets_one_is_chosen_by_name(save):
    book = save({"Notes": [["To do"], ["art"]], "Fiare și zmei": ROWS})
    assert cards(read_book(book, "sheet: fiare ȘI zmei")) == CARDS
    with pytest.raises(RulesetError, match=r"`Fiare și zmei` and `Notes`.*`sheet: Fiare și"):
        read_book(book)


def test_a_misspelt_sheet_gets_a_repair():
    with pytest.raises(RulesetError, match=r"no sheet `Beats`. Did you mean `Beasts`"):
        read_book(xlsx({"Beasts": ROWS}), "sheet: Beats")


def test_a_hidden_sheet_is_read_only_by_name():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    book = xlsx({"Beasts": ROWS, "Old": [["name"], ["Imp"]]}, hide)
    assert cards(read_book(book)) == CARDS
    assert cards(read_book(book, "sheet: Old")) == [{"name": "Imp"}]


@each_format
def test_a_mistake_names_its_sheet_and_cell(save):
    rows = [[], *([None] * 26 + row for row in [["Name", "Cost"], ["a | b\nc", 1], ["Imp", 2.5]])]
    with pytest.raises(RulesetError, match=r"^cards\.book:Beasts!AB4: error: `2\.5` under `cost`"):
        read_book(save({"Beasts": rows}), measure="sum(deck.cost)")


def test_the_command_shows_the_row_and_gives_the_cell_as_data(rules, write):
    Path("cards.xlsx").write_bytes(xlsx({"Beasts": [*ROWS, ["Imp", 0.5, True, 1]]}))
    write(game("file: cards.xlsx", "sum(deck.cost)"))
    shown = rules("validate game.yaml").out.splitlines()
    assert shown[1:3] == ["  4 | Imp | 0.5 | TRUE | 1", "    |       ^^^"]
    (found,) = json.loads(rules("validate game.yaml --json").out)["files"][0]["diagnostics"]
    assert (found["file"], found["sheet"], found["cell"]) == ("cards.xlsx", "Beasts", "B4")


def failed_xls():
    data = xls({"S": [["name", "cost"], ["Elf", 1], ["Imp", xlwt.Formula("1/0")]]})
    empty_text, divided_by_zero = b"\x03\0\0\0\0\0\xff\xff", b"\x02\0\x07\0\0\0\xff\xff"
    assert data.count(empty_text) == 1
    return data.replace(empty_text, divided_by_zero)


ODS_ERROR = (
    b'<table:table-cell office:value-type="string" office:string-value=""'
    b' calcext:value-type="error"><text:p>#DIV/0!</text:p></table:table-cell>'
)
FAILED = {
    "#REF!": lambda: xlsx({"S": [["name", "cost"], ["Elf", 1], ["Imp", "#REF!"]]}),
    "#FORMULA?": lambda: xlsx({"S": [["name", "cost"], ["Elf", 1], ["Imp", "=B2+1"]]}),
    "#DIV/0!": lambda: ods({"S": [["name", "cost"], ["Elf", 1], ["Imp", ODS_ERROR]]}),
    "#ERROR!": failed_xls,
}


@pytest.mark.parametrize("shown", FAILED)
def test_a_formula_without_a_result_is_never_read_as_zero(shown):
    with pytest.raises(RulesetError) as caught:
        read_book(FAILED[shown](), measure="sum(deck.cost)")
    assert str(caught.value).startswith(f"cards.book:S!B3: error: `{shown}` under `cost`")


@pytest.mark.parametrize(
    ("measure", "cells"),
    [("count(deck)", ["A3"]), ("count(deck where tribe == elf)", ["A3", "B4"])],
)
def test_a_failed_formula_among_names_or_words_is_told(measure, cells):
    rows = [["name", "tribe"], ["#1 Fan!", "elf"], ["=A2", "elf"], ["Imp", "#N/A"]]
    warnings = read_book(xlsx({"S": rows}), measure=measure).warnings
    assert [one.span.source.cell_at(one.span) for one in warnings] == cells


def test_a_slip_among_truths_is_shown_at_its_cell():
    rows = [["name", "rare"], ["Elf", True], ["Ent", None], ["Imp", "TURE"]]
    with pytest.raises(RulesetError) as caught:
        read_book(xlsx({"S": rows}), measure="count(deck where rare)")
    assert str(caught.value.diagnostics[0].note.span) == "cards.book:S!B4"


def xlsx_with(*cells, prefix=""):
    """Each is the XML of a cost."""

    def change(sheet):
        written = iter(cells)
        sheet = re.sub(r'<c r="B[2-9]".*?</c>', lambda _: next(written), sheet)
        if prefix:
            sheet = re.sub(r"<(/?)(?=\w)", rf"<\1{prefix}:", sheet)
        return sheet.replace("xmlns=", f"xmlns:{prefix}=") if prefix else sheet

    return rewritten(
        xlsx({"S": [["name", "cost"], *([f"c{n}", 1] for n, _ in enumerate(cells))]}), change
    )


def ods_with(*cells):
    """Each is what follows the name in the tag of a cost."""
    rows = ([f"c{n}", f"<table:table-cell{cell}".encode()] for n, cell in enumerate(cells))
    return ods({"S": [["name", "cost"], *rows]})


def costs(data):
    return [card["cost"] for card in cards(read_book(data))]


@pytest.mark.parametrize("prefix", ["", "x"])
def test_a_formula_has_no_result_however_a_script_writes_it(prefix):
    unworked = [
        '<c t="n"><f>1+1</f></c>',
        '<c s="0" t="str">\n <f>1+1</f>\n</c>',
        '<c><f t="array" ref="B4">1+1</f><v/></c>',
        '<c><f t="shared" si="0"/></c>',
        "<c><f>1+1</f><v>0</v></c>",
    ]
    assert costs(xlsx_with(*unworked, prefix=prefix)) == ["#FORMULA?"] * 5


def test_a_saved_result_may_be_zero_or_an_empty_text():
    results = ['<c t="str"><f>""</f><v></v></c>', "<c><f>0</f><v>0</v></c>"]
    assert costs(xlsx_with(*results, "<c><f>1+1</f><v>2</v></c>")) == [0, 0, 2]


def test_the_cells_of_an_ods_file_are_read_as_they_show():
    end, formula = "</table:table-cell>", ' table:formula="of:=A1"'
    picture = "<draw:frame><draw:image/><svg:title>An imp</svg:title></draw:frame>"
    zero = 'office:value-type="float" office:value="0"'
    shown = {
        f"{formula}/>": "#FORMULA?",
        f'{formula} office:value-type="float">{end}': "#FORMULA?",
        f"{formula} {zero}><text:p>#REF!</text:p>{end}": "#REF!",
        f"{formula}><text:p/>{end}": "",
        f'{formula} office:value-type="float" office:value="3"/>': 3,
        f"><text:p>4</text:p>{end}": 4,
        f' office:value-type="string">{picture}<text:p>5</text:p>{end}': 5,
        f' office:value-type="float"><text:p>6</text:p>{end}': 6,
    }
    assert costs(ods_with(*shown)) == list(shown.values())


@pytest.mark.parametrize("start", ["<html><body>", '\ufeff<?xml version="1.0"?>', "\n<TABLE>"])
def test_a_web_page_that_is_called_a_workbook_is_refused(start):
    with pytest.raises(RulesetError, match="a web page or an XML file"):
        read_book(f"{start}\n<tr><td>name</td></tr>\n<tr><td>Imp</td></tr>".encode())


def merged_xlsx():
    def merge(book):
        book["S"].merge_cells("B2:B3")
        book["S"].merge_cells("C2:C3")

    return xlsx(
        {"S": [["Name", "Tribe", "Qty"], ["Elf", "wood", 2], ["Ent"], ["Imp", "fire"]]}, merge
    )


def merged_ods():
    tall = b'<table:table-cell table:number-rows-spanned="2" office:%s/>'
    covered = b'<table:covered-table-cell table:number-columns-repeated="2"/>'
    elf = ["Elf", tall % b'string-value="wood"', tall % b'value="2"']
    return ods({"S": [["Name", "Tribe", "Qty"], elf, ["Ent", covered], ["Imp", "fire"]]})


@pytest.mark.parametrize("merged", [merged_xlsx, merged_ods])
def test_cells_merged_down_a_column_count_for_each_card(merged):
    ruleset = read_book(merged(), measure="count(deck where tribe == wood)")
    assert (copies(ruleset), seen(ruleset)) == ({"Elf": 2, "Ent": 2, "Imp": 1}, 4)


def test_a_number_that_an_ods_file_shows_as_a_truth_is_one():
    cell = (
        b'<table:table-cell office:value-type="float" office:value="1" calcext:value-type="float">'
    )
    rows = [["name", "rare"], ["Elf", cell + b"<text:p>TRUE</text:p></table:table-cell>"]]
    assert cards(read_book(ods({"S": rows})))[0]["rare"] is True


def test_values_are_read_as_a_spreadsheet_shows_them():
    rows = [["name", "cost", "drawn"], ["Elf", 0.1 * 3 * 10, datetime.date(2020, 2, 3)]]
    assert cards(read_book(xlsx({"S": rows}))) == [
        {"name": "Elf", "cost": 3, "drawn": "2020-02-03"}
    ]


@pytest.mark.parametrize(
    "data",
    [xlsx({"S": ROWS})[:2000], xls({"S": ROWS})[:700], packed({"word/document.xml": "<a/>"})],
    ids=["cut .xlsx", "cut .xls", "document"],
)
def test_what_is_no_whole_workbook_is_refused(data):
    with pytest.raises(RulesetError, match="damaged, or is some other document"):
        read_book(data)


def test_a_module_beside_the_game_is_never_run(write, monkeypatch, folder):
    write("raise SystemExit('ran')", "psutil.py")
    monkeypatch.syspath_prepend(folder)
    assert cards(read_book(xlsx({"Unseen": ROWS}))) == CARDS
