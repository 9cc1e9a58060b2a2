"""A machine as native code that draws its luck from a stream, for the simulator and the search."""

from collections.abc import Sequence
from typing import Protocol

from dsl.bots import SMART
from dsl.model.ruleset import BotSpec
from interpreter.machine.machine import Machine
from interpreter.machine.nodes import Decision
from interpreter.machine.storage import Kind
from interpreter.native.body import Body
from interpreter.native.effects import PieceRuns
from interpreter.native.menu import Menu
from interpreter.native.stream import Stream
from interpreter.native.terms import Terms
from interpreter.native.values import Array, Slot, Value
from interpreter.native.writer import Function
from interpreter.native.zones import Heap


class Policy(Protocol):
    """How `smart` chooses when it does not search."""

    def option(
        self, terms: Terms, node: Decision, offered: Sequence[Menu], player: Value, word: Value
    ) -> Value: ...


class SeededBody(Body):
    """A subclass starts the `stream` before it writes the nodes. `policy` plays `smart` seats."""

    def __init__(
        self,
        code: Function,
        machine: Machine,
        bots: Sequence[BotSpec],
        memory: Array | None = None,
        policy: Policy | None = None,
    ) -> None:
        super().__init__(code, machine, bots, memory)
        self.stream, self.policy = Stream(code), policy

    def goes_by_policy(self, player: Value) -> Value:
        return self.code.entry([bot.strategy == SMART for bot in self.bots], player)

    def by_bots(
        self,
        node: Decision,
        offered: list[Menu],
        total: Value,
        player: Value,
        option: Slot,
        taken: list[str],
    ) -> None:
        code = self.code
        with code.block() as chosen:
            if self.policy:
                with code.when(self.goes_by_policy(player)):
                    with code.when(self.slips(player)):
                        option.set(self.below(total))
                        code.jump(chosen)
                    word = self.stream.word()
                    code.jump_unless(total > 1, chosen)
                    option.set(self.policy.option(self.terms, node, offered, player, word))
                    code.jump(chosen)
            super().by_bots(node, offered, total, player, option, taken)

    def below(self, limit: Value) -> Value:
        return self.stream.below(limit)

    def weighted(self, members: PieceRuns) -> Value:
        return self.stream.weighted(members)

    def one_of(self, weights: Sequence[Value]) -> Value:
        return self.stream.one_of(weights)

    def toss(self, kind: Kind) -> Value:
        return self.stream.toss(kind)

    def throw(self, kind: Kind, count: Value, heap: Heap) -> None:
        self.stream.throw(kind, count, heap)
