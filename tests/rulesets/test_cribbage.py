"""Cribbage, against printed figures and plain counting."""

from random import Random

from tablerules import load, simulate
from tests.rulesets import reckoning
from tests.rulesets.positions import Positions, extending, moves_of
from tests.rulesets.reckoning import DECK, DENSE


def test_hands_and_cribs_are_counted_as_by_hand():
    cribbage, random = Positions(load("cribbage", "one-deal")), Random(1)
    for _ in range(200):
        *cards, starter = random.sample(random.choice([DECK, DECK[:15], *DENSE.values()]), 13)
        given = {"1.played": cards[:4], "2.played": cards[4:8], "crib": cards[8:]}
        game = cribbage.enter("show", given | {"starter": [starter]})
        dealer, other, crib = (
            reckoning.show_points(four, starter, zone == "crib") for zone, four in given.items()
        )
        scores = [cribbage.read(game, f"{seat}.score") for seat in (1, 2)]
        assert scores == [dealer + crib, other], (given, starter)


def test_a_random_hand_counts_477_on_average_and_never_19(write):
    one_hand = """
phases:
  dealing:
    do: [shuffle deck, deal 4 from deck to hand, deal 1 from deck to starter,
      set score to hand_worth(hand)]
    next: end
measures:
  points: score
  impossible: score in [19, 25, 26, 27] or score > 29
  twenty: score == 20
"""
    found = simulate(extending(write, "cribbage", one_hand), games=100_000, seed=1).measures
    assert found["points"].low < 4.769 < found["points"].high < found["points"].low + 0.05
    assert found["impossible"].value == 0 < found["twenty"].value


def peg(cribbage, hands, random):
    """Plays the hands out at random, and checks each turn. Gives what each card earned."""
    game = cribbage.enter("pegging", {"1.hand": hands[0], "2.hand": hands[1], "dealer": 1})
    scores, row, turn = [0, 0], [], 0

    def playable(seat):
        return {card for card in hands[seat] if reckoning.pips([*row, card]) <= 31}

    while True:
        moves = {card: choice for (_, card), choice in moves_of(cribbage, game).items()}
        assert (game.deciders, set(moves)) == ([turn], playable(turn))
        card = random.choice(list(moves))
        game.decide(turn, moves[card])
        hands[turn].remove(card)
        row.append(card)
        earned = reckoning.pegged(row)
        if not playable(0) and not playable(1):
            earned += reckoning.pips(row) < 31
            row.clear()
        scores[turn] += earned
        assert [cribbage.read(game, f"{seat}.score") for seat in (1, 2)] == scores
        yield earned
        if not any(hands):
            assert game.result
            return
        turn = 1 - turn if playable(1 - turn) else turn


def test_pegging_is_counted_as_by_hand(write):
    without_show = extending(write, "cribbage", "phases: {show: {do: [], next: end}}")
    cribbage, random, earned = Positions(without_show), Random(1), set()
    for highest in (2, 3, 5, 7, 9, 13) * 50:
        cards = random.sample([card for card in DECK if card[0] <= highest], 8)
        earned.update(peg(cribbage, [cards[:4], cards[4:]], random))
    assert earned >= {0, 1, 2, 3, 4, 5, 6, 12}
