"""Gin Rummy, against OpenSpiel and plain counting."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from interpreter.simulation.compiled import Compiled
from tablerules import load, simulate
from tablerules.playing.table import Table
from tests.outside import open_spiel
from tests.rulesets import reckoning
from tests.rulesets.positions import Positions, extending, moves_of
from tests.rulesets.reckoning import DECK, DENSE, SUITS

# OpenSpiel numbers the cards as they lie in DECK, and the other moves after them.

TAKE, DRAW, PASS, KNOCK = range(52, 56)
NUMBER = {card: number for number, card in enumerate(DECK)}

# One turn, in which the bot knocks if it may. Three deals in five are from a part of the deck, so
# that melds overlap. The measures tell the cards, with a bit for each rank.
ONE_TURN = """
define:
  bit: {A: 1, 2: 2, 3: 4, 4: 8, 5: 16, 6: 32, 7: 64, 8: 128, 9: 256, 10: 512, J: 1024, Q: 2048,
    K: 4096}
  bits(cards, wanted): sum(bit[rank] for each cards where suit == wanted)
setup:
  - let part = random 1..5
  - move deck where suit > diamonds to left.hand if part == 1
  - move deck where rank > 7 to left.hand if part == 2
  - move deck where rank > 3 and rank < 10 to left.hand if part == 3
  - shuffle deck
  - deal 11 from deck to hand
phases:
  opening: {do: let upcard = top of deck, next: discarding}
  discarding: {next: end}
moves: {knock: {next: end}}
strategies: {greedy: knock}
measures:
  deadwood_left: deadwood(hand)
""" + "".join(
    f"  {zone}_{suit}: bits({zone}, {suit})\n" for zone in ("hand", "discard") for suit in SUITS
)


def least_deadwood():
    """OpenSpiel's figure for a hand without one of its cards."""
    least = open_spiel().gin_rummy.GinRummyUtils(13, 4, 10).min_deadwood
    return lambda hand, card: least([NUMBER[other] for other in hand if other != card])


@pytest.mark.usefixtures("unoptimised")
def test_deadwood_and_the_right_to_knock_agree_with_openspiel_on_10000_hands(write):
    theirs, table = least_deadwood(), Table(extending(write, "gin-rummy", ONE_TURN))
    engine, knocks = Compiled(table.machine, table.bots, table.max_steps), 0
    for number in range(1, 10_001):
        sums = engine.play(1, range(number, number + 1)).sums
        kept, (thrown,) = (
            [card for card in DECK if sums["sum", f"{zone}_{card[1]}"] >> card[0] - 1 & 1]
            for zone in ("hand", "discard")
        )
        hand = [*kept, thrown]
        assert sums["sum", "deadwood_left"] == theirs(hand, thrown), hand
        assert sums["sum", "knocks"] == any(theirs(hand, card) <= 10 for card in hand), hand
        knocks += sums["sum", "knocks"]
    assert knocks > 500


def test_the_discards_that_allow_a_knock_agree_with_openspiel():
    theirs, gin, random = least_deadwood(), Positions(load("gin-rummy")), Random(1)
    for deck in [*DENSE.values()] * 40:
        hand = random.sample(deck, 11)
        moves = moves_of(gin, gin.enter("discarding", {"1.hand": hand}))
        allowed = {card for move, card in moves if move == "knock"}
        assert allowed == {card for card in hand if theirs(hand, card) <= 10}, hand


def gin_action(move):
    """What one of our moves is in OpenSpiel, where a knock comes before its discard."""
    if isinstance(move, str):
        return {"take": TAKE, "draw": DRAW, "pass": PASS, "take_to_knock": KNOCK}[move]
    return KNOCK if move[0] == "knock" else NUMBER[move[1]]


def follow_a_deal_of_gin(gin, referee, random, takes):
    """To its end or its knock. `takes` weighs taking the upcard against any other move."""
    cards = random.sample(DECK, 52)
    if takes == 0:  # Low cards last, so that hands may be ready to knock at the wall.
        cards.sort(key=lambda card: random.gauss(-card[0], 2))
    given = {"1.hand": cards[:10], "2.hand": cards[10:20], "discard": cards[20:21]}
    game = gin.enter("opening", given | {"deck": cards[:20:-1]})
    state, stock = referee.new_initial_state(), iter(cards)
    while True:
        while state.is_chance_node():
            state.apply_action(NUMBER[next(stock)])
        assert state.is_terminal() == (game.result is not None)
        if game.result:
            assert state.returns() == [0, 0]
            return game.phase
        moves = moves_of(gin, game)
        assert game.deciders == [state.current_player()]
        assert {gin_action(move) for move in moves} == set(state.legal_actions())
        weights = [takes if move == "take" else 1 for move in moves]
        (move,) = random.choices(list(moves), weights)
        if gin_action(move) == KNOCK:
            return "knock"
        game.decide(game.deciders[0], moves[move])
        state.apply_action(gin_action(move))


def test_gin_offers_the_same_moves_as_openspiel_and_ends_with_it():
    referee, gin = open_spiel().load_game("gin_rummy"), Positions(load("gin-rummy"))
    random = Random(1)
    ends = {follow_a_deal_of_gin(gin, referee, random, takes) for takes in (0, 1, 9) * 6}
    assert ends == {"knock", "wall", "drawing", "discarding"}


def test_the_knocker_melds_best_and_the_defender_lays_off_best():
    gin, random, seen = Positions(load("gin-rummy")), Random(1), Counter()
    threes = [
        set(cards) for cards in combinations(DENSE["low cards"], 3) if reckoning.is_meld(cards)
    ]
    laid_off = 0
    while seen.total() < 24:
        melded = set().union(*random.sample(threes, 3))
        rest = random.sample([card for card in DENSE["low cards"] if card not in melded], 15)
        knocker, defender = frozenset([*melded, *rest[: 10 - len(melded)]]), frozenset(rest[5:])
        if len(melded) < 6 or (left := reckoning.deadwood(knocker)) > 10:
            continue
        game = gin.enter("showdown", {"1.hand": knocker, "2.hand": defender})
        laid = (gin.read(game, f"melds[{n}]") for n in (1, 2, 3))
        melds = frozenset(frozenset(meld) for meld in laid if meld)
        assert all(map(reckoning.is_meld, melds))
        assert reckoning.pips(knocker.difference(*melds)) == left
        unaided = reckoning.deadwood(defender)
        lead = reckoning.after_lay_offs(defender, melds) - left
        expected = unaided + 25 if left == 0 else lead - 25 if lead < 0 else lead
        assert game.result.scores == (expected, -expected), (knocker, defender)
        seen["gin" if left == 0 else "undercut" if lead < 0 else "knock"] += 1
        laid_off += lead + left < unaided
    assert set(seen) == {"gin", "undercut", "knock"}
    assert laid_off > 10


@pytest.mark.usefixtures("unoptimised")
def test_a_hand_of_one_suit_with_all_its_melds_stays_within_the_limit_on_work(write):
    one_suit_each = """
setup:
  - move deck where suit == clubs and rank <= 10 to hand
  - move deck where suit == hearts and rank <= 10 to left.hand
  - move deck where suit == clubs and rank == J to discard
"""
    game = extending(write, "gin-rummy", one_suit_each)
    assert simulate(game, games=1, engine="native").measures["gin"].value == 1
