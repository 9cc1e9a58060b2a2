"""The stretches of a machine over which part of the state is neither read nor written."""

from typing import NamedTuple

from interpreter.machine import nodes as n
from interpreter.machine.access import may_fail, reads, writes
from interpreter.machine.storage import Storage
from interpreter.solver.model import Model


class Stretch(NamedTuple):
    """No step from one of the `stops` to any next stop touches what is `carried`."""

    stops: frozenset[int]
    carried: frozenset[Storage]


def stretches(model: Model) -> list[Stretch]:
    """For each zone or value the one that carries it, with the longest first."""
    machine, found = model.machine, dict[Stretch, None]()
    touched = {at: held for at in model.stops - model.setup if (held := _touched(model, at))}
    live = {at: {storage for storage, _ in model.liveness.needs[at]} for at in touched}
    stored: list[Storage] = [*machine.variables, *machine.zones]
    for storage in stored:
        stops = frozenset(at for at in touched if storage in live[at] - touched[at])
        if any(isinstance(machine.nodes[at], n.Chance | n.Decision) for at in stops):
            carried = frozenset(stored).difference(*(touched[at] for at in stops))
            found[Stretch(stops, carried)] = None
    return sorted(found, key=lambda stretch: -len(stretch.stops))


def _touched(model: Model, stop: int) -> set[Storage] | None:
    """None if the turn may pass or the game end, or at a node that only the solver knows."""
    machine, liveness = model.machine, model.liveness
    found: set[Storage] = {machine.you}
    waiting, seen = [stop], {stop}
    while waiting:
        node = machine.nodes[at := waiting.pop()]
        written = writes(node, machine.you)
        if machine.you in written or type(node).__module__ != n.__name__ or not node.exits:
            return None
        if at not in liveness.needless and (may_fail(node) or not isinstance(node, n.Tell)):
            found |= written | reads(node)
        for following in node.exits:
            if following in model.stops and machine.nodes[following].exits:
                # Making its key reads whoever is named there, and hands over any points.
                found |= {who for _, who in liveness.needs[following] if who}
                found |= {v for v, stops in model.points.stops.items() if following in stops}
                if not isinstance(machine.nodes[following], n.Enter):  # Play seldom stops there.
                    continue
            if following not in seen:
                seen.add(following)
                waiting.append(following)
    return found
