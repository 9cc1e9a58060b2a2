"""What to offer at the cursor. The editor narrows the offers by what has been typed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from lsprotocol.types import CompletionItemKind as Kind

from cli.editor.cursor import Cursor
from cli.editor.glossary import FUNCTIONS
from cli.editor.keys import keys_in_reach, values_in_reach
from cli.editor.meanings import Meaning
from cli.editor.outline import Outline, node_at
from cli.editor.reach import in_reach
from dsl.reading.cards.inline import lists_in
from dsl.reading.files import bundled_games, bundled_libraries
from dsl.reading.schema import schema_at
from dsl.reading.translations import is_translation
from dsl.reading.tree import Mapping, Scalar, as_list

_KINDS = {"phase": Kind.Event, "ending": Kind.Event, "move": Kind.Method, "word": Kind.EnumMember}
_KINDS |= {"option": Kind.Constant, "definition": Kind.Function, "attribute": Kind.Field}
_KINDS |= {"action": Kind.Function}


class Offer(NamedTuple):
    label: str
    kind: Kind
    meaning: Meaning = ""
    is_key: bool = False


def offers(cursor: Cursor, outline: Outline) -> list[Offer]:
    found = [] if cursor.in_key else list(_values(cursor, outline))
    if cursor.in_key or (cursor.may_be_key and not cursor.leading):
        found += _keys(replace(cursor, in_key=True), outline)
    first: dict[tuple[str, bool], Offer] = {}
    for offer in found:
        first.setdefault((offer.label, offer.is_key), offer)
    return list(first.values())


def _keys(cursor: Cursor, outline: Outline) -> Iterator[Offer]:
    """Less those that are already written here."""
    written, edited = node_at(cursor.written, outline.own), node_at(cursor.route, outline.base)
    present = set(written.entries) - {cursor.name} if isinstance(written, Mapping) else set()
    found: dict[str, Meaning] = {**keys_in_reach(cursor, outline)}
    if cursor.route[:1] == ("words",):
        found |= (
            {key: "" for key in edited.entries if key not in found}
            if isinstance(edited, Mapping)
            else {}
        )
    if cursor.route[:1] in (("examples",), ("words",)):
        found |= {name.text: name for name in in_reach(cursor, outline)[0]}
    elif cursor.names_a_step:
        steps = (s.get("name") if isinstance(s, Mapping) else s for s in as_list(edited))
        found |= {step.text: "" for step in steps if isinstance(step, Scalar)}
    elif isinstance(edited, Mapping):
        found |= {key: "" for key in edited.entries if key not in found and cursor.route}
    for key, meaning in found.items():
        if key not in present:
            yield Offer(key, Kind.Property, meaning, is_key=True)


def _values(cursor: Cursor, outline: Outline) -> Iterator[Offer]:
    names, words = in_reach(cursor, outline)
    for name in names:
        yield Offer(name.text, _KINDS.get(name.what, Kind.Variable), name)
    for word, about in words.items():
        yield Offer(word, Kind.Function if word in FUNCTIONS else Kind.Keyword, about)
    yield from (Offer(value, Kind.Value) for value in values_in_reach(cursor))
    folder = outline.path.parent
    match cursor.route:
        case ("extends" | "use" as key, *_):
            files = (path for path in folder.glob("*.y*ml") if not is_translation(path))
            near = sorted(path.name for path in files if path != outline.path)
            bundled = bundled_libraries() if key == "use" else bundled_games()
            yield from (Offer(name, Kind.File) for name in (*near, *bundled))
        case ("words", _, _, *_, "before" | "after" | "instead of"):
            yield from (Offer(step, Kind.Text) for step in outline.steps)
        case ("cards", _, "file"):
            yield from (Offer(name, Kind.File) for name in lists_in(folder))
        case ("cards", _, "encoding" | "separator"):
            yield from (Offer(name, Kind.Value) for name in schema_at(cursor.route)["examples"])
