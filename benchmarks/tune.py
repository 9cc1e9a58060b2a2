"""How often `tune` finds a planted answer, and how many games it saves beside an even split.

Every answer is worked out by hand from the dice. Each row runs seeds 1 to N through the code of the
command, with the solver turned off and the default of 100,000 games. An even split gives each
setting the same number of games of the same seed, and takes the one that comes out closest. It is
run with as many games in all as that run of `tune` has searched with, and then with twice, four
times that and so on, until it is right as often. The games that confirm the best are left out on
both sides. Where the settings are too many to try, only `tune` is run.

`python benchmarks/tune.py 50` runs 50 seeds in place of 100.
"""

import sys
from collections import Counter
from functools import cache
from statistics import fmean
from typing import NamedTuple

import yaml

from tablerules.measuring import simulate
from tablerules.measuring.tuning import search as searching
from tablerules.measuring.tuning import trials
from tablerules.measuring.tuning.aims import miss_of_all
from tablerules.measuring.tuning.axes import with_setting
from tablerules.measuring.tuning.grid import ALL_UP_TO
from tablerules.measuring.tuning.search import Search
from tablerules.playing.table import Table
from tablerules.ruleset import Ruleset, from_dict

SEEDS = range(1, 1 + int(sys.argv[1] if len(sys.argv) > 1 else 100))
MOST_TIMES = 64

# Seat 1 has 37 more than its roll and seat 2 has `bonus`, so 37 is even. A step moves a chance by
# about 1 in `sides`. Before that, a d100 is rolled until it shows `stop` or less: 100/stop rolls.
DUEL = """
game: Duel
players: 2
options: {bonus: {default: 0}, stop: {default: 100}}
dice: {die: 1..%d, timer: 1..100}
values: {total: {per: player}}
phases:
  wait: {do: roll timer, next: [duel if timer <= stop, wait]}
  duel:
    do: set total to roll die + (if seat == 1 then 37 else bonus) for each player
    next: end
end: {winner: highest total}
measures: {rolls: times(wait)}
"""


class Planted(NamedTuple):
    name: str
    sides: int
    settings: dict[str, str]
    until: list[str]
    answer: dict[str, int]
    verdict: str = "reached"


ROWS = [
    Planted("Even seats, 1 point a step", 100, {"bonus": "20..60"}, [], {"bonus": 37}),
    Planted("Even seats, 0.25 points a step", 400, {"bonus": "20..60"}, [], {"bonus": 37}),
    Planted("A length", 100, {"stop": "30..70"}, ["rolls = 2"], {"stop": 50}),
    Planted("Out of reach", 100, {"bonus": "0..33"}, [], {"bonus": 33}, "missed"),
    Planted("One of 5,001", 100, {"bonus": "-2000..3000"}, [], {"bonus": 37}),
    Planted(
        "Two options, two aims",
        100,
        {"bonus": "0..100", "stop": "5..100"},
        ["even", "rolls = 4"],
        {"bonus": 37, "stop": 25},
    ),
]

# Each setting is checked and compiled once for all the seeds.
checked = cache(lambda ruleset, items: with_setting(ruleset, dict(items)))
compiled = cache(simulate.engine_for)
trials.with_setting = lambda rules, setting: checked(rules, tuple(setting.items()))
searching.with_setting = trials.with_setting
simulate.engine_for = lambda table, name, *_: compiled(table, name)
seat = cache(Table)


@cache
def duel(sides: int) -> Ruleset:
    return from_dict(yaml.safe_load(DUEL % sides), "duel")


def even_split(search: Search, games: int) -> dict[str, int]:
    def miss(trial: trials.Trial) -> tuple[float, float]:
        table, each = search.trials.table(trial), max(games // len(search.tried), 2)
        simulation = simulate.Simulation(table, each, seed=search.means.seed, workers=1)
        result = simulation.run()
        return miss_of_all([aim.read(result) for aim in search.aims]).value, trial.change

    return min(search.tried.values(), key=miss).setting


def measure(row: Planted) -> None:
    searches, right, verdicts = [], 0, Counter[str]()
    for seed in SEEDS:
        means = trials.Means(seed, workers=1, exact=False)
        search = Search(duel(row.sides), seat, row.settings, row.until, means)
        found = search.run()
        searches.append((search, found.games - found.best.games))
        right += found.best.setting == row.answer
        verdicts[found.verdict] += 1
    wrong = len(SEEDS) - verdicts[row.verdict] - verdicts["unknown"]
    print(
        f"{row.name}: tried {fmean(len(s.tried) for s, _ in searches):.0f} of {search.grid.size:,} "
        f"in {fmean(games for _, games in searches):,.0f} games; right {right / len(SEEDS):.1%}; "
        f"verdict `{row.verdict}` {verdicts[row.verdict] / len(SEEDS):.1%}, wrong {wrong}",
        flush=True,
    )
    times = 1
    while search.grid.size <= ALL_UP_TO and times <= MOST_TIMES:
        split = sum(even_split(search, times * games) == row.answer for search, games in searches)
        print(f"  an even split of {times}× the games: right {split / len(SEEDS):.1%}", flush=True)
        times = times * 2 if split < right else MOST_TIMES + 1


if __name__ == "__main__":
    for planted in ROWS:
        measure(planted)
