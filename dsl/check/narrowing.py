"""What a test that has just been made rules out, as in `add spinner to score if spinner != dog`.

A scope carries facts: the values that some things can still have there. They are consulted only
where an expression would otherwise not fit, so no test ever makes a valid rule invalid. A fact
about a value, a die or a zone is dropped as soon as a step may have changed that.
"""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from dsl.atoms import Atom
from dsl.model import expressions as e
from dsl.model import steps as s
from dsl.model.types import Sort, joined, type_of
from dsl.model.walk import find

Facts = dict[Hashable, tuple[e.Expr, frozenset[Atom]]]  # By what makes two mentions the same thing.

_HARMLESS = (s.Assign, s.If, s.ForEach, s.ForPlayer, s.While, s.Reveal)


def given(facts: Facts, test: e.Expr | None, holds: bool = True) -> Facts:
    """With what follows if the test holds, or if it does not."""
    found = dict(facts)
    for subject, values, among in _tested(test, holds):
        if subject.type.values and (key := _key(subject)):
            before = found.get(key, (subject, subject.type.values))[1]
            found[key] = (subject, before & values if among else before - values)
    return found


def narrowed(expr: e.Expr, facts: Facts) -> e.Expr:
    """The same expression, with the narrowest type that the facts allow."""
    match expr:
        case e.Apply(name="if", arguments=(test, then, otherwise)):
            then = narrowed(then, given(facts, test))
            otherwise = narrowed(otherwise, given(facts, test, False))
            both = joined(then.type, otherwise.type) or expr.type
            return replace(expr, type=both, arguments=(test, then, otherwise))
    _, values = facts.get(_key(expr), (expr, frozenset[Atom]()))
    return replace(expr, type=type_of(*values)) if values and expr.type.sort is Sort.WORD else expr


def lasting(facts: Facts) -> Facts:
    """Those that no step can change: they are about a pick or the member at hand."""
    return {key: fact for key, fact in facts.items() if not _changeable(fact[0])}


def after(facts: Facts, steps: s.Steps) -> Facts:
    if not facts:
        return facts
    done = list(find(s.Step, *steps, within=False))
    if any(isinstance(step, s.Change) for step in done):
        return {}
    if any(find(e.Throw, *steps, within=False)) or not all(isinstance(x, _HARMLESS) for x in done):
        return lasting(facts)
    changed = {step.target.name for step in done if isinstance(step, s.Assign)}
    return {
        key: fact
        for key, fact in facts.items()
        if changed.isdisjoint(stored.name for stored in find(e.Stored, fact[0]))
    }


def _changeable(subject: e.Expr) -> bool:
    return not all(isinstance(x, e.Bound | e.Literal | e.Attribute) for x in find(e.Expr, subject))


def _tested(test: e.Expr | None, holds: bool) -> Iterator[tuple[e.Expr, frozenset[Atom], bool]]:
    """Each thing that it says something of, with values that the thing is among or is not."""
    match test:
        case e.Apply(name="not", arguments=(inner,)):
            yield from _tested(inner, not holds)
        case e.Apply(name="and" | "or") if (test.name == "and") == holds:
            yield from (fact for part in test.arguments for fact in _tested(part, holds))
        case e.Apply(
            name="==" | "!=", arguments=(e.Literal() as word, it) | (it, e.Literal() as word)
        ):
            if word.type.values:
                yield it, word.type.values, (test.name == "==") == holds
        case e.Apply(name="in", arguments=(it, e.Apply(name="list") as listed)):
            if all(isinstance(one, e.Literal) and one.type.values for one in listed.arguments):
                yield it, listed.type.member.values, holds


def _key(expr: e.Expr | None) -> Hashable:
    """None for what may differ from one mention to the next, such as a roll."""
    match expr:
        case None:
            return ()
        case e.Literal():
            return ("literal", expr.value)
        case e.Bound():
            return expr.binder
        case e.Thrown():
            return ("thrown", expr.kind)
        case e.Stored() | e.InZone():
            name, parts = expr.name, [expr.owner, expr.key]
        case e.Attribute():
            name, parts = ".", [expr.piece, expr.name]
        case e.Apply(name="you" | "left" | "right" | "top" | "bottom"):
            name, parts = f"{expr.name}()", list(expr.arguments)
        case _:
            return None
    keys = tuple(map(_key, parts))
    return None if None in keys else (name, *keys)
