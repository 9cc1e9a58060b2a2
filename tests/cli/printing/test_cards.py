"""What is on the cards, and where they lie on the paper."""

from collections import Counter
from itertools import pairwise

import numpy
import pytest
from PIL import Image
from scipy import ndimage

from cli.printing import limits, sizes
from cli.printing.box import Box
from cli.prose.language import ENGLISH
from dsl.diagnostics import UsageError
from tablerules import load
from tests.cli.printing.sheets import GAME, Pdf, game, squashed, svg

LINE = "When this comes into play, each rival discards a card, unless they reveal a guard. "


def gaps(places):
    return [round(later - earlier, 1) for earlier, later in pairwise(places)]


def test_each_copy_is_printed_at_true_size_with_the_variant_applied(rules):
    variant = "variants: {dear: {cards: {card: {change: {Fox: {cost: 7, copies: 3}}}}}}"
    rows = [("Witch", "hero", 2, 8, "Draw a card."), ("Fox", "beast", -1, 1, "Run.")]
    game(
        ("Name", "Type", "Cost", "Qty", "Text"),
        *rows,
        ("Gone", "beast", 1, 0, ""),
        rules=GAME + variant,
    )
    status, _, err = rules("print game.yaml -v dear")
    pdf = Pdf()
    assert (status, len(pdf), pdf.size(0)) == (0, 3, (210, 297))
    assert Counter(pdf.cells(0) + pdf.cells(1)) == {
        "Witch Hero 2 cost Draw a card.": 8,
        "Fox Beast 7 cost Run.": 3,
        "": 7,
    }
    across, down = pdf.marks(0)
    assert (gaps(across), gaps(down)) == ([63.5] * 3, [88.9] * 3)
    assert "These rules include the variant “Dear”" in pdf.text(2)
    assert "Pages 1-2: 11 cards of 63.5 × 88.9 mm\n  Page 3: the rules" in err


def test_each_back_lies_behind_its_card_and_shows_no_more_than_the_table_does(rules):
    kinds = """cards:
  hero: {list: [{name: Ana}]}
  trap: {list: [{name: Pit}]}
  event: {list: [{name: Rain}, {name: Sun}], pictures: art}
dice: {die: [a, b]}
zones:
  deck: {holds: [hero, trap], stack: true}
  sky: {holds: event}
"""
    start, end = GAME.index("cards:"), GAME.index("values:")
    game(rules=(GAME[:start] + kinds + GAME[end:]).replace("put card", "put hero"))
    Image.new("RGB", (70, 120), "lime").save("art/Back.png")
    assert rules("print game.yaml --backs --paper Letter --size tarot").status == 0
    pdf, shape = Pdf(), {"grid": (2, 2), "card": (70, 120)}
    assert pdf.size(0) == (215.9, 279.4)
    assert [gaps(marks) for marks in pdf.marks(0)] == [[70] * 2, [120] * 2]
    assert [cell.split()[0] for cell in pdf.cells(0, **shape)] == ["Ana", "Pit", "Rain", "Sun"]
    assert pdf.cells(1, **shape) == ["Town", "Town", "", ""]
    assert pdf.picture(1).getpixel((150, 400)) == (0, 255, 0)
    assert "Fold" in pdf.text(2)
    assert (pdf.text(3), pdf.text(4)[:4]) == ("", "Town")


def test_the_backs_of_a_short_row_are_mirrored(rules):
    rules(f"print {game(('Name', 'Qty'), ('Fox', 4))} --backs --only cards")
    assert [bool(cell) for cell in Pdf().cells(0)[3:6]] == [True, False, False]
    assert Pdf().cells(1)[3:6] == ["", "", "Town"]


def test_text_is_whole_on_its_own_card_and_is_never_markup(rules, monkeypatch):
    texts = {
        "#panic(1)": '#read("job.json") *a* _b_ $c$ <d> @e `f` \\ // g -- "h" ] }',
        "Long": LINE * 6,
        "Endless": LINE * 30,
        "Word": "abcdefghij" * 30,
        "A name that goes on and on and on and on": "Șarpele își ia țara.",
    }
    game(("Name", "Text"), *texts.items(), ("Bell", "Ring\a it."))
    status, _, err = rules("print game.yaml --only cards")
    assert status == 0
    cells = Pdf().cells(0)
    for cell, (name, text) in zip(cells, texts.items(), strict=False):
        assert squashed(cell).startswith(squashed(name))
        assert squashed(cell).endswith(squashed(text))
    assert cells[6:] == [""] * 3
    assert "To fit, text on `Endless` is as small as" in err

    monkeypatch.setattr(limits, "MAX_CARD_TEXT", len(LINE) * 29)
    status, _, err = rules("print game.yaml")
    assert (status, "The card `Endless` shows 2,49" in err) == (3, True)


