"""Nodes that the compiler never writes. Rewrites bring them in, for native code alone."""

from dsl.frozen import frozen
from interpreter.machine import nodes as n
from interpreter.machine.storage import Variable, Zone
from interpreter.machine.terms import Term


@frozen
class FindMovers(n.Effect):
    """Flags in `able` the waiting players who have a legal move."""

    offers: tuple[n.Offer, ...]
    waiting: Variable
    able: Variable


@frozen
class Unseen:
    """The pieces with at least `low` and fewer than `high` under them. If none, both are 0."""

    zone: Zone
    low: Variable
    high: Variable


@frozen
class TurnUp(n.Chance):
    """Settles the topmost unseen piece of one stack. `index` runs over owners and keys."""

    unseen: Unseen
    index: Term


@frozen
class BlindDecision(n.Decision):
    """Also stores in `option` which of its offer's moves was made, for a `BlindDraw`."""

    option: Variable


@frozen
class BlindDraw(n.Chance):
    """Stores the picks of the offer's move number `option`, with the blind ones drawn by weight."""

    offer: n.Offer
    option: Variable
