"""Poker hands and Hold'em, against printed figures and plain counting."""

from collections import Counter
from itertools import combinations_with_replacement, pairwise
from random import Random

import pytest

from interpreter.play.random import Stream
from interpreter.play.runner import step
from tablerules import load, simulate
from tablerules.playing.table import Table
from tests.rulesets import reckoning
from tests.rulesets.positions import Positions
from tests.rulesets.reckoning import DECK, DENSE, SUITS

HANDS = {
    "high_card": 1_302_540,
    "pair": 1_098_240,
    "two_pair": 123_552,
    "three_of_a_kind": 54_912,
    "straight": 10_200,
    "flush": 5_108,
    "full_house": 3_744,
    "four_of_a_kind": 624,
    "straight_flush": 40,
}


# Each card has a place of its own, and the places a < b < c < d < e make a hand. One phase counts
# the hands that share their first three cards, which keeps it within the limit on work.
EVERY_HAND = """
game: Every hand
players: 1
use: [standard-deck, poker-hands]
zones:
  place: {holds: card, index: 1..52, stack: true}
values: {a: 1, b: 2, c: 3, found: {index: categories}}
setup: deal 1 from deck to place[n] for each n in 1..52
actions:
  tally(d, e):
    - deal 1 from place[n] to hand for each n in [a, b, c, d, e]
    - add 1 to found[category(hand)]
    - move first hand to place[n] for each n in [a, b, c, d, e]
phases:
  three:
    do:
      - tally d, e for each e in d + 1..52 for each d in c + 1..51
      - add 1 to c
      - {if: c > 50, do: [add 1 to b, set c to b + 1]}
      - {if: b > 49, do: [add 1 to a, set b to a + 1, set c to a + 2]}
    next: [end if a > 48, three]
end: {draw: true}
"""


def test_all_2598960_poker_hands_fall_into_the_known_categories(write):
    measures = "".join(f"  {name}s: found[{name}]\n" for name in HANDS)
    result = simulate(write(f"{EVERY_HAND}measures:\n{measures}"), games=1, engine="native")
    assert {name: result.measures[f"{name}s"].value for name in HANDS} == HANDS


def poker_ranks():
    """One hand for each choice of five ranks, and another for each flush."""
    for ranks in combinations_with_replacement(range(1, 14), 5):
        if len(set(ranks)) > 1:
            yield [(rank, SUITS[n % 4]) for n, rank in enumerate(ranks)]
        if len(set(ranks)) == 5:
            yield [(rank, "hearts") for rank in ranks]


BEST_HAND = """
game: Best hand
players: 2
use: [standard-deck, poker-hands]
phases: {show: {next: end}}
end: {winner: highest strength(hand)}
"""


def test_the_7462_ranks_of_poker_are_in_order(write):
    poker = Positions(load(write(BEST_HAND)))
    hands = sorted(poker_ranks(), key=reckoning.poker_strength)
    assert len(hands) == 7462
    for lower, higher in pairwise(hands):
        assert poker.enter("show", {"1.hand": higher, "2.hand": lower}).result.winners == (0,)


def test_pots_and_side_pots_go_to_the_best_five_of_seven():
    holdem, random, seen = Positions(load("holdem", options={"hands": 1}), 5), Random(1), Counter()
    for _ in range(40):
        cards = random.sample(random.choice([DECK, *DENSE.values()]), 15)
        hands = {seat: cards[2 * seat - 2 : 2 * seat] for seat in range(1, 6)}
        stakes = {seat: random.choice([1, 4, 7, 7, 12]) for seat in hands}
        live = {max(stakes, key=stakes.get), *random.sample(list(hands), 3)}
        given = {"board": cards[10:], "deck": []}
        for seat, hand in hands.items():
            given |= {f"{seat}.hand": hand, f"{seat}.stake": stakes[seat], f"{seat}.chips": 50}
        game = holdem.enter("showdown", given | {f"{n}.out": n not in live for n in hands})
        best = {
            seat: reckoning.best_poker_strength(hands[seat] + cards[10:]) for seat in sorted(live)
        }
        won = reckoning.winnings(stakes, best)
        assert game.result.scores == tuple(won[seat] for seat in hands), given
        strengths = {str(best[seat]) for seat in won}
        seen["split" if len(strengths) < len(won) else f"{len(won)} pots"] += 1
    assert set(seen) >= {"split", "1 pots", "2 pots", "3 pots"}


@pytest.mark.parametrize("players", [2, 3, 6])
def test_holdem_keeps_its_chips_and_ends_each_round_with_level_stakes(players):
    rules = load("holdem", options={"chips_each": 13, "hands": 5})
    holdem, bots = Positions(rules, players), Table(rules, players, "random").bots
    seats, all_in = range(1, players + 1), 0
    for number in range(1, 9):
        game, stream, board = holdem.table.new_game(told=False), Stream(1, number), 0
        game.advance()
        while not game.result:
            step(game, bots, stream)
            chips = [holdem.read(game, f"{seat}.chips") for seat in seats]
            stakes = [holdem.read(game, f"{seat}.stake") for seat in seats]
            assert min(chips) >= 0
            assert sum(chips) + sum(stakes) == 13 * players
            board, before = len(holdem.read(game, "board")), board
            if board > before:
                live = [seat - 1 for seat in seats if not holdem.read(game, f"{seat}.out")]
                assert all(stakes[seat] == max(stakes) or chips[seat] == 0 for seat in live)
            all_in += any(stake and not left for stake, left in zip(stakes, chips, strict=True))
        assert sum(game.result.scores) == 0
    assert all_in
