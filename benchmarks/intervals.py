"""How often intervals hold the truth, and how often `compare` marks a difference that is not there.

Every truth is worked out by hand from the dice. Each row plays seeds 1 to N through the code of the
commands, and compiles each table once. Beside it stands the textbook method on the same games:

- for a fixed number of games, Student's interval;
- for `--precision`, stopping at the first checkpoint where that interval is narrow enough;
- for `compare`, a test that takes the cases as independent, with Holm's method.

`python benchmarks/intervals.py 200` plays 200 seeds in place of 1,000.
"""

import sys
from functools import cache
from math import sqrt

import yaml

from cli.reporting.comparison import Comparison
from interpreter.simulation.schedule import FIRST_LOOK, checkpoints
from interpreter.simulation.totals import Totals
from tablerules.measuring import simulate
from tablerules.measuring.differences import apart
from tablerules.measuring.simulate import Simulation
from tablerules.playing.table import Table
from tablerules.results import Figure, Subject
from tablerules.ruleset import from_dict

SEEDS = range(1, 1 + int(sys.argv[1] if len(sys.argv) > 1 else 1000))
PAID = Subject("measure", "paid")
simulate.engine_for = engine_for = cache(simulate.engine_for)

MACHINE = """
game: Machine
players: 1
dice: {reel: 1..20}
values: {won: 0}
phases: {spin: {do: [roll 3 reel], next: end}}
end: {draw: true}
measures: {paid: won}
"""
DUEL = """
game: Duel
players: 2
dice: {die: 1..1000}
values: {score: {per: player}}
phases: {throw: {do: [], next: end}}
end: {winner: highest score}
"""


def table(text: str, *steps: object) -> Table:
    rules = yaml.safe_load(text)
    next(iter(rules["phases"].values()))["do"] += steps
    return Table(from_dict(rules, "rules"))


TOP = "add 8000 to won if sum(reel) == 60"  # Once in 8,000 spins.
SMALL = "add 2 to won if max(reel) <= 10"  # Once in 8.
UNNAMED = {"while": "sum(reel) == 60 and won < 400", "do": ["add 1 to won"]}
PAYOUTS = {
    "A jackpot": (table(MACHINE, TOP), 1.0),
    "A jackpot among small wins": (table(MACHINE, TOP, SMALL), 1.25),
    "A jackpot that a loop piles up": (table(MACHINE, UNNAMED), 0.05),
    "Small wins alone": (table(MACHINE, SMALL), 0.25),
}

THROW = "set score to {} for each player"
PLAIN = table(DUEL, THROW.format("roll die"))
PAIRS = {
    "Against each other": (PLAIN, table(DUEL, THROW.format("1001 - roll die"))),
    "Together": (PLAIN, table(DUEL, THROW.format("(roll die + 20) % 1000 + 1"))),
    "Unrelated": (PLAIN, table(DUEL, "roll die", "roll die", THROW.format("roll die"))),
    "A jackpot and a steady 1": (table(MACHINE, TOP), table(MACHINE, "add 1 to won")),
    "Jackpots on other rolls": (table(MACHINE, TOP), table(MACHINE, TOP.replace("60", "3"))),
}
# The same throws, but seat 1 gets 5 more: it wins half a percentage point more often.
EDGE = (PLAIN, table(DUEL, THROW.format("roll die + (if seat == 1 then 5 else 0)")))


def textbook(totals: Totals) -> Figure:
    games, total, squares = totals.games, totals.sums["sum", "paid"], totals.sums["squares", "paid"]
    reach = 1.96 * sqrt((squares * games - total**2) / (games**2 * (games - 1)))
    return Figure(total / games, total / games - reach, total / games + reach)


def textbook_to(precision: float, played: Table, seed: int) -> Figure:
    engine, totals = engine_for(played, "native"), Totals()
    engine.halted.value = False
    for games in checkpoints():
        figure = textbook(totals.add(engine.play(seed, range(totals.games + 1, games + 1))))
        if games >= FIRST_LOOK and figure.margin <= precision * max(figure.value, 1):
            break
    return figure


def coverage(name: str, games: int | None = None, precision: float | None = None) -> None:
    played, truth = PAYOUTS[name]
    ours = theirs = marked = silent = 0
    for seed in SEEDS:
        simulation = Simulation(played, games, precision, seed, workers=1)
        figure = simulation.run().measures["paid"]
        plain = textbook_to(precision, played, seed) if precision else textbook(simulation.totals)
        ours += (held := figure.low <= truth <= figure.high)
        theirs += plain.low <= truth <= plain.high
        marked += figure.rests_on is not None
        silent += not held and figure.rests_on is None
    asked = f"--precision {precision}" if precision else f"-n {games}"
    show(name, asked, holds=ours, textbook=theirs, marked=marked, missed_unmarked=silent)


def marks(name: str, pair: tuple[Table, Table], **asked: float) -> None:
    ours = theirs = 0
    for seed in SEEDS:
        cases = {
            case: Simulation(played, seed=seed, workers=1, in_blocks=True, **asked)
            for case, played in zip("ab", pair, strict=True)
        }
        results = {case: simulation.run() for case, simulation in cases.items()}
        comparison = Comparison(results, {case: run.blocks() for case, run in cases.items()})
        ours += bool(comparison.marked)
        a, b = comparison.figures.values()
        if PAID in a:
            a[PAID], b[PAID] = (textbook(simulation.totals) for simulation in cases.values())
        theirs += bool(apart({about: (a[about], b[about]) for about in comparison.subjects}, False))
    show(name, " ".join(f"--{flag} {n}" for flag, n in asked.items()), marked=ours, textbook=theirs)


def show(name: str, asked: str, **counts: int) -> None:
    shares = (f"{what.replace('_', ' ')} {n / len(SEEDS):6.1%}" for what, n in counts.items())
    print(f"{name:32} {asked:18}", *shares, sep="  ", flush=True)


def main() -> None:
    print(f"Intervals that hold the true mean, of {len(SEEDS):,} seeds")
    for name in PAYOUTS:
        for games in (2000, 30_000, 300_000):
            coverage(name, games)
        coverage(name, precision=0.01 if name.endswith(("up", "alone")) else 0.2)
    print("Tables with a false mark")
    for name, pair in PAIRS.items():
        marks(name, pair, games=10_000)
    marks("Against each other", PAIRS["Against each other"], precision=0.02)
    marks("A jackpot and a steady 1", PAIRS["A jackpot and a steady 1"], games=150_000)
    print("Tables with a true mark")
    marks("An edge of half a point", EDGE, games=10_000)


if __name__ == "__main__":
    main()
