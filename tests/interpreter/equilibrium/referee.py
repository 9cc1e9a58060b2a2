"""Games that OpenSpiel has too, and a written policy as one of OpenSpiel's, for it to judge."""

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import permutations, product
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
RANKS = ("jack", "queen", "king")
LEDUC_CARDS = [f"{rank} of {suit}" for rank in RANKS for suit in ("hearts", "spades")]


class Pairing(NamedTuple):
    """The two `key` functions name a situation alike: from our row, and from their text."""

    ours: list[str]  # As arguments of a command.
    theirs: str
    our_key: Callable[[dict], tuple]
    their_key: Callable[[str], tuple]
    action: Callable[[str], int]
    last_moves: int = 0  # Our information sets for moves that OpenSpiel makes by itself.


def moves(row):
    return re.findall(r"(?:^|; )(\d) ((?:check|call|raise|fold|bid)[^;]*)", row["history"])


def leduc_action(move):
    return {"fold": 0, "check": 1, "call": 1, "raise": 2}[move]


def our_leduc(row):
    cards = re.findall(r"(\w+ of \w+) to", row["history"])
    numbers = [LEDUC_CARDS.index(card) for card in cards]
    return tuple(numbers), tuple(leduc_action(move) for _, move in moves(row))


def their_leduc(text):
    cards = re.findall(r"\[(?:Private|Public): (\d)\]", text)
    return tuple(map(int, cards)), tuple(map(int, re.findall(r"\b\d\b", text.split("Round1")[1])))


def our_liars(row):
    bids = ("-".join(move.split()[1:]) for _, move in moves(row))
    return row[f"{row['player']}.cup"], *bids


def our_goofspiel(row):
    seat, prizes = row["player"], re.findall(r"(\d) to prize", row["history"])
    bids = [move[-1] for mover, move in moves(row) if mover == seat]
    won = [row[f"{winner}.won"].split(", ") for winner in (1, 2)]
    winners = [0 if prize in won[0] else 1 if prize in won[1] else -3 for prize in prizes[:-1]]
    return str(int(seat) - 1), " ".join(bids), " ".join(prizes), " ".join(map(str, winners))


def their_goofspiel(text):
    seat, _, bids, prizes, winners = (line.split(":")[1].strip() for line in text.splitlines()[:5])
    return seat, " ".join(str(int(bid) + 1) for bid in bids.split()), prizes, winners


def liars_dice(sides):
    def action(move):
        """The call comes after the last bid."""
        _, dice, pips = move.split() if move != "call" else (move, 3, 1)
        return sides * (int(dice) - 1) + int(pips) - 1

    ours = [str(HERE / "liars-one-die.yaml"), "--set", f"sides={sides}"]
    theirs = f"liars_dice(dice_sides={sides})"
    return Pairing(ours, theirs, our_liars, lambda text: tuple(text.split()), action)


def goofspiel(cards):
    ours = [str(HERE / "blind-goofspiel.yaml"), "--set", f"highest_card={cards}"]
    theirs = f"turn_based_simultaneous_game(game=goofspiel(num_cards={cards},imp_info=True))"
    # Before the last cards, a seat knows its own bids, the prizes, and who has won each.
    orders = list(permutations(range(cards)))
    outcomes = {
        (own, *((a > b) - (a < b) for a, b in zip(own[:-1], other, strict=False)))
        for own, other in product(orders, orders)
    }
    last = 2 * len(orders) * len(outcomes)
    return Pairing(ours, theirs, our_goofspiel, their_goofspiel, lambda bid: int(bid[-1]) - 1, last)


LEDUC = Pairing(["leduc"], "leduc_poker", our_leduc, their_leduc, leduc_action)
SMALL = (LEDUC, liars_dice(4), goofspiel(3))
LARGER = (LEDUC, liars_dice(6), goofspiel(4))  # For the benchmark.


class Verdict(NamedTuple):
    value: float  # For the first player.
    exploitability: float
    information_sets: int


def judged(pyspiel, pairing, rows):
    """Each of their situations that has a choice must be one of the policy, and the other way."""
    ours, game = defaultdict(dict), pyspiel.load_game(pairing.theirs)
    for row in rows:
        mix = ours[pairing.our_key(row)]
        assert pairing.action(row["best"]) not in mix
        mix[pairing.action(row["best"])] = float(row["chance"])
    table = {}
    for text, even in pyspiel.UniformRandomPolicy(game).policy_table().items():
        mix = ours.pop(pairing.their_key(text)) if even[1:] else dict(even)
        table[text] = [(action, mix.get(action, 0.0)) for action, _ in even]
    assert not ours
    policy = pyspiel.TabularPolicy(table)
    value = pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)[0]
    return Verdict(value, pyspiel.exploitability(game, policy), len(table))
