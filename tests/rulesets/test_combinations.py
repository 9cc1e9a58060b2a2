"""Gin Rummy, Cribbage, Hold'em and Yahtzee, against OpenSpiel, print and plain counting."""

from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise, product
from random import Random

import pytest

from interpreter.play.random import Stream
from interpreter.play.runner import step
from interpreter.simulation.compiled import Compiled
from tablerules import load, simulate
from tablerules.playing.table import Table
from tests.outside import open_spiel
from tests.rulesets import reckoning
from tests.rulesets.positions import Positions
from tests.rulesets.reckoning import DECK, SUITS


def extending(write, game, text):
    return load(write(f"extends: {game}\n{text}"))


# Gin Rummy. OpenSpiel numbers the cards as they lie in DECK, and the other moves after them.

TAKE, DRAW, PASS, KNOCK = range(52, 56)
NUMBER = {card: number for number, card in enumerate(DECK)}
DENSE = {
    "two suits": DECK[:26],
    "low cards": [card for card in DECK if card[0] <= 7],
    "both ends": [card for card in DECK if not 3 < card[0] < 10],
}


def moves_of(positions, game):
    """With each pick as a card."""
    return {
        move if isinstance(move, str) else (move[0], positions.pieces[move[1]]): choice
        for move, choice in positions.moves(game).items()
    }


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


# Poker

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


# Cribbage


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


# Yahtzee

ROLLS = list(combinations_with_replacement(range(1, 7), 5))


def earnings(yahtzee, dice, given):
    """What each open box would add to the score."""
    game = yahtzee.enter("scoring", {"cup": dice} | given)
    found = {}
    for choice in game.legal(0):
        after = game.copy()
        after.decide(0, choice)
        found[game.menus[0].text(choice.picks).split()[1]] = yahtzee.read(after, "1.score")
    return found


def test_every_roll_scores_rightly_in_every_box():
    yahtzee = Positions(load("yahtzee"), 1)
    for dice in ROLLS:
        assert earnings(yahtzee, dice, {}) == reckoning.box_points(dice), dice


@pytest.mark.parametrize("further", [True, False])
def test_a_further_yahtzee_earns_its_bonus_and_is_a_joker_only_as_the_rules_say(further):
    yahtzee = Positions(load("yahtzee", options={"further_yahtzees": further}), 1)
    for face, in_yahtzee_box, upper_open in product(range(1, 7), (None, 0, 50), (True, False)):
        is_open = {"yahtzee": in_yahtzee_box is None, reckoning.UPPER[face - 1]: upper_open}
        given = {f"1.open[{box}]": truth for box, truth in is_open.items()}
        points = reckoning.box_points([face] * 5, joker=further and not any(is_open.values()))
        bonus = 100 if further and in_yahtzee_box else 0
        expected = {box: n + bonus for box, n in points.items() if is_open.get(box, True)}
        given["1.has_fifty"] = in_yahtzee_box == 50
        assert earnings(yahtzee, [face] * 5, given) == expected


@pytest.mark.parametrize(("upper", "earned"), [(44, 18), (45, 53), (62, 53), (63, 18)])
def test_the_upper_bonus_comes_once_at_63(upper, earned):
    found = earnings(Positions(load("yahtzee"), 1), (6, 6, 6, 1, 2), {"1.upper": upper})
    assert (found["sixes"], found["chance"]) == (earned, 21)


@pytest.mark.usefixtures("unoptimised")
@pytest.mark.parametrize("game", ["gin-rummy", "cribbage", "holdem", "yahtzee"])
def test_the_strategy_beats_random_play(game):
    result = simulate(game, players=2, bots={1: "random"}, games=200, seed=1, engine="native")
    assert result.seats[1].win.low > 0.6
