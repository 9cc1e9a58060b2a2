"""The paragraphs of `how to play`: their pictures, what they are about, and when they apply."""

import operator
from collections.abc import Callable, Collection
from typing import Any

from dsl.atoms import Atom, spelled
from dsl.check import expressions
from dsl.check.scope import Scope
from dsl.check.words.cases import placeholders
from dsl.diagnostics import Problems, suggest
from dsl.model import expressions as e
from dsl.model.ruleset import Option, Ruleset, Variety
from dsl.model.types import TRUTH, Sort
from dsl.reading.outdated import parts_named
from dsl.reading.tree import Mapping, Scalar, scalars_in

Pictured = Variety | Option | str  # The last is the name of a move.

_TESTS: dict[str, Callable[..., Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "not": operator.not_,
    "and": lambda *all_of: all(all_of),
    "or": lambda *any_of: any(any_of),
}
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def pictured(rules: Ruleset, tokens: dict[str, str]) -> dict[str, Pictured]:
    """By what an author writes, in lower case: `blobbo`, `die 6`, `chip`, `zilch`, `goal`."""
    found: dict[str, Pictured] = {}
    for kind in rules.kinds.values():
        for variety in kind.varieties:
            names = [f"{kind.name} {variety.name}"]
            if kind.family != "dice":
                names.append(variety.name)
            if variety.named_by:
                names.append(" ".join(spelled(variety.attributes[one]) for one in variety.named_by))
            for name in names:
                found.setdefault(" ".join(name.casefold().split()), variety)
    found |= {name.casefold(): option for name, option in rules.options.items()}
    return found | {move.casefold(): move for move in tokens}


def check_pictures(text: Scalar, known: Collection[str], problems: Problems) -> None:
    for part, inner in placeholders(text, problems):
        if part.text.casefold() not in known:
            otherwise = "Write a card's name, a die with its face as in `{die 6}`, or an option."
            hint = suggest(part.text, known, otherwise)
            problems.error(inner.span, f"There is no piece or option `{part.text}`.", hint)


def applies(paragraph: Mapping, scope: Scope) -> bool:
    """Whether its `if` holds. It also checks what the paragraph is `about`."""
    known = parts_named(scope.context.declared.rules)
    for name in scalars_in(paragraph.get("about")):
        if name.text not in known:
            message = f"The rules have no part called `{name.text}`."
            scope.wrong(name.span, message, suggest(name.text, sorted(known)))
    test = expressions.optional(paragraph.get("if"), TRUTH, scope)
    return test is None or bool(_fixed(test, scope))


def _fixed(part: e.Expr, scope: Scope) -> Atom | None:
    match part:
        case e.Literal(value=value):
            return value
        case e.Setting(option=option):
            return scope.context.declared.options[option].value
        case e.Apply(name=name, arguments=given) if name in _TESTS:
            return bool(_TESTS[name](*(_fixed(one, scope) for one in given)))
        case e.Apply(name=name, arguments=(left, right)) if name in _ORDERS:
            one, other = _fixed(left, scope), _fixed(right, scope)
            if isinstance(one, int) and isinstance(other, int):
                return bool(_ORDERS[name](one, other))
    if part.type.sort is not Sort.UNKNOWN:
        scope.wrong(part.span, "A paragraph can only test options, such as `goal > 50`.")
    return None
