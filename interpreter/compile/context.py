"""What lowering an expression works with: the layout, the names in reach, and a size budget."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from dsl.diagnostics import Diagnostic, RulesetError
from dsl.frozen import frozen
from dsl.limits import MAX_MACHINE
from dsl.model.expressions import Binder, Expr
from dsl.source import Span
from interpreter.compile.layout import Layout
from interpreter.machine.folding import either, negation
from interpreter.machine.storage import Variable
from interpreter.machine.terms import (
    ONE,
    ZERO,
    Cell,
    Const,
    Domain,
    Fold,
    Let,
    Local,
    Place,
    Seats,
    Subsets,
    Term,
)

_UNMETERED = 10_000  # Folds that are sure to look at no more than this are not worth counting.


@frozen
class Piece:
    variety: Term
    place: Place | None = None
    end: str = ""  # `top` or `bottom`, if it was named that way.


Single = Term | Piece


@frozen
class Shared:
    """A term that is the same for every member of a group, which a fold works out just once."""

    make: Callable[[], Term]
    costly: bool  # Worth a variable, where the group is not read by a fold.


@frozen
class Group:
    """A group as a recipe for folds. The functions take a member of `domain` and make new terms."""

    domain: Domain
    most: int  # How large the domain can be.
    test: Callable[[Term], Term]
    copies: Callable[[Term], Term]
    item: Callable[[Term], "Value"]
    place: Place | None = None
    whole: bool = False  # It is all of `place`.
    distinct: bool = True  # No item comes up twice in the domain.
    only: Term | None = None  # It is this one player, or no one.
    size: Term | None = None  # If that is known without counting.
    shared: tuple[Shared, ...] = ()
    counts: Cell | None = None  # If it is of a picked set, the variable that holds that.
    pool: "Group | None" = None  # If its members are sets, the pieces that they are made of.


Value = Single | Group


def term_in(value: Value) -> Term:
    assert not isinstance(value, Group)
    return value.variety if isinstance(value, Piece) else value


def always(_: Term) -> Term:
    return ONE


def itself(member: Term) -> Term:
    return member


def cell(variable: Variable, owner: Term = ZERO, key: Term = ZERO) -> Cell:
    return Cell(variable, owner, key)


class Context:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.players = layout.players
        self.you = cell(layout.you)
        self.counters: dict[str, int] = {}
        self.counted_if: dict[str, list[tuple[int, Callable[[Env], Term]]]] = {}
        self.locals = 0
        self.spent = 0
        self.repeats = 1  # How often the term that is being made may be worked out.
        self._at_hand: dict[Shared, Term] = {}

    def spend(self, span: Span, amount: int = 1) -> None:
        self.spent += amount
        if self.spent > MAX_MACHINE:
            message = f"Written out in full, these rules pass the limit of {MAX_MACHINE:,} parts."
            hint = "Each use of a definition or a move is a copy of it. Use fewer within others."
            raise RulesetError(Diagnostic(span, message, hint))

    def local(self) -> Local:
        self.locals += 1
        return Local(self.locals - 1)

    def locals_in_a_row(self, count: int) -> Local:
        """Gives the first of them."""
        first = self.local()
        self.locals += max(count - 1, 0)
        return first

    def counter(self, name: str) -> int:
        return self.counters.setdefault(name, len(self.counters))

    def counter_of_some(self, name: str, label: str, test: "Callable[[Env], Term]") -> int:
        """A new counter of the times that `name` comes up and passes the test."""
        counter = self.counter(f"{label} (#{len(self.counters) + 1})")
        self.counted_if.setdefault(name, []).append((counter, test))
        return counter

    def let(self, value: Term, body: Callable[[Term], Term]) -> Term:
        """Work `value` out once, however often the body uses it."""
        simple = isinstance(value, Cell) and value.owner is value.key is ZERO
        if simple or isinstance(value, Const | Local):
            return body(value)
        local = self.local()
        result = body(local)
        return result if isinstance(result, Const) else Let(local, value, result)

    @contextmanager
    def repeated(self, times: int) -> Iterator[None]:
        before = self.repeats
        self.repeats = min(before * max(times, 1), _UNMETERED + 1)
        yield
        self.repeats = before

    def fold(
        self, how: str, group: Group, value: Callable[[Term], Term], otherwise: Term, span: Span
    ) -> Term:
        self.spend(span)
        if shared := next((one for one in group.shared if one not in self._at_hand), None):
            made, held = shared.make(), self.local()
            with self.holding(shared, held):
                return Let(held, made, self.fold(how, group, value, otherwise, span))
        local = self.local()
        with self.repeated(group.most):
            meter = (
                span
                if self.repeats > _UNMETERED and not isinstance(group.domain, Subsets)
                else None
            )
            return Fold(how, local, group.domain, group.test(local), value(local), otherwise, meter)

    def shared(self, shared: Shared) -> Term:
        return self._at_hand.get(shared) or shared.make()

    @contextmanager
    def holding(self, shared: Shared, value: Term) -> Iterator[None]:
        self._at_hand[shared] = value
        yield
        self._at_hand.pop(shared, None)

    @property
    def direction(self) -> Term:
        return either(cell(self.layout.reversed), -1, 1) if self.layout.reversed else ONE

    def is_in(self, seat: Term) -> Term:
        return negation(cell(self.layout.out, seat)) if self.layout.out else ONE

    def seats(self, test: Callable[[Term], Term], order: Seats | None = None) -> Group:
        """Players are taken in playing order from `you`, unless another order is given."""
        return Group(order or Seats(self.you, self.direction), self.players, test, always, itself)


@frozen
class Env:
    """Names are lowered afresh at each use, so that every copy counts against the budget."""

    context: Context
    you: Term
    names: dict[Binder | Expr, Callable[[], Value]]  # Also the rolls and choices already made.

    def bound(self, name: Binder | Expr, value: Value) -> "Env":
        return replace(self, names={**self.names, name: lambda: value})
