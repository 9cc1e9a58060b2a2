"""The author's words, and other languages, on paper."""

import unicodedata

import pypdfium2

from tests.cli.printing.sheets import MM, Pdf, game

GAME = """
game: Spot
players: 2
dice: {die: 0..5}
cards: {card: {file: cards.csv}}
zones: {table: {holds: card}}
setup: put card in table
phases: {turn: {do: [roll die, choose none], next: end}}
moves: {none: {}}
end: {winner: you}
words:
  labels: {eyes: eye | eyes, none: nothing here}
  moves: {none: {token: table}}
  how to play:
    - Tap {none} or a card.
    - example: "{die 3} {Fox} Not this one."
"""
ROMANIAN = """
words:
  game: Buline
  labels: {eyes: ochi, none: nimic, Fox: Vulpe, Fox.text: Șterge o țintă., beast: fiară}
  how to play: ["Atinge {none} sau o carte."]
"""
CARDS = ("Name", "Type", "Eyes", "Text"), ("Fox", "beast", 1, "Run."), ("Owl", "bird", 2, "Fly.")


def test_labels_tokens_and_how_to_play_come_before_the_exact_rules(rules):
    _, _, err = rules(f"print {game(*CARDS, rules=GAME)}")
    pdf = Pdf()
    assert pdf.cells(0)[:2] == ["Fox Beast 1 eye Run.", "Owl Bird 2 eyes Fly."]
    assert "1 die and 1 token" in err
    assert pdf.text(1).endswith("Nothing here 1 token Nothing here")
    told = ["How to play", "Nothing here", "Fox Beast", "Not this one.", "The exact rules", "Setup"]
    places = [pdf.text(2).index(text) for text in told]
    assert places == sorted(places)


def test_a_translation_leaves_no_english(rules, write):
    write(ROMANIAN, "game.ro.yaml")
    rules(f"print {game(*CARDS, rules=GAME)} --lang ro")
    pdf = Pdf()
    assert pdf.cells(0)[0] == "Vulpe Fiară 1 ochi Șterge o țintă."
    assert "Buline, foaia 1 din 1. La mărime reală, o carte are 63,5 × 88,9 mm." in pdf.text(0)
    assert pdf.text(1).endswith("Nimic 1 jeton Nimic")
    assert "Componente • 2 cărți • Un zar • Un jeton: Nimic Cum se joacă Atinge" in pdf.text(2)
    assert "Setup" not in pdf.text(2)


def from_the_left(pdf, page, letters):
    """These letters in the order in which they stand on the page."""
    text = pdf.pages[page].get_textpage()
    found = {
        unicodedata.normalize("NFKC", chr(pypdfium2.raw.FPDFText_GetUnicode(text, n))): box[0]
        for n in range(text.count_chars())
        if (box := text.get_charbox(n))[1] > 15 * MM  # Above the note at the foot.
    }
    return "".join(sorted(letters, key=found.__getitem__))


def test_persian_runs_right_to_left_with_its_own_digits(rules):
    cards = ("نام", "هزینه", "سود", "متن"), ("گنج", 7, -4, "Q را با ژتون و چای عوض کنید.")
    start = GAME.index("words:")
    status, _, err = rules(f"print {game(*cards, rules=GAME[:start])} --lang fa")
    assert (status, "Warning" in err) == (0, False)
    pdf = Pdf()
    assert from_the_left(pdf, 0, "۷۴−") == "−۴۷"
    assert from_the_left(pdf, 0, "Qژچ") == "چژQ"
    assert pdf.text(1).count("0") == 2  # Its own nought is a dot, like the one pip beside it.
    assert "Setup" in pdf.text(2)
