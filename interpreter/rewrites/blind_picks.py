"""For native code, a move with a blind pick is a decision and then a draw.

The decision notes only which of the moves that its player can tell apart was made. So the solver
has a state between the two, and an `optimal` bot chooses without the piece.
"""

from dataclasses import replace

from dsl.model.types import NUMBER
from interpreter.machine import nodes as n
from interpreter.machine.derived_nodes import BlindDecision, BlindDraw
from interpreter.machine.machine import Machine
from interpreter.rewrites.editor import Editor


def with_blind_draws(machine: Machine) -> Machine:
    """The machine has been through `without_races`."""
    edit = Editor(machine)
    for at, node in enumerate(machine.nodes):
        if isinstance(node, n.Decision) and any(offer.may_be_blind for offer in node.offers):
            option = edit.variable("option", NUMBER)
            exits = tuple(
                edit.add(BlindDraw(node.origin, (following,), offer, option))
                if offer.may_be_blind
                else following
                for offer, following in zip(node.offers, node.exits, strict=True)
            )
            edit.nodes[at] = BlindDecision(**vars(replace(node, exits=exits)), option=option)
    return edit.machine()
