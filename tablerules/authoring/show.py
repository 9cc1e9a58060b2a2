"""Rules as YAML text again, in one tidy style, and the lines in which two versions differ."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import yaml

from dsl.atoms import atom, spelled
from dsl.diagnostics import Problems
from dsl.load import RuleFile
from dsl.reading.files import find
from dsl.reading.libraries import Reach, asked_by_examples
from dsl.reading.tree import Mapping, Node, Scalar, Sequence, as_list
from dsl.reading.yaml_reader import read_yaml

_WIDTH = 100
_TEXT, _LIST, _KEYS = (f"tag:yaml.org,2002:{name}" for name in ("str", "seq", "map"))
_DATA = ("players", "options", "dice", "cards", "tokens", "zones", "values", "define", "examples")
_HEADING = ("format", "extends", "use", "game", "summary", "players")  # These share one paragraph.
_CONSTANTS = ("true", "false", "null", "~", "")
_QUOTED_IN_BRACKETS = re.compile(r"[,:?\[\]{}]")


class _Dumper(yaml.BaseDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def write_plain(self, text: str, split: bool = True) -> None:
        self._folding(super().write_plain, text, split, text)

    def write_single_quoted(self, text: str, split: bool = True) -> None:
        self._folding(super().write_single_quoted, text, split, "'" + text.replace("'", "''") + "'")

    def _folding(
        self, write: Callable[[str, bool], None], text: str, split: bool, shown: str
    ) -> None:
        """A statement stays on one line if it fits. PyYAML folds only once it is past the width."""
        self.best_width = _WIDTH - 1 - max(map(len, shown.split(" ")))
        write(text, split and self.column + 1 + len(shown) > _WIDTH)
        self.best_width = _WIDTH

    def expect_flow_sequence_item(self) -> None:
        """Likewise, an item that would pass the width goes on the next line."""
        if isinstance(self.event, yaml.ScalarEvent):
            self.best_width = _WIDTH - len(self.event.value) - 2
        super().expect_flow_sequence_item()
        self.best_width = _WIDTH

    def write_double_quoted(self, text: str, split: bool = True) -> None:
        super().write_double_quoted(text, False)


def as_yaml(rules: Mapping) -> str:
    text, before = "", ""
    for name, section in _sections(rules).items():
        gap = before and not (name in _HEADING and before in _HEADING)
        text, before = text + "\n" * bool(gap) + section, name
    return text


def _sections(rules: Mapping) -> dict[str, str]:
    sections = {}
    for key, node in rules:
        value = _node(node, (key.text,), len(key.text) + 2)
        root = yaml.MappingNode(_KEYS, [(_scalar(key), value)], flow_style=False)
        sections[key.text] = yaml.serialize(root, Dumper=_Dumper, allow_unicode=True, width=_WIDTH)
    return sections


def _scalar(node: Scalar) -> yaml.ScalarNode:
    if not isinstance(node.value, str):
        # A title such as 007 is a number with a spelling of its own.
        same = node.value is not None and atom(node.text) == node.value
        text = node.text if same else "null" if node.value is None else spelled(node.value)
        return yaml.ScalarNode(_TEXT, text)
    needs_escapes = not node.text.replace("\u200c", "").replace("\u200d", "").isprintable()
    quoted = needs_escapes or node.text.lower() in _CONSTANTS
    return yaml.ScalarNode(_TEXT, node.text, style='"' if quoted else None)


def _node(node: Node, path: tuple[str, ...], column: int) -> yaml.Node:
    if isinstance(node, Scalar):
        return _scalar(node)
    bracketed, indent = _is_bracketed(node, path, column), 2 * len(path)
    if isinstance(node, Sequence):
        items = [_node(item, (*path, "-"), indent + 2) for item in _steps(node.items)]
        return yaml.SequenceNode(_LIST, items, flow_style=bracketed)
    pairs: list[tuple[Any, Any]] = [
        (_scalar(key), _node(value, (*path, key.text), indent + len(key.text) + 2))
        for key, value in node
    ]
    return yaml.MappingNode(_KEYS, pairs, flow_style=bracketed)


def _steps(items: tuple[Node, ...]) -> Iterator[Node]:
    """The items, less the block in which `replace` wraps new steps to keep the old one's name."""
    for item in items:
        name = item.get("name") if isinstance(item, Mapping) else None
        if isinstance(item, Mapping) and name and name.span == item.span and item.get("do"):
            yield from _steps(as_list(item.get("do")))
        else:
            yield item


