"""A ruleset's own statements: its actions, and the effects that are written on its cards.

An action is checked once for each sort of arguments that it gets. Which words a parameter can be is
learnt from all such calls together, as for a `let`.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from dsl.atoms import RESERVED, is_blank, is_name, spelled
from dsl.check import calls, steps
from dsl.check.scope import Context, Scope
from dsl.model.expressions import Binder
from dsl.model.ruleset import Action, CardEffects, Effect
from dsl.model.types import UNKNOWN, Type
from dsl.parse import verbs, words
from dsl.reading.tree import Mapping, Scalar, Sequence, as_list, scalar, scalars_under
from dsl.source import Span

_LINE_BREAK = re.compile(r"[\r\n]")


def declare_actions(context: Context) -> None:
    for key, node in context.declared.rules.section("actions"):
        heading = calls.heading(key, "An action", context) if "(" in key.text else [key.text]
        if not heading:
            continue
        name, *parameters = heading
        if name in RESERVED or name in verbs():
            message = f"`{name}` is a word of the language, and cannot name an action."
            context.problems.error(key.span, message, "Choose another name.")
        elif not is_name(name):
            hint = "A name has letters, digits and `_`, and does not start with a digit."
            context.problems.error(key.span, f"`{name}` cannot be the name of an action.", hint)
        elif name in context.actions:
            context.problems.error(key.span, f"`{name}` already names an action.", "Rename one.")
        else:
            context.actions[name], context.action_steps[name] = tuple(parameters), (key, node)


def read_called(scope: Scope) -> tuple[dict[str, Action], dict[str, CardEffects]]:
    """All that the steps so far have called, and whatever those call in turn."""
    context = scope.context
    actions: dict[str, Action] = {}
    effects: dict[str, CardEffects] = {}
    for name in (name for name, parameters in context.actions.items() if not parameters):
        context.performed[name, ()] = name
    while len(actions) < len(context.performed) or len(effects) < len(context.done_effects):
        for (name, _), key in list(context.performed.items())[len(actions) :]:
            types = [context.ask(f"{key}: {one}") or UNKNOWN for one in context.actions[name]]
            call = context.first_calls.get(key, context.action_steps[name][0].span)
            with context.problems.called_from(call):
                actions[key] = _action(name, types, scope)
        for kind, attribute in list(context.done_effects)[len(effects) :]:
            effects[f"{kind}.{attribute}"] = _effects(kind, attribute, scope)
    performed = {name for name, _ in context.performed}
    for name in (name for name in context.actions if name not in performed):
        actions[name] = _unused(name, scope)
    return actions, effects


def _action(name: str, types: list[Type], scope: Scope) -> Action:
    key, node = scope.context.action_steps[name]
    parameters = tuple(map(Binder, scope.context.actions[name], types))
    for parameter in parameters:
        scope = scope.binding(parameter, key.span)
    return Action(name, key.span, "", parameters, steps.read_steps(node, scope))


def _unused(name: str, scope: Scope) -> Action:
    """Nothing says what its parameters are, so only its wording is checked, and it has no steps."""
    context, (key, node) = scope.context, scope.context.action_steps[name]
    for line in as_list(node):
        context.parse(line, "step")
    return Action(name, key.span, "", tuple(Binder(n, UNKNOWN) for n in context.actions[name]), ())


def _effects(kind: str, attribute: str, scope: Scope) -> CardEffects:
    declared, span = scope.context.declared, scope.context.done_effects[kind, attribute]
    this = Binder("this", scope.context.ask(f"{kind}.{attribute}: this") or UNKNOWN)
    written = _cells(declared.rules.section("cards").section(kind), attribute)
    texts = (text for text in declared.all_of(kind, attribute) if text and not is_blank(str(text)))
    cells = {text: written.get(spelled(text)) or scalar(text, span) for text in texts}
    for cell in cells.values():  # Too many are refused before any is parsed.
        declared.spend(sum(1 for _ in words(cell.text)), cell.span)
    found = []
    for text, cell in cells.items():
        lines = Sequence(cell.span, tuple(_lines(cell)))
        done = steps.read_steps(lines, scope.binding(this, cell.span))
        found.append(Effect(str(text), cell.span, "", done))
    return CardEffects(f"{kind}.{attribute}", span, "", kind, attribute, this, tuple(found))


def _cells(kind: Mapping, attribute: str) -> dict[str, Scalar]:
    """Where each of an attribute's values is first written."""
    rows = [*(row for _, row in kind.section("change")), *as_list(kind.get("list"))]
    rows += [kind.section("each"), kind.section("defaults")]
    cells = (row.get(attribute) for row in reversed(rows) if isinstance(row, Mapping))
    return {spelled(cell.value): cell for node in cells for cell in scalars_under(node)}


def _lines(cell: Scalar) -> Iterator[Scalar]:
    """Its steps, which stand apart by `;` or by a line break. Each is placed within the cell."""
    text, start, end, offset = cell.text, 0, 0, cell.span.start
    cuts = []
    for word in words(text):
        if word[0] in ";؛" or _LINE_BREAK.search(text, end, word.start()):
            cuts.append(text[start:end])
            start = word.end() if word[0] in ";؛" else word.start()
        end = word.end()
    for line in filter(None, map(str.strip, (*cuts, text[start:]))):
        source = cell.span.source
        at = source.text.find(line, offset, cell.span.end)
        offset = at + len(line) if at >= 0 else offset
        span = Span(source, at, offset) if at >= 0 else cell.span
        yield replace(cell, span=span, text=line, value=line)
