"""Which pieces a term cannot tell apart, so that states that differ only in them are one.

For a fold over a heap, the parts of its terms that depend on the variety alone are worked out for
every variety. Those that give the same results are alike to that fold.
"""

from collections.abc import Hashable, Iterable, Iterator

from interpreter.machine import terms as t
from interpreter.machine.access import children, parts
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Storage, Zone
from interpreter.play.errors import GameError
from interpreter.play.evaluate import Evaluator


class Partition:
    """For each variety, the lowest that is alike to it. Equal sortings are the same object."""

    def __init__(self, lowest: tuple[int, ...]) -> None:
        self.lowest = lowest


Read = tuple[Storage, t.Term, Partition]  # With the term that gives its owner.


class Equivalence:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._terms = Evaluator(machine)
        self._known: dict[tuple[int, ...], Partition] = {}
        self._finer: dict[tuple[Partition, Partition], Partition] = {}
        self.by_kind = self._sorted(variety.kind for variety in machine.varieties)

    def _sorted(self, marks: Iterable[Hashable]) -> Partition:
        first: dict[Hashable, int] = {}
        lowest = tuple(first.setdefault(mark, variety) for variety, mark in enumerate(marks))
        return self._known.setdefault(lowest, Partition(lowest))

    def finer(self, one: Partition | None, other: Partition) -> Partition:
        """Alike only where both say so."""
        if one is None or one is other:
            return other
        if (one, other) not in self._finer:
            self._finer[one, other] = self._sorted(zip(one.lowest, other.lowest, strict=True))
        return self._finer[one, other]

    def by(self, marks: dict[int, Hashable]) -> Partition:
        return self._sorted((kind, marks.get(v)) for v, kind in enumerate(self.by_kind.lowest))

    def all_apart(self, zone: Zone) -> Partition:
        return self.by({variety: variety for variety in _varieties(zone)})

    def place(self, place: t.Place, partition: Partition) -> Iterator[Read]:
        yield place.zone, place.owner, partition
        yield from self.reads((place.owner, place.key))

    def reads(self, part: object, counted: t.Local | None = None) -> Iterator[Read]:
        """The copies of `counted` are already accounted for."""
        match part:
            case t.Cell():
                yield part.variable, part.owner, self.by_kind
            case t.Size():
                yield from self.place(part.place, self.by_kind)
                return
            case t.Copies(variety=t.Const(value=variety)):
                yield from self.place(part.place, self.by({variety: True}))
                return
            case t.Copies() if part.variety is counted:
                return
            case t.Place():
                yield part.zone, part.owner, self.all_apart(part.zone)
            case t.Lookup(key=t.At() as at) | t.Lookup(key=t.If(_, t.At() as at, t.Const())):
                yield from self.place(at.place, self.by(dict(part.table)))
                test = part.key.test if isinstance(part.key, t.If) else ()
                yield from self.reads((test, at.depth, part.otherwise))
                return
            case t.Fold(domain=t.Present(place=place)) if _ignores_order(part):
                amount = part.value if part.how == "sum" else None
                yield from self.through(place, part.local, amount, (part.test, part.value))
                yield from self.reads(part.otherwise)
                return
        for child in children(part):
            yield from self.reads(child, counted)

    def through(
        self, heap: t.Place, local: t.Local, amount: t.Term | None, terms: tuple[t.Term, ...]
    ) -> Iterator[Read]:
        """For terms worked out for each variety in a heap, of which `amount` is added up."""
        copies = copies_in(amount, heap, local) if amount else None
        others = [p for p in parts(terms) if isinstance(p, t.Copies) and p.variety is local]
        if (amount and not copies) or others != [copies] * bool(copies):
            yield from self.reads((heap, terms))
            return
        traits = [self._terms.reader(trait) for trait in _traits(terms, local, copies)]
        state, marks = [0] * self._terms.length, dict[int, Hashable]()
        for variety in _varieties(heap.zone):
            state[self._terms.slot(local)], mark = variety, list[int | None]()
            for trait in traits:
                try:
                    mark.append(trait(state))
                except GameError:
                    mark.append(None)
            marks[variety] = tuple(mark)
        yield from self.place(heap, self.by(marks))
        yield from self.reads(terms, local)


def _varieties(zone: Zone) -> Iterator[int]:
    return (variety for kind in zone.kinds for variety in range(kind.first, kind.stop))


def _ignores_order(fold: t.Fold) -> bool:
    return fold.how != "first" or isinstance(fold.value, t.Const)


def copies_in(amount: t.Term, heap: t.Place, local: t.Local) -> t.Copies | None:
    """The count of the variety, if the amount is in proportion to it."""
    match amount:
        case t.Copies() if amount.place is heap and amount.variety is local:
            return amount
        case t.Calc(operands=(factor, other), operators=("*",)) | t.If(other, factor, t.Const(0)):
            copies = copies_in(factor, heap, local)
            return None if copies in parts(other) else copies
    return None


def _traits(whole: object, local: t.Local, copies: t.Copies | None) -> Iterator[t.Term]:
    """The largest terms that depend on the variety and on nothing else."""
    for child in children(whole):
        inputs = {
            part
            for part in parts(child)
            if isinstance(part, t.Local | t.Cell | t.Place | t.Counted | t.Seats)
        }
        if inputs == {local} and isinstance(child, t.Term):
            yield child
        elif local in inputs and child is not copies:
            yield from _traits(child, local, copies)
