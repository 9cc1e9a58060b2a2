"""Count rummy, poker, cribbage and Yahtzee the slow and obvious way, without any of the product.

A card is a rank from 1 (the ace) to 13, and a suit.
"""

from collections import Counter
from functools import cache
from itertools import combinations

SUITS = ("spades", "clubs", "diamonds", "hearts")
DECK = [(rank, suit) for suit in SUITS for rank in range(1, 14)]
# Parts of the deck, in which combinations are common.
DENSE = {
    "two suits": DECK[:26],
    "low cards": [card for card in DECK if card[0] <= 7],
    "both ends": [card for card in DECK if not 3 < card[0] < 10],
}


def pips(cards):
    return sum(min(rank, 10) for rank, _ in cards)


def in_a_row(numbers):
    return sorted(numbers) == list(range(min(numbers), min(numbers) + len(numbers)))


# Gin Rummy


def is_meld(cards):
    ranks, suits = zip(*cards, strict=True)
    return len(cards) >= 3 and (len(set(ranks)) == 1 or (len(set(suits)) == 1 and in_a_row(ranks)))


@cache
def deadwood(hand):
    """The lowest card is either left over, or in some meld."""
    if not hand:
        return 0
    first = min(hand)
    rest = hand - {first}
    near = [card for card in rest if card[0] == first[0] or card[1] == first[1]]
    others = (more for size in range(2, len(near) + 1) for more in combinations(near, size))
    melded = (deadwood(rest - set(more)) for more in others if is_meld((first, *more)))
    return min([pips([first]) + deadwood(rest), *melded])


def after_lay_offs(hand, melds):
    """Tries every order of laying cards off, one at a time."""
    found = [deadwood(hand)]
    for card in hand:
        for meld in melds:
            if is_meld(meld | {card}):
                found.append(after_lay_offs(hand - {card}, melds - {meld} | {meld | {card}}))
    return min(found)


# Poker


def poker_strength(five):
    """The category from 0 to 8, and then the ranks that settle a tie."""
    held = Counter(14 if rank == 1 else rank for rank, _ in five)
    ranks = sorted(held, key=lambda rank: (held[rank], rank), reverse=True)
    if len(ranks) < 5:
        shapes = {(2, 1, 1, 1): 1, (2, 2, 1): 2, (3, 1, 1): 3, (3, 2): 6, (4, 1): 7}
        return shapes[tuple(held[rank] for rank in ranks)], ranks
    if ranks == [14, 5, 4, 3, 2]:
        ranks = [5, 4, 3, 2, 1]
    flush = len({suit for _, suit in five}) == 1
    return (8 if flush else 4) if in_a_row(ranks) else (5 if flush else 0), ranks


def best_poker_strength(cards):
    return max(map(poker_strength, combinations(cards, 5)))


def winnings(stakes, strengths):
    """By seat. `strengths` has those who have not folded, from the dealer's left."""
    pots = Counter()
    for chip in range(1, max(stakes.values()) + 1):
        claimants = tuple(seat for seat in strengths if stakes[seat] >= chip)
        pots[claimants] += sum(stake >= chip for stake in stakes.values())
    won = Counter()
    for claimants, pot in pots.items():
        best = max(strengths[seat] for seat in claimants)
        winners = [seat for seat in claimants if strengths[seat] == best]
        share, odd = divmod(pot, len(winners))
        won.update(dict.fromkeys(winners, share))
        won[winners[0]] += odd
    return won


# Cribbage


def show_points(four, starter, is_crib):
    five = [*four, starter]
    sets = [cards for size in range(2, 6) for cards in combinations(five, size)]
    points = 2 * sum(pips(cards) == 15 for cards in sets)
    points += 2 * sum(one[0] == other[0] for one, other in combinations(five, 2))
    runs = [set(cards) for cards in sets if len(cards) > 2 and in_a_row([r for r, _ in cards])]
    points += sum(len(run) for run in runs if not any(run < longer for longer in runs))
    if len({suit for _, suit in four}) == 1:
        points += 5 if starter[1] == four[0][1] else 0 if is_crib else 4
    return points + ((11, starter[1]) in four)


def pegged(row):
    """What the last card of the row earns, without the point for a go."""
    ranks = [rank for rank, _ in reversed(row)]
    alike = next((n for n, rank in enumerate(ranks) if rank != ranks[0]), len(ranks))
    run = max((n for n in range(3, len(ranks) + 1) if in_a_row(ranks[:n])), default=0)
    return 2 * (pips(row) in (15, 31)) + alike * (alike - 1) + run


# Yahtzee

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")


def box_points(dice, joker=False):
    held, faces = sorted(Counter(dice).values()), "".join(map(str, sorted(set(dice))))
    return {box: face * dice.count(face) for face, box in enumerate(UPPER, 1)} | {
        "three_of_a_kind": sum(dice) * (held[-1] >= 3),
        "four_of_a_kind": sum(dice) * (held[-1] >= 4),
        "full_house": 25 * (joker or held == [2, 3]),
        "small_straight": 30 * (joker or any(run in faces for run in ("1234", "2345", "3456"))),
        "large_straight": 40 * (joker or faces in ("12345", "23456")),
        "yahtzee": 50 * (held == [5]),
        "chance": sum(dice),
    }
