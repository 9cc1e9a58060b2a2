"""Effects as native code: stores, and pieces that are made or moved."""

from collections.abc import Iterator, Sequence

from interpreter.machine import nodes as n
from interpreter.machine.access import reads
from interpreter.machine.folding import calc
from interpreter.machine.storage import NOTHING, Storage, Zone
from interpreter.machine.terms import Const, Copies, Place, Present, Show
from interpreter.native.masks import masks_for
from interpreter.native.terms import Terms
from interpreter.native.values import Number, Value
from interpreter.native.zones import Heap, Pieces, Stack


class PieceRuns:
    """Pieces that have been picked out, as runs of one variety."""

    def __init__(self, terms: Terms, most: int) -> None:
        self.code = terms.code
        self.varieties, self.counts = (terms.code.array(most + 1) for _ in range(2))
        self.length = terms.code.slot()

    def add(self, variety: Number, count: Value) -> None:
        """A count of 0 or less adds nothing."""
        self.varieties[self.length], self.counts[self.length] = variety, count
        self.length.add(count > 0)

    def runs(self, backwards: bool = False) -> Iterator[tuple[Value, Value]]:
        for index in self.code.range(0, self.length):
            at = self.length - 1 - index if backwards else index
            yield self.varieties[at], self.counts[at]


def store(node: n.Store, terms: Terms) -> None:
    terms.cell(node.cell)[0] = terms.value(node.value)


def fill(node: n.Fill, terms: Terms) -> None:
    for index in terms.code.range(0, terms.state.length(node.variable)):
        terms.locals[node.local] = index
        terms.state.words[node.variable][index] = terms.value(node.value)


def tell(node: n.Tell, terms: Terms) -> None:
    """No one listens, but reading what is told may fail."""
    for _, told in node.fields:
        told = told.place if isinstance(told, n.Contents) else told
        if isinstance(told, Show):
            terms.try_out(told.term)
        elif isinstance(told, Place):
            terms.try_out(told.owner)
            terms.try_out(told.key)


def put(node: n.Put, terms: Terms) -> None:
    code, kind = terms.code, node.kind
    target, count = terms.place(node.place), terms.value(node.count)
    if not node.place.zone.declared:
        target.clear()
    if kind.family == "dice":
        target.add(kind.first, count)
        return
    for _ in code.range(0, count):
        for index in code.range(0, len(kind.weights)):
            at = code.number(len(kind.weights) - 1) - index if node.place.zone.stack else index
            target.add(at + kind.first, code.entry(kind.weights, at))


def transfer(node: n.Transfer, terms: Terms) -> None:
    source, target = terms.place(node.source), terms.place(node.target)
    if _moved_as_bits(node, source, target, terms):
        return
    place = target.add_under if isinstance(target, Stack) and node.to_bottom else target.add
    if isinstance(source, Stack):
        taken = _from_stack(node, source, target, terms)
    else:
        assert isinstance(source, Heap)
        taken = _from_heap(node.pieces, source, terms)
    for variety, count in taken:
        place(variety, count)


def _moved_as_bits(node: n.Transfer, source: Pieces, target: Pieces, terms: Terms) -> bool:
    """Cards that match go from one word to another all together."""
    which, shift = node.pieces, source.first - target.first
    if not (isinstance(which, n.Matching) and source.shape.is_bits and target.shape.is_bits):
        return False

    def leaving() -> Value | None:
        masks = masks_for(terms, which.local, Present(node.source))
        if not masks:
            return None
        found = masks.present & masks.truth(calc(which.count, ">", 0), masks.present)
        masks.check(masks.present, which.count)
        return found

    if abs(shift) >= 64 or (bits := terms.if_it_fits(which, leaving)) is None:
        return False
    source.words[0] ^= bits
    target.words[0] |= bits << shift if shift >= 0 else bits >> -shift
    return True


def change(node: n.Change, terms: Terms) -> None:
    code, pieces, old = terms.code, terms.place(node.place), terms.value(node.old)
    with code.when(old.differs(NOTHING)), code.block() as done:
        new = terms.value(node.new)
        if isinstance(pieces, Heap):
            with code.when(pieces.copies(old)):
                pieces.add(old, -1)
                pieces.add(new, 1)
                code.jump(done)
        else:
            for index in code.range(0, pieces.size()):
                height = index + 1 if node.lowest else pieces.size() - index
                with code.when(pieces.cells[height].equals(old)):
                    pieces.cells[height] = new
                    code.jump(done)
        terms.fail(node.missing)


