"""What a long-lived program keeps: the memory of one process after 50 calls, and after 1,000.

Each row runs in a process of its own, and never asks for a garbage collection. The last compiles
other rules at every call, as a program that searches for a good design does.
"""

import subprocess
import sys

import psutil

import tablerules

EARLY, LATE = 50, 1000
WORK = {
    "simulate": lambda call: tablerules.simulate("craps", games=1000, seed=call),
    "odds": lambda call: tablerules.odds("craps"),
    "simulate, new rules each time": lambda call: tablerules.simulate(
        tablerules.load("pig", options={"goal": call}), games=20, seed=call
    ),
}


def measure(name: str) -> None:
    held = []
    for call in range(1, LATE + 1):
        WORK[name](call)
        if call in (EARLY, LATE):
            held.append(psutil.Process().memory_info().rss / 2**20)
    early, late = held
    print(f"{name:30} {early:4.0f} MB, then {late:4.0f} MB: {late - early:+5.1f} (at most +20)")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        measure(sys.argv[1])
    else:
        for name in WORK:
            subprocess.run([sys.executable, __file__, name], check=True)
