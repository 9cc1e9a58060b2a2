"""The `smart` bot beside OpenSpiel's C++ `ISMCTSBot`, and against other bots in every game.

Run it from the top of the checkout, with the parts that are wanted: `speed`, `random`, `duel`,
`games`. Everything is on one thread and timed by the processor's clock, and seats are rotated.
Against OpenSpiel, each deal is played in both programs at once, with the tests' referee. Its bot
has random rollouts, and takes the most visited move.
"""

import math
import os
import resource
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean, stdev

import pyspiel

from dsl.reading.files import bundled_games
from interpreter.machine.nodes import Choosing
from interpreter.play.bots import Bot
from interpreter.play.random import Stream
from interpreter.play.runner import step
from tablerules import load, simulate
from tablerules.playing.table import Table

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.rulesets import referee

PLAYOUTS = 1000
SECONDS = float(os.environ.get("SECONDS_EACH", 10))  # For one cell of the table of games.
EXPLORATION = 10.0  # In points: about the spread of a deal's score.


def figure(values: Sequence[float], digits: int = 2) -> str:
    margin = 1.96 * stdev(values) / math.sqrt(len(values))
    return f"{fmean(values):.{digits}f} ± {margin:.{digits}f}"


class Players:
    """Makes a referee's moves by the bots in `lineup`: `ours`, `theirs` or `random`."""

    def seat_bots(self, effort: int = PLAYOUTS) -> None:
        self.spec = replace(self.table.bots[0].spec, effort=effort, aim="score")
        self.table.smart.prepare(self.spec)
        self.table.new_game = lambda told: self.with_past(Table.new_game(self.table))
        evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
        best = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        self.their_bot = pyspiel.ISMCTSBot(1, evaluator, EXPLORATION, PLAYOUTS, -1, best)
        self.seconds, self.searches = {"ours": 0.0, "theirs": 0.0}, {"ours": 0, "theirs": 0}

    def with_past(self, game):
        game.past = []
        return game

    def choose(self, moves):
        seat = self.theirs.current_player()
        if self.lineup[seat] == "random" or len(moves) == 1:
            return self.random.choice(moves)
        start, who = time.process_time(), self.lineup[seat]
        if who == "theirs":
            move = self.theirs.action_to_string(self.their_bot.step(self.theirs))
        else:
            choice = self.table.smart(self.ours, seat, self.spec, self.random.getrandbits(64))
            move = next(name for name, one in self.our_moves(seat).items() if one == choice)
        self.seconds[who] += time.process_time() - start
        self.searches[who] += 1
        return move

    def deals(self, lineup: list[str], count: int) -> list[list[int]]:
        """The points of each deal, in the order of the lineup."""
        found = []
        for number in range(count):
            turn = number % len(lineup)
            self.lineup = lineup[-turn:] + lineup[:-turn]
            self.play(self.seen["deals"] + 1)
            found.append(self.totals[turn:] + self.totals[:turn])
        return found

    def rate(self, who: str) -> float:
        return self.searches[who] * PLAYOUTS / self.seconds[who]


class Hearts(Players, referee.Hearts):
    title = "Hearts, points taken"

    def __init__(self) -> None:
        super().__init__(load("hearts", variants=["one-deal"]), ["No Pass"])


class OhHell(Players, referee.OhHell):
    title, file = "Oh Hell, score", "oh-hell"

    def __init__(self) -> None:
        super().__init__(load(self.file, variants=["one-deal"], options={"tricks": 10}), 4)


class OhHellTold(OhHell):
    title = "Oh Hell with the undealt cards known, score"
    file = str(Path(__file__).with_name("oh-hell-told.yaml"))


def timed(kind: type, deals: int = 24, effort: int = PLAYOUTS):
    """Each side's playouts a second, were its searches of `PLAYOUTS`."""
    players = kind()
    players.seat_bots(effort)
    players.deals(["ours", "theirs"] * 2, deals)
    return players.rate("ours"), players.rate("theirs")


def speed() -> None:
    for kind in (Hearts, OhHell):
        ours, theirs = timed(kind)
        rates = f"{ours:,.0f} against {theirs:,.0f}"
        print(f"{kind.title.partition(',')[0]}, playouts a second: {rates}, {ours / theirs:.1f}x")


