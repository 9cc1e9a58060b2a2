"""Derive one machine from another. What is new goes at the end of its nodes and of its state."""

from dataclasses import replace

from dsl.model.types import Type
from interpreter.machine.machine import Machine
from interpreter.machine.nodes import Node
from interpreter.machine.storage import Variable
from interpreter.machine.terms import Local


class Editor:
    """Nodes are added last to first, since each names the one that follows it."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.nodes = list(machine.nodes)

    def local(self) -> Local:
        self._machine = replace(self._machine, locals=self._machine.locals + 1)
        return Local(self._machine.locals - 1)

    def variable(self, name: str, kind: Type, per_player: bool = False, width: int = 1) -> Variable:
        old = self._machine
        made = Variable(name, old.size, per_player, width, (), "nobody", kind, False)
        size = old.size + width * (old.players if per_player else 1)
        self._machine = replace(old, size=size, variables=(*old.variables, made))
        return made

    def add(self, node: Node) -> int:
        self.nodes.append(node)
        return len(self.nodes) - 1

    def machine(self) -> Machine:
        return replace(self._machine, nodes=tuple(self.nodes))
