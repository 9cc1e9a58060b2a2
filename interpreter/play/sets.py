"""Search the sets of some pieces without trying them all, and find the best split into sets.

Sets come in the order of counting, with the first piece as the lowest digit. That is the order of a
depth-first search which adds ever earlier pieces, so a whole branch can be passed over.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate


def subsets(places: int, least: int, most: int, viable: Callable[[int], object]) -> Iterator[int]:
    """Of different pieces, each set as a bit for each place."""

    def grown(bits: int, size: int, below: int) -> Iterator[int]:
        for place in range(max(least - size, 0), below):
            if viable(trial := bits | 1 << place):
                if size >= least:
                    yield trial
                if size < most and place:
                    yield from grown(trial, size + 1, place)

    return grown(0, 1, places if least <= most and most > 0 else 0)


def multisets(
    pool: Sequence[tuple[int, int]],
    least: int,
    most: int,
    viable: Callable[[tuple[int, ...]], object],
) -> Iterator[tuple[int, ...]]:
    """Of varieties with their copies, each set as its varieties with their repeats."""
    earlier = list(accumulate((copies for _, copies in pool), initial=0))

    def grown(pieces: tuple[int, ...], below: int) -> Iterator[tuple[int, ...]]:
        for place in range(below):
            variety, copies = pool[place]
            fewest = max(least - len(pieces) - earlier[place], 1)
            for count in range(fewest, min(copies, most - len(pieces)) + 1):
                if viable(trial := (variety,) * count + pieces):
                    if len(trial) >= least:
                        yield trial
                    if len(trial) < most:
                        yield from grown(trial, place)

    return grown((), len(pool) if least <= most else 0)


def count_multisets(copies: Sequence[int], least: int, most: int, limit: int) -> int:
    """How many `multisets` gives if all are viable, or some number above the limit."""
    total, low = sum(copies), max(least, 1)
    # By size, for the sets so far that can still grow large enough.
    ways, rest = {0: 1} if low <= min(most, total) else {}, total
    for count in copies:
        grown, rest = dict[int, int](), rest - count
        for size, number in ways.items():
            for larger in range(max(size, low - rest), min(size + count, most) + 1):
                grown[larger] = grown.get(larger, 0) + number
        ways = grown
        if sum(ways.values()) > limit:
            break
    return sum(ways.values())


def best_split(sets: Sequence[tuple[int, int]], spend: Callable[[int], None]) -> int:
    """The greatest total worth of sets, given as bits with their worth, that share no place."""

    def best(start: int, used: int) -> int:
        spend(len(sets) - start)
        found = 0
        for number in range(start, len(sets)):
            bits, worth = sets[number]
            if not bits & used:
                found = max(found, worth + best(number + 1, used | bits))
        return found

    return best(0, 0)


def places_of(bits: int) -> list[int]:
    places = []
    while bits:
        places.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return places


def longest_run(bits: int) -> int:
    length = 0
    while bits:
        bits, length = bits & bits >> 1, length + 1
    return length
