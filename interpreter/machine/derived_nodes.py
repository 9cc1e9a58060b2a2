"""Nodes that the compiler never writes. Rewrites bring them in, for native code alone."""

from dsl.frozen import frozen
from interpreter.machine import nodes as n
from interpreter.machine.storage import Variable, Zone
from interpreter.machine.terms import Cell, Place, Term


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


@frozen
class Backs:
    """Varieties from `first` on stand for pieces that no rule has looked at yet.

    Those pieces lie in `pool`, under a key for each such variety.
    """

    pool: Zone
    first: int


@frozen
class Conceal(n.Node):
    """Puts the pieces of a stack in the pool under `key`, leaves backs, and takes the last exit.

    It takes the first exit instead if any such backs lie elsewhere, or others in this stack.
    """

    backs: Backs
    place: Place
    key: Term


@frozen
class Reveal(n.Chance):
    """Draws the piece for one back, in a stack the topmost. `index` runs over owners and keys."""

    backs: Backs
    zone: Zone
    index: Term


@frozen
class RollFace(n.Chance):
    """Stores how many of the `dice` land on some `sides`, at least one, out of `among`."""

    cell: Cell
    dice: Term
    sides: Term
    among: Term
