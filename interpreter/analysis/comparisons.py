"""Find the terms that compare the `n`th highest of one heap with the `n`th highest of another."""

from collections.abc import Hashable
from typing import NamedTuple

from interpreter.analysis.facts import form
from interpreter.analysis.looks import worked_out
from interpreter.machine import terms as t
from interpreter.machine.access import free_locals, parts
from interpreter.machine.folding import known
from interpreter.machine.machine import Machine

_FLIPPED = {"<": ">", "<=": ">=", "==": "==", "!=": "!="}


class Die(NamedTuple):
    """The die at a `rank` in a pool, from the highest, with a number added to its value."""

    place: t.Place
    values: dict[int, int]
    rank: t.Term
    added: int = 0


class Comparison(NamedTuple):
    first: Die
    operator: str
    second: Die

    @property
    def margins(self) -> set[int]:
        """It only matters whether the first value less the second reaches each of these."""
        even = self.second.added - self.first.added
        return {"<": {even}, ">=": {even}, ">": {even + 1}, "<=": {even + 1}}.get(
            self.operator, {even, even + 1}
        )


def pool_comparisons(machine: Machine) -> list[dict[t.Term, Comparison]]:
    """Those of each two places, all turned the same way round."""
    pairs: dict[Hashable, dict[t.Term, Comparison]] = {}
    for part in parts(tuple(part for node in machine.nodes for part in worked_out(node, machine))):
        if isinstance(part, t.Calc) and (found := _comparison(part)):
            if _name(found.second, found.first) in pairs:
                found = Comparison(found.second, _FLIPPED[found.operator], found.first)
            pairs.setdefault(_name(found.first, found.second), {})[part] = found
    return list(pairs.values())


def _name(*dice: Die) -> Hashable:
    return tuple((form(die.place), tuple(die.values.items())) for die in dice)


def _comparison(term: t.Calc) -> Comparison | None:
    if len(term.operators) != 1 or term.operators[0] not in _FLIPPED:
        return None
    first, second = map(_die, term.operands)
    if not (first and second) or form(first.rank) != form(second.rank):
        return None
    return Comparison(first, term.operators[0], second)


def _die(term: t.Term) -> Die | None:
    """As `compile.groups` writes `nth` and `max`."""
    match term:
        case t.Calc((inner, t.Const(more)), (("+" | "-") as sign,)) if abs(more) < 2**16:
            die = _die(inner)
            return die and die._replace(added=die.added + (more if sign == "+" else -more))
        case t.Calc((t.Const() as more, inner), ("+",)):
            return _die(t.Calc((inner, more), ("+",)))
        case t.Let(local, rank, body) if (die := _die(body)) and die.rank is local:
            return die._replace(rank=rank)
        case t.If(t.Calc((t.Const(1), rank), ("<=",)), inner, t.Fail()):
            return die if (die := _die(inner)) and die.rank is rank else None
        case t.Fold("max", face, t.Present(place), test, t.Lookup(key, values), t.Fail()):
            rank_of = t.ONE if known(test) == 1 else _rank(test, face, place, values)
            return Die(place, values, rank_of) if rank_of and key is face else None
    return None


def _rank(test: t.Term, face: t.Local, place: t.Place, values: dict[int, int]) -> t.Term | None:
    """If the test is that at least so many dice are as high as this face."""
    match test:
        case t.Calc(
            (
                rank,
                t.Let(value, t.Lookup(otherwise=t.Fail() as fail), t.Fold(local=other)) as count,
            ),
            ("<=",),
        ):
            own, its = (t.Lookup(key, values, fail) for key in (face, other))
            as_high, copies = t.Calc((value, its), ("<=",)), t.Copies(place, other)
            fold = t.Fold("sum", other, t.Present(place), as_high, copies, t.ZERO, None)
            is_count = form(count) == form(t.Let(value, own, fold))
            return rank if is_count and face not in free_locals(rank) else None
    return None
