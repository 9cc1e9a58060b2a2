"""Shuffled pieces that are drawn only when a rule looks at them, wherever they lie by then.

A shuffle sets the pieces aside in a pool, and leaves a back in place of each. Backs are dealt and
counted like any piece. Before a node looks at one, a piece is drawn from the pool to take its
place. That changes no odds, since nothing has depended on it so far. A stack whose backs do not all
lie in it is shuffled in the usual way, backs and all.
"""

from dataclasses import replace

from interpreter.analysis.facts import form
from interpreter.analysis.looks import Look, index_of, is_settled, looks_of, moves_unseen
from interpreter.machine import nodes as n
from interpreter.machine import terms as t
from interpreter.machine.derived_nodes import Backs, Conceal, Reveal
from interpreter.machine.folding import all_of, any_of, calc, known
from interpreter.machine.machine import Machine
from interpreter.machine.storage import NOTHING, Zone
from interpreter.rewrites.editor import Editor

_MOST_STACKS = 16  # Each has a back of its own, which widens every heap that it can reach.


def with_backs(machine: Machine) -> Machine:
    """Not for best play, which would choose without pieces that its player has seen."""
    moves = [one for one in machine.nodes if isinstance(one, n.Transfer) and moves_unseen(one)]
    decks, keys = _worth_it(machine, moves), dict[Zone, int]()
    stacks, reached = 0, set(decks)
    for deck in decks:
        keys[deck], stacks = stacks, stacks + _places(deck, machine)
    while new := {move.target.zone for move in moves if move.source.zone in reached} - reached:
        reached |= new
    if not 0 < stacks <= _MOST_STACKS or any(k.family == "dice" for z in reached for k in z.kinds):
        return machine
    edit, most = Editor(machine), max(deck.capacity for deck in decks)
    kinds = tuple(edit.kind(f"(back {key + 1})", most + 1) for key in range(stacks))
    held = tuple(dict.fromkeys(kind for deck in decks for kind in deck.kinds))
    pool = replace(decks[0], per_player=False, width=stacks, keys=(), teams=(), kinds=held)
    backs = Backs(edit.zone(replace(pool, stack=False, capacity=most)), kinds[0].first)
    wider = {
        zone: edit.zone(replace(zone, kinds=zone.kinds + kinds), instead=zone)
        for zone in machine.zones
        if zone in reached
    }
    edit.change(lambda part: wider.get(part) if isinstance(part, Zone) else None)
    machine, keys = edit.machine(), {wider[deck]: key for deck, key in keys.items()}
    zones = set(wider.values())
    for at, node in enumerate(machine.nodes):
        if isinstance(node, n.Shuffle) and node.place.zone in keys:
            key = calc(index_of(node.place), "+", keys[node.place.zone])
            exits = (edit.add(node), node.exits[0])
            edit.nodes[at] = Conceal(node.origin, exits, backs, node.place, key)
        if _empties(zones, node, machine):
            edit.after(at, [n.Empty(node.origin, (), backs.pool)])
        looks = [look for look in looks_of(node, machine) if look.place.zone in zones]
        for zone in dict.fromkeys(look.place.zone for look in looks):
            own = [look for look in looks if look.place.zone is zone]
            first, then = _first_with_back(edit, own, node, backs), edit.add(edit.nodes[at])
            draws = edit.add(Reveal(node.origin, (at,), backs, zone, first))
            edit.nodes[at] = n.Branch(node.origin, (draws, then), calc(first, ">=", 0))
    return edit.machine()


def _places(zone: Zone, machine: Machine) -> int:
    return zone.width * (machine.players if zone.per_player else 1)


def _worth_it(machine: Machine, moves: list[n.Transfer]) -> list[Zone]:
    """The shuffled stacks from which pieces go to where they may lie unseen."""
    shuffled = {node.place.zone for node in machine.nodes if isinstance(node, n.Shuffle)}
    if not (deals := [move for move in moves if move.source.zone in shuffled]):
        return []
    looks = [(node, look) for node in machine.nodes for look in looks_of(node, machine)]
    seen = {look.place.zone for _, look in looks}
    chosen_from = {look.place.zone for node, look in looks if isinstance(node, n.Choosing)}

    def may_lie_unseen(move: n.Transfer) -> bool:
        zone = move.target.zone
        hidden = zone.seen_by != "everyone" and not zone.shows_top
        if zone is move.source.zone or not isinstance(move.pieces, n.Ends):
            return False
        if zone.stack:
            return hidden or zone not in seen or known(move.pieces.count) != 1
        return zone not in seen or (hidden and zone not in chosen_from)

    return list(dict.fromkeys(move.source.zone for move in deals if may_lie_unseen(move)))


def _empties(zones: set[Zone], node: n.Node, machine: Machine) -> bool:
    """Whether all of them are emptied in a row from this node on."""
    while isinstance(node, n.Empty):
        zones, node = zones - {node.zone}, machine.nodes[node.exits[0]]
    return not zones


def _first_with_back(edit: Editor, looks: list[Look], node: n.Node, backs: Backs) -> t.Term:
    """The index of a place where one of these looks, all into one zone, may meet a back."""
    machine, zone, index = edit.machine(), looks[0].place.zone, edit.local()
    place = t.Place(zone, calc(index, "/", zone.width), calc(index, "%", zone.width))
    varieties = range(backs.first, backs.first + backs.pool.width)

    def has_back(top_only: bool) -> t.Term:
        if not zone.stack:
            return any_of(*(calc(t.Copies(place, t.Const(back)), ">", 0) for back in varieties))
        depth = t.ZERO if top_only else edit.local()
        is_back = t.Lookup(t.At(place, depth), dict.fromkeys(varieties, 1), t.ZERO)
        if not isinstance(depth, t.Local):
            return all_of(calc(t.Size(place), ">", 0), is_back)
        depths = t.Range(t.ZERO, calc(t.Size(place), "-", 1))
        return t.Fold("first", depth, depths, is_back, t.ONE, t.ZERO, None)

    tests = {}
    for look in looks:
        where = index_of(look.place)
        settled = is_settled(where, node, machine)
        is_here = calc(index, "==", t.Attempt(where, NOTHING)) if settled else t.ONE
        tests[settled and form(where), look.top_only] = all_of(is_here, has_back(look.top_only))
    places = t.Range(t.ZERO, t.Const(_places(zone, machine) - 1))
    return t.Fold("first", index, places, any_of(*tests.values()), index, t.Const(NOTHING), None)