def against_random() -> None:
    for kind in (Hearts, OhHell, OhHellTold):
        for who in ("ours",) if kind is OhHellTold else ("ours", "theirs", "random"):
            players = kind()
            players.seat_bots()
            points = [
                deal[0]
                for deal in players.deals([who, *["random"] * 3], 400 if who == "theirs" else 1000)
            ]
            print(f"{kind.title}, {who} against three random players: {figure(points)}", flush=True)


def duel() -> None:
    """Our effort is set so that a search takes a little less time than one of theirs."""
    for kind in (Hearts, OhHell, OhHellTold):
        ours, theirs = timed(kind, 8, 5 * PLAYOUTS)
        players = kind()
        players.seat_bots(int(0.9 * 5 * PLAYOUTS * ours / theirs))
        deals = players.deals(["ours", "theirs"] * 2, 240)
        each = {who: 1000 * players.seconds[who] / players.searches[who] for who in players.seconds}
        lead = [(a + c - b - d) / 2 for a, b, c, d in deals]
        print(
            f"{kind.title}, two of ours less two of theirs: {figure(lead)} "
            f"(effort {players.spec.effort:,}; {each['ours']:.0f} and {each['theirs']:.0f} ms)",
            flush=True,
        )


def match(table: Table, games: int, seconds: float) -> str:
    """The first seat's bot takes each side in turn. Gives its wins or its mean score."""
    seats, (own, *_, other) = len(table.names), [*table.bots, table.bots[-1]]
    sides, found, start = table.machine.teams or range(seats), [], time.process_time()
    for number in range(games):
        if number % seats == 0 and number >= 12 and time.process_time() - start > seconds:
            break
        seat, game, stream = number % seats, table.new_game(), Stream(1, number + 1)
        bots: list[Bot] = [own if side == sides[seat] else other for side in sides]
        game.advance()
        while game.result is None:
            step(game, bots, stream)
        by_score = table.ruleset.checked.rules.play_for == "score"
        found.append(game.result.scores[seat] if by_score else 100 * (seat in game.result.winners))
    return figure(found, 2) if by_score else f"{figure(found, 0)}%"


def best_strategy(rules, seats: int) -> str:
    """The one that does best in the first seat, against the game's usual bot."""
    names = list(rules.checked.rules.strategies)

    def worth(name: str) -> float:
        result = simulate(rules, players=seats, bots={1: name}, games=2000, seed=1, workers=1)
        figures, good = result.to_dict()["seats"][0], rules.checked.rules.score
        if rules.checked.rules.play_for == "score":
            return figures["score"]["value"] * (-1 if good.low_is_good else 1)
        return figures["win"]["value"]

    return max(names, key=worth) if names[1:] else names[0]


def games(names: Sequence[str] = (), seconds: float = SECONDS) -> None:
    print("| Game | Seats | Against `random` | Strategy | Against that |\n|---|---|---|---|---|")
    for name in names or bundled_games():
        rules = load(name, variants=["pass-threes"] * (name == "aces"))
        seats = rules.checked.rules.default_players
        if not any(isinstance(node, Choosing) for node in Table(rules).machine.nodes):
            continue
        strategy, smart, cells = best_strategy(rules, seats), None, []
        for rival in ("random", strategy):
            table = Table(rules, seats, rival, {1: "smart"}, max_steps=2000)
            table.share_program()
            smart = smart or table.smart
            smart.prepare(table.bots[0].spec)
            alone = f" (it: {match(Table(rules, 1, rival), 20_000, 3)})" if seats == 1 else ""
            cells.append(match(table, 5000, seconds) + alone)
        print(f"| {rules.title} | {seats} | {cells[0]} | `{strategy}` | {cells[1]} |", flush=True)


def named_rivals() -> None:
    table = Table(load("market-town"), 2, "money", {1: "smart"})
    print("Market Town against `money`:", match(table, 40, 40))
    print(
        "Pig against `optimal`:", match(Table(load("pig"), 2, "optimal", {1: "smart"}), 1500, 120)
    )


PARTS = {
    "speed": speed,
    "random": against_random,
    "duel": duel,
    "rivals": named_rivals,
    "games": games,
}

if __name__ == "__main__":
    chosen = [word for word in sys.argv[1:] if word not in PARTS]
    for part in [word for word in sys.argv[1:] if word in PARTS] or PARTS:
        games(chosen) if part == "games" else PARTS[part]()
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
