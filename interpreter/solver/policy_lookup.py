"""Best play at a real table: each legal move is followed, and the state it leads to looked up."""

import threading

import numpy as np

from dsl.limits import MAX_MOVES
from interpreter.machine import nodes as n
from interpreter.native.jit import Library
from interpreter.native.state import State
from interpreter.native.values import REAL, Array, Value
from interpreter.native.writer import Function, Module
from interpreter.play.game import Game
from interpreter.play.moves import Choice
from interpreter.solver import outcomes as o
from interpreter.solver.best_play import TIE
from interpreter.solver.budget import Numbers
from interpreter.solver.explorer import Explorer, can_win
from interpreter.solver.keys import KeyPacker

_UNKNOWN = -2.0  # Below any worth: a state that best play never reaches.


class PolicyLookup:
    def __init__(self, explorer: Explorer, worth: Numbers) -> None:
        self.explorer, self.worth = explorer, worth
        nodes = explorer.model.machine.nodes
        # A decision is known by its first offer, which every derived machine shares.
        self.decisions = {
            d.offers[0]: at for at, d in enumerate(nodes) if isinstance(d, n.Decision)
        }
        self.most = MAX_MOVES * max(
            (len(d.offers) for d in nodes if isinstance(d, n.Decision)), default=1
        )
        module = Module()
        module.room = explorer.module.room  # It lends the explorer's code the start of its own.
        self._write(module.function("advise", arrays=4, numbers=1))
        self.library = Library(module)
        self._threads = threading.local()

    def _write(self, code: Function) -> None:
        explorer, model = self.explorer, self.explorer.model
        assert model.goal
        (states, worth, flat, found), (node,) = code.arrays, code.numbers
        follow, lookup = map(explorer.library.address, ("follow", "lookup"))
        state, worths = State(code, model.machine), code.array(self.most, REAL)
        key, next_key = (code.array(explorer.outcomes.longest_key) for _ in range(2))
        trail, report = code.array(explorer.trail_length), code.array(explorer.report_length)
        state.read_flat(flat, model.played_size)
        for at in self.decisions.values():
            with code.when(node.equals(at)):
                KeyPacker(state, model.liveness, model.unseen).pack(at, key, code.number(0))
        trail[0], here = 0, (key, trail, next_key, report)
        only_wins, moves, best = can_win(code, follow, *here), code.slot(), code.slot(_UNKNOWN)
        with code.loop() as done:
            status, mine = code.call(follow, code.room, *here), code.slot(_UNKNOWN)
            with code.when(status.equals(o.WON)):
                mine.set(1.0)
            with code.when(status.equals(o.ARRIVED) & only_wins.equals(0)):
                there = code.call(lookup, code.room, states, next_key, report[o.KEY_LENGTH], False)
                with code.when(there >= 0):
                    flipped = (report[o.TURN] ^ report[o.CHOOSER]) & model.goal.duel
                    mine.set(worth.of(REAL)[there] * flipped.pick(-1.0, 1.0))
            worths[moves] = mine
            moves.add(1)
            best.set(best.max(mine))
            code.jump_unless(o.next_trail(code, trail), done)
        count = code.slot()
        for move in code.range(0, moves):
            found[count] = move
            count.add(worths[move] >= best - TIE)
        code.give(count)

    def ask(self, code: Function, decision: n.Choosing, flat: Array, found: Array) -> Value:
        tables = (self.explorer.states.header.ctypes.data, self.worth.ctypes.data)
        header, worth = (Array(code, f"inttoptr (i64 {address} to ptr)") for address in tables)
        room, at = code.array(self.library.room, "i8"), self.decisions[decision.offers[0]]
        return code.call(self.library.address("advise"), room, header, worth, flat, found, at)

    def best(self, decision: n.Choosing, flat: Numbers) -> list[int]:
        """The indexes of the best among the legal moves."""
        own = self._threads
        if not hasattr(own, "advise"):
            own.advise, own.found = self.library.function("advise"), np.empty(self.most, np.int64)
        given = (self.explorer.states.header, self.worth, flat, own.found)
        best: list[int] = own.found[
            : own.advise(*given, self.decisions[decision.offers[0]])
        ].tolist()
        return best

    def __call__(self, game: Game, player: int) -> list[Choice]:
        node, state, legal = game.node, game.trial_state(player), game.options(player)
        assert isinstance(node, n.Choosing)
        if isinstance(node, n.Race):
            state[node.waiting.base + player] = False
        return [legal[index] for index in self.best(node, np.array(state, np.int64))]
