"""Several games at once in the lanes of a vector, where a phase is short and has no loop.

`Phases` is the ordinary body, written in lockstep. It takes each lane through one phase, or leaves
it as it was if anything rare comes up. The simulator's own loop plays such a phase, ends the game
or starts the next, and puts the game back in its lane at the following phase. Each game has its own
stream, so no result changes.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from dsl.model.ruleset import BotSpec
from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine
from interpreter.native.lockstep import LANES, Lockstep, NotInLockstep
from interpreter.native.seeded_body import Policy, SeededBody
from interpreter.native.values import Array, Slot, Value
from interpreter.native.writer import Function, Module

_MOST_NODES, _MOST_WORDS = 60, 100  # Every lane pays for all nodes, and a game is copied whole.
_ROUNDS = 4  # Of the lanes, before those that are stuck are seen to.
_TRIAL = 200  # Phases that the lanes may fall behind before they are given up.
_LEAST_RUN = 12  # Phases in a lane that make up for taking a game in and out of it.
_PHASE, _FIRST_WORD = 0, 1  # Rows. A phase is the number of its node, plus one; 0 is no game.


class Counting(SeededBody):
    """A body that counts its phases. `kept` is all that a game is between two of them."""

    def __init__(
        self,
        code: Function,
        machine: Machine,
        bots: Sequence[BotSpec],
        policy: Policy | None = None,
    ) -> None:
        super().__init__(code, machine, bots, policy=policy)
        self.steps, self.next_look = code.slot(), code.slot()

    def kept(self, *more: Slot) -> Iterator[Array]:
        for slot in (self.steps, self.next_look, self.stream.position):
            yield slot.cell
        yield from (self.terms.counters.at(at) for at in range(len(self.machine.counters)))
        for storage, words in self.state.words.items():
            yield from (words.at(at) for at in range(self.state.length(storage)))
        yield from (slot.cell for slot in more)

    def slips(self, player: Value) -> Value:
        return self.stream.happens(self.code.entry([bot.slip for bot in self.bots], player))


class Phases(Counting):
    """Gives a bit for each lane that has got through its phase."""

    code: Lockstep

    def __init__(self, code: Lockstep, machine: Machine, bots: Sequence[BotSpec]) -> None:
        super().__init__(code, machine, bots)
        if self.state.size + len(machine.counters) > _MOST_WORDS:
            raise NotInLockstep
        before = [code.row(row) for row, _ in enumerate(self.kept(), _FIRST_WORD)]
        for cell, value in zip(self.kept(), before, strict=True):
            cell[0] = value
        phase, following, through = code.row(_PHASE), code.slot(), code.label()
        entries = {at: code.label() for at in machine.phases.values()}
        with code.when(phase.equals(0), rarely=True):
            code.give()
        code.switch(phase, {at + 1: entries[at] for at in list(entries)[1:]})
        for at, label in entries.items():
            code.mark(label)
            with code.when(self.steps >= self.next_look, rarely=True):
                code.give()
            self.steps.add(1)
            code.jump(self.labels[machine.nodes[at].exits[0]])
        self.write(_in_order(machine))
        for at in entries:
            code.mark(self.labels[at])
            following.set(at + 1)
            code.jump(through)
        code.mark(through)
        if code.mask is None:
            raise NotInLockstep
        done = code.sound
        code.set_row(_PHASE, done.pick(following, phase))
        for row, (cell, old) in enumerate(zip(self.kept(), before, strict=True), _FIRST_WORD):
            if cell[0] is not old:
                code.set_row(row, done.pick(cell[0], old))
        code.give_lanes(done)

    def best(self, player: Value, moves: Value) -> Value:
        raise NotInLockstep

    def special(self, node: n.Node) -> None:
        self.code.give()


def _in_order(machine: Machine) -> list[int]:
    """The nodes within phases, short of the endings, each after all that lead to it."""
    entries, later = set(machine.phases.values()), dict[int, set[int]]()
    waiting = list(entries)
    while waiting:
        node = machine.nodes[at := waiting.pop()]
        exits = node.exits[1:] if isinstance(node, n.Branch) and node.ending else node.exits
        later[at] = set(exits) - entries
        waiting += later[at] - set(later)
    with suppress(CycleError):
        if len(later) <= _MOST_NODES:
            return [at for at in TopologicalSorter(later).static_order() if at not in entries][::-1]
    raise NotInLockstep


def in_lockstep(module: Module, machine: Machine, bots: Sequence[BotSpec]) -> Function | None:
    """The function that plays a phase in each lane, if this game can have one."""
    module.functions.append(code := Lockstep(module, "phases"))
    try:
        Phases(code, machine, bots)
    except NotInLockstep:
        return None
    return code


class Lanes:
    """The simulator's side: it takes the stuck games out of their lanes, one at a time."""

    def __init__(self, body: Counting, phases: Function, *more: Slot) -> None:
        self.body, self.phases, self.more = body, phases, more
        self.code = code = body.code
        size = LANES * (_FIRST_WORD + len(list(body.kept(*more))))
        self.rows = code.vector_rows(size)
        self.rows.clear(size)
        self.lane, self.credit = code.slot(), code.slot(_TRIAL * LANES)
        self.open, self.stuck = code.slot(2**LANES - 1), code.slot(2**LANES - 1)
        self.next_lane = code.label()
        self.resumed = {at: code.label() for at in body.machine.phases.values()}

    def _words(self) -> Iterator[tuple[Array, Array]]:
        column = self.rows.at(self.lane)
        for row, cell in enumerate(self.body.kept(*self.more), _FIRST_WORD):
            yield cell, column.at(row * LANES)

    def take_next(self, all_closed: str) -> None:
        """It runs on if the next lane has no game."""
        code = self.code
        code.mark(self.next_lane)
        with code.loop() as found:
            code.jump_if(self.stuck, found)
            code.jump_unless(self.open, all_closed)
            for _ in code.range(0, _ROUNDS):
                through = code.call(self.phases, code.room, self.rows)
                self.stuck.set(self.open & (through ^ -1))
                self.credit.add(through.bits_set())
        self.lane.set(self.stuck.zeros("trailing"))
        self.stuck.set(self.stuck & self.stuck - 1)
        phase, self.rows[self.lane] = self.rows[self.lane], 0
        with code.when(phase):
            for cell, saved in self._words():
                cell[0] = saved[0]
            self.credit.add(-_LEAST_RUN)
            code.switch(phase, {at + 1: label for at, label in self.resumed.items()})

    def put_back(self, at: int) -> None:
        """At the start of a phase. The one that a game was stuck in goes on from here."""
        code = self.code
        with code.when(self.credit > 0):
            self.rows[self.lane] = at + 1
            for cell, saved in self._words():
                saved[0] = cell[0]
            code.jump(self.next_lane)
        code.mark(self.resumed[at])

    def close(self) -> None:
        """No game is left for this lane."""
        self.open.set(self.open ^ self.code.number(1) << self.lane)
        self.code.jump(self.next_lane)
