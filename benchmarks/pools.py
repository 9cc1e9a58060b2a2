"""Sorted pools compared in pairs, beside icepool (`pip install icepool`), in processor time.

Each run is a process of its own, since icepool remembers its results, and is timed from after its
imports. Ours includes reading the rules and making native code. `pools.py PYTHON` runs icepool with
another Python.
"""

import sys
import time
from importlib import import_module
from pathlib import Path
from statistics import median

from processes import measured

ROUNDS = 5


def ours() -> tuple[float, float]:
    from tablerules import load, odds

    for module in ("tablerules.measuring.odds", "interpreter.solver.methods"):
        import_module(module)
    start = time.process_time()
    result = odds(load(Path(__file__).resolve().with_name("opposed-pools.yaml")))
    return result.measures["hits"].value, time.process_time() - start


def theirs() -> tuple[float, float]:
    from icepool import d10

    start = time.process_time()
    hits = d10.pool(9).sort_pair(">", d10.pool(8), extra="drop").size()
    return float(hits.mean()), time.process_time() - start


def run(python: str, side: str) -> list[float]:
    found = measured(python, str(Path(__file__).resolve()), side)
    assert found.status == 0, found.output
    return [float(number) for number in found.output.split()]


def main(python: str = sys.executable) -> None:
    runs = [(*run(sys.executable, "ours"), *run(python, "theirs")) for _ in range(ROUNDS)]
    mean, own, their_mean, other = map(median, zip(*runs, strict=True))
    assert abs(mean - their_mean) < 1e-9, "The two solve different games."
    times = f"{own:.2f} s beside icepool's {other:.2f} s, {own / other:.1f}× the time"
    print(f"9 dice against 8: {mean:.12f} hits, {times} (at most 10×)")


if __name__ == "__main__":
    if side := {"ours": ours, "theirs": theirs}.get("".join(sys.argv[1:])):
        print(*side())
    else:
        main(*sys.argv[1:])
