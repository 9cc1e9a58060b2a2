"""No output flag replaces a file that its command did not write."""

import os
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from cli import earlier_output
from cli.diagram import dot, mermaid, nodes, phases
from cli.prose.book import book, markdown
from tablerules import load
from tablerules.playing.table import Table
from tests.bundled import each_game
from tests.programs import needs_dot

OLD = Path(__file__).with_name("written-by-0.1.0")
WRITERS = {
    "book.md": "book pig -o",
    "book.json": "book pig -o",
    "graph.mmd": "graph pig -o",
    "graph.md": "graph pig -o",
    "graph.dot": "graph pig -o",
    "graph.svg": "graph pig -o",
    "graph.png": "graph pig -o",
    "policy.csv": "odds pig --set goal=4 --bot optimal --policy",
    "schema.json": "schema -o",
    "report.html": "simulate craps -n 20 --engine python --report",
    "cases.html": "compare pig --set goal=2,3 -n 20 --engine python --report",
}


def each(names):
    marks = {name: [needs_dot] * name.endswith(("svg", "png")) for name in names}
    return pytest.mark.parametrize("name", [pytest.param(n, marks=marks[n]) for n in names])


@each(WRITERS)
def test_a_file_is_kept_until_forced_and_is_then_the_commands_own(name, rules, folder):
    line, file = f"{WRITERS[name]} {name}", folder / name
    file.write_bytes(b"My notes\n")
    status, out, err = rules(line)
    assert (status, out, file.read_bytes()) == (2, "", b"My notes\n")
    assert f"`{name}` exists and is not" in err
    assert "`--force`" in err
    assert rules(f"{line} --force").status == 0
    assert b"My notes" not in file.read_bytes()
    assert rules(line).status == 0


@each([file.name for file in sorted(OLD.iterdir())])
def test_what_the_first_release_wrote_is_replaced(name, rules, folder):
    shutil.copy(OLD / name, folder)
    assert rules(f"{WRITERS[name]} {name}").status == 0
    assert (folder / name).read_bytes() != (OLD / name).read_bytes()


@each_game
def test_every_games_book_and_diagrams_are_recognised(game, folder):
    ruleset, file = load(game), folder / "out"
    file.write_text(markdown(book(ruleset)), encoding="utf-8")
    assert earlier_output.is_book(file)
    checked, machine = ruleset.checked.rules, Table(ruleset).machine
    for graph in (phases.by_phase(checked, machine, None), nodes.in_full(checked, machine)):
        for text in (mermaid.mermaid(graph), dot.dot(graph)):
            file.write_text(text, encoding="utf-8")
            assert earlier_output.is_diagram(file)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["book.md", "graph.mmd", "schema.json"])
def test_output_that_windows_saved_is_still_our_own(name, encoding, rules, folder):
    printed = rules(WRITERS[name].removesuffix(" -o")).out
    (folder / name).write_text(printed, encoding=encoding, newline="\r\n")
    assert rules(f"{WRITERS[name]} {name}").status == 0
    assert (folder / name).read_text(encoding="utf-8") == printed


@pytest.mark.parametrize("content", [b"", b"\r\n", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_is_replaced(content, rules, folder):
    (folder / "a.md").write_bytes(content)
    assert rules("book pig -o a.md").status == 0


def test_a_device_is_written_to(rules):
    assert rules(f"schema -o {Path(os.devnull).as_posix()}").status == 0


def test_rules_in_json_survive_their_own_book(rules, folder):
    text = rules("show pig --json").out
    (folder / "mine.json").write_text(text, encoding="utf-8")
    assert rules("book mine.json -o mine.json").status == 2
    assert (folder / "mine.json").read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("book.md", lambda text: text + "\n## Playtest notes\n\nToo long.\n"),
        ("book.md", lambda _: "# Mine\n\nFor 2 players.\n\n## Play\n\nRoll.\n\n## The end\n\nWin."),
        ("book.md", lambda _: (OLD / "graph.md").read_text(encoding="utf-8")),
        ("book.json", lambda _: "[" * 100_000),
        ("graph.md", lambda text: text + "\nNotes on the diagram.\n"),
        ("graph.md", lambda text: "# My game\n\n" + text),
        ("graph.dot", lambda _: "digraph rules {\n  a -> b;\n}\n"),
        ("graph.svg", lambda text: text.replace("<title>rules", "<title>mine")),
        ("policy.csv", lambda text: text.replace("best\n", "best,my notes\n")),
    ],
)
def test_a_file_that_only_resembles_ours_is_kept(name, change, rules, folder):
    text = change((OLD / name).read_text(encoding="utf-8"))
    (folder / name).write_text(text, encoding="utf-8")
    assert rules(f"{WRITERS[name]} {name}").status == 2
    assert (folder / name).read_text(encoding="utf-8") == text


def test_other_pictures_are_kept(rules, folder):
    art = Image.new("RGB", (60, 60), "white")
    ImageDraw.Draw(art).ellipse((10, 10, 50, 50), "red", "#546e7a")
    art.save(folder / "art.png")
    screenshot = Image.new("RGB", (900, 900), "grey")
    with Image.open(OLD / "graph.png") as diagram:
        screenshot.paste(diagram, (20, 20))
    screenshot.save(folder / "screenshot.png")
    (folder / "damaged.png").write_bytes((OLD / "graph.png").read_bytes()[:500])
    for name in ("art.png", "screenshot.png", "damaged.png"):
        assert "so it is kept" in rules(f"graph pig -o {name}").err


@pytest.mark.parametrize("name", WRITERS)
def test_the_refusal_comes_before_the_rules_are_read(name, rules, write):
    line = WRITERS[name].replace("pig", "no-such-game").replace("craps", "no-such-game")
    assert "so it is kept" in rules(f"{line} {write('My notes', name)}").err


@pytest.mark.parametrize(
    ("name", "cause"),
    [("nowhere/a.html", "there is no folder `nowhere`"), (".", "it is a folder")],
)
def test_force_does_not_hide_a_name_that_cannot_be_written(name, cause, rules):
    status, _, err = rules(f"simulate craps --force --report {name}")
    assert (status, f"cannot be written: {cause}." in err) == (2, True)


def test_a_file_without_permission_is_refused(rules, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # Root may write anywhere.
    assert "cannot be written: permission denied" in rules("schema -o a.json").err
