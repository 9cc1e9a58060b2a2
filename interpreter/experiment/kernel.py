"""The machine as native code that can stop at any tick, and go on from a copy of its state.

A game draws its luck just as the simulator's does, so game K of a seed is the same game. A playout
instead starts each roll, shuffle or draw from its own luck and from how often that step has come up
for that player. So two playouts with the same luck get the same deals and dice, also after one has
made more moves than the other.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from dsl.model.ruleset import BotSpec
from interpreter.experiment import layout as at
from interpreter.experiment.subjects import Subjects
from interpreter.experiment.watching import Book, Clock, Notes
from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine
from interpreter.native.menu import Menu
from interpreter.native.moves import menus
from interpreter.native.seeded_body import Policy, SeededBody
from interpreter.native.stream import mix
from interpreter.native.values import REAL, Slot, Value
from interpreter.native.writer import Function
from interpreter.play import errors
from interpreter.play.random import GAMMA
from interpreter.search.features import Features
from interpreter.search.kernel import is_checkpoint, write_result

# Work is counted in what the rules do, each by about how long it takes.
_TICK, _CHOICE, _OPTION, _CHANCE, _SHUFFLED_PIECE = 15, 25, 15, 15, 3
_MOST_WEIGHED = 48  # Options of one offer.


class Setting(NamedTuple):
    """`machine` is `played` made ready for native code."""

    played: Machine
    machine: Machine
    bots: Sequence[BotSpec]
    policy: Policy | None
    features: Features
    subjects: Subjects
    layout: at.Layout


def after_forks(machine: Machine) -> set[int]:
    """The nodes that are marked when they are reached. Every other one follows from them."""
    return {0, *(following for node in machine.nodes if node.exits[1:] for following in node.exits)}


class Kernel(SeededBody):
    """Takes the state, the book, the log, the record and the flag that halts it; then the tick at
    which to pause, whether this is a playout, and how that starts. Gives why it has stopped.
    """

    def __init__(self, code: Function, setting: Setting) -> None:
        machine = setting.machine
        memory, book, log, self.record, self.halted = code.arrays
        super().__init__(code, machine, setting.bots, memory, setting.policy)
        self.pause, self.is_playout, start = code.numbers
        self.book, self.subjects = Book(setting.layout, book), setting.subjects
        self.clock = Clock(self.terms, self.record)
        self.notes = Notes(self.terms, setting.subjects, setting.features, self.book, log)
        self.is_watching = self.book["watching"].now
        races = [node for node in setting.played.nodes if isinstance(node, n.Race)]
        self._of_rounds = {id(race.offers) for race in races}
        self._after_rounds = {race.exits[-1] for race in races}
        self._marked, tail = after_forks(machine), memory.at(self.state.size)
        chances = [node for node in machine.nodes if isinstance(node, n.Chance)]
        self._chances = {node: number * machine.players for number, node in enumerate(chances)}
        self._visits = code.array(len(chances) * machine.players)
        self._visits.clear(len(chances) * machine.players)
        self.ticks, self.phases = code.slot(tail[at.TICKS]), code.slot(tail[at.PHASES])
        self.start, self.luck = code.slot(start), tail[at.STREAM]
        self.status, self.node, self.stopped = code.slot(), code.slot(), code.label()
        self.work = code.slot()
        self.stream.position.set(self.luck)
        ticking = (
            k for k, node in enumerate(machine.nodes) if isinstance(node, n.Decision | n.Enter)
        )
        code.switch(tail[at.AT], {number: self.labels[number] for number in ticking})
        self.write()
        code.mark(self.terms.failed)
        self.status.set(at.FAILED)
        code.mark(self.stopped)
        tail[at.AT], tail[at.STREAM] = self.node, self.stream.position
        tail[at.TICKS], tail[at.PHASES] = self.ticks, self.phases
        self.record[at.STATUS], self.record[at.LENGTH] = self.status, self.ticks
        self.record[at.WORK] += self.work
        self.record[at.LOOPS] += self.terms.effort
        code.give(self.status)

    def _stop_if(self, test: Value | bool, status: int) -> None:
        with self.code.when(test, rarely=True):
            self.status.set(status)
            self.node.set(self.at)
            self.code.jump(self.stopped)

    def slips(self, player: Value) -> Value:
        return self.stream.happens(self.book.array("slip")[player])

    def goes_by_policy(self, player: Value) -> Value:
        return self.book.array("by_policy")[player]

    def best(self, player: Value, moves: Value) -> Value:
        raise AssertionError("The `optimal` bot has a stand-in.")

    def arrive(self, node: n.Node) -> None:
        super().arrive(node)
        if self.at in self._marked:
            self.book.array("reached")[self.at] = 1
        if is_checkpoint(node):
            self.record[at.DEALS] += 1
        if self.at in self._after_rounds:
            self.clock.round_over()
        if isinstance(node, n.Decision | n.Enter):
            self._stop_if(self.ticks.equals(self.pause), at.PAUSED)
            self.ticks.add(1)
            self.work.add(_TICK)
        if isinstance(node, n.Roll):
            with self.code.when(self.is_watching), self.code.borrowing():
                self.clock.roll(node)
        if node in self._chances:
            self.work.add(_CHANCE)
            which = self.you.max(0) + self._chances[node]
            self._visits[which] += 1
            own = mix(self.luck + ((which << 32) + self._visits[which]) * GAMMA)
            self.stream.position.set(self.is_playout.pick(own, self.stream.position))

    def special(self, node: n.Node) -> None:
        match node:
            case n.Enter():
                self._stop_if(self.phases >= self.book["longest"], at.UNFINISHED)
                self._stop_if(self.halted.polled(), at.HALTED)
                self.phases.add(1)
                self.terms.work.set(0)
                self.clock.phase()
            case n.Shuffle():
                self.stream.shuffle(stack := self.terms.stack(node.place))
                self.work.add(stack.size() * _SHUFFLED_PIECE)
            case n.End():
                wins, scores = (self.record.at(at.SEATS + k * self.machine.players) for k in (0, 1))
                write_result(self.terms, node, wins.of(REAL), scores)
                self.record[at.DRAWN] = int(node.outcome == "draw")
                self._stop_if(True, at.ENDED)

    def _decide(self, node: n.Decision) -> None:
        code, terms = self.code, self.terms
        player, work = terms.value(node.player), terms.work.now
        offered, count = menus(node.offers, terms, node.origin.span)
        terms.fail_if(count.equals(0), partial(errors.no_move, node.origin.span), player)
        weighed = sum((menu.count.min(_MOST_WEIGHED) for menu in offered), code.number(0))
        self.work.add((count > 1).pick(weighed * _OPTION + _CHOICE, 0))
        option, total = code.slot(self.start), code.slot(count)
        self.start.set(at.OWN_CHOICE)
        with code.when(option < 0):
            with code.when(option <= at.WITHIN_MOVE, rarely=True):
                self._keep_to((option - at.WITHIN_MOVE) * -1, offered, total)
            option.set(0)
            self._choose(node, offered, total.now, player, option)
        with code.when(self.is_watching):
            self.clock.decision(node, player, count, id(node.offers) in self._of_rounds)
            self.notes.choice(node, offered, count, player, self.ticks - 1, option.now)
        self.take(node, offered, option, [code.label() for _ in offered], work)

    def _keep_to(self, move: Value, offered: list[Menu], total: Slot) -> None:
        total.set(0)
        for menu in offered:
            menu.count.set(move.equals(self.subjects.moves[menu.offer.move]).pick(menu.count, 0))
            total.add(menu.count)

    def _choose(
        self, node: n.Decision, offered: list[Menu], total: Value, player: Value, option: Slot
    ) -> None:
        """A strategy numbers its option within one offer, and here it is counted over all."""
        code, within = self.code, [self.code.label() for _ in offered]
        with code.block() as chosen:
            self.by_bots(node, offered, total, player, option, within)
            for number, label in enumerate(within):
                code.jump(chosen)
                code.mark(label)
                for earlier in offered[:number]:
                    option.add(earlier.count)
