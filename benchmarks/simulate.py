"""`rules simulate` beside the same games written in C, and beside OpenSpiel.

The two sides of each row take turns, 9 times, and their medians are compared. Rates are those of
one thread, and leave out compiling; the last rows are whole processes. The C programs in peers/
are built with `cc -O2`, and their figures are checked against ours. OpenSpiel (`pip install
open_spiel`) plays wholly in C++, as the rollouts of one MCTS simulation.
"""

import csv
import ctypes
import random
import subprocess
import tempfile
from pathlib import Path
from statistics import fmean

from processes import RULES, measured
from ratios import Rate, compare, millions, rollouts

from dsl.reading.files import BUNDLED
from interpreter.simulation.engine import Engine
from tablerules import load, simulate
from tablerules.measuring.simulate import engine_for
from tablerules.playing.table import Table


def warm_up(engine: Engine) -> None:
    """A long run compiles its lanes on the way, and the rates leave out compiling."""
    engine.play(1, range(1, 1_000_000))


def beside_c(name: str, table: Table, games: int, target: str, *more: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("peers") / f"{name}.c", f"{folder}/peer.so"
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", built], check=True)
        peer = ctypes.CDLL(built).play
    engine, seats = engine_for(table, "native"), (ctypes.c_int64 * len(table.names))()
    peer.restype = ctypes.c_int64
    warm_up(engine)

    def theirs() -> int:
        return peer(ctypes.c_int64(games), seats, *more)

    def ours() -> int:
        return engine.play(1, range(1, games + 1)).sums["sum", ""]

    assert abs(ours() / theirs() - 1) < 0.005, "The two play games of different lengths."
    rates = (millions(lambda play=play: play() and games) for play in (ours, theirs))
    compare(f"{table.ruleset.title}, beside C", "million games/s", *rates, target)


def beside_open_spiel() -> None:
    try:
        import pyspiel
    except ImportError:
        print("Pig, beside OpenSpiel: left out, as open_spiel is not installed.")
        return
    game, games = pyspiel.load_game("pig"), 20_000

    def length() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        return len(state.history())

    random.seed(1)
    moves, engine = (
        fmean(length() for _ in range(5000)),
        engine_for(Table(load("pig"), bot="random"), "native"),
    )

    warm_up(engine)

    def theirs() -> float:
        return rollouts(game, games) * moves

    def ours() -> float:
        sums = engine.play(1, range(1, 20 * games)).sums
        return sums["sum", ""] + sums["sum", "rolls"]  # A choice in each phase, and the rolls.

    compare(
        "Pig, beside OpenSpiel", "million moves/s", millions(ours), millions(theirs), "at least 15"
    )


def on_workers(workers: int) -> Rate:
    def rate() -> float:
        result = simulate("aces", games=10_000_000, workers=workers)
        return result.games / result.seconds / 1e6

    return rate


def whole_process(line: str, cached: bool) -> Rate:
    def seconds() -> float:
        with tempfile.TemporaryDirectory() as empty:
            done = measured(RULES, *line.split(), **({} if cached else {"XDG_CACHE_HOME": empty}))
        assert done.status == 0, done.output
        return done.seconds

    return seconds


def main() -> None:
    with (BUNDLED / "hiyaloo-cards.csv").open(encoding="utf-8") as file:
        columns = ("eyes", "arms", "legs", "donuts")
        cards = bytes(int(row[column]) for row in csv.DictReader(file) for column in columns)
    beside_c("aces", Table(load("aces", options={"roll_off": False})), 500_000, "at least 2")
    beside_c("hiyaloo", Table(load("hiyaloo")), 100_000, "at least 1", cards)
    beside_open_spiel()
    compare("2 workers, beside 1", "million games/s", on_workers(2), on_workers(1), "at least 1.7")
    simulating = whole_process("simulate aces.yaml --games 100000", cached=False)
    running = whole_process("run aces.yaml --quiet", cached=True)
    compare("100,000 games, beside `run`", "s", simulating, running, "at most 2.5")
    for games in (100_000, 30_000_000):
        held = measured(RULES, "simulate", "aces.yaml", "--games", str(games)).megabytes
        print(f"{f'Memory for {games:,} games':34} {held:8.0f} MB (under 300)")


if __name__ == "__main__":
    main()
