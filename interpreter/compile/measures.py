"""Measures to terms, one for each player, key or piece, and the counters that they read."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod

from dsl.atoms import Atom, spelled
from dsl.diagnostics import Diagnostic, RulesetError
from dsl.frozen import frozen
from dsl.limits import MAX_FIGURES
from dsl.model import expressions as e
from dsl.model.types import PLAYER, TRUTH, Sort
from dsl.model.walk import find
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env, Group, Piece, Single, Value, cell, term_in
from interpreter.compile.expressions import term
from interpreter.compile.groups import Questions
from interpreter.machine.folding import all_of, any_of, calc, either, known, lookup, negation
from interpreter.machine.machine import MeasurePart
from interpreter.machine.storage import Variable
from interpreter.machine.terms import ZERO, Const, Counted, Show, Term

_SIDES = {"winner": "winners", "loser": "losers"}


@frozen
class _Member:
    """One of those that a measure is per. `codes` are a team's seats, or a card in each state."""

    binder: e.Binder
    name: Atom
    codes: tuple[int, ...]

    @property
    def value(self) -> Single:
        first = Const(self.codes[0])
        return Piece(first) if self.binder.type.sort is Sort.PIECE else first

    def matches(self, code: Term) -> Term:
        if len(self.codes) == 1:
            return calc(code, "==", Const(self.codes[0]))
        return lookup(code, dict.fromkeys(self.codes, 1), ZERO)


