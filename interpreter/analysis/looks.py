"""Where a node needs to know which pieces lie there, and not only how many."""

from collections.abc import Iterator
from typing import NamedTuple

from interpreter.analysis.facts import form
from interpreter.machine import nodes as n
from interpreter.machine import terms as t
from interpreter.machine.access import children, free_locals, may_fail, parts, reads, writes
from interpreter.machine.folding import known
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Zone


class Look(NamedTuple):
    place: t.Place
    top_only: bool


def worked_out(node: n.Node, machine: Machine) -> tuple[object, ...]:
    """The parts that an engine works out there, which at an end are the measures and the score."""
    if isinstance(node, n.End):
        return (*machine.measures.values(), *([node.scoring.value] if node.scoring else []))
    return () if isinstance(node, n.Tell) and not may_fail(node) else tuple(children(node))


def looks_of(node: n.Node, machine: Machine) -> Iterator[Look]:
    waiting, seen = list(worked_out(node, machine)), set[object]()
    match node:
        case n.Put() | n.Shuffle():
            waiting = [t.Size(part) if isinstance(part, t.Place) else part for part in waiting]
        case n.Transfer() if moves_unseen(node):
            count = node.pieces.count if isinstance(node.pieces, n.Ends) else t.ZERO
            waiting = [t.Size(node.source), t.Size(node.target), count]
        case n.Transfer():
            waiting = [node.source, t.Size(node.target), node.pieces]
    while waiting:
        if (part := waiting.pop()) in seen:
            continue
        seen.add(part)
        match part:
            case t.Size(place) | n.Contents(place) | n.Reroll(place, None):
                waiting += children(place)
            case t.At(place, t.Const(0)):
                yield Look(place, True)
                waiting += children(place)
            case _:
                yield from [Look(part, False)] if isinstance(part, t.Place) else []
                waiting += children(part)


def moves_unseen(node: n.Transfer) -> bool:
    """From a heap to a stack, pieces land in the order of their varieties."""
    sorts = node.target.zone.stack and not node.source.zone.stack
    return isinstance(node.pieces, n.Ends) or (moves_all(node) and not sorts)


def moves_all(node: n.Transfer) -> bool:
    match node.pieces:
        case n.Matching(local, t.Copies(place, variety)):
            return variety is local and form(place) == form(node.source)
        case n.Matching(_, count):
            return node.source.zone.stack and known(count) == 1
    return False


def is_settled(term: t.Term, node: n.Node, machine: Machine) -> bool:
    """Whether it can be worked out just before the node or just after, for the same result."""
    read = reads(term)
    changes = read & writes(node, machine.you) or any(isinstance(held, Zone) for held in read)
    counts = any(isinstance(part, t.Counted) for part in parts(term))
    return not (changes or counts or free_locals(term))


def index_of(place: t.Place) -> t.Term:
    """Over the zone's keys, owner by owner."""
    return t.Calc((place.owner, t.Const(place.zone.width), place.key), ("*", "+"))
