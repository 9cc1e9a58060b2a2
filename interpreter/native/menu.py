"""The options of one offer as native code, numbered in the interpreter's order."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from dsl.source import Span
from interpreter.machine.nodes import Offer, Picking, Preference
from interpreter.native.effects import PieceRuns
from interpreter.native.folds import passing
from interpreter.native.terms import Terms
from interpreter.native.values import Array, Slot, Value
from interpreter.play import errors

Preferred = tuple[Value, Callable[[Value], Value]]  # How many options, and the one of each number.


class Menu(ABC):
    most: int  # Options that it can have.

    def __init__(self, offer: Offer, terms: Terms, span: Span, count: Slot) -> None:
        self.offer, self.terms, self.span, self.code = offer, terms, span, terms.code
        self.count = count  # Of options. It starts at 0.

    @abstractmethod
    def gather(self) -> None:
        """Finds the options of a legal move. It leaves trial picks in their cells."""

    @abstractmethod
    def store(self, option: Value) -> None:
        """Puts its picks in their cells."""

    def preferred(self, line: Preference) -> Preferred:
        """The equally good options by a line of a strategy."""
        code, terms = self.code, self.terms
        found, count, best = code.array(self.most + 1), code.slot(), code.slot(-(2**63))
        for option in code.range(0, self.count):
            self.store(option)
            with code.when(terms.value(line.where)):
                score = terms.value(line.score) if line.score else code.number(0)
                count.set((score > best).pick(0, count))
                best.set(best.max(score))
                found[count] = option
                count.add(score.equals(best))
        return count.now, found.__getitem__

    def fail_if(self, too_many: Value) -> None:
        move, span = self.offer.move, self.span
        self.terms.fail_if(too_many, lambda _: errors.too_many_picks(span, move))

    def pool(self, pick: Picking) -> PieceRuns:
        """The pieces that a set can be made of."""
        assert pick.copies
        terms, found = self.terms, PieceRuns(self.terms, pick.cell.variable.width)
        for _ in passing(terms, pick.local, pick.domain, pick.test):
            copies = terms.value(pick.copies)
            found.add(terms.value(pick.value), copies)
        return found

    def emptied(self, pick: Picking) -> Array:
        """The cells of a set."""
        cells = self.terms.state.cell(pick.cell.variable, self.terms.value(pick.cell.owner), 0)
        cells.clear(pick.cell.variable.width)
        return cells