def sweeps(nodes: Sequence[n.Node], first: int) -> dict[int, n.Transfer]:
    """The transfers from here on that each take all of another variety from one heap to a heap.

    Their places do not depend on any zone, so their counts can be read before any of them moves.
    """
    found: dict[int, n.Transfer] = {}
    start = node = nodes[first]
    while isinstance(node, n.Transfer) and isinstance(start, n.Transfer):
        match node.pieces:
            case n.Alike(Const(variety), Copies(node.source, Const(counted)), None) if (
                variety == counted
                and variety not in found
                and node.source is start.source
                and not node.target.zone.stack
                and not any(isinstance(read, Zone) for read in _addressed_by(node))
            ):
                found[variety], node = node, nodes[node.exits[0]]
            case _:
                break
    return found


def _addressed_by(node: n.Transfer) -> set[Storage]:
    terms = (node.source.owner, node.source.key, node.target.owner, node.target.key)
    return {storage for term in terms for storage in reads(term)}


def sweep(transfers: dict[int, n.Transfer], terms: Terms) -> None:
    source = terms.heap(next(iter(transfers.values())).source)
    counts = {variety: source.copies(variety) for variety in transfers}
    for variety, count in counts.items():
        source.add(variety, count * -1)
    for variety, node in transfers.items():
        terms.heap(node.target).add(variety, counts[variety])


def matching(which: n.Matching | None, heap: Heap, terms: Terms) -> PieceRuns:
    """The pieces of a heap that match, or all of them, left where they are."""
    found = PieceRuns(terms, heap.shape.zone.varieties)
    for variety in heap.present():
        count = heap.copies(variety)
        if which:
            terms.locals[which.local] = variety
            count = count.min(terms.value(which.count))
        found.add(variety, count)
    return found


def _from_heap(
    which: n.Alike | n.Ends | n.Matching, heap: Heap, terms: Terms
) -> Iterator[tuple[Value, Number]]:
    code = terms.code
    if isinstance(which, n.Matching):
        for variety, count in matching(which, heap, terms).runs():
            heap.add(variety, count * -1)
            yield variety, count
        return
    assert isinstance(which, n.Alike)
    variety, wanted = terms.value(which.variety), terms.value(which.count)
    with code.when(variety.differs(NOTHING)):
        there = heap.copies(variety)
        if which.missing:
            with code.when(there.equals(0)):
                terms.fail(which.missing)
        count = wanted.min(there).max(0)
        heap.add(variety, count * -1)
        yield variety, count


def _from_stack(
    node: n.Transfer, stack: Stack, target: Pieces, terms: Terms
) -> Iterator[tuple[Value, Number]]:
    code, which, size = terms.code, node.pieces, stack.size()
    if isinstance(which, n.Alike) or (isinstance(which, n.Ends) and which.bottom):
        depth = _depth_of(which, stack, terms) if isinstance(which, n.Alike) else size - 1
        with code.when(depth >= 0):
            piece = stack.at(depth)
            stack.remove(depth)
            yield piece, 1
        return
    just_one = isinstance(which.count, Const) and which.count.value == 1
    all_go = isinstance(which, n.Matching) and just_one and isinstance(target, Heap)
    apart = just_one or node.source.zone is not node.target.zone
    if all_go or (isinstance(which, n.Ends) and apart):
        for _ in code.range(0, size if all_go else terms.value(which.count).min(size)):
            piece = stack.at(0)
            stack.cells[0] -= 1
            yield piece, 1
        return
    # All are judged before any moves, and all have left before any arrives.
    leaving = code.array(stack.shape.capacity + 1)
    wanted = terms.value(which.count) if isinstance(which, n.Ends) else size
    taken = PieceRuns(terms, stack.shape.capacity)
    for depth in code.range(0, size):
        if isinstance(which, n.Matching):
            terms.locals[which.local] = depth
        goes = depth < wanted if isinstance(which, n.Ends) else terms.value(which.count).differs(0)
        leaving[size - depth] = goes
        taken.add(stack.at(depth), goes)
    stack.cells[0] = 0
    for height in code.range(1, size + 1):
        with code.when(leaving[height].equals(0)):
            stack.add(stack.cells[height], 1)
    as_block = isinstance(which, n.Matching) and isinstance(target, Stack) and not node.to_bottom
    yield from taken.runs(backwards=as_block)


def _depth_of(which: n.Alike, stack: Stack, terms: Terms) -> Value:
    """Of the topmost such piece, or -1."""
    code, variety = terms.code, terms.value(which.variety)
    found = code.slot(-1)
    with code.block() as done:
        for depth in code.range(0, stack.size()):
            with code.when(stack.at(depth).equals(variety)):
                found.set(depth)
                code.jump(done)
        if which.missing:
            with code.when(variety.differs(NOTHING)):
                terms.fail(which.missing)
    return found.now
