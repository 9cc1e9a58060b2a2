"""Effect nodes to closures that change a state and report what they did."""

from collections.abc import Callable
from typing import Any

from dsl.limits import LOOP_WORK
from interpreter.machine import nodes as n
from interpreter.machine.storage import NOTHING, Variable
from interpreter.machine.terms import Place, Show
from interpreter.play.evaluate import Evaluator
from interpreter.play.moves import Menu
from interpreter.play.wording import Event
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
        case n.Tell():
            return _tell(node, terms)
        case n.Spend():
            return lambda state, log: terms.spend(state, LOOP_WORK, node.origin.span)
    assert isinstance(node, n.Tally)
    counter = terms.counters + node.counter

    def tally(state: State, log: Log) -> None:
        state[counter] += 1

    return tally


def _store(node: n.Store, terms: Evaluator) -> Action:
    address, value, variable = (
        terms.address(node.cell),
        terms.reader(node.value),
        node.cell.variable,
    )
    wording, line = terms.wording, node.origin.span.line

    def store(state: State, log: Log) -> None:
        at, new = address(state), int(value(state))
        if log is not None and variable.declared and new != state[at]:
            told = {"name": wording.name(variable, at), "value": wording.value(new, variable.type)}
            log.append({"event": "set", **told, "line": line})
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


def _moved(
    source: str | None, target: str, pieces: list[int], node: n.Node, terms: Evaluator
) -> Event:
    told = [terms.wording.piece(piece) for piece in pieces]
    return {
        "event": "move",
        "from": source,
        "to": target,
        "pieces": told,
        "line": node.origin.span.line,
    }


def _put(node: n.Put, terms: Evaluator) -> Action:
    zone, kind = node.place.zone, node.kind
    address, count, cells = terms.address(node.place), terms.reader(node.count), Cells(zone)
    weights = (1,) if kind.family == "dice" else kind.weights
    one_set = [v for v, copies in enumerate(weights, kind.first) for _ in range(copies)]
    one_set = one_set[::-1] if zone.stack else one_set  # Unshuffled, the first card is on top.

    def put(state: State, log: Log) -> None:
        at, pieces = address(state), one_set * count(state)
        if not zone.declared:
            cells.clear(state, at)
        elif log is not None and pieces:
            log.append(_moved(None, terms.wording.name(zone, at), pieces, node, terms))
        cells.add(state, at, pieces)

    return put


def _transfer(node: n.Transfer, terms: Evaluator) -> Action:
    source, target = terms.address(node.source), terms.address(node.target)
    into, name = Cells(node.target.zone), terms.wording.name
    take = (_from_stack if node.source.zone.stack else from_heap)(node.pieces, node.source, terms)
    as_block = node.source.zone.stack and isinstance(node.pieces, n.Matching) and not node.to_bottom

    def transfer(state: State, log: Log) -> None:
        start, goal = source(state), target(state)
        pieces = take(state, start)
        pieces = pieces[::-1] if as_block and into.stack else pieces
        into.add(state, goal, pieces, node.to_bottom)
        if log is not None and pieces and (start != goal or into.stack):
            event = _moved(
                name(node.source.zone, start), name(node.target.zone, goal), pieces, node, terms
            )
            log.append({**event, "bottom": True} if node.to_bottom else event)

    return transfer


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
    fields = [(key, _field(told, terms)) for key, told in node.fields]
    line = node.origin.span.line

    def tell(state: State, log: Log) -> None:
        told = {key: read(state) for key, read in fields}  # Even unheard, as reading may fail.
        if log is not None:
            log.append({"event": node.event, **told, "line": line})

    return tell


def _field(told: n.Told, terms: Evaluator) -> Callable[[State], Any]:
    wording = terms.wording
    match told:
        case Show(term=term, type=kind):
            read = terms.reader(term)
            return lambda state: wording.value(read(state), kind)
        case Place(zone=zone):
            address = terms.address(told)
            return lambda state: wording.name(zone, address(state))
        case n.Contents(place=place):
            address, cells = terms.address(place), Cells(place.zone)
            return lambda state: [wording.piece(p) for p in cells.contents(state, address(state))]
        case Variable(base=base):
            return lambda state: [s + 1 for s in range(terms.machine.players) if state[base + s]]
        case n.Offer():
            menu = Menu(told, terms)
            return lambda state: menu.value(tuple(pick.stored(state) for pick in menu.picks))
    return lambda state: told
