"""The machine as native code over a state that the caller owns, entered at any decision.

`play` runs from a node until the game ends or something stops it, and leaves in the desk why and
where. At a decision it describes the options there and calls `choose`, which takes one or pauses.
So the same code starts a game, lists its moves, applies one, and plays a game out. A state is plain
memory, which anyone may copy.
"""

from collections.abc import Sequence
from functools import partial

from dsl.model.ruleset import BotSpec
from interpreter.analysis.sides import is_cooperative, sides
from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine
from interpreter.native.menu import Menu
from interpreter.native.moves import menus
from interpreter.native.seeded_body import SeededBody
from interpreter.native.terms import Terms
from interpreter.native.values import Array, Value
from interpreter.native.vectors import quotient
from interpreter.native.writer import Function
from interpreter.play import errors
from interpreter.search.desk import CUT, ENDED, FAILED, PAUSED, UNLIKE, Desk, Fields
from interpreter.search.features import Features
from interpreter.search.options import rows_of, spread_over

MOST_PHASES = 3000  # Of one playout.
_MOST_EFFORT = 1_000_000  # Likewise, in passes of loops, for rules whose steps are costly.


def is_checkpoint(node: n.Node) -> bool:
    """Here little is left of a position but the scores, so a playout can well stop."""
    return isinstance(node, n.Tell) and node.event in ("new deal", "new game")


def write_result(terms: Terms, node: n.End, wins: Array, scores: Array) -> None:
    """A win that rivals share, or a draw, is worth its part."""
    code, machine = terms.code, terms.machine
    named, winners = terms.state.words[node.named], code.slot()
    count = len(sides(machine))

    def has_won(seat: Value) -> Value:
        return named[seat].equals(node.outcome == "winner")  # In a draw, no one is named.

    for seat in code.range(0, machine.players):
        winners.add(has_won(seat))
    shares = quotient(code, winners * count, machine.players).max(1.0)
    each = quotient(code, 1.0, shares)
    if node.outcome == "draw":
        each = code.number(1 / max(count, 2))
    elif node.outcome == "loser" or is_cooperative(machine):
        each = code.number(1.0)
    for seat in code.range(0, machine.players):
        wins[seat] = has_won(seat).pick(each, 0.0)
        if node.scoring:
            terms.locals[node.scoring.seat] = seat
            scores[seat] = terms.value(node.scoring.value)


class Kernel(SeededBody):
    """Takes the state, the desk, the weights, the tree, and the node to start at."""

    def __init__(
        self, code: Function, machine: Machine, features: Features, desk: Desk, choose: Function
    ) -> None:
        super().__init__(code, machine, [BotSpec()] * machine.players, code.arrays[0])
        self.features, self.choose = features, choose
        self.desk = Fields(desk, code.arrays[1])
        self.status, self.stopped = code.slot(), code.label()
        self.stream.position.set(self.desk["chance"])
        code.switch(code.numbers[0], {at: self.labels[at] for at in self._entries()})
        self.write()
        code.mark(self.terms.failed)
        self.status.set(FAILED)
        code.mark(self.stopped)
        self.desk["chance"].set(self.stream.position)
        self.desk["effort"].set(self.terms.effort)
        code.give(self.status)

    def _entries(self) -> list[int]:
        nodes = self.machine.nodes
        stops = [at for at, node in enumerate(nodes) if isinstance(node, n.Decision | n.Enter)]
        return sorted({*stops, *(node.exits[0] for node in nodes if is_checkpoint(node))})

    def _stop(self, status: int, at: int) -> None:
        self.status.set(status)
        self.desk["at"].set(at)
        self.code.jump(self.stopped)

    def slips(self, player: Value) -> Value:
        return self.code.number(0)

    def best(self, player: Value, moves: Value) -> Value:
        raise AssertionError("No bot is built into the kernel.")

    def arrive(self, node: n.Node) -> None:
        super().arrive(node)
        if is_checkpoint(node):
            with self.code.when(self.desk["decisions"] > 0):
                self._stop(CUT, node.exits[0])

    def special(self, node: n.Node) -> None:
        match node:
            case n.Enter():
                long = (self.desk["phases"] >= MOST_PHASES) | (self.terms.effort > _MOST_EFFORT)
                with self.code.when(long, rarely=True):
                    self._stop(CUT, self.at)
                self.desk["phases"].add(1)
                self.terms.work.set(0)
            case n.Shuffle():
                self.stream.shuffle(self.terms.stack(node.place))
            case n.End():
                write_result(self.terms, node, self.desk.array("win"), self.desk.array("score"))
                self._stop(ENDED, self.at)

    def _decide(self, node: n.Decision) -> None:
        code, terms, desk = self.code, self.terms, self.desk
        player, work = terms.value(node.player), terms.work.now
        offered, total = menus(node.offers, terms, node.origin.span)
        terms.fail_if(total.equals(0), partial(errors.no_move, node.origin.span), player)
        option = code.slot(desk["forced"])
        with code.block() as chosen:
            with code.when(option >= 0, rarely=True):
                with code.when(total.differs(desk["expected"])):
                    self._stop(UNLIKE, self.at)
                desk["forced"].set(-1)
                desk["decisions"].add(1)
                code.jump(chosen)
            option.set(0)
            code.jump_unless((total > 1) | desk["pause"].differs(0), chosen)
            with code.when(desk["decisions"] >= desk["horizon"], rarely=True):
                self._stop(CUT, self.at)
            desk["decisions"].add(1)
            self._describe(node, offered, total)
            option.set(code.call(self.choose, code.room, *code.arrays, self.at, player))
            with code.when(option < 0, rarely=True):
                self._stop(PAUSED, self.at)
        self.take(node, offered, option, [code.label() for _ in offered], work)

    def _describe(self, node: n.Decision, offered: Sequence[Menu], total: Value) -> None:
        """Of an offer with many options, some that are evenly spread from a random start."""
        code, desk = self.code, self.desk
        listed, entries, before = code.slot(), code.slot(), code.slot()
        for menu, description in zip(offered, self.features.options[node], strict=True):
            for option in spread_over(menu, desk["width"], desk["whim"]):
                desk.array("option")[listed] = before + option
                desk.array("start")[listed] = entries
                for row, amount in rows_of(self.terms, description):
                    cells = desk.array("entry").at(entries * 2)
                    cells[0], cells[1] = row, amount
                    entries.add(cells[1].differs(0))
                listed.add(1)
            before.add(menu.count)
        desk.array("start")[listed] = entries
        desk["listed"].set(listed)
        desk["total"].set(total)