def _is_bracketed(node: Sequence | Mapping, path: tuple[str, ...], column: int) -> bool:
    """Short data goes in brackets. Statements never do, as a comma would split them there."""
    path = path[2:] if path[0] == "variants" and len(path) > 2 else path
    if path[0] not in _DATA or (path[0] == "examples" and len(path) == 2):
        return False
    if len(path) == 1 and path[0] != "players":
        return False
    parts = list(_parts(node))
    lists = [part for part in parts if isinstance(part, Sequence) and isinstance(node, Mapping)]
    parts = [part for part in parts if part not in lists]
    parts += [item for inner in lists for item in inner.items]
    texts = [part.text for part in parts if isinstance(part, Scalar)]
    if len(texts) < len(parts) or any(map(_QUOTED_IN_BRACKETS.search, texts)):
        return False
    is_long_run = isinstance(node, Sequence) and all(" " not in text for text in texts)
    return is_long_run or column + sum(len(text) + 2 for text in texts) + 2 * len(lists) <= _WIDTH


def _parts(node: Sequence | Mapping) -> Iterator[Node]:
    if isinstance(node, Sequence):
        yield from node.items
    else:
        yield from (part for pair in node for part in pair)


def unedited(file: RuleFile, path: Path, parent: bool) -> Mapping:
    """The file's rules with no variant or option; or with `parent`, those that it extends."""
    extends = read_yaml(file.tree.span.source, Problems()).text("extends") if parent else ""
    if extends and (found := find(extends.replace("\\", "/"), path.parent, path)):
        file = RuleFile.read(found)
    # Unchecked, since a file that is made to be extended need not be a whole game.
    tree = file.with_files(file.tree, Problems())[0]
    return Reach(tree, asked_by_examples(tree, ())).pruned()


def changes(old: Mapping, new: Mapping) -> Iterator[tuple[str, str]]:
    """Lines marked `-` or `+`, under the unmarked keys that they belong to."""
    before, after = _sections(_as_written(old)), _sections(_as_written(new))
    for name in after | before:
        first, second = before.get(name, "").splitlines(), after.get(name, "").splitlines()
        if first == second:
            continue
        lines: list[tuple[str, str]] = []
        for how, a, b, c, d in SequenceMatcher(None, first, second).get_opcodes():
            lines += [(" " if how == "equal" else "-", line) for line in first[a:b]]
            lines += [("+", line) for line in second[c:d] if how != "equal"]
        yield from (lines[number] for number in sorted(_in_view(lines)))


def _as_written(rules: Mapping) -> Mapping:
    """Without the mark that an edit leaves on the words, which is no one's change."""
    words = rules.section("words").without("amended")
    return rules.with_entry("words", words) if words.entries else rules.without("words")


def _in_view(lines: list[tuple[str, str]]) -> set[int]:
    """The changed lines, the keys above them, and the steps on either side of a changed step."""
    depths = [len(text) - len(text.lstrip(" ")) for _, text in lines]
    steps = [text.lstrip(" ").startswith("- ") for _, text in lines]
    shown: set[int] = set()
    above: list[int] = []
    for number, (mark, _) in enumerate(lines):
        above = [line for line in above if depths[line] < depths[number]] + [number]
        if mark != " ":
            near = range(max(number - 1, 0), min(number + 2, len(lines))) if steps[number] else ()
            shown.update(above, (n for n in near if steps[n] and depths[n] == depths[number]))
    return shown
