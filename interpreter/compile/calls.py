"""Actions and cards' effects as routines, which are written once and called.

A call stores its arguments and its own number, and jumps. The routine ends in a `Switch` on that
number, so the machine stays a plain graph that every analysis can follow. Where a call may lead
back into the routine that makes it, the caller first puts its own variables by, under the depth.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache

from dsl.graphs import reachable
from dsl.limits import MAX_ACTION_DEPTH
from dsl.model import steps as s
from dsl.model.expressions import Binder, Expr
from dsl.model.ruleset import Action, CardEffects, Ruleset
from dsl.model.types import NUMBER, PLAYER, PLAYERS, TRUTH, Sort
from dsl.model.walk import find
from interpreter.compile import decisions, groups, offers, statements
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env, Group, Piece, Value, cell, term_in
from interpreter.compile.expressions import lower, player
from interpreter.compile.flow import Flow
from interpreter.compile.hoist import hoist
from interpreter.machine import nodes
from interpreter.machine.folding import all_of, calc, either, lookup
from interpreter.machine.storage import Variable
from interpreter.machine.terms import ZERO, Cell, Fail, Place, Term

Called = Action | CardEffects


class _Parameter:
    """Variables that hold one thing, some players, a zone, or some pieces of a heap."""

    def __init__(self, out: Builder, binder: Binder) -> None:
        self.out, kind, name = out, binder.type, binder.name
        zone = out.layout.zones.get((kind.of or kind).zone)
        self.place = (
            None
            if zone is None
            else Place(
                zone,
                cell(out.scratch(f"{name} owner", PLAYER)) if zone.per_player else ZERO,
                cell(out.scratch(f"{name} key", NUMBER)) if zone.keys else ZERO,
            )
        )
        self.value: Value
        if self.place and kind.whole:
            self.value = groups.of_zone(self.place)
        elif kind == PLAYERS:
            self.cell = cell(out.scratch(name, TRUTH, per_player=True))
            self.value = out.flagged(self.cell.variable)
        elif self.place and kind.of:
            self.cell = cell(out.scratch(name, NUMBER, width=self.place.zone.varieties))
            self.value = offers.counted_pieces(self.cell, self.place)
        else:
            self.cell = cell(out.scratch(name, NUMBER if kind.sort is Sort.NUMBER else kind))
            self.value = Piece(self.cell, self.place) if kind.sort is Sort.PIECE else self.cell

    def store(self, value: Value) -> None:
        out = self.out
        if not isinstance(value, Group):
            out.store(self.cell, term_in(value))
        elif self.place is None:
            with out.sharing(value):
                out.fill(self.cell.variable, lambda seat: out.ask.has_seat(value, seat))
        elif isinstance(self.value, Group) and not self.value.whole:
            first = self.place.zone.first

            def copies(index: Term) -> Term:
                at = calc(index, "+", first)
                there = all_of(groups.within(value.domain, at), value.test(at))
                return either(there, value.copies(at), 0)

            with out.sharing(value):
                out.fill(self.cell.variable, copies)
        if self.place and not isinstance(value, Term) and value.place:
            for slot, part in zip(_address(self.place), _address(value.place), strict=True):
                if isinstance(slot, Cell):
                    out.store(slot, part)


def _address(place: Place) -> tuple[Term, Term]:
    return place.owner, place.key


@dataclass(eq=False)
class _Routine:
    called: Called
    entry: int
    leave: int
    parameters: list[_Parameter]
    caller: Cell
    own: list[Variable]  # Those of the parameters, and `caller`.
    returns: list[int] = field(default_factory=list)
    sites: list[tuple["_Routine | None", tuple[Term, ...]]] = field(default_factory=list)
    labels: list[int] = field(default_factory=list)


class Calls:
    def __init__(self, out: Builder) -> None:
        self.out, self.rules = out, out.layout.rules
        self._routines: dict[Called, _Routine] = {}
        self._writing: _Routine | None = None
        self._callees = cache(lambda called: set(_callees(called, self.rules)))
        self._reached: dict[Called, set[Called]] = {}
        self._saved: dict[Variable, Variable] = {}
        self._depth: Cell | None = None

    def call(self, step: s.Perform | s.DoEffect, env: Env, flow: Flow) -> None:
        out, routine = self.out, self._routine(self.rules.callee(step))
        given: tuple[Expr, ...] = step.arguments if isinstance(step, s.Perform) else (step.card,)
        env = hoist(out, env, *given)
        values, someone = [lower(part, env) for part in given], player(step.player, env)
        originals = values
        recurs = self._writing is not None and self._writing.called in self._reach(routine.called)
        kept = list(out.held) if recurs else []
        if recurs:  # The arguments may be read from the very parameters that they go into.
            copies = [_Parameter(out, binder) for binder in _parameters(routine.called)]
            for copy, value in zip(copies, values, strict=True):
                copy.store(value)
            values, someone = [copy.value for copy in copies], out.pin(someone, PLAYER)
            self._put_by(kept, routine.called)
        for parameter, value in zip(routine.parameters, values, strict=True):
            parameter.store(value)
        _, before = decisions.become(out, someone, flow)
        if recurs and isinstance(before, Cell):
            kept.append(before.variable)
            self._save(before.variable)
        out.add(nodes.Spend)
        out.store(routine.caller, len(routine.returns))
        routine.returns.append(out.label())
        routine.sites.append((self._writing, out.origin.guards))
        out.jump(routine.entry)
        out.mark(routine.returns[-1])
        # If an action changes a card that it was given, the caller's name for it follows.
        changed = {
            value.variety: out.copy(parameter.cell, value.variety.variable.type)
            for parameter, value, part in zip(routine.parameters, originals, given, strict=True)
            if isinstance(value, Piece) and isinstance(value.variety, Cell) and value.place
            if parameter.place and flow.identity.has_state(part.type)
        }
        if recurs:
            self._take_back(kept)
        if before:
            out.store(out.context.you, before)
        for name, piece in changed.items():
            out.store(name, piece)

    def write(self, flow: Flow) -> None:
        """The routines that have been called, and those that they call."""
        out, done = self.out, 0
        while waiting := list(self._routines.values())[done:]:
            for routine in waiting:
                self._writing, out.held, first = routine, list(routine.own), len(out.nodes)
                out.origin = _origin(routine.called)
                out.mark(routine.entry)
                self._body(routine, flow)
                out.jump(routine.leave)
                routine.labels = list(out.nodes)[first:]
            done += len(waiting)
        for routine in self._routines.values():
            out.origin = _origin(routine.called)
            out.mark(routine.leave)
            if routine.returns[1:]:
                out.fork(nodes.Switch, tuple(routine.returns), routine.caller)
            else:
                out.jump(routine.returns[0])
            self._inherit_guards(routine)

    def _routine(self, called: Called) -> _Routine:
        if called not in self._routines:
            out, held = self.out, self.out.held
            out.held = []
            parameters = [_Parameter(out, binder) for binder in _parameters(called)]
            caller = cell(out.scratch("caller", NUMBER))
            labels = out.label(), out.label()
            self._routines[called] = _Routine(called, *labels, parameters, caller, out.held)
            out.held = held
        return self._routines[called]

    def _body(self, routine: _Routine, flow: Flow) -> None:
        out, called = self.out, routine.called
        env = Env(out.context, out.context.you, {})
        for binder, parameter in zip(_parameters(called), routine.parameters, strict=True):
            env = env.bound(binder, parameter.value)
        if isinstance(called, Action):
            rules = self.rules  # Where a move or the like has the same name, `times` counts that.
            if called.name not in (*rules.phases, *rules.moves, *rules.penalties, *rules.endings):
                out.tally(called.name)
            statements.lower_steps(out, called.steps, env, flow)
            return
        layout, card = out.layout, routine.parameters[0].cell
        numbers = {layout.code(effect.name): n for n, effect in enumerate(called.effects, 1)}
        texts = layout.attribute_table(frozenset({called.kind}), (called.attribute,))
        table = {variety: numbers.get(text, 0) for variety, text in texts.items()}
        missing = Fail(called.span, "There is no card here: a stack may be empty.")
        exits = (routine.leave, *(out.label() for _ in called.effects))
        out.fork(nodes.Switch, exits, lookup(card, table, missing))
        out.guard(card)
        for effect, label in zip(called.effects, exits[1:], strict=True):
            out.mark(label)
            statements.lower_steps(out, effect.steps, env, flow)
            out.jump(routine.leave)

    def _inherit_guards(self, routine: _Routine) -> None:
        """What decides whether it is called also decides its steps, and may be a secret."""
        guards: dict[Term, None] = {}
        waiting, seen = [routine], {routine}
        while waiting:
            for caller, tests in waiting.pop().sites:
                guards |= dict.fromkeys(tests)
                if caller and caller not in seen:
                    seen.add(caller)
                    waiting.append(caller)
        origins: dict[nodes.Origin, nodes.Origin] = {}  # Nodes that share one still do.
        for label in routine.labels if guards else ():
            old = (node := self.out.nodes[label]).origin
            new = origins.setdefault(old, replace(old, guards=(*guards, *old.guards)))
            self.out.nodes[label] = replace(node, origin=new)

    # Recursion

    def _reach(self, start: Called) -> set[Called]:
        """All that a call of it can lead to, itself included."""
        if start not in self._reached:
            self._reached[start] = reachable([start], self._callees)
        return self._reached[start]

    def _put_by(self, variables: list[Variable], called: Called) -> None:
        out = self.out
        depth = self._depth = self._depth or cell(out.layout.scratch("depth", NUMBER, out.span))
        with out.when(calc(depth, ">=", MAX_ACTION_DEPTH)):
            what = f"`{called.name}`" if isinstance(called, Action) else "A card's effect"
            out.stuck(f"{what} lies within itself more than the limit of {MAX_ACTION_DEPTH} deep.")
        out.bump(depth, 1)
        for variable in variables:
            self._save(variable)

    def _save(self, variable: Variable) -> None:
        with self._cells(variable) as (own, saved):
            self.out.store(saved, own)

    def _take_back(self, variables: list[Variable]) -> None:
        """What was put by is cleared, or a solver would take it for part of the position."""
        assert self._depth
        for variable in variables:
            with self._cells(variable) as (own, saved):
                self.out.store(own, saved)
                self.out.store(saved, 0)
        self.out.bump(self._depth, -1)

    @contextmanager
    def _cells(self, variable: Variable) -> Iterator[tuple[Cell, Cell]]:
        """Loops over a variable's cells, each with the one that keeps it at the present depth."""
        assert self._depth
        out, width = self.out, variable.width
        if variable not in self._saved:
            shape = (variable.per_player, width * MAX_ACTION_DEPTH)
            name = f"{variable.name} put by"
            self._saved[variable] = out.layout.scratch(name, variable.type, out.span, *shape)
        level = calc(calc(self._depth, "-", 1), "*", width)
        cells = width * (out.context.players if variable.per_player else 1)
        if cells == 1:
            yield cell(variable), cell(self._saved[variable], key=level)
            return
        with out.counting(cells) as number:
            owner, key = calc(number, "/", width), calc(number, "%", width)
            yield (
                cell(variable, owner, key),
                cell(self._saved[variable], owner, calc(level, "+", key)),
            )


def _origin(called: Called) -> nodes.Origin:
    return nodes.Origin(called.span, called.name, f"do {called.name}")


def _parameters(called: Called) -> tuple[Binder, ...]:
    return called.parameters if isinstance(called, Action) else (called.this,)


def _callees(called: Called, rules: Ruleset) -> Iterator[Called]:
    """Those that it calls itself, or through the moves and penalties that are written out in it."""
    waiting: list[object] = [called]
    seen = set[str]()
    while waiting:
        for step in find(s.Step, waiting.pop(), within=False):
            names = [step.penalty] if isinstance(step, s.Penalise) else []
            if isinstance(step, s.Decide):
                names = [name for move in step.moves for name in (move, rules.moves[move].wrong)]
            elif isinstance(step, s.Perform | s.DoEffect):
                yield rules.callee(step)
            fresh = [name for name in names if name and name not in seen]
            seen.update(fresh)
            waiting += (rules.moves.get(name) or rules.penalties[name] for name in fresh)