class Measures:
    """Made before any step is written, since the steps feed the counters."""

    def __init__(self, out: Builder, env: Env) -> None:
        self.out, self.env, self.context = out, env, out.context
        self.rules = out.layout.rules
        named = {one.name for one in find(e.Apply, *self.rules.measures.values())}
        self.results = {
            side: out.layout.scratch(side, TRUTH, self.rules.span, per_player=True)
            for one, side in _SIDES.items()
            if named & {one, side}
        }
        self.parts: dict[str, MeasurePart] = {}
        self.figures: dict[str, tuple[e.Expr, Env]] = {}
        for name, expr in self.rules.measures.items():
            if isinstance(expr, e.ForEach):
                for members in self._combinations(expr):
                    part = _part(name, members)
                    self.parts[part.name] = part
                    self.figures[part.name] = (expr.body, self._inside(expr.body, members))
            else:
                self.figures[name] = (expr, self._inside(expr, ()))

    def terms(self) -> dict[str, Show]:
        return {name: Show(self._term(*one), one[0].type) for name, one in self.figures.items()}

    def note_result(self, outcome: str, named: Variable) -> None:
        """Just before the game ends."""
        for side, flags in self.results.items():
            if outcome == "draw":
                self.out.fill(flags, lambda _: ZERO)
            elif _SIDES[outcome] == side:
                self.out.fill(flags, partial(cell, named))
            else:
                self.out.fill(flags, lambda seat: negation(cell(named, seat)))

    def _combinations(self, expr: e.ForEach) -> Iterator[tuple[_Member, ...]]:
        each = [self._members(*pair) for pair in zip(expr.binders, expr.groups, strict=True)]
        if len(self.parts) + prod(map(len, each)) > MAX_FIGURES:
            message = f"With this one, the measures pass the limit of {MAX_FIGURES:,} figures."
            raise RulesetError(Diagnostic(expr.span, message, "Measure per fewer things at once."))
        return product(*each)

    def _members(self, binder: e.Binder, group: e.Expr) -> list[_Member]:
        layout = self.out.layout
        codes: dict[Atom, tuple[int, ...]] = {}
        if binder.type.sort is Sort.PIECE:
            kind = layout.kinds[binder.name]
            for code in range(kind.first + (kind.family == "dice"), kind.stop):
                name = layout.varieties[code].name
                codes[name] = (*codes.get(name, ()), code)
        elif binder.type == PLAYER and binder.name == "team":
            codes = {name: tuple(s - 1 for s in seats) for name, seats in self.rules.teams.items()}
        elif binder.type == PLAYER:
            codes = {seat + 1: (seat,) for seat in range(self.context.players)}
        else:
            codes = {key: (layout.code(key),) for key in self._keys(group)}
        return [_Member(binder, *pair) for pair in codes.items()]

    def _keys(self, group: e.Expr) -> list[Atom]:
        assert isinstance(group, e.Apply)
        if group.name == "range":
            low, high = (known(term(end, self.env)) or 0 for end in group.arguments)
            return list(range(low, min(high, low + MAX_FIGURES) + 1))
        options = self.rules.options
        given = (
            options[one.option].value if isinstance(one, e.Setting) else one.value
            for one in group.arguments
            if isinstance(one, e.Setting | e.Literal)
        )
        return [key for key in given if key is not None]

    def _inside(self, expr: e.Expr, members: tuple[_Member, ...]) -> Env:
        env = self.env
        for member in members:
            env = env.bound(member.binder, member.value)
        given = env
        for counted in find(e.Times, expr):
            env = env.bound(counted, Counted(self._counter(counted, members, given)))
        for named in find(e.Apply, expr):
            if named.name in self.results:
                env = env.bound(named, self._flagged(named.name))
            elif named.name in _SIDES:
                first = Questions(self.context, named.span).fold(
                    "first", self._flagged(_SIDES[named.name]), ZERO
                )
                env = env.bound(named, first)
        return env

    def _flagged(self, side: str) -> Group:
        return self.context.seats(partial(cell, self.results[side]))

    def _term(self, expr: e.Expr, env: Env) -> Term:
        """Without a `winner` or a `loser` to name, it is 0."""
        ask = Questions(self.context, expr.span)
        needed = {_SIDES[one.name] for one in find(e.Apply, expr) if one.name in _SIDES}
        there = (ask.any(self._flagged(side)) for side in sorted(needed))
        return either(all_of(*there), term(expr, env), ZERO)

    def _counter(self, counted: e.Times, members: tuple[_Member, ...], env: Env) -> int:
        move = self.rules.moves.get(counted.name)
        binders = [pick.binder for pick in move.picks] if move else []
        tests: list[Callable[[Env], Term]] = []
        for member in members:
            if member.binder.type == PLAYER:
                tests.append(partial(_moves, member))
            elif alike := [one for one in binders if _can_be(one, member.binder)]:
                tests.append(partial(_picks, member, alike, counted))
        if test := counted.test:
            tests.append(lambda then: term(test, replace(then, names=env.names | then.names)))
        if not tests:
            return self.context.counter(counted.name)
        whose = ", ".join(spelled(member.name) for member in members)
        about = f"{counted.name} where ..." if test else counted.name
        return self.context.counter_of_some(
            counted.name,
            f"{about}, for {whose}" if members else about,
            lambda then: all_of(*(holds(then) for holds in tests)),
        )


def _part(measure: str, members: tuple[_Member, ...]) -> MeasurePart:
    seats = [one for one in members if one.binder.type == PLAYER and one.binder.name == "player"]
    keys = tuple(one.name for one in members if one not in seats)
    return MeasurePart(measure, seats[0].codes[0] + 1 if seats else None, keys)


def _can_be(pick: e.Binder, per: e.Binder) -> bool:
    """A pick of that kind of piece, or of a key under the same name."""
    picked = pick.type.of or pick.type
    if per.type.sort is Sort.PIECE:
        return bool(picked.kinds & per.type.kinds)
    return pick.name == per.name and picked.sort is not Sort.PIECE and picked != PLAYER


def _moves(member: _Member, then: Env) -> Term:
    return member.matches(then.you)


def _picks(member: _Member, binders: list[e.Binder], counted: e.Times, then: Env) -> Term:
    def holds(picked: Value) -> Term:
        if not isinstance(picked, Group):
            return member.matches(term_in(picked))
        tested = replace(picked, item=lambda one: member.matches(term_in(picked.item(one))))
        return Questions(then.context, counted.span).fold("max", tested, ZERO)

    return any_of(*(holds(then.names[binder]()) for binder in binders))
