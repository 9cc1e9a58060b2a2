import json
import subprocess
import sys

import pytest

from cli.prose.language import ENGLISH, LANGUAGES, language, without_marks
from cli.terminal import safe

FA, RO = language("fa"), language("ro")


def test_three_languages_ship():
    found = [(one.code, one.name, one.rtl) for one in map(language, LANGUAGES)]
    assert found == [("en", "English", False), ("fa", "فارسی", True), ("ro", "Română", False)]


@pytest.mark.parametrize(
    ("count", "english", "persian", "romanian"),
    [
        (0, "0 cards", "۰ کارت", "0 cărți"),
        (1, "1 card", "۱ کارت", "o carte"),
        (19, "19 cards", "۱۹ کارت", "19 cărți"),
        (20, "20 cards", "۲۰ کارت", "20 de cărți"),
        (101, "101 cards", "۱۰۱ کارت", "101 cărți"),
        (120, "120 cards", "۱۲۰ کارت", "120 de cărți"),
    ],
)
def test_plurals(count, english, persian, romanian):
    told = [one.plural("{count} card", "{count} cards", count) for one in (ENGLISH, FA, RO)]
    assert told == [english, persian, romanian]


def test_numbers():
    told = [
        (one.number(-0.04, 1), one.number(-2.5), one.grouped(12345)) for one in (ENGLISH, FA, RO)
    ]
    assert told == [
        ("0.0", "-2.5", "12,345"),
        ("۰٫۰", "\u200e-۲٫۵", "۱۲٬۳۴۵"),
        ("0,0", "-2,5", "12.345"),
    ]


def test_a_latin_name_is_isolated_in_persian_alone():
    assert FA.text("{name} wins.", name="Ana") == "\u2068Ana\u2069 برد."
    assert FA.text("{name} wins.", name="سارا") == "سارا برد."
    assert RO.text("{name} wins.", name="Ana") == "Ana câștigă."
    assert without_marks(FA.joined(["Ana", "سارا", "Cy"])) == "Ana، سارا و Cy"


def test_a_value_is_never_read_as_a_placeholder():
    assert ENGLISH.text("{name} rolls {dice}.", name="{dice}", dice="{0}") == "{dice} rolls {0}."


def test_what_a_catalogue_lacks_is_said_in_english():
    assert RO.text("No {such} sentence", such=3) == "No 3 sentence"
    assert RO.plural("a gnu", "{count} gnus", 2) == "2 gnus"


def test_a_browser_gets_plural_forms_by_category():
    sent = json.loads(json.dumps(RO.as_json()))
    forms = {"one": "o carte", "few": "{count} cărți", "other": "{count} de cărți"}
    assert sent["messages"]["{count} card"] == forms
    assert sent["messages"]["command\x04help"] == "ajutor"
    assert (FA.as_json()["digits"], ENGLISH.as_json()["messages"]) == ("۰۱۲۳۴۵۶۷۸۹", {})


def test_only_paired_isolates_reach_the_terminal():
    assert safe("\u2068a\u2068b\u2069\u2069") == "\u2068a\u2068b\u2069\u2069"
    assert safe("\u2069a\u2068b\u2067c\u202e") == "\ufffda\ufffdb\ufffdc\ufffd"


def test_a_story_in_english_loads_no_babel():
    code = "import sys, cli.main as m; m.run(['run', 'aces']); sys.exit('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
