"""A player's legal moves: how they are listed, and which one a typed answer means."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from cli.prose.english import spaced
from cli.prose.story.narrator import Narrator
from cli.prose.story.pieces import facts, label
from dsl.atoms import atom, spelled
from dsl.diagnostics import closest, listing
from tablerules import IllegalMove, playing
from tablerules.playing import Address, OfferedMove, Piece, Player, Value
from tablerules.playing.table import Table

MOST_LISTED = 24  # Of one move's picks, until all are asked for.
_FEW = 4  # Picks of numbers that are listed one by one rather than as ranges.


def words(text: str) -> list[str]:
    return playing.words(spaced(text))


def _is_number(word: str) -> bool:
    return isinstance(atom(word), int)


class Entry(NamedTuple):
    name: str
    picks: list[str]  # As they are typed. A set gives one for each piece.
    pick_names: list[str]
    pieces: list[Piece]  # Those that are picked on their own.
    has_set: bool
    move: OfferedMove

    @property
    def text(self) -> str:
        return " ".join([self.name, *self.picks])

    @property
    def is_numeric(self) -> bool:
        return bool(self.picks) and all(map(_is_number, self.picks))

    @property
    def facts(self) -> str:
        return "; ".join(filter(None, map(facts, self.pieces)))


class Menu:
    """Entries keep their numbers while a race adds and removes moves."""

    def __init__(self, table: Table, moves: Sequence[OfferedMove]) -> None:
        self.table = table
        self.entries: list[Entry] = []
        self.extend(moves)
        # Where `7` could be a pick, it must not also be the seventh move.
        self.numbered = not any(entry.is_numeric for entry in self.entries)

    def extend(self, moves: Sequence[OfferedMove]) -> range:
        """Gives the places of those that are new."""
        known, before = {entry.move for entry in self.entries}, len(self.entries)
        self.entries += [self._entry(move) for move in moves if move not in known]
        return range(before, len(self.entries))

    def _entry(self, move: OfferedMove) -> Entry:
        values = [pick.value for pick in move.picks]
        return Entry(
            spaced(move.name.removeprefix("choose ")),
            [
                self._typed(one) + self._whence(pick.source)
                for pick in move.picks
                for one in (pick.value if isinstance(pick.value, tuple) else [pick.value])
            ],
            [pick.name for pick in move.picks],
            [value for value in values if isinstance(value, Piece)],
            any(isinstance(value, tuple) for value in values),
            move,
        )

    def _whence(self, source: Address | int | None) -> str:
        if isinstance(source, Address):
            return f" from {Narrator(self.table).place(source, article='')}"
        return f" #{source}" * bool(source)

    def _typed(self, value: Value) -> str:
        if isinstance(value, Piece):
            return self.table.labels[value.variety or 0] if value.attributes else label(value)
        if isinstance(value, Player):
            return self.table.names[value.seat]
        return "?" if value is None else spaced(spelled(value))

    # Listing

    def rows(self, places: range | None = None, most: int | None = MOST_LISTED) -> list[list[str]]:
        """For each line its number, its text and a remark."""
        rows = []
        listed = [(at, self.entries[at]) for at in places or range(len(self.entries))]
        for name, group in groupby(listed, lambda pair: pair[1].name):
            found = list(group)
            entries = [entry for _, entry in found]
            if len(entries) > _FEW and all(_has_ranges(entry) for entry in entries):
                picks = entries[0].pick_names
                remark = f"({', '.join(map(spaced, picks))})" * (len(picks) > 1)
                lines = [["", f"{name} {text}", remark] for text in _ranges(entries)]
            else:
                lines = [[str(at + 1) * self.numbered, e.text, e.facts] for at, e in found]
            rows += lines[:most]
            if most and len(lines) > most:
                rows.append(["", f"{name} ...", f"({len(lines) - most:,} more: type `moves`)"])
        return rows

    # Reading

    def read(self, text: str) -> Entry:
        """By its number, or by enough of its words. Raises `IllegalMove` with a helpful message."""
        typed, entries, text = words(text), self.entries, text.strip()
        if not typed and len(entries) == 1:
            return entries[0]
        example = f"Type a move, such as `{entries[0].text}`{', or its number' * self.numbered}."
        if not typed:
            raise IllegalMove(example)
        if self.numbered and len(typed) == 1 and _is_number(typed[0]):
            if not 1 <= int(typed[0]) <= len(entries):
                raise IllegalMove(f"The moves are numbered from 1 to {len(entries)}.")
            return entries[int(typed[0]) - 1]
        tests: list[Callable[[Entry], bool]] = [
            lambda entry: entry.text == text,  # Two cards may differ by case alone.
            lambda entry: words(entry.text) == typed,
            lambda entry: any(_fits(typed, way, entry.has_set, str.__eq__) for way in _ways(entry)),
            lambda entry: any(_fits(typed, way, entry.has_set, _begins) for way in _ways(entry)),
        ]
        for test in tests:
            found = {entry.text: entry for entry in entries if test(entry)}
            if len(found) == 1:
                return found.popitem()[1]
            if found:
                raise IllegalMove(f"`{text}` could be {listing(found, 'or', most=4)}. Say which.")
        has_number = any(map(_is_number, typed))  # A wrong number is no slip of spelling.
        near = None if has_number else closest(text, (entry.text for entry in entries))
        hint = f"Did you mean `{near}`?" if near else example
        raise IllegalMove(f"`{text}` is not a legal move now. {hint}")


def _ways(entry: Entry) -> list[tuple[list[str], list[str]]]:
    """The move's name and its picks, of which either may be left out."""
    name, picks = words(entry.name), words(" ".join(entry.picks))
    is_one = len(entry.picks) == 1  # Such as `Ana Maria`, whose first word may be enough.
    return [(name, picks), ([], picks), (name, []), (name[:1], []), ([], picks[:1] * is_one)]


def _begins(typed: str, word: str) -> bool:
    return typed == word or (word.startswith(typed) and not _is_number(word))


def _fits(
    typed: list[str],
    way: tuple[list[str], list[str]],
    any_order: bool,
    same: Callable[[str, str], bool],
) -> bool:
    name, picks = way
    if len(typed) != len(name) + len(picks) or not all(map(same, typed, name)):
        return False
    rest = typed[len(name) :]
    return all(map(same, rest, picks)) or (any_order and sorted(rest) == sorted(picks))


def _has_ranges(entry: Entry) -> bool:
    return entry.is_numeric and not entry.has_set and not entry.facts


def _ranges(entries: Sequence[Entry]) -> list[str]:
    """Such as `3 5..6` and `4..15 1..6`, for all the bids above three fours."""
    rows: list[tuple[tuple[int, ...], ...]] = [
        tuple((int(atom(p)),) for p in e.picks) for e in entries
    ]
    for at in reversed(range(len(rows[0]))):
        merged: dict[tuple[tuple[int, ...], ...], list[int]] = {}
        for row in rows:
            merged.setdefault(row[:at] + row[at + 1 :], []).extend(row[at])
        rows = [(*rest[:at], tuple(sorted(found)), *rest[at:]) for rest, found in merged.items()]
    return [" ".join(map(_runs, row)) for row in rows]


def _runs(numbers: Sequence[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    return "|".join(f"{r[0]}..{r[-1]}" if len(r) > 2 else "|".join(map(str, r)) for r in runs)
