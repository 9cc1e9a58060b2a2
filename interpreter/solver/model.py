"""A machine made ready to be explored: which nodes are states, and what each must remember."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from dsl.model.ruleset import BotSpec
from dsl.model.types import Sort
from interpreter.analysis.liveness import Liveness
from interpreter.machine import nodes as n
from interpreter.machine.derived_nodes import BlindDraw
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Variable
from interpreter.machine.terms import Seats
from interpreter.native.body import for_native_code
from interpreter.rewrites.shuffles import Shuffles
from interpreter.solver.goal import Goal
from interpreter.solver.points import Points
from interpreter.solver.reductions import with_reductions
from interpreter.solver.scoring import with_scores_taken


class Model:
    """With `scores`, which only a game that has them may ask for, they are solved for too.

    Without `points`, values that only add up are part of the states like any other. A model
    that is to be `reduced` keeps less than a real table has, so best play cannot be looked up in
    it. If it `is_reduced`, a run-time error may be none of the game's own.
    """

    def __init__(
        self,
        machine: Machine,
        bots: Sequence[BotSpec],
        goal: Goal | None,
        scores: bool = False,
        points: bool = True,
        reduced: bool = False,
    ) -> None:
        self.bots, self.goal, self._given = bots, goal, machine
        machine = _with_strategies_of(bots, machine)
        self.for_score = bool(goal and goal.for_score)
        self.scores = scores or self.for_score
        smaller = with_reductions(machine, bots, goal, self.scores) if reduced else None
        self.is_reduced, machine = smaller is not None, smaller or machine
        machine = with_scores_taken(machine) if self.scores else machine
        shuffles = Shuffles(machine, goal.open if goal else ())
        self.unseen = shuffles.unseen
        self.played_size = Shuffles(machine).tracked().size
        self.machine = for_native_code(shuffles.drawn(), bots)
        self.liveness = Liveness(self.machine)
        nodes = self.machine.nodes
        waits = {number for number, node in enumerate(nodes) if _waits(node)}
        begins = {number for number, node in enumerate(nodes) if isinstance(node, n.Begin)}
        # Phases may follow each other for ever with nothing to wait for. That too must be a cycle.
        self.stops = waits | {
            number
            for number, node in enumerate(nodes)
            if isinstance(node, n.Enter) and number in self.machine.reached(node.exits, waits)
        }
        self.stops -= set() if goal else _tosses_of_moves(nodes)
        self.points = Points(self.liveness, self.stops, points)
        for variable, stops in self.points.stops.items():
            for at in stops:
                needs = self.liveness.needs[at].items()
                self.liveness.needs[at] = {key: how for key, how in needs if key[0] is not variable}
        self.setup = self.machine.reached((0,), begins)
        alike = len({(bot.strategy, bot.speed, bot.slip) for bot in bots}) == 1
        fixed = any(map(_goes_by_seats, nodes)) or any(map(_is_put_by, machine.variables))
        self.turns = alike and not machine.seats_matter and not fixed
        self.machine = replace(self.machine, supply=self._supply())

    def with_points_kept(self) -> "Model":
        return Model(self._given, self.bots, self.goal, self.scores, False, self.is_reduced)

    def has_the_states_of(self, other: "Model") -> bool:
        """Of two models of one table, whether they wait at the same places and remember alike."""
        return self._remembered() == other._remembered()

    def _remembered(self) -> list[set[object]]:
        waiting = (at for at in sorted(self.stops) if not isinstance(self.machine.nodes[at], n.End))
        return [
            {
                (storage.base, who and who.base, partition.lowest)
                for (storage, who), partition in self.liveness.needs[at].items()
            }
            for at in waiting
        ]

    def _supply(self) -> tuple[int, ...]:
        """A card that stands for others alike to it is no longer the only one of its variety."""
        supply, kinds = list(self.machine.supply), self.machine.kinds.values()
        needs = {need for stop in self.stops for need in self.liveness.needs[stop].items()}
        for kind in kinds:
            varieties = range(kind.first, kind.stop)
            if any(
                partition.lowest[kind.first : kind.stop] != tuple(varieties)
                for (storage, _), partition in needs
                if any(storage is zone and kind in zone.kinds for zone in self.machine.zones)
            ):
                supply[kind.first : kind.stop] = [sum(supply[v] for v in varieties)] * len(
                    varieties
                )
        return tuple(supply)


def _with_strategies_of(bots: Sequence[BotSpec], machine: Machine) -> Machine:
    """What only a strategy reads that no one follows need not be kept."""
    followed = {bot.strategy for bot in bots}
    nodes = (
        replace(node, strategies={k: v for k, v in node.strategies.items() if k in followed})
        if isinstance(node, n.Choosing)
        else node
        for node in machine.nodes
    )
    return replace(machine, nodes=tuple(nodes))


def _tosses_of_moves(nodes: Sequence[n.Node]) -> set[int]:
    """Where a move without picks begins with one die, its state would only repeat the last."""
    ways_in, found = Counter(at for node in nodes for at in node.exits), set()
    for decision in (node for node in nodes if isinstance(node, n.Decision)):
        for offer, at in zip(decision.offers, decision.exits, strict=True):
            while ways_in[at] == 1 and isinstance(nodes[at], n.Tally | n.Tell):
                at = nodes[at].exits[0]
            match nodes[at]:
                case n.Roll(throws=(n.Toss(),)) if ways_in[at] == 1 and not offer.picks:
                    found.add(at)
    return found


def _goes_by_seats(node: n.Node) -> bool:
    """The number of a move that picks a player would name another, were the table turned."""
    return isinstance(node, BlindDraw) and any(
        isinstance(p.domain, Seats) for p in node.offer.picks
    )


def _is_put_by(variable: Variable) -> bool:
    """Players that a recurring action keeps. Turned, its cleared cells would all come to differ."""
    return variable.type.sort is Sort.PLAYER and variable.width > 1 and not variable.declared


def _waits(node: n.Node) -> bool:
    waits = isinstance(node, n.Chance | n.Decision | n.Begin | n.End)
    return waits and not isinstance(node, n.Shuffle)
