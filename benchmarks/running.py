"""`rules run` of each bundled game as a whole process, beside `rules run aces.yaml`.

Each game is told in full, with seeds 1 to 3, and Aces is run between games. The means of processor
time are compared. The target is a ratio of at most 5. Name some games to run only those.
"""

import sys
import tempfile
from statistics import fmean, median

from processes import RULES, measured

from dsl.reading.files import bundled_games

SEEDS, TARGET = (1, 2, 3), 5


def main() -> int:
    names = sys.argv[1:] or bundled_games()
    with tempfile.TemporaryDirectory() as kept:

        def seconds(name: str, seed: int) -> float:
            cached = {"PYTHONPYCACHEPREFIX": kept, "PYTHONDONTWRITEBYTECODE": ""}
            done = measured(RULES, "run", f"{name}.yaml", "--seed", str(seed), **cached)
            assert done.status == 0, done.output
            return done.processor_seconds

        seconds("aces", 0)  # It leaves bytecode and the parser's tables, as any earlier run would.
        rows = {name: (seconds("aces", 1), [seconds(name, n) for n in SEEDS]) for name in names}
    aces = median(beside for beside, _ in rows.values())
    print(f"Aces takes {aces:.2f} s.")
    for name, (_, times) in sorted(rows.items(), key=lambda row: -fmean(row[1][1])):
        mean, worst = fmean(times), max(times)
        print(f"{name:20} {mean:5.2f} s {mean / aces:5.2f}×, at worst {worst / aces:5.2f}×")
    return int(any(fmean(times) > TARGET * aces for _, times in rows.values()))


if __name__ == "__main__":
    sys.exit(main())
