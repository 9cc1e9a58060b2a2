"""Which column of a list holds the names and which the quantities, and the cards that result.

Much depends on which columns the rules read. A quantity that they read stays an attribute, and a
cell that is no whole number is a mistake only where they read it. `inline` finds that out.
"""

from collections.abc import Callable, Container
from typing import NamedTuple

from dsl.atoms import spelled
from dsl.diagnostics import Problems
from dsl.reading.cards.cells import quoted
from dsl.reading.cards.columns import Column, cell
from dsl.reading.cards.defaults import default_for
from dsl.reading.cards.quantities import copies_in, likely_quantities, looks_counted
from dsl.reading.cards.skipping import advise
from dsl.reading.cards.table import Table, find_column, free_name
from dsl.reading.cards.vocabulary import naming
from dsl.reading.tree import Mapping, Node, Scalar, Sequence, as_list
from dsl.source import Span


class Reading(NamedTuple):
    """How a list was read, for its author to check. The columns go by their headings."""

    file: str
    sheet: str
    names: str
    quantities: str
    notes: tuple[str, ...]
    advice: str  # The note, if any, about columns that may not be meant for players.


class CardList:
    """One kind of card that has a `file`. `kind` is what is written under its name."""

    def __init__(
        self, table: Table, kind: Mapping, may_rename: Callable[[Table], bool], problems: Problems
    ) -> None:
        self.table = table
        self.kind = kind
        self.effects: Container[str] = ()  # The attributes that some step does.
        self.each = kind.section("each").entries
        self.defaults = kind.section("defaults")
        self.extra = [card for card in as_list(kind.get("list")) if isinstance(card, Mapping)]
        self.own = {column.name: column for column in table.columns}
        self.names = self.given("name", problems)
        self.quantities = self.given("copies", problems)
        self.guesses_names = not (kind.scalar("name") or self.names or self.each)
        if self.guesses_names and may_rename(table):
            self.names = self.likely_names(problems)
        self.guesses_quantities = not (kind.scalar("copies") or self.quantities)

    def given(self, key: str, problems: Problems) -> Column | None:
        """The column that `name` or `copies` chooses; without that key, the one so called."""
        if (named := self.kind.scalar(key)) is None:
            return self.own.get(key)
        return None if named.value is False else find_column(named, self.table.columns, problems)

    def likely_names(self, problems: Problems) -> Column | None:
        """A `Title` that comes twice is more likely a rank, such as King, than a name."""
        ranks = {column: naming(column.heading.text) for column in self.table.columns}
        likely = [
            column
            for column, rank in sorted(ranks.items(), key=lambda pair: -pair[1])
            if rank and not column.is_numeric and any(column.texts)
            if rank > 1 or len(set(column.texts)) == len(column.texts)
        ]
        if likely[1:] and ranks[likely[0]] == ranks[likely[1]]:
            first, second = (quoted(column.title) for column in likely[:2])
            message = f"The cards are called by `{first}`, but `{second}` would do as well."
            hint = f"Beside `file`, write `name: {first}` or `name: {second}`."
            problems.warn(likely[0].heading.span, message, hint)
        return likely[0] if likely else None

    @property
    def depends_on_rules(self) -> bool:
        """Whether `resolved` needs to be told what the rules read."""
        chosen = any(self.kind.get(key) for key in ("name", "copies"))
        return bool(self.each or self.extra or chosen) or any(
            column.faults
            or column.may_be_either
            or column.too_large
            or column.doubts
            or column.looks_private
            or (self.guesses_quantities and looks_counted(column))
            for column in self.table.columns
        )

    def draft(self, as_numbers: bool) -> Mapping:
        """With every column as an attribute that no cell spoils, to see what the rules read."""
        columns = {
            name: (column.heading.span, self.cells(column, True, as_numbers))
            for column in self.table.columns
            if (name := self.attribute(column)) != "copies"
        }
        if self.names:
            columns["name"] = (self.names.heading.span, self.names.as_words)
        return self.with_cards(columns, {}, ())

    def resolved(
        self, read: Container[str], as_numbers: bool, problems: Problems
    ) -> tuple[Mapping, Reading]:
        notes = list(self.table.notes)
        quantities = self.quantities
        if self.guesses_quantities:
            others = [column for column in self.table.columns if column.name not in self.each]
            quantities = likely_quantities(others, read, problems)
        columns: dict[str, tuple[Span, list[Scalar]]] = {}
        private = []
        for column in self.table.columns:
            name = self.attribute(column)
            is_read = name in read or name in self.each
            if column is self.names:
                columns["name"] = (column.heading.span, column.as_words)
                problems.add(*column.text_faults, *filter(None, [column.lost_sign]))
                # Programs may know a guessed name by its own heading, so that stays.
                if name == "name" or not (is_read or self.guesses_names):
                    continue
            if column is quantities:
                copies = copies_in(column, "copies" in self.defaults.entries, notes, problems)
                copies = self.filled("copies", column, copies)
                columns["copies"] = (column.heading.span, copies)
                if name == "copies" or not is_read:
                    continue
            if name != column.name:
                notes.append(f"`{column.title}` is the attribute `{name}`.")
            if not is_read and (column.too_large or (self.each and name not in self.each)):
                why = "its numbers are past the limit" if column.too_large else "`each` lacks it"
                notes.append(f"`{column.title}` is left out: no rule reads it, and {why}.")
                continue
            self.check(column, is_read, problems)
            cells = self.cells(column, is_read, as_numbers)
            if name in self.defaults.entries:
                cells = self.filled(name, column, cells)
            elif name not in self.effects:
                notes += _notes(column, cells)
            columns[name] = (column.heading.span, cells)
            if column.looks_private and not is_read and name not in self.effects:
                private.append(column.title)
        if advice := advise(self.kind, self.table.odd_rows, private, problems):
            notes.append(advice)
        named, counted = (column.title if column else "" for column in (self.names, quantities))
        file, sheet = self.kind.text("file"), self.table.source.sheet
        cards = self.with_cards(columns, {"name": self.names, "copies": quantities}, read)
        return cards, Reading(file, sheet, named, counted, tuple(notes), advice)

    def filled(self, name: str, column: Column, cells: list[Scalar]) -> list[Scalar]:
        return [
            one if column.texts[at] else default_for(self.defaults, name, at) or one
            for at, one in enumerate(cells)
        ]

    def attribute(self, column: Column) -> str:
        """A column called `name` or `copies` makes way if another is chosen for that."""
        if {"name": self.names, "copies": self.quantities}.get(column.name, column) is column:
            return column.name
        return free_name(f"card_{column.name}", set(self.own))

    def cells(self, column: Column, is_read: bool, as_numbers: bool) -> list[Scalar]:
        if column is self.names:
            return column.as_words
        if column.name in self.effects:
            return column.as_steps
        sound = is_read or not column.spoilt  # Where a rule reads a spoilt cell, that is reported.
        numbers = sound if column.is_numeric else is_read and as_numbers
        words = column.as_words if is_read else column.as_shown
        return (column.as_numbers if numbers else None) or words

    def check(self, column: Column, is_read: bool, problems: Problems) -> None:
        if column.name in self.effects:
            problems.add(*column.text_faults)
        elif is_read and column is not self.names:
            problems.add(*column.faults, *column.doubts)
        if column.lost_sign and not (self.names and column.is_numeric):
            problems.add(column.lost_sign)

    def with_cards(
        self,
        columns: dict[str, tuple[Span, list[Scalar]]],
        aliases: dict[str, Column | None],
        read: Container[str],
    ) -> Mapping:
        """The kind with the rows of the file at the start of its `list`."""
        keys = {name: cell(name, span) for name, (span, _) in columns.items()}
        cards = [
            Mapping(span, {name: (keys[name], cells[at]) for name, (_, cells) in columns.items()})
            for at, span in enumerate(self.table.rows)
        ]
        unread = {
            name: _nothing_like(cells[0])
            for name, (_, cells) in columns.items()
            if name not in ("name", "copies") and name not in read
            if name not in self.each and name not in self.defaults.entries
        }
        listed = (*cards, *(_completed(card, aliases, keys, unread) for card in self.extra))
        return self.kind.with_entry("list", Sequence(self.kind.key("file").span, listed))


def _notes(column: Column, cells: list[Scalar]) -> list[str]:
    are_numbers = cells is column.as_numbers
    if column.spoilt and not are_numbers:
        return [
            f"`{column.title}` is kept as text: no rule reads it, and it is not all whole numbers."
        ]
    if column.blanks and are_numbers:
        nothing = spelled(column.nothing)
        return [f"An empty cell, a dash or N/A under `{column.title}` is {nothing}."]
    return []


def _nothing_like(other: Scalar) -> int | str:
    return "" if isinstance(other.value, str) else False if isinstance(other.value, bool) else 0


def _completed(
    card: Mapping,
    aliases: dict[str, Column | None],
    keys: Container[str],
    unread: dict[str, int | str],
) -> Node:
    """A card of `list` may use the file's own headings, and leave out what no rule reads."""
    for role, column in aliases.items():
        if column and role in keys and (value := card.get(column.name) or card.get(role)):
            card = card.with_entry(role, card.get(role) or value)
            kept = column.name in keys
            card = card.with_entry(column.name, value) if kept else card.without(column.name)
    for name, nothing in unread.items():
        card = card if card.get(name) else card.with_entry(name, cell(nothing, card.span))
    return card
