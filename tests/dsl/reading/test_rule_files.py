"""A rule file as people save and type it gives the same game as the clean file."""

import re
import unicodedata
from pathlib import Path

import pytest

from dsl.load import RuleFile
from tablerules import RulesetError, load
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict
from tests.contract import log_of

CLEAN = """\
game: Țânțar تاس
players: 3
dice:
  die: [1, 2, 3, 10]
zones:
  hand: {per: player, holds: die}
  spare: {per: player, holds: die}
  centre: {holds: die}
setup:
  - put 3 die in hand for each player

routing:
  passing:
    1: centre
    2: left.hand
    10: spare
phases:
  turn:
    do:
      - roll hand
      - route hand by passing
    next: turn for next player
end:
  when: count(centre) >= 2
  winner: you
"""


def played(file):
    table = Table(load(file))
    return list(log_of(table, seed=5))


def changed(*pairs):
    text = CLEAN
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text.encode()


SAVED = {
    "a BOM": CLEAN.encode("utf-8-sig"),
    "CRLF": changed(("\n", "\r\n")),
    "CR": changed(("\n", "\r")),
    "UTF-16 with CRLF": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-le"),
    "UTF-32": CLEAN.encode("utf-32"),
    "split accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "no last line end": CLEAN.rstrip().encode(),
    "no-break spaces": changed(("  ", "\xa0\xa0")),
    "direction marks": changed(("roll hand", "roll \u200fhand\u200e")),
    "tabs that indent nothing": changed(
        ("\n\n", "\t\n\t\n\t# A note\n"), ("players: ", "players:\t")
    ),
    "a code fence": f"```yaml\n{CLEAN}```\n".encode(),
    "document marks": f"%YAML 1.1\n---\n{CLEAN}...\n".encode(),
    "a last dash line": f"{CLEAN}---\n".encode(),
    "quoted face keys": changed(("1: centre", '"1": centre'), ("2: left", "'2': left")),
    "quoted faces": changed(("[1, 2, 3, 10]", "['1', \"2\", 3, '10']")),
    "leading zeros": changed(("10]", "010]"), ("10: spare", "010: spare"), ("put 3", "put 03")),
    "Persian digits": changed(("10]", "۱۰]"), ("2: left", "۲: left"), (">= 2", ">= ۲")),
    "printed signs": changed((">= 2", "≥ 3 − 1")),
    "an alias": changed(
        ("hand: {", "hand: &own {"), ("spare: {per: player, holds: die}", "spare: *own")
    ),
    "merge keys": changed(
        ("hand: {per: player, holds: die}", "hand: {per: player, <<: &dice {holds: die}}"),
        (
            "spare: {per: player, holds: die}",
            "spare: {per: player, <<: [*dice, {per: x, holds: x}]}",
        ),
        ("centre: {holds: die}", "centre: {<<: *dice}"),
    ),
    "a folded line": changed(("when: count(centre) >=", "when: >\n    count(centre)\n    >=")),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_the_way_that_a_file_is_saved_changes_nothing(folder, data):
    Path("clean.yaml").write_text(CLEAN, encoding="utf-8")
    Path("saved.yaml").write_bytes(data)
    assert load("saved.yaml").title == "Țânțar تاس"
    assert not load("saved.yaml").warnings
    assert unlined(played("saved.yaml")) == unlined(played("clean.yaml"))


def unlined(events):
    kept = ("event", "player", "faces", "from", "to", "pieces", "winners")
    return [{key: event.get(key) for key in kept} for event in events]


@pytest.mark.parametrize(
    "names",
    [
        ("دست", "وسط", "تاس‌ها", "نوبت"),
        ("mână", "mijloc", "zăruleț", "rând"),
        ("on", "no", "off", "yes"),
        ("no", "y", "n", "on"),
        ("off", "on", "no", "n"),
    ],
    ids="/".join,
)
def test_names_may_be_any_word(write, names):
    text, renamed = CLEAN, repr(unlined(played(write(CLEAN))))
    for old, new in zip(("hand", "centre", "die", "turn"), names, strict=True):
        text = re.sub(rf"\b{old}\b", new, text)
        renamed = re.sub(rf"\b{old}\b", lambda _, new=new: repr(new)[1:-1], renamed)
    assert repr(unlined(played(write(text)))) == renamed


def test_faces_that_yaml_would_convert_stay_as_written(write):
    faces = "[1, 2, 010, on, no, off, Yes, 0x10, 1e3, 1:30, 2024-01-01, 1_0]"
    assert load(write(CLEAN.replace("[1, 2, 3, 10]", faces))).to_dict()["dice"]["die"] == [
        *(1, 2, 10, "on", "no", "off", "Yes", "0x10", "1e3", "1:30", "2024-01-01", "1_0")
    ]


@pytest.mark.parametrize("title", ["007", "۲۱", "no"])
def test_a_title_keeps_its_spelling_in_a_saved_game(write, title):
    ruleset = load(write(CLEAN.replace("Țânțar تاس", title)))
    assert ruleset.title == from_dict(ruleset.to_dict(), "saved").title == title


def test_a_windows_encoding_is_read_with_a_warning(folder):
    Path("game.yaml").write_bytes(CLEAN.replace("Țânțar تاس", "Dés à gogo").encode("cp1252"))
    ruleset = load("game.yaml")
    assert ruleset.title == "Dés à gogo"
    assert "read as windows-1252" in ruleset.warnings[0].message


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "1:1: error: This file is empty"),
        (b"\xef\xbb\xbf \r\n", "1:1: error: This file is empty"),
        (bytes(range(256)) * 4, "1:1: error: This is not a text file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0", "1:1: error: This is not a text file"),
        (bytes(100), "1:1: error: This is not a text file"),
        (b"PK\3\4 workbook", "1:1: error: This is a document or a workbook"),
        (b"{\\rtf1 game: Aces}", "1:1: error: This is a document or a workbook"),
        (changed(("players: 3", "players: \x1b3")), "2:10: error: There is an invisible"),
        (changed(("players: 3", 'players: "\\0"')), "2:10: error: Inside double quotes"),
        (CLEAN.encode() + b"# caf\xe9", "26:6: error: This file is in utf-8, but the letter"),
        (CLEAN.encode("utf-16")[:-1], "25:14: error: This file is in utf-16, but the letter"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_rule_file_is_refused_with_its_place(folder, data, said):
    Path("game.yaml").write_bytes(data)
    with pytest.raises(RulesetError, match=f"^game.yaml:{said}"):
        load("game.yaml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_column_counts_letters_in_any_encoding(folder, encoding):
    text = CLEAN.replace("[1, 2, 3, 10]", "{faces: [🎲, تاس], wieghts: [1, 2]}")
    Path("game.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    with pytest.raises(RulesetError, match=r"^game\.yaml:4:26: error: `wieghts`"):
        load("game.yaml")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("aces -p 2", "Aces is for 3 to 100 players, not 2."),
        ("hiyaloo -p 7", "Hiyaloo is for 2 to 6 players, not 7."),
        ("aces -v pubb", "has no variant `pubb`. Did you mean `pub`?"),
        ("aces --set dice_eech=2", "has no option `dice_eech`. Did you mean `dice_each`?"),
        ("aces --set dice_each=0", " 1."),
        ("aces --set dice_each=two", "is a whole number, not `two`."),
        ("aces --set roll_off=2", "is true or false, not `2`."),
        ("acse", "Did you mean `aces`?"),
        (".", "is a folder"),
    ],
)
def test_a_wrong_request_names_its_cause(rules, line, said):
    outcome = rules(f"run {line}")
    assert outcome.status == 2
    assert said in outcome.err


def test_an_editor_gets_its_unsaved_text_checked_and_a_repair(write, folder):
    unsaved = {
        folder / write(CLEAN, "base.yaml"): CLEAN.replace("left.hand", "left.hnad"),
        folder / "new.yaml": "extends: base.yaml",
    }
    with pytest.raises(RulesetError) as raised:
        RuleFile.read(Path("new.yaml"), unsaved).check()
    span, word = raised.value.diagnostics[0].repair
    assert (str(span), span.end - span.start, word) == ("base.yaml:15:13", 4, "hand")
