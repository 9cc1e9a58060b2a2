"""A player's legal moves: how they are listed, and which one a typed answer means."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from cli.prose.english import spaced
from cli.prose.story.narrator import Narrator
from cli.prose.story.pieces import label
from dsl.atoms import atom, spelled
from dsl.diagnostics import closest, listing
from dsl.limits import MAX_PIECES
from tablerules import IllegalMove, playing
from tablerules.playing import Address, OfferedMove, Piece, Player, Value, spells
from tablerules.playing.table import Table

MOST_LISTED = 24  # Of one move's picks, until all are asked for.
_FEW = 4  # Picks of numbers that are listed one by one rather than as ranges.
_FEW_SETS = 12  # Sets that are listed one by one, even if any of their size would do.


def words(text: str) -> list[str]:
    return playing.words(spaced(text).replace(";", " "))


def _is_number(word: str) -> bool:
    return isinstance(atom(word), int)


class Entry(NamedTuple):
    name: str
    picks: list[str]  # As they are typed. A set gives one for each piece.
    pick_names: list[str]
    pieces: list[Piece]  # Those that are picked on their own.
    has_set: bool
    move: OfferedMove
    parts: list[list[str]]  # The same picks, with those of each set together.

    @property
    def text(self) -> str:
        """A sign parts the picks, where a space would not show which words go together."""
        parts = list(filter(None, map(_listed, self.parts)))
        sign = "; " if len(self.picks) > len(parts) else ", "
        between = sign if any(" " in part for part in parts) else " "
        return " ".join(filter(None, [self.name, between.join(parts)]))

    @property
    def is_numeric(self) -> bool:
        return bool(self.picks) and all(map(_is_number, self.picks))


def _listed(labels: Sequence[str]) -> str:
    return (", " if any(" " in one for one in labels) else " ").join(labels)


class Menu:
    """Entries keep their numbers while a race adds and removes moves."""

    def __init__(self, table: Table, moves: Sequence[OfferedMove]) -> None:
        self.table, self.narrator = table, Narrator(table)
        self.entries: list[Entry] = []
        for _, alike in groupby(moves, lambda move: move.offer):
            self.extend(sorted(alike, key=self._suit))
        # Where `7` could be a pick, it must not also be the seventh move.
        self.numbered = not any(entry.is_numeric for entry in self.entries)
        # Nor may a number stand for a set that was never listed.
        by_name = (list(group) for _, group in groupby(self.entries, lambda entry: entry.name))
        self.numbered &= not any(map(self._any_of, by_name))

    def extend(self, moves: Sequence[OfferedMove]) -> range:
        """Gives the places of those that are new."""
        known, before = {entry.move for entry in self.entries}, len(self.entries)
        self.entries += [self._entry(move) for move in moves if move not in known]
        return range(before, len(self.entries))

    def _suit(self, move: OfferedMove) -> int:
        card = move.picks[0].value if move.picks else None
        return self.narrator.naming.order(card)[0] if isinstance(card, Piece) else 0

    def _entry(self, move: OfferedMove) -> Entry:
        values = [pick.value for pick in move.picks]
        parts = [
            [self._typed(one) + self._whence(pick.source) for one in _each(pick.value)]
            for pick in move.picks
        ]
        return Entry(
            spaced(move.name.removeprefix("choose ")),
            [typed for part in parts for typed in part],
            [pick.name for pick in move.picks],
            [value for value in values if isinstance(value, Piece)],
            any(isinstance(value, tuple) for value in values),
            move,
            parts,
        )

    def _whence(self, source: Address | int | None) -> str:
        if isinstance(source, Address):
            return f" from {self.narrator.place(source, article='')}"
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
            if any_of := self._any_of(entries):
                lines = [["", f"{name} {any_of}", ""]]
            elif len(entries) > _FEW and all(map(self._has_ranges, entries)):
                picks = entries[0].pick_names
                remark = f"({', '.join(map(spaced, picks))})" * (len(picks) > 1)
                lines = [["", f"{name} {text}", remark] for text in _ranges(entries)]
            else:
                lines = [[str(at + 1) * self.numbered, e.text, self._facts(e)] for at, e in found]
            rows += lines[:most]
            if most and len(lines) > most:
                rows.append(["", f"{name} ...", f"({len(lines) - most:,} more: type `moves`)"])
        return rows

    def _facts(self, entry: Entry) -> str:
        face, several = self.narrator.naming.face, len(entry.pieces) > 1
        return "; ".join(
            f"{spaced(pick.name)}: " * several + told.removesuffix("." * several)
            for pick in entry.move.picks
            if isinstance(pick.value, Piece) and (told := face(pick.value).told)
        )

    def _has_ranges(self, entry: Entry) -> bool:
        return entry.is_numeric and not entry.has_set and not self._facts(entry)

    def _any_of(self, entries: Sequence[Entry]) -> str:
        """Such as `any 3 of 13 cards (...)`, if these are many, and all the sets of their sizes."""
        if len(entries) <= _FEW_SETS or not all(e.has_set and len(e.parts) == 1 for e in entries):
            return ""
        pool = Counter[Piece]()
        for entry in entries:
            pool |= Counter(p for p in _each(entry.move.picks[0].value) if isinstance(p, Piece))
        least, *_, most = sorted(len(entry.picks) for entry in entries)
        ways = [1] + [0] * most  # To pick each number of pieces.
        for copies in pool.values():
            ways = [sum(ways[max(0, size - copies) : size + 1]) for size in range(most + 1)]
        if sum(ways[least:]) != len(entries):
            return ""
        naming, sizes = self.narrator.naming, f"{least} to " * (least < most) + str(most)
        return (
            f"any {sizes} of {naming.listed(sorted(pool.elements(), key=naming.order), MAX_PIECES)}"
        )

    # Reading

    def read(self, text: str) -> Entry:
        """By its number, or by enough of its words. Raises `IllegalMove` with a helpful message."""
        typed, entries, text = words(text), self.entries, text.strip()
        if not typed and len(entries) == 1:
            return entries[0]
        example = f"Type a move, such as `{entries[0].text}`{', or its number' * self.numbered}."
        ways = cache(self._ways_to_type)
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
            partial(_spelled_by, typed, ways, str.__eq__),
            lambda entry: any(_fits(typed, way, entry.has_set, _begins) for way in _ways(entry)),
            partial(_spelled_by, typed, ways, _begins),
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

    def _ways_to_type(self, label: str) -> list[list[str]]:
        """`queen of spades` is also `q spades` and `qs`."""
        ways = list(map(words, self.table.ways_to_pick.get(label, [label])))
        return ways + [[way[0] + way[1][0]] for way in ways[1:] if _is_rank_and_suit(way)]


def _each(value: Value) -> Sequence[Value]:
    return value if isinstance(value, tuple) else [value]


def _is_rank_and_suit(way: list[str]) -> bool:
    return len(way) == 2 and not _is_number(way[1])


def _spelled_by(
    typed: list[str],
    ways: Callable[[str], list[list[str]]],
    same: Callable[[str, str], bool],
    entry: Entry,
) -> bool:
    """With or without its name, and with each piece in any of the ways to type it."""
    return any(spells(typed, [name, *entry.parts], ways, same) for name in ([entry.name], []))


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
