"""What the test of a set says about which sets are worth trying.

A search grows sets a piece at a time. Some things never fall as a set grows: its count, how many
different ranks it has, a sum of numbers from 0 up. Once such a thing is too large for the test, it
is so for every larger set too, and the search can turn back. Whatever is not understood here rules
nothing out, and the whole test is still made of each set that is found.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal

from dsl.frozen import frozen
from dsl.limits import MAX_PIECES
from dsl.model import expressions as e
from dsl.model.types import Sort
from dsl.model.walk import find
from interpreter.compile import expressions
from interpreter.compile.context import Env, Group
from interpreter.machine.folding import all_of, any_of, calc, known, negation
from interpreter.machine.terms import ONE, Attempt, Const, Term

Role = Literal["set", "grows", "other"]  # Of a name whose meaning depends on the set.

_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


@frozen
class _Part:
    """A part of the test. `enter` leads from the test's names to those of its definition."""

    expr: e.Expr
    roles: dict[e.Binder, Role]
    enter: Callable[[Env], Env]

    def of(self, expr: e.Expr) -> "_Part":
        part = replace(self, expr=expr)
        if not isinstance(expr, e.Use) or part.is_fixed:
            return part
        given = zip(expr.definition.parameters, map(self.of, expr.arguments), strict=True)
        roles = {name: argument.role for name, argument in given if not argument.is_fixed}
        inner = _Part(expr, roles, lambda env: expressions.inside(expr, self.enter(env)))
        return inner.of(expr.definition.body)

    @property
    def operands(self) -> list["_Part"]:
        return list(map(self.of, self.expr.arguments)) if isinstance(self.expr, e.Apply) else []

    @property
    def name(self) -> str:
        return self.expr.name if isinstance(self.expr, e.Apply) else ""

    def term(self, env: Env) -> Term:
        return expressions.term(self.expr, self.enter(env))

    @property
    def is_fixed(self) -> bool:
        return not any(one.binder in self.roles for one in find(e.Bound, self.expr, within=False))

    @property
    def role(self) -> Role:
        """A group is the `set`, member for member, or `grows` with it."""
        match self.expr:
            case e.Bound(binder=binder):
                return self.roles.get(binder, "other")
            case e.Over(how="each" | "where") as over if self.of(over.body).is_fixed:
                role = self.of(over.group).role
                return "grows" if over.how == "where" and role == "set" else role
            case e.Apply(name="join") if all(
                p.is_fixed or p.role != "other" for p in self.operands
            ):
                return "grows"
        return "other"

    @property
    def rises(self) -> bool:
        """Whether it is a number that never falls as the set grows."""
        if isinstance(self.expr, e.Arithmetic) and set(self.expr.operators) == {"+"}:
            return all(part.is_fixed or part.rises for part in map(self.of, self.expr.operands))
        if self.name not in ("count", "different", "alike", "run", "max", "sum"):
            return False
        (group,), values = self.operands, self.operands[0].expr.type.member.values
        from_zero = bool(values) and all(isinstance(n, int) and n >= 0 for n in values)
        is_number = self.expr.type.sort is Sort.NUMBER
        return group.role != "other" and is_number and (self.name != "sum" or from_zero)

    def asks_of_the_set(self, *names: str) -> bool:
        return self.name in names and self.operands[0].role == "set"

    def clauses(self) -> Iterator["_Part"]:
        if self.name == "and":
            yield from (clause for part in self.operands for clause in part.clauses())
        else:
            yield self

    def comparisons(self, holds: bool) -> Iterator[tuple["_Part", str, "_Part"]]:
        """Read from either side."""
        if self.name in _OPPOSITE:
            (left, right), sign = self.operands, self.name if holds else _OPPOSITE[self.name]
            yield from ((left, sign, right), (right, _MIRRORED[sign], left))

    def may_be(self, holds: bool, env: Env) -> Term:
        """False only if it is not so of the set, nor of any that the set can grow into."""
        if self.is_fixed:
            return self.term(env) if holds else negation(self.term(env))
        if self.name == "not":
            return self.operands[0].may_be(not holds, env)
        if self.name in ("and", "or"):
            every = (self.name == "and") == holds
            parts = [part.may_be(holds, env) for part in self.operands]
            if not every and 1 in map(known, parts):  # It rules nothing out, so spare the rest.
                return ONE
            return (all_of if every else any_of)(*parts)
        if self.name in ("no", "any", "in") and (self.name == "no") == holds:
            *sought, group = self.operands
            if group.role != "other" and all(part.is_fixed for part in sought):
                return self.term(env) if holds else negation(self.term(env))
        for left, sign, right in self.comparisons(holds):
            if sign in ("<", "<=", "==") and left.rises and right.is_fixed and right.is_number:
                return calc(left.term(env), "<" if sign == "<" else "<=", right.term(env))
            of_all = left.asks_of_the_set("alike", "different") and right.asks_of_the_set("count")
            if sign == "==" and of_all:
                return calc(left.term(env), "==", right.term(env))
        return ONE

    @property
    def is_number(self) -> bool:
        return self.expr.type.sort is Sort.NUMBER


class Pattern:
    """The sizes that a set may have, and the rest of its test. The set is known as `binder`."""

    def __init__(
        self, binder: e.Binder | None, size: e.Expr | None, test: e.Expr | None, env: Env
    ) -> None:
        self._binder, self._env, self._test = binder, env, test
        self.least: Term = expressions.term(size, env) if size else ONE
        self.most: Term = expressions.term(size, env) if size else Const(MAX_PIECES)
        whole = binder and test and _Part(test, {binder: "set"}, lambda env: env).of(test)
        clauses = list(whole.clauses()) if whole else []
        self._rest = [c for n, c in enumerate(clauses) if not self._takes_size(c, first=n == 0)]
        self._is_whole = len(self._rest) == len(clauses)

    def _takes_size(self, clause: _Part, first: bool) -> bool:
        """A later clause may rely on those before it, so it must be known not to fail."""
        for left, sign, right in clause.comparisons(True):
            if (
                left.asks_of_the_set("count")
                and right.is_fixed
                and right.is_number
                and sign != "!="
            ):
                size = right.term(self._env)
                if not first and known(size) is None:
                    return False
                if sign in ("==", ">", ">="):
                    self.least = calc(self.least, "max", calc(size, "+", int(sign == ">")))
                if sign in ("==", "<", "<="):
                    self.most = calc(self.most, "min", calc(size, "-", int(sign == "<")))
                return True
        return False

    def _with(self, pieces: Group) -> Env:
        return self._env.bound(self._binder, pieces) if self._binder else self._env

    def viable(self, pieces: Group) -> Term:
        env = self._with(pieces)
        found = all_of(*(clause.may_be(True, env) for clause in self._rest))
        return found if known(found) is not None else Attempt(found, 1)

    def accepts(self, pieces: Group) -> Term:
        """Of a set that has one of the sizes."""
        if self._test and self._is_whole:
            return expressions.term(self._test, self._with(pieces))
        return all_of(*(clause.term(self._with(pieces)) for clause in self._rest))
