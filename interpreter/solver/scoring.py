"""Scores as gains on the way into an ending, so that they add no final states."""

from dataclasses import replace

from dsl.frozen import frozen
from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine
from interpreter.machine.terms import Local, Term
from interpreter.rewrites.editor import Editor


@frozen
class TakeScores(n.Node):
    """Works `value` out for each seat. Its one exit leads to an `End`."""

    seat: Local
    value: Term


def with_scores_taken(machine: Machine) -> Machine:
    edit = Editor(machine)
    for number, node in enumerate(machine.nodes):
        if isinstance(node, n.End) and (scoring := node.scoring):
            end = edit.add(replace(node, scoring=None))
            edit.nodes[number] = TakeScores(node.origin, (end,), scoring.seat, scoring.value)
    return edit.machine()
