"""A row of a card list, from a text file or from a workbook."""

from collections.abc import Callable, Iterator

from dsl.atoms import clean
from dsl.source import Span

ROWS_TO_JUDGE = 50  # Enough to get past a title, without reading a long list once per guess.


class Row:
    """Its cells are placed only when asked for, so that a list that is too long costs little."""

    def __init__(
        self, span: Span, written: list[str], places: Callable[["Row"], Iterator[Span]]
    ) -> None:
        self.span = span
        self.written = written
        self.texts = [" ".join(clean(cell).split()) for cell in written]
        self._places = places
        while self.texts and not self.texts[-1]:
            self.texts.pop()

    @property
    def first(self) -> str:
        """The cell by which `skip` and `keep` name it."""
        return next(filter(None, self.texts))

    @property
    def filled(self) -> int:
        return len(self.texts) - self.texts.count("")

    @property
    def is_blank(self) -> bool:
        """Whether it is empty, or is a line drawn under the headings."""
        return not "".join(self.texts).strip(" -–—:")

    def text(self, place: int) -> str:
        return self.texts[place] if place < len(self.texts) else ""

    def broken(self, place: int) -> str:
        """A cell's text with its line breaks, if it has any."""
        cell = self.written[place] if place < len(self.texts) else ""
        if "\n" not in cell:
            return ""
        return "\n".join(filter(None, (" ".join(line.split()) for line in clean(cell).split("\n"))))

    def spans(self, width: int) -> list[Span]:
        """The places of its first cells. Those that a short row lacks lie at its end."""
        found = [span for _, span in zip(range(width), self._places(self), strict=False)]
        return found + [Span(self.span.source, self.span.end, self.span.end)] * (width - len(found))
