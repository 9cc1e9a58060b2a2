"""`skip`: the rows and columns of a list that are no part of the game, and advice to add to it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dsl.atoms import clean
from dsl.diagnostics import Problems, joined, listing, suggest
from dsl.limits import MOST_COMPLAINTS
from dsl.reading.cards.cells import quoted
from dsl.reading.cards.columns import attribute_name
from dsl.reading.cards.rows import Row
from dsl.reading.tree import Mapping, Scalar, scalars_in
from dsl.source import Span

_LONGEST_ADVICE = 400  # Characters.


class OddRow(NamedTuple):
    """It may or may not be a card, which `skip` or `keep` would settle."""

    span: Span
    first: str
    message: str


class Rest(NamedTuple):
    rows: list[Row]
    kept: set[str]  # The first cells of those that are cards, whatever they look like.
    skipped: dict[int, Scalar]  # The places of columns, each with what names it under `skip`.
    notes: list[str]


def without_skipped(header: Row, rows: list[Row], keys: Mapping, problems: Problems) -> Rest:
    """A row goes by its very first cell; a column by its heading in any case, or its attribute."""
    skip, keep = (scalars_in(keys.get(key)) for key in ("skip", "keep"))
    firsts = dict.fromkeys(row.first for row in rows)
    places: dict[str, list[int]] = {}
    for at, heading in enumerate(header.texts):
        for name in {heading.casefold(), attribute_name(heading)} - {""}:
            places.setdefault(name, []).append(at)
    skipped, notes = dict[int, Scalar](), []
    for named in skip:
        text = _spaced(named)
        found = places.get(text.casefold(), [])
        if text not in firsts and not found:
            message = f"No row of the list starts with `{named.text}`, and no column is so called."
            known = [*filter(None, header.texts), *firsts]
            problems.warn(named.span, message, suggest(named.text, known, "Remove it."))
        elif text not in firsts:
            skipped |= dict.fromkeys(found, named)
    for text in (text for text in map(_spaced, skip) if text in firsts):
        if set(places.get(text.casefold(), ())) - skipped.keys():
            column = quoted(_unlike(text))
            notes.append(f"`skip` takes `{text}` for a row. For the column, write `{column}`.")
    for named in (named for named in keep if _spaced(named) not in firsts):
        message = f"No row of the list starts with `{named.text}`."
        problems.warn(named.span, message, suggest(named.text, firsts, "Remove it."))
    if skipped:
        notes.append(f"`skip` leaves out {listing(header.texts[at] for at in sorted(skipped))}.")
    gone = set(map(_spaced, skip))
    rest = [
        row
        for row in rows
        if row.first not in gone
        if any(text and at not in skipped for at, text in enumerate(row.texts))
    ]
    return Rest(rest, set(map(_spaced, keep)), skipped, notes)


def advise(
    keys: Mapping, rows: Sequence[OddRow], columns: Sequence[str], problems: Problems
) -> str:
    """Warns of the odd rows, and gives a note about the columns that look private.

    A key can be given only once, so all of these offer the same line, with what it has already.
    """
    firsts = [row.first for row in rows]
    taken = {*firsts, *map(_spaced, scalars_in(keys.get("skip")))}
    line = _line("skip", keys, [*firsts, *(_unlike(c) if c in taken else c for c in columns)])
    for row in rows[:MOST_COMPLAINTS]:
        hint = "Beside `file`, list its first cell under `skip`; or under `keep` if it is a card."
        if line and (keep := _line("keep", keys, [row.first])):
            hint = f"Beside `file`, write {line}; or {keep} if it is a card."
        problems.warn(row.span, row.message, hint)
    if not columns:
        return ""
    them, named = "them" if columns[1:] else "it", joined(f"`{title}`" for title in columns)
    how = f"write {line}" if line else f"list {them} under `skip`"
    return f"Players see {named}. To leave {them} out, {how} beside `file`."


def _line(key: str, keys: Mapping, more: Iterable[str]) -> str:
    """Nothing, if it is too long to copy."""
    names = dict.fromkeys([*map(_spaced, scalars_in(keys.get(key))), *more])
    line = f"`{key}: [{', '.join(map(quoted, names))}]`"
    return line if len(line) <= _LONGEST_ADVICE else ""


def _spaced(named: Scalar) -> str:
    return " ".join(clean(named.text).split())


def _unlike(heading: str) -> str:
    """For a column that is headed as a row starts."""
    return heading.upper() if heading.islower() else heading.lower()
