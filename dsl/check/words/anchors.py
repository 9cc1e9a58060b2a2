"""Find the steps that a line hangs on, with the names that are in reach there."""

from collections.abc import Iterator
from typing import NamedTuple

from dsl.atoms import is_name_letter
from dsl.check.narrowing import after, lasting
from dsl.check.scope import Context, Mark, Scope
from dsl.diagnostics import suggest
from dsl.model.expressions import Bound
from dsl.model.steps import ForEach, ForPlayer, If, Step
from dsl.model.types import PLAYER
from dsl.model.walk import find
from dsl.reading.merge import bare_name
from dsl.reading.tree import Mapping, Node, Scalar

MOMENTS = ("before", "after", "instead of")


class Anchor(NamedTuple):
    moment: str  # before or after
    step: Step
    scope: Scope
    steps: tuple[Step, ...]  # All that were named.


class Anchors:
    def __init__(self, context: Context) -> None:
        self.context, rules = context, context.declared.rules
        self.lists: dict[Node, list[Mark]] = {}  # An action has one for each sort of arguments.
        for mark in context.marks:
            if mark.is_list and mark.steps:
                self.lists.setdefault(mark.node, []).append(mark)
        self.parts: dict[str, list[Node | None]] = {"setup": [rules.get("setup")]}
        for section in ("phases", "moves", "penalties", "actions"):
            for key, node in rules.section(section):
                steps = node.get("do") if isinstance(node, Mapping) else node
                self.parts.setdefault(bare_name(key.text), []).append(steps)
        self.named: dict[str, list[Mark]] = {}
        self.written: dict[str, list[Mark]] = {}
        for mark in context.marks:
            if mark.is_list or not mark.steps:
                continue
            if isinstance(mark.node, Scalar):
                self.written.setdefault(_spaced(mark.node.text), []).append(mark)
            elif isinstance(mark.node, Mapping) and _is_named(mark.node):
                inside = self._marks([mark.node.get("do")])
                self.named[_spaced(mark.node.text("name"))] = [
                    *dict.fromkeys(self.named.get(_spaced(mark.node.text("name")), []) + inside)
                ]

    def _marks(self, lists: list[Node | None]) -> list[Mark]:
        return [mark for node in lists if node for mark in self.lists.get(node, ())]

    def of(self, key: Scalar, entry: Mapping) -> list[Anchor]:
        """There are none after a complaint."""
        problems, moments = self.context.problems, [m for m in MOMENTS if entry.get(m)]
        if len(moments) != 1:
            span = entry.key(moments[1]).span if moments else key.span
            hint = "Name a step under one of `before`, `after` and `instead of`."
            problems.error(span, "It is not clear at which moment this applies.", hint)
            return []
        named = entry.scalar(moments[0]) or key
        wanted = _spaced(named.text)
        marks = self._found(wanted)
        if part := entry.scalar("in"):
            if part.text not in self.parts:
                message = f"There is no phase, move, penalty or action called `{part.text}`."
                problems.error(part.span, message, suggest(part.text, self.parts))
                return []
            lists = self._marks(self.parts[part.text])
            inside = set(find(Step, *(step for mark in lists for step in mark.steps)))
            marks = self._found(wanted, inside)
        if not marks and wanted in self.parts and not part:
            hint = "A move has words of its own, under `moves`."
            problems.error(named.span, f"`{wanted}` has no steps to hang this on.", hint)
        elif not marks:
            where = f"`{part.text}` has" if part else "There is"
            otherwise = "Write its first words, its `name`, or the name of a phase or a move."
            starts = (" ".join(text.split()[: len(wanted.split())]) for text in self.written)
            hint = suggest(wanted, [*dict.fromkeys(starts), *self.named, *self.parts], otherwise)
            hint = "It is elsewhere. Mend or remove `in`." if self._found(wanted) else hint
            problems.error(named.span, f"{where} no step `{wanted}`.", hint)
        return [_anchor("before" if moments == ["before"] else "after", mark) for mark in marks]

    def _found(self, wanted: str, inside: set[Step] | None = None) -> list[Mark]:
        """A name counts before a step's whole text, and that before its first words."""

        def candidates() -> Iterator[list[Mark]]:
            yield self.named.get(wanted, [])
            yield self._marks(self.parts.get(wanted, []))
            yield self.written.get(wanted, [])
            begun = (text for text in self.written if _begins(text, wanted))
            yield [mark for text in begun for mark in self.written[text]]

        for marks in candidates():
            if kept := [mark for mark in marks if inside is None or mark.steps[0] in inside]:
                return kept
        return []


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _begins(text: str, start: str) -> bool:
    """With those whole words."""
    return text.startswith(start) and not all(map(is_name_letter, text[len(start) - 1 :][:2]))


def _is_named(block: Mapping) -> bool:
    """Steps that replace another keep its name, but not what was said of that one."""
    name = block.scalar("name")
    return name is not None and not (name.span is block.span and name.span.source.text)


def _anchor(moment: str, mark: Mark) -> Anchor:
    """A line on a statement goes inside its suffixes, so it is said each time that this is done."""
    steps, scope, later = mark.steps, mark.before, mark.after
    while not mark.is_list and isinstance(step := steps[0], If | ForEach | ForPlayer):
        if isinstance(step, ForEach) and step.at_once:
            break
        if not (inner := step.then if isinstance(step, If) else step.body):
            break
        scope = scope.but(facts=lasting(scope.facts))
        if isinstance(step, If):
            scope = scope.given(step.test)
        elif isinstance(step, ForEach):
            scope = scope.binding(step.binder, step.span)
        else:
            scope = scope.but(player=Bound(PLAYER, step.span, step.binder))
        steps, later = inner, scope.but(facts=after(scope.facts, inner))
    if moment == "before":
        return Anchor(moment, steps[0], scope.but(acts=False), steps)
    return Anchor(moment, steps[-1], later.but(acts=False), steps)
