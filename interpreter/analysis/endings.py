"""What a machine's endings say about who plays against whom."""

from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine
from interpreter.machine.terms import Const


def is_cooperative(machine: Machine) -> bool:
    """Whether every ending names all of the players, or none."""
    named = {node.named for node in machine.nodes if isinstance(node, n.End)}
    return all(
        isinstance(node.value, Const) if isinstance(node, n.Fill) else False
        for node in machine.nodes
        if (isinstance(node, n.Fill) and node.variable in named)
        or (isinstance(node, n.Store) and node.cell.variable in named)
    )

