"""Native code that deals afresh the pieces that a seat cannot place, by a plan.

A plan has a slot for each such piece, which says where it lies, and says for each class of piece in
which places it may lie. It starts with a deal that fits. A re-deal shuffles that, leaving out each
swap that would not fit. Swaps are as likely one way as the other, so over many re-deals each deal
that they can reach is as likely; where nothing is ruled out, a single one is a fair shuffle.
"""

from interpreter.machine.machine import Machine
from interpreter.native.state import State
from interpreter.native.stream import Stream
from interpreter.native.writer import Function
from interpreter.native.zones import Stack
from interpreter.search.desk import Desk, Fields

PLACE, INDEX, HEIGHT, PIECE, CLASS, SLOT_WORDS = range(6)
SLOTS, PLACES, ZONES = range(
    3
)  # At the start of a plan. Each zone has the number of its first slot.


def header_length(machine: Machine) -> int:
    return ZONES + len(machine.zones) + 1


def write_redeal(code: Function, machine: Machine, layout: Desk) -> None:
    """Takes a state that lacks the pieces, the desk, the plan, and how often to shuffle."""
    memory, _, plan = code.arrays
    desk, state, stream = Fields(layout, code.arrays[1]), State(code, machine, memory), Stream(code)
    stream.position.set(desk["dealer"])
    count, places, slots = plan[SLOTS], plan[PLACES], plan.at(header_length(machine))
    allowed = slots.at(count * SLOT_WORDS)
    for _ in code.range(0, code.numbers[0]):
        for done in code.range(1, count):
            last = count - done
            one, other = (slots.at(n * SLOT_WORDS) for n in (last, stream.below(last + 1)))
            fits = (
                allowed[one[CLASS] * places + other[PLACE]]
                & allowed[other[CLASS] * places + one[PLACE]]
            )
            for field in (PIECE, CLASS):
                mine, theirs = one[field], other[field]
                one[field], other[field] = fits.pick(theirs, mine), fits.pick(mine, theirs)
    for number, zone in enumerate(machine.zones):
        if zone.seen_by == "everyone":
            continue
        for at in code.range(plan[ZONES + number], plan[ZONES + number + 1]):
            slot = slots.at(at * SLOT_WORDS)
            pieces, piece = state.place(zone, slot[INDEX]), code.slot(slot[PIECE])
            for kind in (kind for kind in zone.kinds if kind.family == "dice"):
                with code.when(piece.equals(kind.first)):
                    piece.set(stream.toss(kind))
            if isinstance(pieces, Stack):
                pieces.cells[slot[HEIGHT]] = piece
            else:
                pieces.add(piece.now, 1)
    desk["dealer"].set(stream.position)
    code.give()
