"""A machine as native code that draws its luck from a stream, for the simulator and the search."""

from collections.abc import Sequence

from dsl.model.ruleset import BotSpec
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Kind
from interpreter.native.body import Body
from interpreter.native.effects import PieceRuns
from interpreter.native.stream import Stream
from interpreter.native.values import Array, Value
from interpreter.native.writer import Function
from interpreter.native.zones import Heap


class SeededBody(Body):
    """A subclass starts the `stream` before it writes the nodes."""

    def __init__(
        self, code: Function, machine: Machine, bots: Sequence[BotSpec], memory: Array | None = None
    ) -> None:
        super().__init__(code, machine, bots, memory)
        self.stream = Stream(code)

    def below(self, limit: Value) -> Value:
        return self.stream.below(limit)

    def weighted(self, members: PieceRuns) -> Value:
        return self.stream.weighted(members)

    def toss(self, kind: Kind) -> Value:
        return self.stream.toss(kind)

    def throw(self, kind: Kind, count: Value, heap: Heap) -> None:
        self.stream.throw(kind, count, heap)
