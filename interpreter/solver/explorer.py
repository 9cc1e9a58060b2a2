"""Find every state that play can reach, breadth first, and the outcomes that lead between them."""

from math import comb

import numpy as np

from interpreter.native.jit import Library
from interpreter.native.values import Array, Value
from interpreter.native.writer import Function, Module
from interpreter.solver import outcomes as o
from interpreter.solver.budget import Budget, Numbers
from interpreter.solver.graph import Graph, Labels
from interpreter.solver.key_table import COUNT, KeyTable, key_of, write_lookup, write_rehash
from interpreter.solver.keys import START
from interpreter.solver.model import Model
from interpreter.solver.state_reader import StateReader

_STATE, _EDGES, _WORK, _ONLY_WINS = range(4)  # Where the search stands between two calls.
_EDGE_WORK = 40
_LABEL_WORK = 2_000
_BURST = 50_000_000  # Work in one call, after which Ctrl-C and the progress bar get their turn.


class Explorer:
    def __init__(self, model: Model, budget: Budget) -> None:
        self.model, self.budget = model, budget
        self.module = Module()
        self.follow = self.module.function("follow", arrays=4)
        self.outcomes = o.Outcomes(self.follow, model)
        self.report_length = self.outcomes.factors + o.FACTOR * self.outcomes.most_forks
        self.report_length += (model.machine.players + 1) * model.scores
        self.trail_length = 1 + 2 * self.outcomes.most_forks
        self.lookup = write_lookup(self.module)
        write_rehash(self.module)
        self._write_search(self.module.function("search", arrays=7, numbers=1))
        self.library = Library(self.module)
        self.states = KeyTable(budget, self.outcomes.longest_key)
        self.state_reader = StateReader(model, self.states)

    def _write_search(self, code: Function) -> None:
        states, labels, cursor, trail, report, first, edges = code.arrays
        edges, key = edges.of("i32"), code.array(self.outcomes.longest_key)
        until = cursor[_WORK] + _BURST
        with code.block() as pause:
            for _ in code.range(0, code.numbers[0]):
                state = cursor[_STATE]
                code.jump_if(state.equals(states[COUNT]) | (cursor[_WORK] > until), pause)
                here = (key_of(states, state), trail, key, report)
                if self.model.goal:
                    with code.when(trail[0].equals(0)):
                        cursor[_ONLY_WINS] = can_win(code, self.follow, *here)
                status = code.call(self.follow, code.room, *here)
                with code.when(status.equals(o.FAILED)):
                    code.give(True)
                with code.when(
                    status.equals(o.WON) | status.equals(cursor[_ONLY_WINS].pick(-1, o.ARRIVED))
                ):
                    found = (
                        (states, key, report[o.KEY_LENGTH]),
                        (labels, report.at(o.TURN), report[o.LABEL_LENGTH]),
                    )
                    for column, entry in enumerate(found):
                        number = code.call(self.lookup, code.room, *entry, True)
                        edges[cursor[_EDGES] * 2 + column] = number
                    cursor[_EDGES] += 1
                    cursor[_WORK] += report[o.EFFORT] + report[o.KEY_LENGTH] * 2 + _EDGE_WORK
                with code.when(o.next_trail(code, trail).equals(0)):
                    cursor[_STATE], first[state + 1] = state + 1, cursor[_EDGES]
        code.give(False)

    def explore(self) -> Graph:
        budget, states = self.budget, self.states
        search, rehash, lookup = map(self.library.function, ("search", "rehash", "lookup"))
        labels = KeyTable(budget, self.report_length)
        cursor, trail, report = map(budget.zeros, (4, self.trail_length, self.report_length))
        first, edges = budget.zeros(2), budget.zeros((1, 2), np.int32)
        states.make_room(1, rehash)
        lookup(states.header, np.array([START]), 1, True)
        widest = max(states.longest, labels.longest)
        while (done := int(cursor[_STATE])) < len(states):
            steps = max(min(1024 + len(states), 2**22 // widest), 1)
            for table in (states, labels):
                table.make_room(steps, rehash)
            budget.grow(first, len(states) + steps + 1)
            budget.grow(edges, int(cursor[_EDGES]) + steps)
            before = int(cursor[_WORK])
            if search(states.header, labels.header, cursor, trail, report, first, edges, steps):
                error = self.outcomes.terms.failures[report[o.FAILURE]](int(report[o.CULPRIT]))
                raise self.state_reader.placed(error, int(cursor[_STATE]))
            budget.count(len(states))
            # The states that wait are taken to cost at least a quarter of those before them.
            ahead = (len(states) - done) * before // (4 * done) if done > 10_000 else 0
            budget.spend(int(cursor[_WORK]) - before, ahead)
            budget.progress("Exploring", done, len(states))
        nodes = states.column(0)
        return Graph(nodes, first[: len(states) + 1], edges[: cursor[_EDGES]], self._read(labels))

    def _read(self, labels: KeyTable) -> Labels:
        self.budget.allow(200 * len(labels))
        self.budget.spend(_LABEL_WORK * len(labels))
        skipped, chances, known = self.outcomes.factors - o.TURN, [], dict[bytes, tuple[int, int]]()
        seats = self.model.machine.players * self.model.scores
        scores = self.budget.zeros((len(labels), seats))
        for number in range(len(labels)):
            factors = labels.key(number)[skipped:]
            if seats and len(factors) and factors[-1] == o.SCORED:
                factors, scores[number] = factors[: -seats - 1], factors[-seats - 1 : -1]
            if (name := factors.tobytes()) not in known:
                known[name] = _chance(factors)
            chances.append(known[name])
        turn, chooser, *counts = map(labels.column, range(skipped))
        return Labels(chances, turn, chooser, np.stack(counts, axis=1), scores)


def _chance(factors: Numbers) -> tuple[int, int]:
    ways = among = 1
    for dice, showing, sides, of in factors.reshape(-1, o.FACTOR).tolist():
        ways *= comb(dice, showing) * sides**showing * (of - sides) ** (dice - showing)
        among *= of**dice
    return ways, among


def can_win(code: Function, follow: Function | int, key: Array, trail: Array, *out: Array) -> Value:
    """Whether an `optimal` bot chooses here, and one of its moves wins at once.

    Then no other move is looked at, which is what ends a game such as "roll on for ever" too.
    """
    found = code.slot(False)
    with code.loop() as done:
        status = code.call(follow, code.room, key, trail, *out)
        found.set(status.equals(o.WON))
        code.jump_if(status.differs(o.ARRIVED) | (out[1][o.CHOOSER] < 0), done)
        code.jump_unless(o.next_trail(code, trail), done)
    trail[0] = 0
    return found.now
