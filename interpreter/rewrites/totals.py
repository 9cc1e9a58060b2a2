"""A total of a heap is kept in a variable, so that the pieces themselves can be forgotten.

A total is any fold that reads one heap and nothing else, such as its sum, its highest piece or its
most alike. It is worked out whenever the heap changes. A sum, a least or a greatest is instead
brought up to date from the pieces that arrive, which pass through a zone of their own for that.
"""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from interpreter.analysis.equivalence import copies_in
from interpreter.analysis.facts import form
from interpreter.analysis.liveness import Liveness
from interpreter.analysis.looks import index_of, is_settled, moves_all, worked_out
from interpreter.machine import nodes as n
from interpreter.machine import terms as t
from interpreter.machine.access import children, free_locals, parts, writes
from interpreter.machine.folding import any_of, calc, either, known
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Variable, Zone
from interpreter.rewrites.editor import BOUNDED, Editor, cannot_go_on, rebuilt
from interpreter.rewrites.races import without_races

_MOST_TOTALS = 3  # Of one zone. More would tell nearly as much as its pieces.
_FAILS = -(2**62) - 1  # In place of a total that cannot be worked out, as of dice not yet rolled.
_FROM_ELSEWHERE = (t.Cell, t.Counted, t.Seats, t.Subsets, t.Pool)

Totals = dict[Hashable, list[t.Fold]]  # The folds that are written alike, but for their place.


class _Kept(NamedTuple):
    fold: t.Fold
    variable: Variable

    def at(self, place: t.Place) -> t.Cell:
        return t.Cell(self.variable, place.owner, place.key)

    def of(self, place: t.Place) -> t.Term:
        return t.Attempt(_over(self.fold, place), _FAILS)


def with_totals(machine: Machine) -> Machine:
    found = {
        zone: totals
        for zone, totals in _totals(machine).items()
        if len(totals) <= _MOST_TOTALS and _can_be_followed(zone, machine)
    }
    if not found:
        return machine
    changed = _kept(machine, found)
    gained = _counts_only(changed, machine) - _counts_only(machine, machine)
    worth_it = {zone: found[zone] for zone in found if any(zone is one for _, one in gained)}
    return _kept(machine, worth_it) if worth_it else machine


def _counts_only(machine: Machine, given: Machine) -> set[tuple[int, Zone]]:
    """Where play waits, the zones in which it no longer matters which pieces some owner has."""
    liveness = Liveness(without_races(machine, [1] * machine.players))
    by_kind, found = liveness.equivalence.by_kind, set[tuple[int, Zone]]()
    shuffled = {node.place.zone for node in given.nodes if isinstance(node, n.Shuffle)}
    for at, node in enumerate(given.nodes):
        draws = isinstance(node, n.Transfer) and node.source.zone in shuffled
        if draws or isinstance(node, n.Roll | n.Draw | n.Choosing):
            needs = liveness.needs[at]
            found |= {(at, z) for z in given.zones if needs.get((z, None), by_kind) is by_kind}
    return found


def _heap(fold: t.Fold) -> t.Place:
    assert isinstance(fold.domain, t.Present)
    return fold.domain.place


def _over(fold: t.Fold, place: t.Place) -> t.Fold:
    return rebuilt(fold, lambda part: place if isinstance(part, t.Place) else None)


def _totals(machine: Machine) -> dict[Zone, Totals]:
    found, seen = dict[Zone, Totals](), set[object]()
    waiting = [part for node in machine.nodes for part in worked_out(node, machine)]
    while waiting:
        if (part := waiting.pop()) in seen:
            continue
        seen.add(part)
        if isinstance(part, t.Fold) and isinstance(part.domain, t.Present):
            zone = part.domain.place.zone
            if _reads_one_heap(part, plain := _over(part, t.Place(zone, t.ZERO, t.ZERO))):
                found.setdefault(zone, {}).setdefault(form(plain), []).append(part)
                continue
        waiting += children(part)
    return found


def _reads_one_heap(fold: t.Fold, plain: t.Fold) -> bool:
    if free_locals(plain) or any(isinstance(part, _FROM_ELSEWHERE) for part in parts(plain)):
        return False
    return len({form(part) for part in parts(fold) if isinstance(part, t.Place)}) == 1


def _changed_by(node: n.Node) -> list[t.Place]:
    match node:
        case n.Put(place=place) | n.Change(place=place):
            return [place]
        case n.Transfer():
            return [node.source, node.target]
        case n.Roll():
            return [throw.place for throw in node.throws if isinstance(throw, n.Reroll)]
    return []


def _can_be_followed(zone: Zone, machine: Machine) -> bool:
    """Whether after each change it is still known which of its places has changed."""
    return all(
        is_settled(index_of(place), node, machine)
        for node in machine.nodes
        for place in _changed_by(node)
        if place.zone is zone
    )


