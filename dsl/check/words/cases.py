"""A text with values in curly brackets, or a list of such texts with their conditions."""

from collections.abc import Collection

from dsl.check import expressions
from dsl.check.fitting import faces, single
from dsl.check.scope import Scope, written
from dsl.diagnostics import Problems
from dsl.limits import MAX_TEXT
from dsl.model.expressions import Expr
from dsl.model.types import TRUTH, Sort
from dsl.model.words import Case, Cases, Placeholder, parts_of, stray_bracket, values_in
from dsl.parse import part_of
from dsl.reading.texts import cases_in
from dsl.reading.tree import Node, Scalar, is_null


def read_cases(name: str, node: Node | None, scope: Scope, remembered: Collection[str]) -> Cases:
    cases: list[Case] = []
    for case_name, condition, text in cases_in(name, node):
        if not isinstance(text, Scalar) or is_null(text):
            continue
        test = expressions.optional(condition, TRUTH, scope)
        values = {
            part.text: None if part.text in remembered else shown(inner, scope.given(test))
            for part, inner in placeholders(text, scope.context.problems)
        }
        if cases and cases[-1].test is None and not cases[-1].values:
            message = "This case is never said, since the one before it always is."
            hint = "Give that one an `if`. Inside `[...]`, put a text with a comma in quotes."
            scope.context.problems.warn(text.span, message, hint)
        cases.append(Case(case_name, text.span, test, values))
    return tuple(cases)


def placeholders(text: Scalar, problems: Problems) -> list[tuple[Placeholder, Scalar]]:
    """Each that names a value, and what stands in it, placed in the file."""
    if len(text.text) > MAX_TEXT:
        problems.error(text.span, f"This text is longer than the limit of {MAX_TEXT:,} letters.")
        return []
    if (at := stray_bracket(text.text)) is not None:
        sign = text.text[at]
        hint = f"A value stands between `{{` and `}}`. For the sign itself, write `{sign * 2}`."
        problems.error(part_of(text, at, at + 1).span, f"This `{sign}` has no partner.", hint)
        return []
    first = next((part for part in parts_of(text.text) if isinstance(part, Placeholder)), None)
    if first and first.forms:
        message = f"No number stands before these forms, so it is always `{first.forms[0]}`."
        hint = "Write, for example, `{lives} {life|lives}`."
        problems.warn(part_of(text, first.start, first.end).span, message, hint)
    return [(part, part_of(text, part.start + 1, part.end - 1)) for part in values_in(text.text)]


def shown(node: Node, scope: Scope) -> Expr:
    """An expression that can be put into words. Dice stand for their faces."""
    found = expressions.read(node, scope)
    member = found.type.of or found.type
    if member.sort in (Sort.GROUP, Sort.RANKING):
        message = f"{written(found.span)} is {scope.describe(found.type)}, which has no words."
        return scope.wrong(found.span, message, "Name a number, a word, a player or some pieces.")
    if not scope.are_dice(member):
        return found
    return faces(found, scope) if found.type.of else single(found, scope)
