"""Which files `rules print` replaces, and which cards count as changed."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

from cli.printing import changes, limits, seal
from cli.printing.box import Box
from cli.prose.language import ENGLISH
from tablerules import load
from tests.cli.printing.sheets import GAME, Pdf, game, svg

HEADINGS = ("Name", "Cost", "Qty")


@pytest.mark.parametrize("name", ["a.pdf", "a.png"])
def test_only_its_own_untouched_file_is_replaced(name, rules, folder):
    line, file = f"print {game(HEADINGS, ('Fox', 1, 1))} --size 25x25 -o {name}", folder / name
    file.write_bytes(b"My notes")
    assert "so it is kept" in rules(line.replace("game.yaml", "no-such-game")).err
    assert rules(f"{line} --force").status == 0
    written = file.read_bytes()
    assert rules(line).status == 0
    assert file.read_bytes() == written
    for edited in (written + b"% A note\n", written[:60] + b"?" + written[61:]):
        file.write_bytes(edited)
        assert (rules(line).status, file.read_bytes()) == (2, edited)


def test_a_further_sheet_replaces_no_picture(rules, folder):
    Image.new("RGB", (5, 5)).save("a-back.png")
    status, _, err = rules(f"print {game(HEADINGS, ('Fox', 1, 1))} -o a.png --backs")
    assert (status, "`a-back.png` exists" in err, Path("a.png").exists()) == (2, True, False)


def test_a_printed_file_remembers_the_whole_game(rules):
    game(HEADINGS, ("Fox", 1, 2), ("Owl", 2, 1), ("Hen", 3, 3), ("Cow", 4, 1), ("Ant", 0, 1))
    rules("print game.yaml --only cards")
    game(HEADINGS, ("Elk", 9, 1), ("Ant", 0, 1), ("Fox", 5, 2), ("Owl", 2, 3), ("Hen", 3, 2))
    _, _, err = rules("print game.yaml --changed-since game.pdf")
    pdf = Pdf("game-changes.pdf")
    assert len(pdf) == 1
    assert pdf.cells(0) == ["Elk 9 cost", *["Fox 5 cost"] * 2, *["Owl 2 cost"] * 2, *[""] * 4]
    assert err.endswith("Take out of the old set:\n  2 × Fox\n  1 × Hen\n  1 × Cow\n")
    status, _, err = rules("print game.yaml --changed-since game-changes.pdf -o none.pdf")
    assert (status, "No card is new" in err, Path("none.pdf").exists()) == (0, True, False)


def test_changes_are_printed_as_the_old_set_was(rules):
    game(HEADINGS, ("Fox", 1, 1), ("Owl", 2, 1))
    rules("print game.yaml --only cards --size mini --paper letter --backs --lang fa -p 2")
    game(HEADINGS, ("Fox", 1, 1), ("Owl", 3, 1))
    _, _, err = rules("print game.yaml --changed-since game.pdf")
    assert "As in game.pdf: --players 2 --lang fa --paper letter --size mini --backs\n" in err
    assert "Pages 1-2: 1 card of 44 × 68 mm, with backs" in err
    _, _, err = rules("print game.yaml --no-backs --size tarot --changed-since game.pdf")
    assert "Page 1: 1 card of 70 × 120 mm\n" in err


def test_a_card_that_would_look_the_same_gets_a_warning_and_is_not_printed(rules, folder):
    def listed(points, cost, notes):
        effect = f"add {points} to score"
        text = GAME.replace("shuffle deck", "do card.effect for each card in deck")
        game(
            ("Name", "Cost", "Effect", "Text", "Notes"),
            ("Fox", 1, effect, "Score one.", ""),
            ("Owl", 1, effect, "", ""),
            ("Hen", cost, effect, "Score one.", ""),
            ("Cow", 1, effect, f"Score {points}.", ""),
            ("Ant", 1, "add 1 to" + " " * points + "score", "Score one.", notes),
            ("Elk", cost, "", "", ""),
            rules=text.replace("art}", "art, skip: Notes}"),
        )

    listed(1, 1, "fine")
    (folder / "art/elk.svg").write_text(svg(""))
    rules("print game.yaml --only cards --pictures-only")
    listed(2, 5, "too weak")
    _, _, err = rules("print game.yaml --changed-since game.pdf")
    assert "changed on `Fox`, `Hen` and `Elk`, but the printed text has not" in err
    assert err.endswith("old set:\n  1 × Owl\n  1 × Hen\n  1 × Cow\n")


def changed(old, file="game.yaml", variants=()):
    box = Box(load(file, variants), None, ENGLISH)
    return [card.name for card in changes.since(changes.held_in(old, box), box.cards)[0]]


def test_against_an_old_rule_file_a_picture_counts_and_an_empty_column_does_not(folder):
    variant = "variants: {dear: {cards: {card: {change: {Hen: {cost: 7}}}}}}"
    game(HEADINGS, ("Fox", 1, 1), ("Owl", 2, 1), ("Hen", 3, 1), rules=GAME + variant)
    for name in ("fox", "owl"):
        (folder / f"art/{name}.svg").write_text(svg(""))
    shutil.copytree(".", "old", ignore=shutil.ignore_patterns("old"))
    (folder / "art/owl.svg").write_text(svg("<g/>"))
    rows = ("Hen", 3, 1, ""), ("Fox", 1, 1, ""), ("Owl", 2, 1, "")
    game((*HEADINGS, "Notes"), *rows, rules=GAME + variant)
    assert changed("old/game.yaml") == changed("old/game.yaml", variants="dear") == ["Owl"]
    assert changed("game.yaml", variants="dear") == ["Hen"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-o a.docx", "ends in .pdf or .png"),
        ("-o a.png", "Pig has no cards to print"),
        ("--only dice,tokens", "no special dice or tokens"),
        ("--only card", "Did you mean `cards`?"),
        ("--only rules -o a.png", "only cards"),
        ("--changed-since old.csv", "is a card list"),
        ("--changed-since gone.pdf", "no file `gone.pdf`"),
        ("--changed-since other.pdf", "does not say which cards"),
        ("--changed-since odd.pdf", "does not say which cards"),
    ],
)
def test_what_cannot_be_meant_is_refused(flags, cause, rules, folder):
    Path("other.pdf").write_bytes(b"%PDF-1.7\nstartxref\n")
    Path("odd.pdf").write_bytes(
        seal.sealed(b"%PDF-1.7\nstartxref\n", {"cards": [["a", "b", "c"]], "flags": {}})
    )
    status, _, err = rules(f"print pig {flags}")
    assert (status, cause in err, len(list(folder.iterdir()))) == (2, True, 2)


def test_too_many_cards_are_refused(rules):
    status, _, err = rules(f"print {game(HEADINGS, ('Fox', 1, limits.MAX_CARDS + 1))}")
    assert (status, "2,001 cards, more than the limit of 2,000" in err) == (3, True)
