"""Put the parts of a set on sheets, have them typeset, and gather the warnings."""

import math
import tempfile
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from cli.printing import colours, fonts, limits, rules, sizes
from cli.printing.box import Box
from cli.printing.cards import Card
from cli.printing.lettering import font_warning, printable, texts_in
from cli.printing.pictures import Gallery
from cli.printing.pieces import Pieces
from cli.printing.sizes import INCH, Size
from cli.printing.typesetting import CannotPrint, Typeset, typeset
from dsl.diagnostics import listing

# What Tabletop Simulator takes. The last place of a sheet is for the face of a hidden card.
SHEET_COLUMNS, SHEET_ROWS, SHEET_PIXELS = 10, 7, 4096
_BEST_PPI = 300


@dataclass(frozen=True)
class Order:
    format: str  # pdf or png
    paper: Size
    card: Size
    parts: Collection[str]  # Of cards, dice, tokens and rules.
    backs: bool = False
    font: str | None = None


class Sheet(NamedTuple):
    cards: list[int]  # For each place, the number of its card.
    grid: tuple[int, int]


class Printed(NamedTuple):
    typeset: Typeset
    warnings: list[str]


class Job:
    def __init__(self, box: Box, cards: Sequence[Card], order: Order) -> None:
        self._box, self._order = box, order
        self.cards = cards if "cards" in order.parts else []
        self.dice = box.special_dice if "dice" in order.parts else []
        self.tokens = box.tokens if "tokens" in order.parts else []
        _check_count(sum(card.copies for card in self.cards), limits.MAX_CARDS, "cards")
        groups = {kind: box.mixed_with(kind) for kind in box.decks}
        self._several_backs = len({group[0] for group in groups.values()}) > 1
        used = {groups[card.kind][0] for card in self.cards}
        self.backs = [group for kind, group in groups.items() if kind in used]
        self._back_of = {kind: n for n, group in enumerate(self.backs) for kind in group}
        self.sheets = list(self._sheets())

    @property
    def is_empty(self) -> bool:
        return not (self.cards or self.dice or self.tokens or "rules" in self._order.parts)

    def _sheets(self) -> Iterator[Sheet]:
        places = [n for n, card in enumerate(self.cards) for _ in range(card.copies)]
        if self._order.format == "pdf":
            grid = sizes.grid(self._order.card, self._order.paper)
            yield from (Sheet(part, grid) for part in _parts_of(places, math.prod(grid)))
            return
        for group in self.backs:
            deck = [n for n in places if self.cards[n].kind in group]
            sheets = math.ceil(len(deck) / (SHEET_COLUMNS * SHEET_ROWS - 1))
            for part in _parts_of(deck, math.ceil(len(deck) / sheets)):
                yield Sheet(part, _smallest_grid(len(part) + 1))

    def run(self) -> Printed:
        lang = self._box.names.lang
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            style = fonts.prepare(folder / "fonts", self._order.font)
            style |= {"language": lang.code, "rtl": lang.rtl, "digits": lang.digits("0123456789")}
            gallery = Gallery(folder, max(self._order.card))
            job = printable(self._data(gallery))
            texts = [*texts_in(job), *gallery.lettering]
            lacking = fonts.missing(set("".join(texts)), folder / "fonts")
            done = typeset(job, style, gallery, folder)
        small = self._small_text(done.smallest)
        return Printed(done, [*gallery.warnings, *font_warning(lacking, texts), *small])

    def _data(self, gallery: Gallery) -> dict[str, Any]:
        box, order = self._box, self._order
        pieces = Pieces(box.names, box.pictures, gallery)
        dice = [pieces.die(die, box.counts[die.name]) for die in self.dice]
        tokens = list(map(pieces.token, self.tokens))
        small = sum(len(die["faces"]) * die["copies"] for die in dice)
        small += sum(token["copies"] for token in tokens)
        _check_count(small, limits.MAX_FACES_AND_TOKENS, "faces of dice and tokens")
        has_rules = "rules" in order.parts
        written = rules.pages(box, pieces, gallery) if has_rules else None
        _check_count(sum(map(len, texts_in(written))), limits.MAX_RULES_TEXT, "characters of rules")
        return {
            "title": box.names.words.title,
            "format": order.format,
            "ppi": self._ppi(),
            "paper": order.paper,
            "card": order.card,
            "grid": sizes.grid(order.card, order.paper),
            "duplex": order.backs,
            "cards": [self._front(card, gallery) for card in self.cards],
            "backs": [self._back(group, gallery) for group in self.backs],
            "sheets": [self._sheet(number, sheet) for number, sheet in enumerate(self.sheets, 1)],
            "dice": dice,
            "tokens": tokens,
            "rules": written,
        }

    def _front(self, card: Card, gallery: Gallery) -> dict[str, Any]:
        length = sum(map(len, texts_in(card.face)))
        if length > limits.MAX_CARD_TEXT:
            most = f"more than the limit of {limits.MAX_CARD_TEXT:,}"
            raise CannotPrint(
                f"The card `{card.name[:40]}` shows {length:,} characters, {most}. "
                "Shorten them, or leave a column out: `skip: [HEADING]` beside `file`."
            )
        return card.drawn(gallery) | {"back": self._back_of[card.kind]}

    def _back(self, kinds: list[str], gallery: Gallery) -> dict[str, Any]:
        box = self._box
        is_printed = self._order.backs or self._order.format == "png"
        return {
            "title": box.names.words.title,
            "kind": box.names.kind(kinds[0]) if self._several_backs and len(kinds) == 1 else "",
            "colour": colours.numbered(list(box.decks).index(kinds[0])),
            "picture": gallery.add(box.back_picture(kinds)) if is_printed else None,
        }

    def _sheet(self, number: int, sheet: Sheet) -> dict[str, Any]:
        lang = self._box.names.lang
        decimals = (len(f"{side:.4g}".partition(".")[2]) for side in self._order.card)
        width, height = map(lang.number, self._order.card, decimals)
        caption = lang.text(
            "{game}, sheet {number} of {sheets}. At actual size a card is {width} × {height} mm.",
            game=self._box.names.words.title,
            number=number,
            sheets=len(self.sheets),
            width=width,
            height=height,
        )
        back = self._back_of[self.cards[sheet.cards[0]].kind]
        return {"cards": sheet.cards, "grid": sheet.grid, "caption": caption, "back": back}

    def _ppi(self) -> float:
        width, height = self._order.card
        sides = (max(s.grid[0] * width, s.grid[1] * height) for s in self.sheets)
        return min(_BEST_PPI, math.floor(SHEET_PIXELS * INCH / max(sides, default=1)))

    def _small_text(self, smallest: list[float]) -> Iterator[str]:
        sized = zip(smallest, self.cards, strict=True)
        small = {card.name[:40]: size for size, card in sized if size < limits.SMALLEST_READABLE}
        if small:
            yield (
                f"To fit, text on {listing(small, 'and')} is as small as "
                f"{math.floor(min(small.values()) * 10) / 10:g} pt, which is hard to read. "
                "Shorten it, choose a larger `--size`, or leave a column out: "
                "`skip: [HEADING]` beside `file`."
            )


def _check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        hint = "`--only` prints the other parts."
        raise CannotPrint(f"This makes {count:,} {what}, more than the limit of {limit:,}. {hint}")


def _parts_of(places: list[int], size: int) -> Iterator[list[int]]:
    return (places[start : start + size] for start in range(0, len(places), size))


def _smallest_grid(places: int) -> tuple[int, int]:
    """About as wide as it is high, which leaves each card the most pixels."""
    columns = min(max(math.ceil(math.sqrt(places * SHEET_COLUMNS / SHEET_ROWS)), 2), SHEET_COLUMNS)
    return columns, max(math.ceil(places / columns), 2)
