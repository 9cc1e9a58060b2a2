"""Searches for sets as native code, in the order of `play.sets` and with the same work."""

from collections.abc import Callable, Iterator

from interpreter.native.values import Array, Value
from interpreter.native.writer import Function


def subsets(
    code: Function, places: Value, least: Value, most: Value, viable: Callable[[Value], Value]
) -> Iterator[Value]:
    """The search needs no stack: a set's lowest place says where its parent has got to."""
    one = code.number(1)
    bits, size, place = code.slot(), code.slot(1), code.slot((least - 1).max(0))
    with code.when((least <= most) & (most > 0)), code.loop() as done, code.block() as again:
        below = (bits | one << places).zeros("trailing")
        with code.when(place >= below):
            code.jump_unless(bits, done)
            bits.set(bits & bits - 1)
            size.add(-1)
            place.set(below + 1)
            code.jump(again)
        trial = bits | one << place
        place.add(1)
        with code.when(viable(trial)):
            with code.when(size >= least):
                yield trial
            with code.when((size < most) & (place > 1)):
                bits.set(trial)
                size.add(1)
                place.set((least - size).max(0))


def best_split(
    code: Function, sets: Array, count: Value, deepest: int, spend: Callable[[Value], None]
) -> Value:
    """`sets` has the bits and the worth of each. No more than `deepest` can be taken together."""
    taken = code.array(deepest + 1)
    depth, at, used, total, best = (code.slot() for _ in range(5))
    spend(count)
    with code.loop() as done, code.block() as again:
        with code.when(at >= count):
            code.jump_unless(depth, done)
            depth.add(-1)
            last = taken[depth]
            used.set(used ^ sets[last * 2])
            total.set(total - sets[last * 2 + 1])
            at.set(last + 1)
            code.jump(again)
        bits, worth = sets[at * 2], sets[at * 2 + 1]
        taken[depth] = at
        at.add(1)
        with code.when((bits & used).equals(0)):
            depth.add(1)
            used.set(used | bits)
            total.add(worth)
            best.set(best.max(total))
            spend(count - at)
    return best.now
