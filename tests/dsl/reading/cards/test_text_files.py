"""A card list as a spreadsheet saves it gives the same cards as the clean file."""

import pytest

from tablerules import RulesetError, load
from tests.dsl.reading.cards.lists import cards, game, read

pytestmark = pytest.mark.usefixtures("folder")

CLEAN = "name,eyes,arms,donuts\nBlobbo,2,0,10\nMr Fuzz,1,-3,2\nZed,0,4,1\n"
CARDS = [
    {"name": "Blobbo", "eyes": 2, "arms": 0, "donuts": 10},
    {"name": "Mr Fuzz", "eyes": 1, "arms": -3, "donuts": 2},
    {"name": "Zed", "eyes": 0, "arms": 4, "donuts": 1},
]


SAVED = {
    "clean": CLEAN,
    "a BOM and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel's Unicode text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "Persian commas": CLEAN.replace(",", "،"),
    "a declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "a title": "My monsters\n" + CLEAN,
    "a padded title": "My monsters,,,\n,,,\n" + CLEAN,
    "a title with commas": "Monsters, big, small\n" + CLEAN,
    "a title as full as the header": "Monsters, big, small, 2024\n" + CLEAN,
    "a title with commas above semicolons": "Monsters, big, small\n" + CLEAN.replace(",", ";"),
    "details above": "Made by,Ana\nVersion,2\n\n" + CLEAN,
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,,\n  \n"),
    "an empty first column": "," + CLEAN.replace("\n", "\n,"),
    "empty last columns": CLEAN.replace("\n", ",,\n"),
    "stray spaces": CLEAN.replace(" ", " \xa0").replace(",", " , ").replace("\n", " \n "),
    "every cell quoted": '"' + CLEAN.replace(",", '", "').replace("\n", '"\n"')[:-1],
    "a line break in a cell": CLEAN.replace("Mr Fuzz", '"Mr\nFuzz"'),
    "headers in another case": CLEAN.replace("name,eyes", "Name,EYES"),
    "a repeated header": CLEAN.replace("Zed", "Name,eyes,arms,donuts\nZed"),
    "a line under the header": CLEAN.replace("Blobbo", "---,---,---,---\nBlobbo"),
    "points": CLEAN.replace(",2", ",2.0").replace("10", "10.00"),
    "decimal commas": CLEAN.replace(",", ";").replace(";2", ";2,0"),
    "exponents": CLEAN.replace("10", "1.000E+01"),
    "leading zeros": CLEAN.replace("10", "010"),
    "numbers kept as text": CLEAN.replace("10", "'10").replace(",4", ',="4"'),
    "Persian digits": CLEAN.translate(str.maketrans("01234-", "۰۱۲۳۴−")).replace("۲", "۲٫۰"),
    "Arabic digits": CLEAN.translate(str.maketrans("01234", "٠١٢٣٤")),
    "a code fence": f"```csv\n{CLEAN}```",
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_the_way_that_a_list_is_saved_changes_nothing(data):
    ruleset = read(data)
    assert (cards(ruleset), ruleset.warnings) == (CARDS, [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("My deck\n\nName\nAce\nKing", [{"name": "Ace"}, {"name": "King"}]),
        ("word\nup\ndown", [{"word": "up"}, {"word": "down"}]),
        ("rank,suit\nA,s\n2,s\n3,s", [{"rank": rank, "suit": "s"} for rank in ("A", 2, 3)]),
        (
            'name;n\n"Fee; fi";1\nFo, fum;2',
            [{"name": "Fee; fi", "n": 1}, {"name": "Fo, fum", "n": 2}],
        ),
        ("Hit Points,Wild?\n3,TRUE", [{"hit_points": 3, "wild": True}]),
        ("name,on\nno,off", [{"name": "no", "on": "off"}]),
        ("name,a\n1 11,1\n0.5,2", [{"name": "1 11", "a": 1}, {"name": "0.5", "a": 2}]),
        ("a,b\n0,1\n1,1\n1,2", [{"a": 0, "b": 1}, {"a": 1, "b": 1}, {"a": 1, "b": 2}]),
        ("name,note\nA,\nB,rare", [{"name": "A", "note": ""}, {"name": "B", "note": "rare"}]),
    ],
)
def test_lists_that_could_mislead(text, expected):
    assert cards(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "heading", "cell"),
    [
        ("Name,Needs,Note\nInn,ale;ale;hay\nForge,ore;ore;coal", "needs", "ale;ale;hay"),
        ("Title,Pays (a|b|c)\nInn,1|0|2\nForge,0|0|1", "pays_a_b_c", "1|0|2"),
        ("Nume;Lung, lat, înalt\nHan;1,2,3\nMoară;2,2,1", "lung_lat_înalt", "1,2,3"),
    ],
)
def test_familiar_headings_tell_the_separator_from_signs_within_cells(text, heading, cell):
    ruleset = read(text)
    assert (cards(ruleset)[0][heading], ruleset.warnings) == (cell, [])


