"""What `rules balance` costs by default, and how often its verdicts are wrong.

The first table runs the command on five games, each in a process of its own with nothing cached.
The second plays seeds 1 to N of `stalls.yaml`, whose answers are planted. Beside the runs that flag
an equal card stands the textbook method on the same games: each 95% interval against zero.

`python benchmarks/balance.py 100` plays 100 seeds in place of 200; `... 0` plays none.
"""

import json
import sys
import tempfile
from pathlib import Path

from processes import RULES, measured

from tablerules import Edge, load
from tablerules.measuring.balance.pilot import planned
from tablerules.measuring.balance.study import Study
from tablerules.measuring.balance.verdicts import edges
from tablerules.playing.table import Table

SEEDS = range(1, 1 + int(sys.argv[1] if len(sys.argv) > 1 else 200))
STALLS = Path(__file__).with_name("stalls.yaml")
SIZES = (30, 300, 3000)


def costs() -> None:
    print("| Game | Games | Playouts | Seconds | Processor seconds | MB | Cards | Unknown |")
    print("|---|---|---|---|---|---|---|---|")
    for game in ("market-town", "banquet", "hearts", "aces", "hiyaloo"):
        with tempfile.TemporaryDirectory() as cache:
            flags = ("--seed", "1", "--workers", "2", "--json", "--report", "report.html")
            run = measured(RULES, "balance", game, *flags, XDG_CACHE_HOME=cache)
        found = json.loads(run.output)
        verdicts = [piece["verdict"] for piece in found["pieces"] if piece["offered"]]
        print(
            f"| {found['game']} | {found['games']:,} | {found['experiment']['playouts']:,} "
            f"| {run.seconds:.0f} | {run.processor_seconds:.0f} | {run.megabytes:.0f} "
            f"| {len(verdicts)} | {verdicts.count('unknown')} |",
            flush=True,
        )


def runs(table: Table, games: int) -> list[dict[str, Edge]]:
    found = []
    for seed in SEEDS:
        study = Study(table, planned(table, seed, with_ladder=False).plan)
        totals = study.play(seed, range(1, games + 1))
        pieces, _ = edges(study.laboratory.subjects, totals, study.plan)
        found.append({piece.name: piece for piece in pieces})
    return found


def is_flagged(piece: Edge) -> bool:
    return piece.verdict in ("strong", "weak") or piece.dead


def holds_zero(piece: Edge) -> bool:
    return (piece.edge.low or 0) <= 0 <= (piece.edge.high or 0)


def share(truths: list[bool]) -> str:
    return f"{sum(truths) / len(truths):.1%}"


def verdicts() -> None:
    planted = {"crown": 6, "straw": True, "trophy": True}
    tables = [Table(load(STALLS, options=given), bot="smart,effort=1") for given in ({}, planted)]
    print("\n| Games | Equal: runs that flag any | Textbook | Intervals that hold 0 ", end="")
    print("| Planted: Crown strong | Straw weak | Trophy strong | Any plain card flagged |")
    print("|---|---|---|---|---|---|---|---|")
    for games in SIZES:
        equal, uneven = (runs(table, games) for table in tables)
        plain = ("Apple", "Bread", "Candle", "Drum", "Egg")
        cells = (
            [any(map(is_flagged, run.values())) for run in equal],
            [not all(map(holds_zero, run.values())) for run in equal],
            [holds_zero(piece) for run in equal for piece in run.values()],
            [run["Crown"].verdict == "strong" for run in uneven],
            [run["Straw"].verdict == "weak" for run in uneven],
            [run["Trophy"].verdict == "strong" for run in uneven],
            [any(is_flagged(run[name]) for name in plain) for run in uneven],
        )
        print(f"| {games:,} | {' | '.join(map(share, cells))} |", flush=True)


if __name__ == "__main__":
    costs()
    if SEEDS:
        verdicts()
