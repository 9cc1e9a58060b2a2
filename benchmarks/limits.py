"""How soon, and in how much memory, a game that is past a limit is refused.

Each game of tests/dsl/at_the_limits.py is written just past its limit, or far past it, and given
to `rules run` in a process of its own. The time is the least of three runs from start to exit,
beside that of `rules run aces`; the memory is the peak resident size, plus that of the process
that opens a workbook. The exit status is 1 if a game is not refused by the name of its limit, or
takes more than 2 s or 300 MB. Words on the command line choose some of the games. Unix only.
"""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.dsl.at_the_limits import FAR_PAST, LIMITS

SECONDS, MEGABYTES = 2, 300
RUN = """
import atexit, resource
whose = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
atexit.register(lambda: print(sum(resource.getrusage(who).ru_maxrss for who in whose)))
from cli.main import main
main()
"""


def measure(game: str, folder: str) -> tuple[float, float, str]:
    """Seconds, megabytes, and what was said on standard error."""
    command, times = [sys.executable, "-c", RUN, "run", game, "--quiet"], []
    for _ in range(3):
        start = time.perf_counter()
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
        times.append(time.perf_counter() - start)
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return min(times), int(done.stdout.split()[-1]) / unit, done.stderr


def write(name: str, folder: str) -> None:
    limit = (LIMITS | FAR_PAST)[name]
    limit.write(folder, limit.past)


def main() -> int:
    print(f"{'Past the limit':24}{'seconds':>8}{'× aces':>8}{'MB':>6}")
    missed = 0
    for name, limit in (LIMITS | FAR_PAST).items():
        if sys.argv[1:] and not any(word in name for word in sys.argv[1:]):
            continue
        with tempfile.TemporaryDirectory() as folder:
            # Written by another process, since a child's peak starts at that of its parent.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(write, name, folder).result()
            usual, _, _ = measure("aces", folder)
            seconds, megabytes, said = measure("game.yaml", folder)
        met = limit.said in said and seconds <= SECONDS and megabytes <= MEGABYTES
        missed += not met
        row = f"{name:24}{seconds:8.2f}{seconds / usual:8.1f}{megabytes:6.0f}"
        print(row if met else f"{row}  missed", flush=True)
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
