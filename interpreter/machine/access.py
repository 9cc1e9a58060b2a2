"""Which parts of the state a term reads and a node writes."""

from collections.abc import Iterator

from interpreter.machine import nodes, terms
from interpreter.machine.derived_nodes import BlindDecision, BlindDraw, Conceal, Reveal, RollFace
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Storage, Variable, Zone

_COMPOUND = (
    *(terms.Term, terms.Place, terms.Show, terms.Range, terms.Present, terms.Seats),
    *(nodes.Alike, nodes.Ends, nodes.Matching, nodes.Toss, nodes.Reroll, nodes.Contents),
    *(nodes.Picking, nodes.SetBounds, nodes.Offer, nodes.Preference),
    *(terms.Joined, terms.Bits, terms.Pool, terms.Subsets),
)


def children(whole: object) -> Iterator[object]:
    """The terms and parts straight beneath a term, a node, or a tuple of them."""
    fields = whole if isinstance(whole, tuple) else vars(whole).values()
    advice = whole.strategies.values() if isinstance(whole, nodes.Choosing) else ()
    for field in (*fields, *advice):
        if isinstance(field, tuple):
            yield from children(field)
        elif isinstance(field, (*_COMPOUND, nodes.Node)):
            yield field


def parts(whole: object) -> Iterator[object]:
    """A term or node, and each term and part beneath it, once."""
    waiting, seen = list(children((whole,))), set()
    while waiting:
        if (part := waiting.pop()) not in seen:
            seen.add(part)
            yield part
            waiting += children(part)


def reads(whole: object) -> set[Storage]:
    found = list(parts(whole))
    variables: set[Storage] = {part.variable for part in found if isinstance(part, terms.Cell)}
    return variables | {part.zone for part in found if isinstance(part, terms.Place)}


def free_locals(term: terms.Term) -> set[terms.Local]:
    """Those that it reads and does not itself give a value."""
    found = list(parts(term))
    bound = {part.local for part in found if isinstance(part, terms.Let | terms.Fold | terms.Pool)}
    bound |= {part.first for part in found if isinstance(part, terms.Pool)}
    bound |= {part.trial for part in found if isinstance(part, terms.Subsets)}
    return {part for part in found if isinstance(part, terms.Local)} - bound


def writes(node: nodes.Node, you: Variable) -> set[Storage]:
    match node:
        case nodes.Store(cell=cell) | nodes.Draw(cell=cell) | RollFace(cell=cell):
            return {cell.variable}
        case nodes.Fill(variable=variable):
            return {variable}
        case nodes.Put(place=place) | nodes.Shuffle(place=place) | nodes.Change(place=place):
            return {place.zone}
        case nodes.Empty(zone=zone):
            return {zone}
        case nodes.Transfer(source=source, target=target):
            return {source.zone, target.zone}
        case nodes.Roll(throws=throws):
            return {t.cell.variable if isinstance(t, nodes.Toss) else t.place.zone for t in throws}
        case nodes.Choosing(offers=offers):
            picked: set[Storage] = {pick.cell.variable for offer in offers for pick in offer.picks}
            picked |= {node.option} if isinstance(node, BlindDecision) else set()
            return picked | {you, node.waiting} if isinstance(node, nodes.Race) else picked
        case BlindDraw(offer=offer):
            return {pick.cell.variable for pick in offer.picks}
        case Conceal(backs=backs, place=terms.Place(zone=zone)) | Reveal(backs=backs, zone=zone):
            return {backs.pool, zone}
    return set()


def always_has_a_move(node: nodes.Choosing) -> bool:
    """If so, a race need not list every player's moves to know who can take part."""
    legal = (offer.legal for offer in node.offers if not offer.picks)
    return any(isinstance(term, terms.Const) and term.value for term in legal)


def may_fail(whole: object) -> bool:
    """Whether working it out can end in a run-time error."""
    return any(
        isinstance(part, terms.Fail)
        or (isinstance(part, terms.Calc) and part.span is not None)
        or (isinstance(part, terms.Fold) and part.meter is not None)
        for part in parts(whole)
    )


def looks(node: nodes.Node, machine: Machine) -> dict[Zone, bool]:
    """The stacks into which a node looks, and whether deeper than the top. Dealing is no look."""
    if isinstance(node, nodes.Tell) and not may_fail(node):
        return {}
    found: dict[Zone, bool] = {}
    for part in parts(tuple(machine.measures.values()) if isinstance(node, nodes.End) else node):
        if isinstance(part, terms.At):
            deep = not (isinstance(part.depth, terms.Const) and part.depth.value == 0)
            found[part.place.zone] = deep or found.get(part.place.zone, False)
    if isinstance(node, nodes.Transfer) and node.source.zone.stack and not deals(node):
        found[node.source.zone] = True
    if isinstance(node, nodes.Change) and node.place.zone.stack:
        found[node.place.zone] = True
    return found


def deals(node: nodes.Transfer) -> bool:
    """Whether it only takes pieces off the top of a stack, to another zone."""
    from_top = isinstance(node.pieces, nodes.Ends) and not node.pieces.bottom
    return from_top and node.source.zone is not node.target.zone
