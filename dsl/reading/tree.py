"""YAML's three kinds of node, each knowing where it was written. Nodes are never changed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from dsl.atoms import Atom, atom, spelled
from dsl.diagnostics import Diagnostic, RulesetError
from dsl.limits import MAX_NESTING
from dsl.source import Span


@dataclass(frozen=True, slots=True, eq=False)
class Scalar:
    span: Span
    text: str
    value: Atom | None


@dataclass(frozen=True, slots=True, eq=False)
class Sequence:
    span: Span
    items: tuple["Node", ...]
    bracketed: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Mapping:
    span: Span
    entries: dict[str, tuple[Scalar, "Node"]]
    bracketed: bool = False

    def get(self, key: str) -> "Node | None":
        return self.entries[key][1] if key in self.entries else None

    def key(self, key: str) -> Scalar:
        return self.entries[key][0]

    def __iter__(self) -> Iterator[tuple[Scalar, "Node"]]:
        return iter(self.entries.values())

    def section(self, key: str) -> "Mapping":
        """The mapping under a key; an empty one if it is missing or is something else."""
        found = self.get(key)
        return found if isinstance(found, Mapping) else Mapping(self.span, {})

    def scalar(self, key: str) -> Scalar | None:
        found = self.get(key)
        return found if isinstance(found, Scalar) and found.value is not None else None

    def text(self, key: str, default: str = "") -> str:
        return found.text if (found := self.scalar(key)) else default

    def with_entry(self, key: str, node: "Node") -> "Mapping":
        written = self.key(key) if key in self.entries else Scalar(node.span, key, key)
        return Mapping(self.span, {**self.entries, key: (written, node)}, self.bracketed)

    def without(self, *keys: str) -> "Mapping":
        kept = {key: entry for key, entry in self.entries.items() if key not in keys}
        return Mapping(self.span, kept, self.bracketed)


Node = Scalar | Sequence | Mapping


def is_null(node: Node | None) -> bool:
    return isinstance(node, Scalar) and node.value is None


def as_list(node: Node | None) -> tuple[Node, ...]:
    """Wherever a list is expected, a lone item may stand without its dash."""
    if node is None or is_null(node):
        return ()
    return node.items if isinstance(node, Sequence) else (node,)


def scalars_in(node: Node | None) -> list[Scalar]:
    """The items of a list that are numbers or texts. Any other has been reported."""
    return [item for item in as_list(node) if isinstance(item, Scalar) and not is_null(item)]


def scalars_under(node: Node | None) -> Iterator[Scalar]:
    """Every value at or beneath a node, without the keys."""
    if isinstance(node, Scalar):
        yield node
    elif node:
        inner = node.items if isinstance(node, Sequence) else [value for _, value in node]
        yield from (found for item in inner for found in scalars_under(item))


def lines_under(node: Node | None) -> Iterator[Scalar]:
    """The same, less the lines of `help`, which are no rules."""
    if isinstance(node, Mapping) and isinstance(node.get("help"), Scalar):
        node = node.without("help")
    if isinstance(node, Scalar):
        yield node
    elif node:
        inner = node.items if isinstance(node, Sequence) else [value for _, value in node]
        yield from (found for item in inner for found in lines_under(item))


def scalar(value: Atom | None, span: Span) -> Scalar:
    return Scalar(span, spelled(value), atom(value) if isinstance(value, str) else value)


def plain(node: Node) -> Any:
    """The node as JSON data."""
    if isinstance(node, Scalar):
        return node.value
    if isinstance(node, Sequence):
        return [plain(item) for item in node.items]
    data = {key: plain(value) for key, (_, value) in node.entries.items()}
    if type(data.get("game")) is int:  # A title such as `007` or `۲۱` keeps its spelling.
        data["game"] = node.text("game")
    return data


def from_plain(data: object, span: Span, depth: int = 1) -> Node:
    """JSON data as nodes, all placed at one span."""
    if isinstance(data, dict | list) and depth > MAX_NESTING:
        raise too_deep(span)
    if isinstance(data, dict):
        entries = {
            str(key): (scalar(str(key), span), from_plain(value, span, depth + 1))
            for key, value in data.items()
        }
        return Mapping(span, entries)
    if isinstance(data, list):
        return Sequence(span, tuple(from_plain(item, span, depth + 1) for item in data))
    return scalar(data if data is None or isinstance(data, int) else str(data), span)


def too_deep(span: Span) -> RulesetError:
    message = f"This is nested more deeply than the limit of {MAX_NESTING} levels."
    return RulesetError(Diagnostic(span, message))
