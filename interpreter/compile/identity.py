"""Keep a name standing for its card while the card's state changes.

A name holds a variety, and a change makes the card another. Cards that are alike cannot be told
apart, so a name follows a change when it must have been of its card:

- the change is made by that name, or by a parameter that it was passed to;
- no card like it is left where it lay; or
- a loop over that zone has come to the first card like it.

Names in reach are updated in place. Those of the steps further out, which have called an action or
offered a move, lie on a stack meanwhile, each with a number for its place.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from dsl.limits import MAX_NAMED_CARDS
from dsl.model.expressions import Binder, Bound, Expr, Stored
from dsl.model.types import NUMBER, Sort, Type
from interpreter.compile import groups
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env, Group, Piece, always, cell, itself, term_in
from interpreter.compile.expressions import lower
from interpreter.machine.folding import all_of, calc, negation, term_of
from interpreter.machine.storage import Variable
from interpreter.machine.terms import ZERO, Cell, Place, Range, Term

_TIED, _PASSED = 1, 2  # To the card that a loop is at. Before that, a name's mark is 0.

Name = tuple[Cell, Term]  # With the number of its place.


class Identity:
    def __init__(self, out: Builder) -> None:
        self.out, self.layout = out, out.layout
        self.is_needed = any(kind.states > 1 for kind in self.layout.kinds.values())

    def has_state(self, piece: Type) -> bool:
        return piece.sort is Sort.PIECE and any(
            self.layout.kinds[k].states > 1 for k in piece.kinds
        )

    @cached_property
    def _stack(self) -> tuple[Cell, Variable, Variable]:
        """Its height, the cards, and their places."""
        layout, span = self.layout, self.layout.rules.span
        cards, places = (
            layout.scratch(n, NUMBER, span, width=MAX_NAMED_CARDS) for n in ("cards", "places")
        )
        layout.named_cards = (cards, places)
        return cell(layout.scratch("named", NUMBER, span)), cards, places

    def forget(self) -> None:
        """At the start of a phase, to which a move's `next` may have jumped from anywhere."""
        if self.is_needed:
            self.out.store(self._stack[0], 0)

    def _names(self, env: Env, but: tuple[Expr, ...] = (), lets: bool = True) -> list[Name]:
        skipped = {part.binder for part in but if isinstance(part, Bound)}
        named = [
            value()
            for name, value in env.names.items()
            if isinstance(name, Binder) and name not in skipped and self.has_state(name.type)
        ]
        results = self.layout.rules.results.items() if lets else ()
        named += [
            lower(Stored(kind, self.out.span, n), env)
            for n, kind in results
            if self.has_state(kind)
        ]
        return [
            (piece.variety, _number(piece.place))
            for piece in named
            if isinstance(piece, Piece) and isinstance(piece.variety, Cell) and piece.place
        ]

    @contextmanager
    def each_on_the_stack(self) -> Iterator[tuple[Name, Term]]:
        height, cards, places = self._stack
        heights = Group(Range(ZERO, calc(height, "-", 1)), MAX_NAMED_CARDS, always, always, itself)
        with self.out.for_each(heights, NUMBER) as member:
            at = term_in(member)
            yield (cell(cards, key=at), cell(places, key=at)), at

    @contextmanager
    def calling(self, env: Env, passed: tuple[Expr, ...]) -> Iterator[None]:
        """Around steps that have names of their own."""
        out, names = self.out, self._names(env, passed, lets=False) if self.is_needed else []
        if not names:
            yield
            return
        height, cards, places = self._stack
        with out.when(calc(height, ">", MAX_NAMED_CARDS - len(names))):
            out.stuck(f"More cards are named at once than the limit of {MAX_NAMED_CARDS}.")
        for card, place in names:
            out.store(cell(cards, key=height), card)
            out.store(cell(places, key=height), place)
            out.bump(height, 1)
        yield
        for card, _ in reversed(names):
            out.bump(height, -1)
            out.store(card, cell(cards, key=height))
            for variable in (cards, places):
                out.store(cell(variable, key=height), 0)

    def changed(self, env: Env, place: Place, old: Term, new: Term) -> None:
        out = self.out

        def follow(name: Name) -> None:
            with out.when(_is(name, old, place)):
                out.store(name[0], new)

        with out.when(negation(out.ask.has(groups.of_zone(place), old))):
            for name in self._names(env):
                follow(name)
            with self.each_on_the_stack() as (name, _):
                follow(name)

    def before_loop(self, env: Env) -> "Visits":
        out, names = self.out, self._names(env)
        marks = out.scratch("visited", NUMBER, width=len(names) + MAX_NAMED_CARDS)
        out.fill(marks, lambda _: ZERO)
        return Visits(self, names, marks)


class Visits:
    """Which names a loop over cards has come to."""

    def __init__(self, identity: Identity, names: list[Name], marks: Variable) -> None:
        self._identity, self._names, self._marks = identity, names, marks

    def _each(self) -> Iterator[tuple[Name, Cell]]:
        """Its body is written once for each name in reach, and once for the stack."""
        for number, name in enumerate(self._names):
            yield name, cell(self._marks, key=term_of(number))
        with self._identity.each_on_the_stack() as (name, at):
            yield name, cell(self._marks, key=calc(at, "+", len(self._names)))

    @contextmanager
    def at(self, card: Cell, place: Place) -> Iterator[None]:
        out = self._identity.out
        for name, mark in self._each():
            with out.when(all_of(calc(mark, "==", 0), _is(name, card, place))):
                out.store(mark, _TIED)
        before = out.copy(card, card.variable.type)
        yield
        for name, mark in self._each():
            with out.when(calc(mark, "==", _TIED)):
                out.store(mark, _PASSED)
                with out.when(calc(card, "!=", before)):
                    out.store(name[0], card)


def _number(place: Place) -> Term:
    zone = place.zone
    return calc(calc(calc(place.owner, "*", zone.width), "+", place.key), "+", zone.base)


def _is(name: Name, card: Term, place: Place) -> Term:
    return all_of(calc(name[0], "==", card), calc(name[1], "==", _number(place)))
