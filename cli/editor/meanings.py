"""What the word at the cursor means, and where it is declared."""

import os
import re
from pathlib import Path

from cli.editor.cursor import Cursor
from cli.editor.keys import keys_in_reach
from cli.editor.outline import SECTIONS, Name, Outline, library_of, node_at, parent_of
from cli.editor.reach import in_reach
from cli.prose.book.markdown import escaped
from dsl.atoms import RESERVED
from dsl.parse import words
from dsl.reading.merge import bare_name
from dsl.reading.tree import Mapping
from dsl.source import Source, Span
from tablerules.authoring.show import as_yaml

_MOST_LINES = 15
_MOST_LETTERS = 200


Meaning = Name | str  # One of the ruleset's names, or our own Markdown on a word or a key.


def explained(meaning: Meaning, markdown: bool) -> str:
    """The author's text stays text, whatever signs it has."""
    if isinstance(meaning, str):
        return meaning
    place = f"{Path(meaning.span.source.name).name}, line {meaning.span.line}"
    parts = [f"{meaning.text}: {meaning.what} ({place})", meaning.about]
    parts = [escaped(part) for part in parts] if markdown else parts
    if code := _declaration(meaning):
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", code)))
        parts.append(f"{fence}yaml\n{code}\n{fence}" if markdown else code)
    return "\n\n".join(filter(None, parts))


def _declaration(name: Name) -> str:
    if name.entry is None:
        return ""
    key, node = name.entry
    node = node.without("help") if isinstance(node, Mapping) else node
    shown = Mapping(key.span, {key.text: (key, node)})
    # Shown within its section, since that decides what goes in brackets.
    section = next(section for section, what in SECTIONS.items() if what == name.what)
    _, *lines = as_yaml(Mapping(key.span, {}).with_entry(section, shown)).splitlines()
    lines = [line[2:_MOST_LETTERS] for line in lines]
    return "\n".join(lines[:_MOST_LINES] + ["  ..."] * (len(lines) > _MOST_LINES))


def meaning_at(cursor: Cursor, outline: Outline) -> Meaning | None:
    """A declared name shadows a built-in one, but not a keyword that a value follows."""
    names, known = in_reach(cursor, outline)
    word = cursor.name
    if cursor.in_key:
        known = keys_in_reach(cursor, outline)
        word = (
            word.rpartition(".")[2].partition("[")[0] if cursor.route[:1] == ("examples",) else word
        )
    name = next((name for name in names if name.text == word), None)
    if name and not (word in known and (cursor.in_key or _value_follows(cursor))):
        return name
    return known.get(word) or None


def _value_follows(cursor: Cursor) -> bool:
    following = next(words(cursor.after.removeprefix(cursor.word()[1])), None)
    return following is not None and following.lastgroup != "SIGN" and following[0] not in RESERVED


def declaration_at(cursor: Cursor, outline: Outline) -> Span | None:
    """Of a name; of the key that an edit changes; or the start of a file that is named."""
    folder, written = outline.path.parent, (cursor.before + cursor.after).strip()
    if not cursor.in_key and cursor.route == ("extends",):
        return _start_of(parent_of(outline.path, written))
    if not cursor.in_key and cursor.route[:1] == ("use",):
        return _start_of(library_of(outline.path, written))
    if not cursor.in_key and cursor.route[::2] == ("cards", "file"):
        return _start_of(folder / written)
    edited = node_at(cursor.route, outline.base) if cursor.in_key else None
    for key, _ in edited if isinstance(edited, Mapping) else ():
        if cursor.name in (key.text, bare_name(key.text)):
            return key.span
    meaning = meaning_at(cursor, outline)
    return meaning.span if isinstance(meaning, Name) else None


def _start_of(path: Path | None) -> Span | None:
    return Span(Source(str(path), "", path.parent)) if path and os.path.isfile(path) else None
