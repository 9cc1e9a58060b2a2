"""Who wins and loses together: a team, or else each player alone."""

from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine
from interpreter.machine.terms import Const


def side_of_each(machine: Machine) -> list[int]:
    """For each seat, the first seat of its side."""
    teams = machine.teams or tuple(range(machine.players))
    return [teams.index(team) for team in teams]


def sides(machine: Machine) -> list[int]:
    """The first seat of each side."""
    return sorted(set(side_of_each(machine)))


def is_cooperative(machine: Machine) -> bool:
    """Whether every ending names all of the players, or none."""
    named = {node.named for node in machine.nodes if isinstance(node, n.End)}
    return all(
        isinstance(node.value, Const) if isinstance(node, n.Fill) else False
        for node in machine.nodes
        if (isinstance(node, n.Fill) and node.variable in named)
        or (isinstance(node, n.Store) and node.cell.variable in named)
    )
