"""What a ruleset declares, read as well as can be from files that may be half written."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cli.editor.files import path_of_source
from dsl.atoms import clean, is_name
from dsl.check.declarations import Declarations
from dsl.diagnostics import Error, Problems, RulesetError
from dsl.load import RuleFile
from dsl.parse import words
from dsl.reading.files import find
from dsl.reading.schema import Route
from dsl.reading.shape import check_shape
from dsl.reading.tree import Mapping, Node, Scalar, Sequence, scalars_under
from dsl.reading.yaml_reader import read_yaml
from dsl.source import Source, Span

SECTIONS = {
    "options": "option",
    "dice": "die",
    "cards": "kind of card",
    "tokens": "token",
    "zones": "zone",
    "values": "value",
    "define": "definition",
    "phases": "phase",
    "routing": "routing table",
    "moves": "move",
    "penalties": "penalty",
    "end": "ending",
    "strategies": "strategy",
    "measures": "measure",
    "variants": "variant",
}
_MOST_MENDS = 8
_MOST_WORDS = 200  # An attribute with more values names single cards.


@dataclass(frozen=True)
class Name:
    text: str
    what: str
    span: Span
    entry: tuple[Scalar, Node] | None = None  # Its declaration, with all edits made.
    about: str = ""


class Outline:
    def __init__(self, path: Path, texts: dict[Path, str], line: int, variant: str = "") -> None:
        self.path = path
        self.tree = Mapping(Span(Source(str(path), "", path.parent)), {})  # With all edits made.
        self.own = self.tree  # The file alone.
        self.base: Mapping | None = None  # What is edited, within a variant or under `extends`.
        self.names: list[Name] = []
        if not (file := _mended(path, texts := dict(texts), line)):
            return
        self.tree, self.own = file.tree, read_yaml(file.tree.span.source, Problems())
        with suppress(Error):
            if variant:
                self.base = file.tree
                self.tree = file.with_variants([variant], Problems())
            elif parent := parent_of(path, self.own.text("extends")):
                self.base = RuleFile.read(parent, texts).tree
        self.names = [*self._declared(), *self._results()]
        with suppress(Error):
            shaped = check_shape(self.tree.without("examples", "variants"), Problems())
            inline, _, _ = file.with_files(shaped, Problems())
            self.names += _of_pieces(Declarations(inline, Problems()))

    def _declared(self) -> Iterator[Name]:
        for section, what in SECTIONS.items():
            for key, node in self.tree.section(section):
                entry = (key, node)
                if section == "end" and not isinstance(node, Mapping):  # The plain `end`.
                    entry = self.tree.entries["end"]
                text = entry[0].text.partition("(")[0].strip()
                about = node.text("help") if isinstance(node, Mapping) else ""
                yield Name(text, what, entry[0].span, entry, about)

    def _results(self) -> Iterator[Name]:
        steps = (self.tree.get(key) for key in ("setup", "phases", "moves", "penalties"))
        for line in (line for node in steps for line in scalars_under(node)):
            if found := re.match(r"let\s+([^\s=]+)\s*=", line.text):
                yield Name(found[1], "result", find_in(line.span, found[1], 3), about=line.text)


def parent_of(path: Path, extends: str) -> Path | None:
    return find(extends, path.parent, path) if extends else None


def node_at(route: Route, node: Node | None) -> Node | None:
    """There is none within a list, since the cursor does not know which item it is in."""
    for part in route:
        node = node.get(part) if isinstance(node, Mapping) and isinstance(part, str) else None
    return node


def find_in(span: Span, name: str, skip: int = 0) -> Span:
    """Where a name stands within a span; the span itself if it is spelt in another way there."""
    for word in words(span.source.text[span.start + skip : span.end].replace('"', " ")):
        if clean(word[0]) == name:
            return Span(span.source, *(span.start + skip + at for at in word.span()))
    return span


def _of_pieces(declared: Declarations) -> Iterator[Name]:
    for kind in declared.kinds.values():
        for attribute, held in kind.attributes.items():
            values = list(dict.fromkeys(str(v.attributes[attribute]) for v in kind.varieties))
            shown = ", ".join(values[:13]) + ", ..." * (len(values) > 13)
            yield Name(attribute, "attribute", kind.span, about=f"Of {kind.name}: {shown}")
            for word in values if len(held.values) <= _MOST_WORDS else ():
                if is_name(word) and word in held.values:
                    yield Name(word, "word", kind.span, about=f"A {attribute} of {kind.name}")
    for section in ("options", "values", "zones", "define"):
        for key, node in declared.rules.section(section):
            listed = (
                [node.get("one_of"), node.get("index")] if isinstance(node, Mapping) else [node]
            )
            for item in (
                i for one in listed if isinstance(one, Sequence) for i in scalars_under(one)
            ):
                if is_name(item.text):
                    yield Name(item.text, "word", item.span, about=f"Listed under {key.text}")


def _mended(path: Path, texts: dict[Path, str], line: int) -> RuleFile | None:
    """Lines that YAML cannot read are blanked, the one being typed first. `texts` changes."""
    for attempt in range(_MOST_MENDS):
        try:
            return RuleFile.read(path, texts)
        except RulesetError as error:
            fault = next(one for one in error.diagnostics if one.severity == "error")
        span = fault.note.span if fault.note else fault.span
        broken = path_of_source(span.source)
        lines = texts.get(broken, span.source.text).split("\n")
        number = span.source.text.count("\n", 0, span.start)
        if broken == path and not attempt and number >= line - 1 and lines[line].strip():
            number = line
        while number and not lines[number].strip():  # A bracket is missed only further down.
            number -= 1
        lines[number] = " " * len(lines[number])
        texts[broken] = "\n".join(lines)
    return None