def _adds_up(fold: t.Fold) -> bool:
    """Whether that of two heaps together follows from that of each."""
    places = {part for part in parts((fold.test, fold.value)) if isinstance(part, t.Place)}
    if fold.how in ("min", "max"):
        return not places and known(fold.test) == 1
    copies = copies_in(fold.value, _heap(fold), fold.local)
    counts = [p for p in parts((fold.test, fold.value)) if isinstance(p, t.Copies | t.Size)]
    is_simple = not any(isinstance(p, t.Fold) for p in parts((fold.test, fold.value)))
    alone = counts == [copies] and copies not in parts(fold.test)
    return fold.how == "sum" and is_simple and alone and known(fold.otherwise) == 0


def _kept(machine: Machine, found: dict[Zone, Totals]) -> Machine:
    edit, origin = Editor(machine), machine.nodes[0].origin
    reads, starts = dict[object, t.Term](), list[n.Node]()
    zones: list[tuple[Zone, list[_Kept]]] = []
    for zone, totals in found.items():
        zones.append((zone, [_Kept(f[0], edit.beside(zone, BOUNDED)) for f in totals.values()]))
        for kept, folds in zip(zones[-1][1], totals.values(), strict=True):
            for fold in folds:
                held = edit.local()
                checked = either(calc(held, "==", _FAILS), cannot_go_on(origin), held)
                reads[fold] = t.Let(held, kept.at(_heap(fold)), checked)
    edit.change(lambda part: reads.get(part) if isinstance(part, t.Fold) else None)
    for zone, totals_kept in zones:
        starts += _Follower(edit, zone, totals_kept).follow(origin)
    edit.begin_with(starts)
    return edit.machine()


class _Follower:
    """Brings the totals of one zone up to date after each node that changes it."""

    def __init__(self, edit: Editor, zone: Zone, totals: list[_Kept]) -> None:
        self.edit, self.zone, self.totals = edit, zone, totals
        like = replace(zone, per_player=False, width=1, keys=(), teams=(), declared=True)
        # Each is emptied just before it is used, which keeps it out of every state.
        self.arriving, self.empty = (t.Place(edit.zone(like), t.ZERO, t.ZERO) for _ in range(2))
        self.adds_up = zone.declared and all(_adds_up(kept.fold) for kept in totals)

    def follow(self, origin: n.Origin) -> list[n.Node]:
        """Gives the steps that set them for an empty zone."""
        you = self.edit.machine().you
        for at, node in enumerate(list(self.edit.nodes)):
            if self.zone in writes(node, you):
                self.edit.put(at, self._steps(node), node.exits[0])
        return self._all_empty(origin)

    def _all_empty(self, origin: n.Origin) -> list[n.Node]:
        fills = (
            n.Fill(origin, (), kept.variable, self.edit.local(), kept.of(self.empty))
            for kept in self.totals
        )
        return [n.Empty(origin, (), self.empty.zone), *fills]

    def _stored(self, origin: n.Origin, place: t.Place, like: t.Place) -> list[n.Node]:
        return [n.Store(origin, (), kept.at(place), kept.of(like)) for kept in self.totals]

    def _steps(self, node: n.Node) -> list[n.Node]:
        origin, arriving = node.origin, self.arriving
        if isinstance(node, n.Empty):
            return [node, *self._all_empty(origin)]
        changed = [place for place in _changed_by(node) if place.zone is self.zone]
        left: list[n.Node] = []  # For the place that pieces have left.
        if isinstance(node, n.Transfer) and node.source.zone is self.zone:
            source = changed.pop(0)
            like = self.empty if moves_all(node) else source
            left = [n.Empty(origin, (), self.empty.zone), *self._stored(origin, source, like)]
        if not (changed and self.adds_up and isinstance(node, n.Put | n.Transfer)):
            stores = (step for place in changed for step in self._stored(origin, place, place))
            return [node, *left, *stores]
        (target,), each = changed, self.edit.local()
        everything = n.Matching(each, t.Copies(arriving, each))
        return [
            n.Empty(origin, (), arriving.zone),
            replace(node, place=arriving)
            if isinstance(node, n.Put)
            else replace(node, target=arriving, to_bottom=False),
            *left,
            *(n.Store(origin, (), k.at(target), self._together(k, target)) for k in self.totals),
            n.Transfer(origin, (), arriving, target, everything, False),
        ]

    def _together(self, kept: _Kept, place: t.Place) -> t.Term:
        old, new, how = kept.at(place), self.edit.local(), kept.fold.how
        fails = any_of(calc(old, "==", _FAILS), calc(new, "==", _FAILS))
        both = either(fails, _FAILS, calc(old, "+" if how == "sum" else how, new))
        if how != "sum":
            had, come = (calc(t.Size(heap), ">", 0) for heap in (place, self.arriving))
            both = either(come, either(had, both, new), old)
        return t.Attempt(t.Let(new, kept.of(self.arriving), both), _FAILS)