def test_playing_cards_have_their_pips_and_their_colours(rules):
    deck = "{each: {rank: [2..10], suit: [diamonds]}}"
    game(rules=GAME.replace("{file: cards.csv, pictures: art}", deck))
    rules("print game.yaml --only cards")
    red, green, _ = numpy.asarray(Pdf().picture(0)).transpose(2, 0, 1)
    is_red = (red > 150) & (green < 100)
    for number in range(9):
        x, y = round(2 * (9.75 + number % 3 * 63.5)), round(2 * (15.15 + number // 3 * 88.9))
        assert ndimage.label(is_red[y : y + 177, x + 25 : x + 102])[1] == number + 2


def faces(file):
    return {card.name: card.face for card in Box(load(file), None, ENGLISH).cards}


def test_a_card_without_a_text_tells_its_effects_in_words(folder):
    steps = "[{for each: card in deck, do: [do card.effect, do card.curse]}]"
    game(
        ("Name", "Effect", "Curse", "Text"),
        ("Fox", "add 2 to score", "subtract 1 from score", ""),
        ("Owl", "add 3 to score", "", "Be wise."),
        rules=GAME.replace("shuffle deck", steps),
    )
    texts = {name: face["text"] for name, face in faces("game.yaml").items()}
    assert texts["Fox"] == "Add 2 to your score.\nCurse: Subtract 1 from your score."
    assert texts["Owl"] == "Be wise."


def test_neither_a_long_name_nor_flavour_passes_for_the_text(folder):
    name, flavour = "The fox of the northern wastes", "Nobody has ever seen it twice."
    rules = GAME.replace("shuffle deck", "[{for each: card in deck, do: do card.effect}]")
    game(("Card name", "Effect", "Flavour"), (name, "add 2 to score", flavour), rules=rules)
    assert faces("game.yaml")[name]["text"] == f"Add 2 to your score.\n{flavour}"


def test_words_and_numbers_keep_their_headings_where_they_need_them(folder):
    headings = ("Name", "Type", "Can fly", "Range", "Cost", "Notes")
    game(
        headings,
        ("Hen", "bird", "Y", "1-3", -2, "redo"),
        ("Cow", "beast", "N", "", 0, "fine"),
        rules=GAME.replace("art}", "art, skip: notes}"),
    )
    hen, cow = faces("game.yaml").values()
    assert (hen["words"], hen["numbers"]) == ("Bird · Can fly · Range: 1-3", [["cost", "−2"]])
    assert (cow["words"], cow["numbers"]) == ("Beast", [["cost", "0"]])


def test_numbers_stand_in_even_rows_and_the_rules_have_one_table_of_cards(rules):
    headings = ("Name", "Cost", "Coins", "Victory points", "A", "B", "C", "D", "E", "F", "Qty")
    rows = [("Fox", 71, 72, "0.333333333333333", *[""] * 6, 1), ("Owl", 1, 1, 1, *"uvwxyz", 2)]
    rules(f"print {game(headings, *rows)}")
    pdf = Pdf()
    text = pdf.pages[0].get_textpage()
    found = (text.search(digits).get_next()[0] for digits in ("71", "72", "0.33"))
    heights = [text.get_charbox(at)[3] for at in found]
    assert max(heights) - min(heights) < 2
    assert "Name Cost Coins Victory points A B C D E F Copies Fox 71 72 0.33 1" in pdf.text(1)


def test_there_are_sets_for_the_most_players_or_for_those_asked():
    ruleset = load("goofspiel")
    for players, sets in ((None, 7), (2, 3)):
        box = Box(ruleset, players, ENGLISH)
        assert [card.copies for card in box.cards] == [sets] * 13
        assert box.goes_by_players


def test_a_png_is_a_grid_of_the_copies_with_the_back_last(rules, folder, monkeypatch):
    monkeypatch.setattr("cli.printing.job.SHEET_PIXELS", 400)
    game(("Name", "Qty"), ("Red", 36), ("Blue", 35))
    for name in ("red", "blue", "back"):
        shape = f'<rect width="10" height="10" fill="{name.replace("back", "black")}"/>'
        (folder / "art" / f"{name}.svg").write_text(svg(shape))
    _, _, err = rules("print game.yaml -o a.png --backs --pictures-only --size square")
    assert err.splitlines() == [
        "Wrote a.png: 36 cards, 8 across and 5 down.",
        "Wrote a-2.png: 35 cards, 8 across and 5 down.",
        "Wrote a-back.png.",
    ]
    for file, colour, cards in (("a.png", (255, 0, 0), 36), ("a-2.png", (0, 0, 255), 35)):
        with Image.open(file) as sheet:
            assert 380 < sheet.width <= 400
            small = sheet.convert("RGB").resize((8, 5), Image.Resampling.NEAREST)
        places = [small.getpixel((x, y)) for y in range(5) for x in range(8)]
        assert places == [colour] * cards + [(255, 255, 255)] * (39 - cards) + [(0, 0, 0)]


@pytest.mark.parametrize(
    ("text", "size"),
    [("Bridge", (57.15, 88.9)), ("2.5 x 3.5 in", (63.5, 88.9)), ("۶٫۵×9cm", (65, 90))],
)
def test_sizes_as_people_type_them(text, size):
    assert sizes.card_size(text, sizes.PAPERS["a4"]) == pytest.approx(size)


@pytest.mark.parametrize(
    ("last", "first", "cause"),
    [
        ("25x25", "24.9x25", "under 25 mm"),
        ("198x285", "198x286", "does not fit"),
        ("mini", "minni", "`mini`"),
    ],
)
def test_sizes_that_are_refused(last, first, cause):
    sizes.card_size(last, sizes.PAPERS["a4"])
    with pytest.raises(UsageError, match=cause):
        sizes.card_size(first, sizes.PAPERS["a4"])
