"""Effect nodes to closures that change a state and report what they did."""

from collections.abc import Callable
from typing import Any

from dsl.limits import LOOP_WORK
from dsl.model.types import Sort
from interpreter.machine import nodes as n
from interpreter.machine.storage import NOTHING, Variable
from interpreter.machine.terms import Cell, Place, Show
from interpreter.play.evaluate import Evaluator
from interpreter.play.events import TOLD, Changed, Event, Moved, ValueSet
from interpreter.play.zones import Cells, State

Log = list[Event] | None  # None when no one is listening, which saves most of the time.
Action = Callable[[State, Log], None]
Taker = Callable[[State, int], list[int]]


def action(node: n.Effect, terms: Evaluator) -> Action:
    match node:
        case n.Store():
            return _store(node, terms)
        case n.Fill():
            return _fill(node, terms)
        case n.Put():
            return _put(node, terms)
        case n.Transfer():
            return _transfer(node, terms)
        case n.Change():
            return _change(node, terms)
        case n.Empty():
            return _empty(node, terms)
        case n.Tell():
            return _tell(node, terms)
        case n.Spend():
            return lambda state, log: terms.spend(state, LOOP_WORK, node.origin.span, True)
    assert isinstance(node, n.Tally)
    counter, amount = terms.counters + node.counter, terms.reader(node.amount)

    def tally(state: State, log: Log) -> None:
        state[counter] += amount(state)

    return tally


def _store(node: n.Store, terms: Evaluator) -> Action:
    address, value, variable = (
        terms.address(node.cell),
        terms.reader(node.value),
        node.cell.variable,
    )
    wording = terms.wording

    def store(state: State, log: Log) -> None:
        at, new = address(state), int(value(state))
        if log is not None and variable.declared and new != state[at]:
            told = wording.value(new, variable.type)
            log.append(ValueSet(node, wording.address(variable, at), told))
        state[at] = new

    return store


def _fill(node: n.Fill, terms: Evaluator) -> Action:
    variable, slot, value = node.variable, terms.slot(node.local), terms.reader(node.value)
    cells = variable.width * (terms.machine.players if variable.per_player else 1)

    def fill(state: State, log: Log) -> None:
        for index in range(cells):
            state[slot] = index
            state[variable.base + index] = int(value(state))

    return fill


def _put(node: n.Put, terms: Evaluator) -> Action:
    zone, kind = node.place.zone, node.kind
    address, count, cells = terms.address(node.place), terms.reader(node.count), Cells(zone)
    one_set, wording = kind.one_set(zone.stack), terms.wording

    def put(state: State, log: Log) -> None:
        at, pieces = address(state), one_set * count(state)
        if not zone.declared:
            cells.clear(state, at)
        cells.add(state, at, pieces)
        if log is not None and zone.declared and pieces:
            goal, made = wording.address(zone, at), tuple(wording.pieces[n] for n in pieces)
            log.append(Moved(node, None, goal, made, wording.tops(state, goal)))

    return put


def _transfer(node: n.Transfer, terms: Evaluator) -> Action:
    source, target = terms.address(node.source), terms.address(node.target)
    into, wording = Cells(node.target.zone), terms.wording
    take = (_from_stack if node.source.zone.stack else from_heap)(node.pieces, node.source, terms)
    as_block = node.source.zone.stack and isinstance(node.pieces, n.Matching) and not node.to_bottom

    def transfer(state: State, log: Log) -> None:
        start, goal = source(state), target(state)
        pieces = take(state, start)
        pieces = pieces[::-1] if as_block and into.stack else pieces
        into.add(state, goal, pieces, node.to_bottom)
        if log is not None and pieces and (start != goal or into.stack):
            way = wording.address(node.source.zone, start), wording.address(node.target.zone, goal)
            moved = tuple(wording.pieces[piece] for piece in pieces)
            log.append(Moved(node, *way, moved, wording.tops(state, *way)))

    return transfer


