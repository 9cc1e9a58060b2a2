"""What a ruleset declares, read as well as can be from files that may be half written."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cli.editor.files import path_of_source
from cli.editor.glossary import MATCH_VALUES
from dsl.atoms import clean, is_name, spelled
from dsl.check.declarations import Declarations
from dsl.diagnostics import Error, Problems, RulesetError
from dsl.load import RuleFile
from dsl.parse import Actions, verbs, words
from dsl.reading.cards.effects import effect_names
from dsl.reading.files import LIBRARIES, find, read_libraries
from dsl.reading.merge import STEP_SECTIONS, bare_name, parameters_in
from dsl.reading.schema import Route
from dsl.reading.shape import check_shape
from dsl.reading.translations import is_translation, original_of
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
    "actions": "action",
    "penalties": "penalty",
    "end": "ending",
    "strategies": "strategy",
    "measures": "measure",
    "variants": "variant",
}
_TURNING = re.compile(r"turn\s.*\sface\s")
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
        self.base: Mapping | None = (
            None  # What is edited: by a variant, or under `extends` or `use`.
        )
        self.names: list[Name] = []
        self.effects = frozenset[str]()
        original = original_of(path) if is_translation(path, texts) else None
        if not (file := _mended(original or path, texts := dict(texts), 0 if original else line)):
            return
        self.tree, self.own = file.tree, read_yaml(file.tree.span.source, Problems())
        with suppress(Error):
            if original:  # A translation lies over its game, as an edit does.
                self.base, self.own = file.tree, Mapping(self.own.span, {})
            elif variant:
                self.base = file.tree
                self.tree = file.with_variants([variant], Problems())
            elif parent := parent_of(path, self.own.text("extends")):
                self.base = RuleFile.read(parent, texts).tree
            elif self.own.get("use"):
                self.base = read_libraries(path, texts)
        self.names = [*self._declared(), *self._results(), *self._of_match()]
        self.effects = frozenset(effect_names(self.tree, ()))
        with suppress(Error):
            shaped = check_shape(self.tree.without("examples", "variants"), Problems())
            inline, _, _ = file.with_files(shaped, Problems())
            turns = any(_TURNING.match(line.text) for line in self._lines())
            self.names += _of_pieces(Declarations(inline, Problems(), may_turn=turns))

    @property
    def actions(self) -> Actions:
        headings = self.tree.section("actions").entries
        return {bare_name(one): tuple(parameters_in(one)) for one in headings}

    @property
    def of_words(self) -> list[Name]:
        """Those that only the author's words can use."""
        own = self.tree.section("words")
        return [
            Name(bare_name(key.text), what, key.span, about=getattr(node, "text", ""))
            for section, what in (("define", "definition"), ("remember", "result"))
            for key, node in own.section(section)
        ]

    @property
    def steps(self) -> list[str]:
        return [line.text for line in self._lines() if line.text.partition(" ")[0] in verbs()]

    def _declared(self) -> Iterator[Name]:
        for section, what in SECTIONS.items():
            for key, node in self.tree.section(section):
                entry = (key, node)
                if section == "end" and not isinstance(node, Mapping):  # The plain `end`.
                    entry = self.tree.entries["end"]
                text = bare_name(entry[0].text)
                about = node.text("help") if isinstance(node, Mapping) else ""
                yield Name(text, what, entry[0].span, entry, about)

    def _lines(self) -> Iterator[Scalar]:
        return (line for key in STEP_SECTIONS for line in scalars_under(self.tree.get(key)))

    def _of_match(self) -> Iterator[Name]:
        for name, about in MATCH_VALUES.items() if self.tree.get("match") else ():
            yield Name(name, "value", self.tree.key("match").span, about=about)

    def _results(self) -> Iterator[Name]:
        for line in self._lines():
            if found := re.match(r"let\s+([^\s=]+)\s*=", line.text):
                yield Name(found[1], "result", find_in(line.span, found[1], 3), about=line.text)


def parent_of(path: Path, extends: str) -> Path | None:
    return find(extends, path.parent, path) if extends else None


def library_of(path: Path, name: str) -> Path | None:
    return find(name, path.parent, path, LIBRARIES) if name else None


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
    for team, seats in declared.teams.items():
        about = f"The team of the seats {', '.join(map(str, seats))}"
        yield Name(team, "word", declared.rules.key("teams").span, about=about)
    for kind in declared.kinds.values():
        states = declared.rules.section("cards").section(kind.name).section("state")
        for attribute, held in kind.attributes.items():
            found = kind.state.get(attribute) or (v.attributes[attribute] for v in kind.varieties)
            values = list(dict.fromkeys(map(spelled, found)))
            span = states.key(attribute).span if states.get(attribute) else kind.span
            shown = ", ".join(values[:13]) + ", ..." * (len(values) > 13)
            yield Name(attribute, "attribute", span, about=f"Of {kind.name}: {shown}")
            for word in values if len(held.values) <= _MOST_WORDS else ():
                if is_name(word) and word in held.values:
                    yield Name(word, "word", span, about=f"A {attribute} of {kind.name}")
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
