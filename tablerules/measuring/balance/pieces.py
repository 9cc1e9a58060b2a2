"""Which move a card is judged by, where several pick it.

That is the move that gains it, by taking it from a zone that is no one's, such as a market. Where
cards are not gained that way, it is the move by which they are picked most.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from interpreter.experiment.subjects import Subjects

_RARE = 0.1  # Of all picks of a kind. With fewer, the moves that gain cards are a side show.


def main_uses(subjects: Subjects, offered: Sequence[int], taken: Sequence[int]) -> list[int]:
    """A subject for each card and token, of the kinds that have been on offer."""
    uses = defaultdict[str, dict[int, dict[str, int]]](dict)
    picks, offers = defaultdict[str, Counter[str]](Counter), Counter[str]()
    for number, (move, _, kind, variety) in enumerate(subjects.all):
        if kind and subjects.machine.kinds[kind].family != "dice":
            uses[kind].setdefault(variety, {})[move] = number
            picks[kind][move] += taken[number]
            offers[kind] += offered[number]
    found = []
    for kind in (kind for kind in uses if offers[kind]):
        moves = [move for move, _ in picks[kind].most_common()]
        gaining = [move for move in moves if move in subjects.from_shared]
        if sum(picks[kind][move] for move in gaining) > _RARE * picks[kind].total():
            moves = gaining
        for by_move in uses[kind].values():
            numbers = [by_move[move] for move in moves]
            found.append(next((n for n in numbers if offered[n]), numbers[0]))
    return found
