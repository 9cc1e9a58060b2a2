import csv
import subprocess
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest

from dsl.reading.files import BUNDLED

SCRIPT = Path(__file__).parents[2] / "tools" / "draw_monsters.py"
PICTURES = BUNDLED / "hiyaloo-pictures"
ROWS = list(csv.DictReader((BUNDLED / "hiyaloo-cards.csv").read_text("utf-8").splitlines()))
PARTS = ("eye", "arm", "leg", "donut")
OWN_DECK = "extends: hiyaloo\ncards: {monster: {file: deck.csv}}\n"


def draw(*arguments):
    command = [sys.executable, SCRIPT, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def counts(file):
    found = Counter(element.get("class") for element in ElementTree.parse(file).iter())
    return [found[part] for part in PARTS]


def contents(folder):
    return {file.name: file.read_text("utf-8") for file in folder.iterdir()}


def centres(file, part):
    """Of each eye, hand, boot or donut: the first thing in its group that is moved into place."""
    for group in ElementTree.parse(file).iterfind(f".//*[@class='{part}']"):
        moved = next(one.get("transform") for one in group.iter() if one.get("transform"))
        yield complex(*map(float, moved.removeprefix("translate(").split(")")[0].split()))


def test_each_monster_has_the_parts_of_its_row():
    assert len(ROWS) == 55
    for row in ROWS:
        assert counts(PICTURES / f"{row['name']}.svg") == [int(row[f"{p}s"]) for p in PARTS], row


def test_no_part_hides_another_or_leaves_the_card():
    for row in ROWS:
        found = [at for part in PARTS for at in centres(PICTURES / f"{row['name']}.svg", part)]
        assert all(abs(one - other) > 14 for one, other in combinations(found, 2)), row
        assert all(9 < at.real < 91 and 9 < at.imag < 131 for at in found), row


def test_each_face_of_the_die_shows_its_one_part():
    faces = [counts(PICTURES / f"{face}.svg") for face in ("eyes", "arms", "legs")]
    assert faces == [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]]


def test_the_bundled_pictures_are_what_the_script_draws(folder):
    assert draw("hiyaloo", "drawn").returncode == 0
    assert contents(folder / "drawn") == contents(PICTURES)


def test_an_edited_card_list_gets_pictures(write, folder):
    write(OWN_DECK)
    write("name,eyes,arms,legs,donuts\nOld,1,1,1,1\nMine,1,1,1,1\n", "deck.csv")
    assert draw("game.yaml", "art").returncode == 0
    write("<svg/>", "art/Mine.svg")
    write("Name;Eyes;Arms;Legs;Donuts\nغول;۶;6.0;6;4\n../<b>&;0;0;0;0\nMine;1;1;1;1\n", "deck.csv")
    assert "Kept 1 of yours" in draw("game.yaml", "art").stdout
    assert counts(folder / "art/غول.svg") == [6, 6, 6, 4]
    assert counts(folder / "art/..__b_&.svg") == [0, 0, 0, 0]
    assert contents(folder / "art")["Mine.svg"] == "<svg/>"
    assert not (folder / "art/Old.svg").exists()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Bo,7,1,1,1", "`Bo` has `7` for `eyes`; a picture shows 0 to 6."),
        ("Bo,1,1,1,1\nbo,2,1,1,1", "Two pictures would be called `bo.svg`."),
        ("Bo,1,1,1,1,1\nCy,1,1,1,1", "deck.csv:2:"),
    ],
)
def test_a_card_that_cannot_be_drawn_is_named(write, folder, rows, message):
    write(f"name,eyes,arms,legs,donuts\n{rows}\n", "deck.csv")
    done = draw(write(OWN_DECK), "art")
    assert done.returncode == 1
    assert message in done.stderr
    assert not (folder / "art").exists()
