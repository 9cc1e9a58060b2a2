"""Small games to print, and a reader of the result that shares nothing with Typst."""

import csv
import re
from pathlib import Path

import pypdfium2

MM = 72 / 25.4  # Points.
POKER = (63.5, 88.9)

GAME = """
game: Town
players: {min: 2, max: 3}
cards:
  card: {file: cards.csv, pictures: art}
zones:
  deck: {holds: card, stack: true}
values:
  score: {per: player}
setup: [put card in deck]
phases:
  turn: {do: shuffle deck, next: end}
end: {winner: highest score + count(deck)}
"""


def game(*rows, rules=GAME):
    """Writes game.yaml, with a card list whose first row has the headings."""
    Path("art").mkdir(exist_ok=True)
    with open("cards.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    Path("game.yaml").write_text(rules, encoding="utf-8")
    return "game.yaml"


def svg(shapes):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{shapes}</svg>'


def squashed(text):
    return re.sub(r"[\s\u200b]", "", text)


class Pdf:
    def __init__(self, file="game.pdf"):
        self.pages = pypdfium2.PdfDocument(Path(file).read_bytes())

    def __len__(self):
        return len(self.pages)

    def size(self, page):
        return tuple(round(side / MM, 1) for side in self.pages[page].get_size())

    def text(self, page):
        return " ".join(self.pages[page].get_textpage().get_text_range().split())

    def cells(self, page, grid=(3, 3), card=POKER):
        """The text well within each card of a grid in the middle of the page, row by row."""
        width, height = self.size(page)
        left, top = (width - grid[0] * card[0]) / 2, (height + grid[1] * card[1]) / 2
        text, found = self.pages[page].get_textpage(), []
        for row in range(grid[1]):
            for column in range(grid[0]):
                x, y = left + column * card[0], top - row * card[1]
                box = (x + 4, y - card[1] + 4, x + card[0] - 4, y - 4)
                found.append(" ".join(text.get_text_bounded(*(side * MM for side in box)).split()))
        return found

    def picture(self, page, per_mm=2):
        return self.pages[page].render(scale=per_mm / MM).to_pil().convert("RGB")

    def marks(self, page):
        """Where the lines in the margins stand, in millimetres: across, and down."""
        across, down = set(), set()
        for shape in self.pages[page].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]):
            left, bottom, right, top = (side / MM for side in shape.get_bounds())
            if right - left < 0.5 and 3.5 < top - bottom < 4.5:
                across.add(round((left + right) / 2, 2))
            if top - bottom < 0.5 and 3.5 < right - left < 4.5:
                down.add(round((top + bottom) / 2, 2))
        return sorted(across), sorted(down)
