"""The nodes of a machine as native code, with its bots built in.

Where luck comes from, and what a phase or an end leads to, is left to a subclass: the simulator
draws from a stream and counts, and the solver tries each outcome in turn.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial

from dsl.bots import SMART
from dsl.limits import LOOP_WORK, MAX_RANGE
from dsl.model.ruleset import BotSpec
from interpreter.machine import nodes as n
from interpreter.machine import terms as t
from interpreter.machine.derived_nodes import BlindDecision, BlindDraw, FindMovers
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Kind
from interpreter.native import effects
from interpreter.native.effects import PieceRuns
from interpreter.native.listed_menu import ListedMenu
from interpreter.native.menu import Menu
from interpreter.native.moves import menus
from interpreter.native.state import State
from interpreter.native.terms import Terms
from interpreter.native.values import Array, Slot, Value
from interpreter.native.writer import Function
from interpreter.native.zones import Heap
from interpreter.play import errors
from interpreter.rewrites.blind_picks import with_blind_draws
from interpreter.rewrites.races import without_races

_FEW_WEIGHTS = 10


def for_native_code(machine: Machine, bots: Sequence[BotSpec]) -> Machine:
    return with_blind_draws(without_races(machine, [bot.speed for bot in bots]))


class Body(ABC):
    """The machine has been through `for_native_code`."""

    def __init__(
        self, code: Function, machine: Machine, bots: Sequence[BotSpec], memory: Array | None = None
    ) -> None:
        self.code = code
        self.machine = machine
        self.bots = bots
        self.state = State(code, machine, memory)
        self.terms = Terms(self.state)
        self.you = Slot(self.state.words[machine.you])
        self.labels = [code.label() for _ in machine.nodes]
        self.at = 0  # The node being written.

    @abstractmethod
    def below(self, limit: Value) -> Value:
        """One of so many equally likely numbers from 0."""

    @abstractmethod
    def slips(self, player: Value) -> Value:
        """Whether this bot makes a random move now."""

    @abstractmethod
    def weighted(self, members: PieceRuns) -> Value:
        """The index of a run, drawn in proportion to its count."""

    def one_of(self, weights: Sequence[Value]) -> Value:
        """The same for a few weights, of which some may be 0."""
        members = PieceRuns(self.terms, len(weights))
        for index, weight in enumerate(weights):
            members.add(index, weight)
        return members.varieties[self.weighted(members)]

    @abstractmethod
    def toss(self, kind: Kind) -> Value:
        """The variety that one die lands as."""

    @abstractmethod
    def throw(self, kind: Kind, count: Value, heap: Heap) -> None:
        """Rolls at least one die into a heap."""

    @abstractmethod
    def best(self, player: Value, moves: Value) -> Value:
        """Which of so many legal moves the `optimal` bot makes."""

    @abstractmethod
    def special(self, node: n.Node) -> None:
        """An `Enter`, `Begin`, `Shuffle` or `End`, or a node of the subclass's own."""

    def arrive(self, node: n.Node) -> None:
        self.code.mark(self.labels[self.at])
        self.code.may_cut()

    def write(self, order: Sequence[int] | None = None) -> None:
        for number in range(len(self.machine.nodes)) if order is None else order:
            self.at, node = number, self.machine.nodes[number]
            self.arrive(node)
            with self.code.borrowing():
                self._write(node)
            if node.exits:
                self.code.jump(self.labels[node.exits[-1]])

    def _write(self, node: n.Node) -> None:
        terms = self.terms
        match node:
            case n.Branch():
                if node.ending:
                    self.code.jump_unless(terms.value(node.test), self.labels[node.exits[1]], True)
                    self.code.jump(self.labels[node.exits[0]])
                else:
                    self.code.jump_if(terms.value(node.test), self.labels[node.exits[0]])
            case n.Switch():
                exits = {key: self.labels[to] for key, to in enumerate(node.exits[:-1])}
                self.code.switch(terms.value(node.key), exits)
            case n.Store():
                effects.store(node, terms)
            case n.Fill():
                effects.fill(node, terms)
            case n.Put():
                effects.put(node, terms)
            case n.Transfer() if run := effects.sweeps(self.machine.nodes, self.at):
                effects.sweep(run, terms)
                self.code.jump(self.labels[[*run.values()][-1].exits[0]])
            case n.Transfer():
                effects.transfer(node, terms)
            case n.Change():
                effects.change(node, terms)
            case n.Empty():
                self.state.words[node.zone].clear(self.state.length(node.zone))
            case n.Tell():
                effects.tell(node, terms)
            case n.ShowChoice():
                pass
            case n.Spend():
                terms.spend(LOOP_WORK, node.origin.span, is_loop=True)
            case n.Tally():
                terms.counters[node.counter] += terms.value(node.amount)
            case n.Stuck():
                terms.fail(node.failure)
            case n.Roll():
                self._roll(node)
            case n.Draw():
                self._draw(node)
            case n.Decision():
                self._decide(node)
            case BlindDraw():
                self._draw_blind(node)
            case FindMovers():
                self._find_movers(node)
            case _:
                self.special(node)

    def _roll(self, node: n.Roll) -> None:
        """All dice are chosen before any is picked up, and picked up before any lands."""
        terms, code = self.terms, self.code
        terms.try_out(node.player)
        rerolls = [throw for throw in node.throws if isinstance(throw, n.Reroll)]
        heaps = {throw: terms.heap(throw.place) for throw in rerolls}
        chosen = {
            throw: effects.matching(throw.dice, heaps[throw], terms)
            for throw in rerolls
            if throw.dice or len(throw.place.zone.kinds) > 1
        }
        in_hand = {throw: self._pick_up(heaps[throw], chosen.get(throw)) for throw in rerolls}
        for throw in node.throws:
            if isinstance(throw, n.Toss):
                terms.cell(throw.cell)[0] = self.toss(throw.kind)
                continue
            for kind, count in in_hand[throw].items():
                with code.when(count):
                    self.throw(kind, count, heaps[throw])

    def _pick_up(self, heap: Heap, dice: PieceRuns | None) -> dict[Kind, Value]:
        kinds = sorted(heap.shape.zone.kinds, key=lambda kind: kind.first)
        if dice is None:
            size = heap.size()
            heap.clear()
            return {kinds[0]: size}
        counts = {kind: self.code.slot() for kind in kinds if kind.family == "dice"}
        for variety, wanted in dice.runs():
            count = wanted.min(heap.copies(variety))  # An earlier throw may have some.
            heap.add(variety, count * -1)
            for kind, total in counts.items():
                total.add((variety - kind.first).within(len(kind.weights)).pick(count, 0))
        return {kind: total.now for kind, total in counts.items()}

    def _draw(self, node: n.Draw) -> None:
        terms, most = self.terms, self.terms.domains.most(node.domain)
        if isinstance(node.domain, t.Range) and most and most <= _FEW_WEIGHTS:
            low, weights = terms.value(node.domain.low), []
            for place in range(most):
                terms.locals[node.local] = low + place
                weights.append(terms.value(node.weight).max(0))
            terms.effort.add(most)
            terms.cell(node.cell)[0] = low + self.one_of(weights)
            return
        members = PieceRuns(terms, most or MAX_RANGE)
        for member in terms.each(node.local, node.domain):
            members.add(member, terms.value(node.weight))
        terms.cell(node.cell)[0] = members.varieties[self.weighted(members)]

    def _draw_blind(self, node: BlindDraw) -> None:
        work = self.terms.work.now
        (menu,), _ = menus((node.offer,), self.terms, node.origin.span)
        assert isinstance(menu, ListedMenu)
        alike = menu.alike(self.state.words[node.option][0])
        menu.store_record(alike.varieties[self.weighted(alike)])
        self.terms.work.set(work)

    def _find_movers(self, node: FindMovers) -> None:
        words, before = self.state.words, self.you.now
        for seat in self.code.range(0, self.machine.players):
            words[node.able][seat] = False
            with self.code.when(words[node.waiting][seat]):
                self.you.set(seat)
                words[node.able][seat] = menus(node.offers, self.terms, node.origin.span)[1] > 0
        self.you.set(before)

    def _decide(self, node: n.Decision) -> None:
        code, terms, span = self.code, self.terms, node.origin.span
        player, work = terms.value(node.player), terms.work.now
        offered, total = menus(node.offers, terms, span)
        terms.fail_if(total.equals(0), partial(errors.no_move, span), player)
        option, taken = code.slot(), [code.label() for _ in offered]
        self.by_bots(node, offered, total, player, option, taken)
        self.take(node, offered, option, taken, work)

    def by_bots(
        self,
        node: n.Decision,
        offered: list[Menu],
        total: Value,
        player: Value,
        option: Slot,
        taken: list[str],
    ) -> None:
        """Sets `option`, as `take` wants it."""
        code, counted = self.code, self.code.label()
        for name in sorted({bot.strategy for bot in self.bots} - {"random"}):
            if name == SMART and name not in node.strategies:  # A `SeededBody` has played it.
                continue
            with code.when(code.entry([bot.strategy == name for bot in self.bots], player)):
                if name not in node.strategies:
                    option.set(self.best(player, total))
                    code.jump(counted)
                    continue
                with code.when(self.slips(player).equals(0)):
                    for line in node.strategies[name]:
                        self._follow(line, offered[line.offer], option, taken[line.offer])
        option.set(self.below(total))
        code.mark(counted)

    def take(
        self, node: n.Decision, offered: list[Menu], option: Slot, taken: list[str], work: Value
    ) -> None:
        """`option` counts over all the offers, but at a label of `taken` within that one."""
        code, terms = self.code, self.terms
        for menu, label in zip(offered[:-1], taken, strict=False):
            code.jump_if(option < menu.count, label)
            option.set(option - menu.count)
        code.jump(taken[-1])
        for menu, label, following in zip(offered, taken, node.exits, strict=True):
            code.mark(label)
            menu.store(option.now)
            if isinstance(node, BlindDecision):
                self.state.words[node.option][0] = option
            terms.work.set(work)
            code.jump(self.labels[following])

    def _is_followed(self, line: n.Preference) -> Value | bool:
        if not line.chance:
            return True
        times, out_of = map(self.terms.value, line.chance)
        return self.one_of([times.max(0), (out_of - times).max(times.equals(0))]).equals(0)

    def _follow(self, line: n.Preference, menu: Menu, option: Slot, taken: str) -> None:
        code = self.code
        with code.when(menu.count), code.when(self.terms.value(line.test)):
            count, numbered = menu.preferred(line) if menu.offer.picks else (code.number(1), None)
            with code.when(count), code.when(self._is_followed(line)):
                option.set(numbered(self.below(count)) if numbered else 0)
                code.jump(taken)
