import unicodedata

import pytest

from tablerules import RulesetError, load
from tablerules.playing.pictures import pictures
from tablerules.ruleset import from_dict

GAME = """
game: Pictured
players: 1
dice:
  die: {faces: [-1, 1, 6, eyes], pictures: art}
cards:
  monster: {list: [{name: Big Blobbo}, {name: Țânțar}, {name: کیک}, {name: A/B}], pictures: art}
  domino: {each: {a: [1, 11], b: [1, 11]}, pictures: art}
tokens:
  chip: {pictures: art}
phases:
  turn: {next: end}
end: {winner: you}
variants:
  night: {dice: {die: {pictures: art/night}}}
  plain: {dice: {die: {pictures: null}}}
"""


def shown(ruleset, folder):
    return {key: path.relative_to(folder).as_posix() for key, path in pictures(ruleset).items()}


@pytest.mark.parametrize(
    ("file", "piece"),
    [
        ("6.png", ("die", "6")),
        ("۶.webp", ("die", "6")),
        ("06.jpeg", ("die", "6")),
        ("1.svg", ("die", "1")),
        ("-1.svg", ("die", "-1")),
        ("EYES.JPG", ("die", "eyes")),
        ("chip.svg", ("chip", "chip")),
        ("Big Blobbo.svg", ("monster", "Big Blobbo")),
        ("big-blobbo .svg", ("monster", "Big Blobbo")),
        ("BigBlobbo.svg", ("monster", "Big Blobbo")),
        (unicodedata.normalize("NFD", "țânțar.png"), ("monster", "Țânțar")),
        ("كيك.png", ("monster", "کیک")),
        ("a_b.png", ("monster", "A/B")),
        ("1-11.png", ("domino", "1 11")),
        ("111.png", None),
        ("6.txt", None),
    ],
)
def test_a_file_is_the_picture_of_the_piece_that_it_is_named_after(write, folder, file, piece):
    write("", f"art/{file}")
    assert shown(load(write(GAME)), folder) == ({piece: f"art/{file}"} if piece else {})


def test_a_drawing_is_preferred_to_a_photograph(write, folder):
    for name in ("6.jpg", "6.svg", "6.png"):
        write("", f"art/{name}")
    assert shown(load(write(GAME)), folder) == {("die", "6"): "art/6.svg"}


def test_a_folder_counts_from_the_file_that_names_it(write, folder):
    for name in ("base/art/6.png", "base/art/night/1.png", "base/art/chip.png", "mine/chip.png"):
        write("", name)
    write(GAME, "base/game.yaml")
    edit = write("extends: base/game.yaml\ntokens: {chip: {pictures: mine}}")
    chip = {("chip", "chip"): "mine/chip.png"}
    assert shown(load(edit), folder) == {("die", "6"): "base/art/6.png", **chip}
    assert shown(load(edit, "night"), folder) == {("die", "1"): "base/art/night/1.png", **chip}
    assert shown(load(edit, "plain"), folder) == chip


def test_the_resolved_form_needs_no_pictures(write):
    write("", "art/6.png")
    data = load(write(GAME)).to_dict()
    assert "pictures" not in str(data)
    assert pictures(from_dict(data, "saved")) == {}


def test_a_missing_folder_is_a_warning(write):
    write("", "arts/6.png")
    ruleset = load(write(GAME))
    assert pictures(ruleset) == {}
    assert {(found.message, found.hint) for found in ruleset.warnings} == {
        ("There is no folder `art` beside this rule file.", "Did you mean `arts`?")
    }


@pytest.mark.parametrize("way", ["up", "absolute", "linked folder", "linked file"])
def test_pictures_outside_the_folder_are_refused(write, folder, way):
    write("", "private/6.png")
    named = {"up": "../private", "absolute": folder / "private"}.get(way, "art")
    game = write(GAME.replace("pictures: art}", f"pictures: {named}}}"), "game/game.yaml")
    if way == "linked folder":
        (folder / "game/art").symlink_to(folder / "private")
    elif way == "linked file":
        (folder / "game/art").mkdir()
        (folder / "game/art/6.png").symlink_to(folder / "private/6.png")
    with pytest.raises(RulesetError, match="outside the folder of this rule file"):
        load(game)
