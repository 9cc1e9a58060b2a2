"""Card games in native code: beside OpenSpiel, picks of sets, and many different effects.

The two sides of each row take turns, 9 times, and their medians are compared. Times are processor
time on one thread, and leave out compiling. Both sides play at random. Name some of `hearts`,
`gin`, `sets` and `effects` to run only those.
"""

import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

from ratios import Rate, compare, millions, rollouts

from tablerules import Ruleset, load
from tablerules.measuring.simulate import engine_for
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict

TURNS = 2_000  # In a game of effects, so that its setup counts for little.
EFFECTS = [
    "add {n} to score",
    "add {n} to coins; subtract 1 from score",
    "add {n} to left.score if coins > {n}",
    "set coins to count(hand) + {n}",
    "gain {n}",
]


def played(rules: Ruleset, games: int, measure: str = "") -> Callable[[], float]:
    """Plays the games, and gives their number or the total of a measure."""
    engine = engine_for(Table(rules, bot="random"), "native")

    def play() -> float:
        totals = engine.play(1, range(1, games + 1))
        assert totals.finished == games
        return totals.sums["sum", measure] if measure else games

    return play


def nanoseconds(play: Callable[[], float]) -> Rate:
    rate = millions(play)
    return lambda: 1000 / rate()


def hearts() -> None:
    import pyspiel

    game, deals = pyspiel.load_game("hearts", {"pass_cards": False}), 15_000
    ours = millions(played(load("hearts", "one-deal"), 10 * deals))
    theirs = millions(lambda: rollouts(game, deals, 10))
    compare("Hearts, beside OpenSpiel", "million deals/s", ours, theirs, "at least 8")


def gin() -> None:
    """A turn ends in a discard, or in a knock. OpenSpiel's are counted in games of their own."""
    import pyspiel

    game, deals = pyspiel.load_game("gin_rummy"), 300

    def turns() -> int:
        state, discards = game.new_initial_state(), 0
        while not state.is_terminal():
            discards += state.current_phase() == pyspiel.gin_rummy.Phase.DISCARD
            state.apply_action(random.choice(state.legal_actions()))
        return discards

    random.seed(1)
    each = fmean(turns() for _ in range(1000))
    ours = millions(played(load("gin-rummy"), 10 * deals, "turns"))
    theirs = millions(lambda: rollouts(game, deals, 10) * each)
    compare("Gin, beside OpenSpiel", "million turns/s", ours, theirs, "at least 5")


def sets() -> None:
    def game(*variants: str) -> Rate:
        rules = load(Path(__file__).with_name("three-of-thirteen.yaml"), variants)
        return nanoseconds(played(rules, 300_000))

    singly = game("singly")
    compare("`3 cards`, beside singly", "ns a game", game(), singly, "at most 3")
    compare("`count(cards) == 3`, the same", "ns a game", game("counted"), singly, "at most 40")


def with_effects(cards: int, effects: int) -> Ruleset:
    """Each turn a player plays one of five cards, does what it says, and draws."""
    texts = [EFFECTS[n % len(EFFECTS)].format(n=n + 1) for n in range(effects)]
    listed = [{"name": f"card {n}", "effect": texts[n % effects]} for n in range(cards)]
    refill = {"if": "no deck", "do": ["move played to deck", "shuffle deck"]}
    rules = {
        "game": "Effects",
        "players": 2,
        "cards": {"card": {"list": listed}},
        "zones": {
            "deck": {"holds": "card", "stack": True},
            "hand": {"holds": "card", "per": "player"},
            "played": {"holds": "card"},
        },
        "values": {"score": {"per": "player"}, "coins": 0, "turns": 0},
        "actions": {"gain(n)": "add min(n, coins) to score"},
        "setup": ["put card in deck", "shuffle deck", "deal 5 from deck to hand for each player"],
        "phases": {
            "turn": {
                "do": ["choose play", refill, "deal 1 from deck to hand", "add 1 to turns"],
                "next": [f"end if turns == {TURNS}", "turn for next player"],
            }
        },
        "moves": {
            "play": {"pick": "card in hand", "do": ["move card to played", "do card.effect"]}
        },
        "end": {"winner": "highest score"},
        "measures": {"turns_taken": "turns"},
    }
    return from_dict(rules, "effects")


def effects() -> None:
    def turn(cards: int, effects: int) -> Rate:
        rules, start = with_effects(cards, effects), time.process_time()
        play = played(rules, 1_500, "turns_taken")
        print(
            f"{cards} cards with {effects} effects compile in {time.process_time() - start:.1f} s"
        )
        return nanoseconds(play)

    many = turn(300, 300)
    compare("300 effects, beside 30", "ns a turn", many, turn(300, 30), "at most 1")
    compare("The same, beside 30 cards", "ns a turn", many, turn(30, 30), "at most 1")
    compare("1,000 effects, beside 300", "ns a turn", turn(1000, 1000), many, "no target")


def main() -> None:
    rows = {row.__name__: row for row in (hearts, gin, sets, effects)}
    for name in sys.argv[1:] or rows:
        rows[name]()


if __name__ == "__main__":
    main()
