"""Find the row that names the columns, among the titles and notes at the top of a list.

The first guess goes by shape: it is the first row that is about as full as most. That is wrong if
the headings are emptier than the cards, or the cards emptier than a title. So the rows near it are
weighed too, by their familiar headings and by their words that stand over numbers. A close call
gets a warning, which `headings` beside `file` settles.
"""

from collections import Counter

from dsl.diagnostics import Diagnostic, Note, Problems, RulesetError
from dsl.reading.cards.cells import value_of
from dsl.reading.cards.rows import Row
from dsl.reading.cards.vocabulary import known_headings, naming

_COLUMNS_TO_JUDGE = 100
_ROWS_BELOW = 8  # How far under the first guess the headings may lie.


def heading_row(rows: list[Row], problems: Problems) -> int:
    """Its position among the first rows of a list."""
    top = _Top(rows, problems)
    if max(top.filled[1:], default=1) == 1:
        return top.of_one_column()
    at = top.better_below(top.by_shape())
    at = top.better_above(at) if at else at
    row = rows[at]
    if top.has_numbers[at] and not top.is_familiar(at):
        place = next(n for n, text in enumerate(row.texts) if isinstance(value_of(text), int))
        message = f"This row should name the columns, but `{row.texts[place]}` is a number."
        hint = f"Add a row of names above it. If it does, write `headings: {row.span.line}`"
        raise RulesetError(Diagnostic(row.spans(place + 1)[-1], message, f"{hint} beside `file`."))
    return at


class _Top:
    def __init__(self, rows: list[Row], problems: Problems) -> None:
        self.rows = rows
        self.problems = problems
        self.filled = [row.filled for row in rows]
        self.has_numbers = [
            any(isinstance(value_of(text), int) for text in row.texts[:_COLUMNS_TO_JUDGE])
            for row in rows
        ]

    def of_one_column(self) -> int:
        first = self.rows[:4]
        named = [at for at, row in enumerate(first) if row.text(0).lower() == "name"]
        known = [at for at, row in enumerate(first) if known_headings(row.texts)]
        if named or not known or not known[0]:
            return named[0] if named else 0
        return self.close_call(0, known[0])

    def by_shape(self) -> int:
        filled, numbers = self.filled, self.has_numbers
        usual = max(Counter(filled).items(), key=lambda pair: (pair[1], pair[0]))[0]
        start = next(at for at, count in enumerate(filled) if count >= usual - (usual > 3))
        # A title may have commas in it. Then a fuller row of words stands above the numbers.
        for at in range(start + 1, min(start + 4, len(filled))):
            fuller = filled[at] > filled[start] or (filled[at] == filled[start] and numbers[start])
            if fuller and not numbers[at] and all(numbers[at + 1 :] or [False]):
                return start if self.is_surely(start) and not self.is_familiar(at) else at
        return start

    def has_name(self, at: int) -> bool:
        return any(naming(text) == 2 for text in self.rows[at].texts[:_COLUMNS_TO_JUDGE])

    def is_familiar(self, at: int) -> bool:
        """Whether it has `Name`, or two other familiar headings."""
        return self.has_name(at) or known_headings(self.rows[at].texts) > 1

    def is_surely(self, at: int) -> bool:
        """Whether it is familiar, and has room for the next row. `Name,Ana` is only a detail."""
        fits = len(self.rows[at].written) >= len(self.rows[at + 1].written)
        return fits and known_headings(self.rows[at].texts) > 1

    def stands_apart(self, at: int) -> bool:
        """Whether more empty lines lie above it than below it."""
        above, own, *below = (row.span for row in self.rows[at - 1 : at + 2])
        return own.start - above.end > (below[0].start - own.end if below else 1)

    def weight(self, at: int) -> int:
        """How much speaks for this row. A word that comes again below it is a card's own."""
        own, over_numbers = [], 0
        for place, text in enumerate(self.rows[at].texts[:_COLUMNS_TO_JUDGE]):
            below = [cell for row in self.rows[at + 1 :] if (cell := row.text(place))]
            if text and isinstance(value_of(text), str):
                numbers = sum(isinstance(value_of(cell), int) for cell in below)
                over_numbers += 2 * numbers > len(below)
                own += [text] * (not self.comes_again(at, place))
        return known_headings(own) + over_numbers

    def comes_again(self, at: int, place: int) -> bool:
        """Whether a cell comes again in a row that is not just the same headings pasted twice."""
        row = self.rows[at]
        later = (other for other in self.rows[at + 1 :] if other.texts != row.texts)
        return any(other.text(place) == row.texts[place] for other in later)

    def better_below(self, at: int) -> int:
        """Headings under details, such as the author, that are as full as the cards are."""
        rivals: list[int] = []
        for lower in range(at + 1, min(at + _ROWS_BELOW, len(self.rows) - 1)):
            fuller = self.filled[lower] - self.filled[at]
            if fuller < 0 or (self.has_numbers[lower] and not self.is_surely(lower)):
                continue
            weight, apart = self.weight(lower), self.stands_apart(lower)
            # A lone cell is a title, even over cards that leave most of their cells empty.
            lone = self.filled[at] == 1 and not any(self.has_numbers[at : lower + 1])
            lead = weight - self.weight(at) + (lone and fuller > 0)
            over_numbers = weight > known_headings(self.rows[lower].texts)
            if lead > 0 and (lone or self.has_name(lower) or (over_numbers and (fuller or apart))):
                at, rivals = lower, []
            elif (lead > 0 and (weight > 1 or fuller or apart)) or (apart and weight and not lead):
                rivals.append(lower)
        return self.close_call(at, rivals[0]) if rivals else at

    def better_above(self, at: int) -> int:
        """Headings with an empty corner, or with unnamed columns of notes beside them."""
        above, row = self.rows[at - 1], self.rows[at]
        corner = not above.text(0) and above.filled == row.filled - 1 == len(above.texts) - 1
        if self.stands_apart(at) or not (above.filled > 1 or corner or self.is_familiar(at - 1)):
            return at
        own = self.weight(at)
        lead = self.weight(at - 1) - own
        if (own and lead <= 0) or (self.has_numbers[at - 1] and not self.is_familiar(at - 1)):
            return at
        if lead > 0 and (self.is_surely(at - 1) or self.has_numbers[at] or (corner and not own)):
            return at - 1
        return self.close_call(at - 1, at) if corner else self.close_call(at, at - 1)

    def close_call(self, chosen: int, other: int) -> int:
        first, second = self.rows[chosen].span, self.rows[other].span
        hint = f"Beside `file`, write `headings: {first.line}` or `headings: {second.line}`."
        note = Note(second, "This row could name them too.")
        self.problems.warn(first, "This row is taken to name the columns.", hint, note)
        return chosen