def _change(node: n.Change, terms: Evaluator) -> Action:
    address, cells, wording = terms.address(node.place), Cells(node.place.zone), terms.wording
    read_old, read_new = terms.reader(node.old), terms.reader(node.new)

    def change(state: State, log: Log) -> None:
        at, old = address(state), read_old(state)
        if old == NOTHING:
            return
        new, depth = read_new(state), None
        depths = [d for d, piece in enumerate(cells.contents(state, at)) if piece == old]
        if not depths:
            terms.fail(node.missing, state)
        if cells.stack:
            depth = depths[-node.lowest]
            state[at + state[at] - depth] = new
        else:
            cells.take(state, at, [old])
            cells.add(state, at, [new])
        if log is not None and new != old:
            zone = wording.address(node.place.zone, at)
            log.append(Changed(node, zone, wording.pieces[old], wording.pieces[new], depth))

    return change


def _empty(node: n.Empty, terms: Evaluator) -> Action:
    cells = node.zone.cells(terms.machine.players)

    def empty(state: State, log: Log) -> None:
        state[cells.start : cells.stop] = [0] * len(cells)

    return empty


def selector(which: n.Matching, place: Place, terms: Evaluator) -> Taker:
    """The pieces of a heap that match, left where they are."""
    cells, slot, count = Cells(place.zone), terms.slot(which.local), terms.reader(which.count)

    def select(state: State, at: int) -> list[int]:
        pieces = []
        for variety in cells.present(state, at):
            state[slot] = variety
            pieces += [variety] * min(count(state), state[at + cells.shift + variety])
        return pieces

    return select


def from_heap(which: n.Alike | n.Ends | n.Matching, place: Place, terms: Evaluator) -> Taker:
    cells = Cells(place.zone)
    if isinstance(which, n.Matching):
        select = selector(which, place, terms)
    else:
        assert isinstance(which, n.Alike)
        variety, count, missing = (
            terms.reader(which.variety),
            terms.reader(which.count),
            which.missing,
        )

        def select(state: State, at: int, /) -> list[int]:
            piece = variety(state)
            there = 0 if piece == NOTHING else state[at + cells.shift + piece]
            if missing and not there and piece != NOTHING:
                terms.fail(missing, state)
            return [piece] * min(count(state), there)

    def take(state: State, at: int) -> list[int]:
        pieces = select(state, at)
        cells.take(state, at, pieces)
        return pieces

    return take


def _from_stack(which: n.Alike | n.Ends | n.Matching, place: Place, terms: Evaluator) -> Taker:
    cells, count = Cells(place.zone), terms.reader(which.count)

    def depths(state: State, at: int) -> list[int]:
        size = state[at]
        if isinstance(which, n.Ends):
            return list(range(size))[-1:] if which.bottom else list(range(min(count(state), size)))
        if isinstance(which, n.Matching):
            found = []
            for depth in range(size):
                state[terms.slot(which.local)] = depth
                found += [depth] if count(state) else []
            return found
        piece, pieces = terms.reader(which.variety)(state), cells.contents(state, at)
        if which.missing and piece not in pieces and piece != NOTHING:
            terms.fail(which.missing, state)
        return [pieces.index(piece)] if piece in pieces else []

    return lambda state, at: cells.take_at(state, at, depths(state, at))


def _tell(node: n.Tell, terms: Evaluator) -> Action:
    fields, event = [(key, _field(key, told, terms)) for key, told in node.fields], TOLD[node.event]

    def tell(state: State, log: Log) -> None:
        told = {key: read(state) for key, read in fields}  # Even unheard, as reading may fail.
        if log is not None:
            log.append(event(node, **told))

    return tell


def _field(key: str, told: n.Told, terms: Evaluator) -> Callable[[State], Any]:
    wording = terms.wording
    match told:
        case Show(term=term, type=kind):
            read, is_seat = terms.reader(term), kind.sort is Sort.PLAYER and key != "value"
            return read if is_seat else lambda state: wording.value(read(state), kind)
        case Place(zone=storage) | Cell(variable=storage):
            at = terms.address(told)
            return lambda state: wording.address(storage, at(state))
        case n.Contents(place=place):
            at = terms.address(place)
            return lambda state: wording.contents(state, wording.address(place.zone, at(state)))
        case Variable(base=base):
            return lambda state: tuple(s for s in range(terms.machine.players) if state[base + s])
    return lambda state: told
