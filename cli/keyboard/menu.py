"""A player's legal moves: how they are listed, and which one a typed answer means."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import groupby, repeat
from typing import NamedTuple

from cli.keyboard.typed import Spelling, is_number, tests_of, words
from cli.prose.english import spaced
from cli.prose.language import without_marks
from cli.prose.story.labels import PLAIN
from cli.prose.story.narrator import Narrator
from dsl.atoms import atom, spelled
from dsl.diagnostics import closest
from dsl.limits import MAX_PIECES
from tablerules import IllegalMove
from tablerules.playing import Address, Caption, OfferedMove, Piece, Player, Refusal, Value

MOST_LISTED = 24  # Of one move's picks, until all are asked for.
_FEW = 4  # Picks of numbers that are listed one by one rather than as ranges.
_FEW_SETS = 12  # Sets that are listed one by one, even if any of their size would do.
_MOST_MEANT = 4  # Moves that are named where an answer could mean several.


class Entry(NamedTuple):
    move: OfferedMove
    shown: Spelling  # In the player's language, with the author's labels.
    plain: Spelling  # By the names in the rule file, which are understood in every language.
    caption: str = ""  # The author's own words for this choice, such as `Keep it`.
    note: str = ""  # Such as what it would score.

    @property
    def text(self) -> str:
        return self.caption or self.shown.text

    @property
    def picks(self) -> list[str]:
        return self.plain.picks

    @property
    def pieces(self) -> list[Piece]:
        """Those that are picked on their own."""
        return [pick.value for pick in self.move.picks if isinstance(pick.value, Piece)]

    @property
    def is_numeric(self) -> bool:
        return bool(self.picks) and all(map(is_number, self.picks))


class Menu:
    """Entries keep their numbers while a race adds and removes moves."""

    def __init__(
        self,
        narrator: Narrator,
        moves: Sequence[OfferedMove],
        captions: Sequence[Caption] = (),
        refusals: Sequence[Refusal] = (),
    ) -> None:
        self.refusals = refusals
        self.narrator, self.table = narrator, narrator.table
        self.lang, self.labels, self.naming = narrator.lang, narrator.labels, narrator.naming
        self.entries: list[Entry] = []
        self._ways: dict[str, list[str]] = {}  # For a piece as it is shown, its shorter forms.
        for _, alike in groupby(self._entries(moves, captions), lambda entry: entry.move.offer):
            self.entries += sorted(alike, key=self._suit)
        # Where `7` could be a pick, it must not also be the seventh move.
        self.numbered = not any(entry.is_numeric for entry in self.entries)
        # Nor may a number stand for a set that was never listed.
        by_name = (list(group) for _, group in groupby(self.entries, lambda entry: entry.move.name))
        self.numbered &= not any(map(self._any_of, by_name))

    def extend(self, moves: Sequence[OfferedMove], captions: Sequence[Caption]) -> range:
        """Gives the places of those that are new."""
        known, before = {entry.move for entry in self.entries}, len(self.entries)
        self.entries += [one for one in self._entries(moves, captions) if one.move not in known]
        return range(before, len(self.entries))

    def _suit(self, entry: Entry) -> int:
        card = entry.move.picks[0].value if entry.move.picks else None
        return self.naming.order(card)[0] if isinstance(card, Piece) else 0

    def _entries(self, moves: Sequence[OfferedMove], captions: Sequence[Caption]) -> list[Entry]:
        return [*map(self._entry, moves, captions or repeat(Caption()))]

    def _entry(self, move: OfferedMove, caption: Caption) -> Entry:
        name = "" if move.name == "choose player" else self.narrator.move_name(move.name)
        has_set = any(isinstance(pick.value, tuple) for pick in move.picks)
        shown, plain = [], []
        for pick in move.picks:
            shown.append([self._shown(one, pick.source) for one in _each(pick.value)])
            plain.append([self._plain(one, pick.source) for one in _each(pick.value)])
        return Entry(
            move,
            Spelling(name, shown, has_set),
            Spelling(spaced(move.name.removeprefix("choose ")), plain, has_set),
            *map(self.narrator.said, caption),
        )

    def _shown(self, value: Value, source: Address | int | None) -> str:
        if isinstance(value, Piece):
            text = self.naming.label(value)
            if parts := self.naming.face(value).parts.values():
                self._ways[text] = [text, " ".join(map(self.labels.atom, parts))]
        else:
            text = "?" if value is None else self.narrator.value(value)
        if isinstance(source, Address):
            place = self.narrator.places.bare(source)
            return without_marks(self.lang.text("{piece} from {place}", piece=text, place=place))
        return f"{text} #{self.lang.number(source)}" if source else text

    def _plain(self, value: Value, source: Address | int | None) -> str:
        if source:
            return self._shown(value, source)
        if isinstance(value, Piece):
            return self.table.labels[value.variety or 0] if value.attributes else PLAIN.piece(value)
        if isinstance(value, Player):
            return self.table.names[value.seat]
        return "?" if value is None else spaced(spelled(value))

    # Listing

    def rows(self, places: range | None = None, most: int | None = MOST_LISTED) -> list[list[str]]:
        """For each line its number, its text and a remark."""
        rows, lang, in_a_row = [], self.lang, self.labels.in_a_row
        listed = [(at, self.entries[at]) for at in places or range(len(self.entries))]
        for _, group in groupby(listed, lambda pair: pair[1].move.name):
            found = list(group)
            entries = [entry for _, entry in found]
            name = entries[0].shown.name
            if any_of := self._any_of(entries):
                lines = [["", in_a_row(name, any_of), ""]]
            elif len(entries) > _FEW and all(map(self._has_ranges, entries)):
                picks = [self.labels.name(pick.name) for pick in entries[0].move.picks]
                remark = f"({lang.listed(picks)})" * (len(picks) > 1)
                lines = [["", in_a_row(name, lang.digits(t)), remark] for t in _ranges(entries)]
            else:
                lines = [
                    [lang.number(at + 1) * self.numbered, entry.text, self._remark(entry)]
                    for at, entry in found
                ]
            rows += lines[:most]
            if most and len(lines) > most:
                more = lang.text(
                    "({count} more: type `moves`)", count=lang.grouped(len(lines) - most)
                )
                rows.append(["", f"{name} ...", more])
        return rows

    def _remark(self, entry: Entry) -> str:
        return self.lang.clauses(filter(None, (entry.note, self._facts(entry))))

    def _facts(self, entry: Entry) -> str:
        facts = [
            (self.labels.name(pick.name), told)
            for pick in entry.move.picks
            if isinstance(pick.value, Piece) and (told := self.naming.face(pick.value).told)
        ]
        if len(entry.pieces) > 1:
            return self.lang.clauses(self.labels.named(n, t.removesuffix(".")) for n, t in facts)
        return facts[0][1] if facts else ""

    def _has_ranges(self, entry: Entry) -> bool:
        is_plain = not (entry.plain.has_set or entry.caption or self._remark(entry))
        return entry.is_numeric and is_plain

    def _any_of(self, entries: Sequence[Entry]) -> str:
        """Such as `any 3 of 13 cards (...)`, if these are many, and all the sets of their sizes."""
        are_sets = (entry.plain.has_set and len(entry.move.picks) == 1 for entry in entries)
        if len(entries) <= _FEW_SETS or not all(are_sets):
            return ""
        if any(entry.caption or entry.note for entry in entries):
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
        pieces = self.naming.listed(sorted(pool.elements(), key=self.naming.order), MAX_PIECES)
        if least == most:
            return self.lang.text("any {count} of {pieces}", count=most, pieces=pieces)
        sizes = {"least": least, "most": most}
        return self.lang.text("any {least} to {most} of {pieces}", **sizes, pieces=pieces)

    # Reading

    def has_a_move_called(self, text: str) -> bool:
        first = words(text)[:1]
        names = (name for e in self.entries for name in (e.caption, e.shown.name, e.plain.name))
        return any(words(name)[:1] == first for name in names)

    def read(self, text: str) -> Entry:
        """By its number, or by enough of its words. Raises `IllegalMove` with a helpful message."""
        typed, entries, text, lang = words(text), self.entries, text.strip(), self.lang
        if not typed and len(entries) == 1:
            return entries[0]
        if not typed:
            raise IllegalMove(self._example())
        if self.numbered and len(typed) == 1 and is_number(typed[0]):
            if not 1 <= int(typed[0]) <= len(entries):
                last = len(entries)
                raise IllegalMove(lang.text("The moves are numbered from 1 to {last}.", last=last))
            return entries[int(typed[0]) - 1]
        if found := self._meant(text):
            if len(found) == 1:
                return found[0]
            named = [f"`{entry.text}`" for entry in found[:_MOST_MEANT]]
            moves = lang.either(named + [lang.text("others")] * (len(found) > _MOST_MEANT))
            told = lang.text("`{text}` could be {moves}. Say which.", text=text, moves=moves)
            raise IllegalMove(told)
        if why := self._refusal(text):
            raise IllegalMove(why)
        has_number = any(map(is_number, typed))  # A wrong number is no slip of spelling.
        near = None if has_number else closest(text, (entry.text for entry in entries))
        hint = lang.text("Did you mean `{move}`?", move=near) if near else self._example()
        refusal = lang.text("`{text}` is not a legal move now.", text=text)
        raise IllegalMove(f"{refusal} {hint}")

    def _meant(self, text: str) -> list[Entry]:
        """By the strictest test that any passes. What is shown comes before the plain names."""
        for test in tests_of(text, cache(self._ways_to_type)):
            found = [
                entry
                for entry in self.entries
                if test(entry.shown) or (entry.caption and test(Spelling(entry.caption, [])))
            ]
            found = found or [e for e in self.entries if e.plain != e.shown and test(e.plain)]
            if found:
                return list({entry.plain.text: entry for entry in found}.values())
        return []

    def _refusal(self, text: str) -> str:
        """The author's reason, if the text means a move that is not allowed."""
        spellings = [(one, way) for one in self.refusals for way in self._spellings(one)]
        for test in tests_of(text, cache(self._ways_to_type)):
            if found := next((one for one, way in spellings if test(way)), None):
                return self.narrator.said(found.why)
        first = words(text)[:1]  # Whatever follows the name of a move that is not on offer at all.
        whole = (one for one, way in spellings if not one.piece and words(way.name)[:1] == first)
        return next((self.narrator.said(one.why) for one in whole), "")

    def _spellings(self, refusal: Refusal) -> list[Spelling]:
        picks = [refusal.piece] if refusal.piece else []
        return [
            Spelling(
                self.narrator.move_name(refusal.move), [[self._shown(p, None)] for p in picks]
            ),
            Spelling(spaced(refusal.move), [[self._plain(p, None)] for p in picks]),
        ]

    def _example(self) -> str:
        move = self.entries[0].text
        if self.numbered:
            return self.lang.text("Type a move, such as `{move}`, or its number.", move=move)
        return self.lang.text("Type a move, such as `{move}`.", move=move)

    def _ways_to_type(self, label: str) -> list[list[str]]:
        """`queen of spades` is also `q spades` and `qs`."""
        ways = list(
            map(words, self.table.ways_to_pick.get(label) or self._ways.get(label, [label]))
        )
        return ways + [[way[0] + way[1][0]] for way in ways[1:] if _is_rank_and_suit(way)]


def _each(value: Value) -> Sequence[Value]:
    return value if isinstance(value, tuple) else [value]


def _is_rank_and_suit(way: list[str]) -> bool:
    return len(way) == 2 and not is_number(way[1])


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
