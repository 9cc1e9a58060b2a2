"""Write into each pick who sees it, so that no engine has to work that out.

A pick that may be blind gets a `look` and a `weight`. PickParts with the same look are one move to
their player, and chance settles which of them it is, in proportion to their weights. The compiler
ends with this rewrite, and a machine without hidden zones or values passes through unchanged.
"""

from dataclasses import replace

from interpreter.analysis.secret_flow import PickSight, SecretFlow
from interpreter.analysis.sight import Sight
from interpreter.machine import nodes as n
from interpreter.machine.folding import all_of, any_of, calc, either, known, selected
from interpreter.machine.machine import Machine
from interpreter.machine.terms import ZERO, Const


def with_knowledge(machine: Machine) -> Machine:
    sight = Sight(machine)
    if not sight.hidden:
        return machine
    flow, nodes = SecretFlow(sight), list(machine.nodes)
    for at, node in enumerate(machine.nodes):
        if isinstance(node, n.Choosing):
            nodes[at] = replace(node, offers=tuple(map(_offer, node.offers, flow.picks(at))))
    return replace(machine, nodes=tuple(nodes))


def _offer(offer: n.Offer, sights: list[PickSight]) -> n.Offer:
    picks = [
        replace(pick, private=sight.private, may_be_blind=known(sight.hidden) != 0)
        for pick, sight in zip(offer.picks, sights, strict=True)
    ]
    if any(pick.may_be_blind for pick in picks):
        picks = list(map(_with_look, picks, sights))
    return replace(offer, picks=tuple(picks))


def _with_look(pick: n.Picking, sight: PickSight) -> n.Picking:
    hidden, members = sight.hidden, pick.members
    if pick.copies:
        return replace(pick, look=either(hidden, n.BLIND, ZERO))
    # The items of a list lie in different places, so choosing between them is a real decision.
    listed = len(selected(pick.value, pick.local)) > 1
    blind = calc(pick.local, "+", n.BLIND) if listed else Const(n.BLIND)
    # To leave out a repeat would tell that a hidden piece is like another.
    kept = pick.may_be_blind and listed
    return replace(
        pick,
        test=members.test if kept else all_of(members.test, any_of(hidden, members.is_first)),
        look=either(hidden, blind, pick.local),
        weight=either(hidden, members.copies, 1),
    )
