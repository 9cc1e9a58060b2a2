"""Best play at a real table: each legal move is followed, and the state it leads to looked up."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from dsl.limits import MAX_MOVES
from interpreter.machine import nodes as n
from interpreter.native.jit import Library
from interpreter.native.state import State
from interpreter.native.threads import PerThread
from interpreter.native.values import REAL, Array, Value
from interpreter.native.writer import Function, Module
from interpreter.play.game import Game
from interpreter.play.moves import Choice
from interpreter.solver import outcomes as o
from interpreter.solver.best_play import BestPlay
from interpreter.solver.budget import Numbers
from interpreter.solver.explorer import Explorer
from interpreter.solver.keys import KeyPacker
from interpreter.solver.model import Model
from interpreter.solver.stepper import can_win

_UNKNOWN = -np.inf  # The worth of a state that best play never reaches.


def decisions_of(model: Model) -> dict[n.Offer, int]:
    """A decision is known by its first offer, which every derived machine shares."""
    nodes = model.machine.nodes
    return {node.offers[0]: at for at, node in enumerate(nodes) if isinstance(node, n.Decision)}


def write_key(
    code: Function, model: Model, node: Value, flat: Array, key: Array, turn: Value
) -> None:
    """That of a real table at a decision."""
    state = State(code, model.machine)
    state.read_flat(flat, model.played_size)
    for at in decisions_of(model).values():
        with code.when(node.equals(at)):
            KeyPacker(state, model).pack(at, key, turn)


class Lookup(ABC):
    @abstractmethod
    def best(self, decision: n.Choosing, flat: Numbers) -> list[int]:
        """The indexes of the best among the legal moves."""

    @abstractmethod
    def ask(self, code: Function, decision: n.Choosing, flat: Array, found: Array) -> Value:
        """Writes code that puts those in `found`, and gives how many they are."""

    def __call__(self, game: Game, player: int) -> list[Choice]:
        node, state, legal = game.node, game.trial_state(player), game.options(player)
        assert isinstance(node, n.Choosing)
        if isinstance(node, n.Race):
            state[node.waiting.base + player] = False
        return [legal[index] for index in self.best(node, np.array(state, np.int64))]


class PolicyLookup(Lookup):
    def __init__(self, explorer: Explorer, best: BestPlay) -> None:
        self.explorer, self.worth, self.unit, self.tie = explorer, best.worth, best.unit, best.tie
        nodes, self.decisions = explorer.model.machine.nodes, decisions_of(explorer.model)
        self.most = MAX_MOVES * max(
            (len(d.offers) for d in nodes if isinstance(d, n.Decision)), default=1
        )
        module = Module()
        module.room = (
            explorer.stepper.module.room
        )  # It lends the stepper's code the start of its own.
        self._write(module.function("advise", arrays=4, numbers=1))
        self.library = Library(module)
        self._advisers = PerThread[tuple[Callable[..., int], Numbers]]()

    def _write(self, code: Function) -> None:
        stepper, model = self.explorer.stepper, self.explorer.model
        assert model.goal
        (states, worth, flat, found), (node,) = code.arrays, code.numbers
        follow, lookup = stepper.library.address("follow"), stepper.tables.address("lookup")
        worths = code.array(self.most, REAL)
        key, next_key = (code.array(stepper.longest_key) for _ in range(2))
        trail, report = code.array(stepper.trail_length), code.array(stepper.report_length)
        write_key(
            code, model, node, flat, key, code.number(0)
        )  # Turned, moves would be renumbered.
        trail[0], here = 0, (key, trail, next_key, report)
        only_wins, moves, best = can_win(code, follow, *here), code.slot(), code.slot(_UNKNOWN)
        with code.loop() as done:
            status, mine = code.call(follow, code.room, *here), code.slot(_UNKNOWN)
            with code.when(status.equals(o.WON)):
                mine.set(np.inf)
            with code.when(status.equals(o.ARRIVED) & only_wins.equals(0)):
                there = code.call(lookup, code.room, states, next_key, report[o.KEY_LENGTH], False)
                with code.when(there >= 0):
                    flip, wish = (
                        (report[cell] & model.goal.duel).pick(-1.0, 1.0)
                        for cell in (o.TURN, o.CHOOSER)
                    )
                    gain = self._gain(code, report) * (1 / self.unit)
                    mine.set((worth.of(REAL)[there] * flip + gain) * wish)
            worths[moves] = mine
            moves.add(1)
            best.set(best.max(mine))
            code.jump_unless(o.next_trail(code, trail), done)
        count = code.slot()
        for move in code.range(0, moves):
            found[count] = move
            count.add(worths[move] >= best - self.tie)
        code.give(count)

    def _gain(self, code: Function, report: Array) -> Value:
        model, factors = self.explorer.model, self.explorer.stepper.outcomes.factors
        assert model.goal
        gain, weights, cells = code.slot(), model.goal.weights, model.points.cells
        if model.for_score:
            for at, cell in enumerate(cells, factors - len(cells)):
                gain.add(report[at] * int(np.dot(weights, cell.scores)))
            last = report[o.LABEL_LENGTH] + (o.TURN - 1)
            with code.when((last >= factors) & report[last].equals(o.SCORED)):
                gain.set(0)
                for seat, weight in enumerate(weights):
                    gain.add(report[last + (seat - len(weights))] * weight)
        return gain.now

    def ask(self, code: Function, decision: n.Choosing, flat: Array, found: Array) -> Value:
        tables = (self.explorer.states.header.ctypes.data, self.worth.ctypes.data)
        header, worth = (Array(code, f"inttoptr (i64 {at} to ptr)") for at in tables)
        room, at = code.array(self.library.room, "i8"), self.decisions[decision.offers[0]]
        return code.call(self.library.address("advise"), room, header, worth, flat, found, at)

    def best(self, decision: n.Choosing, flat: Numbers) -> list[int]:
        advise, found = self._advisers.get(
            lambda: (self.library.function("advise"), np.empty(self.most, np.int64))
        )
        given = (self.explorer.states.header, self.worth, flat, found)
        best: list[int] = found[: advise(*given, self.decisions[decision.offers[0]])].tolist()
        return best
