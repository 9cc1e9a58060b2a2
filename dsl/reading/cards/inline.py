"""Put the cards of each `file` into the rules, which then need no other file.

How a list is read can depend on the rules, and the rules cannot be checked without their cards. So
where it matters, the rules are first checked against a draft that has every column, and the
checker tells which attributes they read. Lists without a doubtful column skip that trial.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from dsl.diagnostics import Diagnostic, Note, Problems, RulesetError, suggest
from dsl.reading.cards.card_list import CardList, Reading
from dsl.reading.cards.csv_rows import SEPARATOR_NAMES, read_rows, separator_of
from dsl.reading.cards.effects import effect_names
from dsl.reading.cards.rows import Row
from dsl.reading.cards.table import Table, check_cells, read_table
from dsl.reading.decode import Unsaved, encoding_called, is_workbook, read_source
from dsl.reading.files import shown_name
from dsl.reading.paths import inside
from dsl.reading.tree import Mapping, Scalar, plain
from dsl.source import Source

LIST_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")

_TABLE_KEYS = ("file", "sheet", "encoding", "separator", "headings", "columns", "skip", "keep")
_FILE_KEYS = (*_TABLE_KEYS, "name", "copies")


class Trial(NamedTuple):
    read: set[tuple[str, str]]  # Each a kind of card and one of its attributes.
    errors: int


class CardFiles:
    """Reads each file once, however many variants use it."""

    def __init__(self, unsaved: Unsaved) -> None:
        self.unsaved = unsaved
        self.read: dict[tuple[Path, str], tuple[Table, Problems]] = {}

    def inline(
        self,
        rules: Mapping,
        problems: Problems,
        try_rules: Callable[[Mapping], Trial],
        may_rename: Callable[[str, Table], bool],
    ) -> tuple[Mapping, dict[str, Reading]]:
        """`may_rename` says whether a kind's cards may be called by a column that is guessed."""
        lists, cells = dict[str, CardList](), 0
        for key, kind in rules.section("cards"):
            if not isinstance(kind, Mapping):
                continue
            if not (file := kind.scalar("file")):
                _refuse_idle_keys(kind, problems)
                continue
            try:
                table, found = self.table(file, kind)
            except RulesetError as error:
                problems.add(*error.diagnostics)
                continue
            problems.add(*found)
            for name, entry in table.skipped.items():
                hide = f"`words: {{show: {{hide: [{key.text}.{name}]}}}}`"
                message = f"This keeps it from the rules. To keep it just from players: {hide}."
                problems.causes[name] = Note(entry.span, message)
            check_cells(cells := cells + len(table.rows) * len(table.columns), file.span)
            lists[key.text] = CardList(table, kind, partial(may_rename, key.text), problems)
        columns = [column for listed in lists.values() for column in listed.table.columns]
        effects = effect_names(rules, columns) if columns else ()
        for listed in lists.values():
            listed.effects = effects
        read, as_numbers = _usage(rules, lists, try_rules)
        kinds, readings = {}, {}
        for name, listed in lists.items():
            kinds[name], readings[name] = listed.resolved(read[name], as_numbers, problems)
        return _with_kinds(rules, kinds), readings

    def table(self, file: Scalar, kind: Mapping) -> tuple[Table, Problems]:
        path = _beside(file)
        settings = (path, repr([node and plain(node) for node in map(kind.get, _TABLE_KEYS)]))
        if settings not in self.read:
            problems = Problems()
            try:
                table = read_table(*self.rows(path, file, kind, problems), kind, problems)
            except RulesetError as error:  # A warning about the encoding may explain it.
                raise RulesetError(*problems, *error.diagnostics) from None
            self.read[settings] = (table, problems)
        return self.read[settings]

    def rows(
        self, path: Path, file: Scalar, kind: Mapping, problems: Problems
    ) -> tuple[Source, Iterator[Row], str]:
        if is_workbook(path):
            from dsl.reading.cards.workbook import read_sheet  # Most games need no workbook.

            return *read_sheet(path, shown_name(path), file, kind.scalar("sheet")), ""
        if sheet := kind.scalar("sheet"):
            message = f"`{file.text}` is not a workbook, so it has no sheets."
            problems.warn(sheet.span, message, "Remove `sheet`; in a variant, make it `null`.")
        encoding = encoding_called(named) if (named := kind.scalar("encoding")) else None
        source, guessed = read_source(path, shown_name(path), self.unsaved, encoding, table=True)
        if guessed:
            message = f"`{file.text}` is not in UTF-8, and was read as {guessed}."
            hint = f"If its names look right, add `encoding: {guessed}`. If not, name another, "
            problems.warn(file.span, message, hint + "such as `mac-roman` or `shift-jis`.")
        separator = _separator(kind) or separator_of(source, problems)
        return source, read_rows(source, separator), separator


def _usage(
    rules: Mapping, lists: dict[str, CardList], try_rules: Callable[[Mapping], Trial]
) -> tuple[dict[str, set[str]], bool]:
    """The attributes of each kind that the rules read, and whether they need prices as numbers."""

    def trial(as_numbers: bool) -> Trial:
        return try_rules(_with_kinds(rules, {k: one.draft(as_numbers) for k, one in lists.items()}))

    read: dict[str, set[str]] = defaultdict(set)
    if not any(listed.depends_on_rules for listed in lists.values()):
        return read, False
    best = numbers = trial(as_numbers=True)
    either = {(k, c.name) for k, one in lists.items() for c in one.table.columns if c.may_be_either}
    if either & numbers.read:
        best = min(trial(as_numbers=False), numbers, key=lambda tried: tried.errors)
    for kind, attribute in best.read:
        read[kind].add(attribute)
    return read, best is numbers


def _with_kinds(rules: Mapping, kinds: dict[str, Mapping]) -> Mapping:
    cards = rules.section("cards")
    for name, kind in kinds.items():
        cards = cards.with_entry(name, kind.without(*_FILE_KEYS))
    return rules.with_entry("cards", cards) if kinds else rules


def _refuse_idle_keys(kind: Mapping, problems: Problems) -> None:
    for key in _FILE_KEYS if kind.get("file") is None else ():
        if kind.get(key) and key != "encoding":
            hint = "To repeat every card, write `defaults: {copies: 2}`." * (key == "copies")
            message = f"`{key}` says how to read a `file`, and there is none here."
            problems.error(kind.key(key).span, message, hint or "Remove it, or make it `null`.")


def _separator(kind: Mapping) -> str:
    if not (given := kind.scalar("separator")):
        return ""
    # A tab in quotes arrives empty, since YAML's texts are stripped.
    sign = SEPARATOR_NAMES.get(given.text.lower(), given.text).replace("\\t", "\t") or "\t"
    if len(sign) > 1 or sign == '"':
        hint = suggest(given.text, SEPARATOR_NAMES, "Write one sign in quotes, or `tab`.")
        raise RulesetError(Diagnostic(given.span, f"`{given.text}` cannot separate cells.", hint))
    return sign


def lists_in(folder: Path) -> list[str]:
    """Without the lock files that Excel keeps beside an open workbook."""
    files = (path for path in folder.glob("*") if path.suffix.lower() in LIST_SUFFIXES)
    return sorted(path.name for path in files if not path.name.startswith("~$"))


def _beside(file: Scalar) -> Path:
    folder, path = inside(file)
    if not os.path.isfile(path):
        hint = suggest(file.text, lists_in(folder), "A card list goes wherever its rule file goes.")
        message = f"There is no file `{file.text}` beside this rule file."
        raise RulesetError(Diagnostic(file.span, message, hint))
    return path