def test_two_separators_that_both_fit_are_asked_about():
    text = "Place,Pays (a|b|c)\nInn,x|y|z\nForge,y|y|z"
    (warning,) = read(text).warnings
    assert "`separator: pipe` or `separator: comma`" in warning.hint
    settled = read(text, "file: cards.csv, separator: comma")
    assert (cards(settled)[0], settled.warnings) == ({"place": "Inn", "pays_a_b_c": "x|y|z"}, [])


@pytest.mark.parametrize(
    ("written", "sign"), [("tab", "\t"), ('"\\t"', "\t"), ("'\\t'", "\t"), ("'^'", "^")]
)
def test_any_sign_can_be_named_as_the_separator(written, sign):
    assert cards(read(CLEAN.replace(",", sign), f"file: cards.csv, separator: {written}")) == CARDS


def test_every_cell_keeps_its_place():
    text = 'name, effect ,n\n"Imp, lesser",  "say ""hi""\nthen go",1\n1,1 1,1\nshort'
    listed = read(text).checked.tree.section("cards").section("card").get("list")
    spans = [[cell.span for _, cell in card] for card in listed.items]
    assert [[text[at.start : at.end] for at in row] for row in spans] == [
        ["Imp, lesser", 'say ""hi""\nthen go', "1"],
        ["1", "1 1", "1"],
        ["short", "", ""],
    ]
    assert [str(at) for at in spans[1]] == ["cards.csv:4:1", "cards.csv:4:3", "cards.csv:4:7"]


@pytest.mark.parametrize(
    ("written", "codec", "name"),
    [
        ("mac-roman", "mac_roman", "Fée Müller"),
        ("Mac OS Roman", "mac_roman", "Fée Müller"),
        ("Shift_JIS", "shift_jis", "忍者"),
        ("iso-2022-jp", "iso2022_jp", "忍者"),
        ("gb18030", "gb18030", "武士"),
        ("euc-kr", "euc_kr", "용사"),
        ("iso-8859-16", "iso8859_16", "Șoarece"),
        ("koi8-r", "koi8_r", "Леший"),
        ("850", "cp850", "Señor"),
    ],
)
def test_any_encoding_can_be_named(written, codec, name):
    ruleset = read(f"name,n\n{name},1".encode(codec), f"file: cards.csv, encoding: {written}")
    assert (cards(ruleset), ruleset.warnings) == ([{"name": name, "n": 1}], [])


@pytest.mark.parametrize("written", ["klingon", "zlib", "rot13", "punycode", "undefined", "''"])
def test_what_is_no_encoding_of_text_is_refused(written):
    with pytest.raises(RulesetError, match="There is no encoding"):
        read(CLEAN, f"file: cards.csv, encoding: {written}")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("windows-1252", "Zoë|Crème brûlée"),
        ("windows-1252", "Größe|Bär"),
        ("windows-1252", "Señor|Dragón"),
        ("windows-1252", "Coração|Leão"),
        ("windows-1252", "Ørn|Blåbær"),
        ("windows-1252", "Ana’s “ace” – €5"),
        ("windows-1250", "Țânțar|Șarpe|Măgăruș"),
        ("windows-1250", "Pisică|Vacă"),
        ("windows-1250", "Żółw|Łoś|Wąż"),
        ("windows-1250", "Kůň|Žába|Křeček"),
        ("windows-1254", "Kuş|Ayı|Boğa"),
        ("windows-1256", "دیو|غول|پری|اژدها"),
        ("windows-1256", "شیر|ببر"),
        ("windows-1256", "ملكة|أمير"),
        ("windows-1251", "Дракон|Леший"),
        ("windows-1251", "кот|собака|лиса"),
        ("windows-1253", "Δράκος|Γάτα"),
        ("windows-1255", "דרקון|חתול|מלך"),
    ],
)
def test_a_windows_encoding_is_told_from_a_few_names(encoding, names):
    text = "name,eyes\n" + "".join(f"{name},1\n" for name in names.split("|"))
    ruleset = read(text.translate(str.maketrans("șțȘȚی", "şţŞŢي")).encode(encoding))
    assert "|".join(card["name"] for card in cards(ruleset)) == names
    assert [encoding in found.message for found in ruleset.warnings] == [True]


def test_a_named_encoding_settles_the_matter_but_yields_to_unicode():
    for encoding in ("windows-1257", "utf-8", "utf-16"):
        ruleset = read("name\nĄžuolas".encode(encoding), "file: cards.csv, encoding: windows-1257")
        assert (cards(ruleset), ruleset.warnings) == ([{"name": "Ąžuolas"}], [])


def test_a_list_may_lie_in_a_folder_below(write):
    write(CLEAN, "lists/real.csv")
    assert (
        cards(read("", "file: lists/real.csv")) == cards(read("", "file: lists\\real.csv")) == CARDS
    )


@pytest.mark.parametrize("named", ["../private.csv", "{folder}/private.csv", "link.csv"])
def test_a_list_outside_the_folder_is_refused(write, folder, named):
    write(CLEAN, "private.csv")
    file = write(game(f"file: {named.format(folder=folder)}"), "game/game.yaml")
    (folder / "game/link.csv").symlink_to(folder / "private.csv")
    with pytest.raises(RulesetError, match="outside the folder of this rule file"):
        load(file)
