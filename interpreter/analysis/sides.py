"""Who wins and loses together: a team, or else each player alone."""

from interpreter.machine.machine import Machine


def side_of_each(machine: Machine) -> list[int]:
    """For each seat, the first seat of its side."""
    teams = machine.teams or tuple(range(machine.players))
    return [teams.index(team) for team in teams]


def sides(machine: Machine) -> list[int]:
    """The first seat of each side."""
    return sorted(set(side_of_each(machine)))
