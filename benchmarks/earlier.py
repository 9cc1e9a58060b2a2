"""Simulating beside an earlier commit: `python benchmarks/earlier.py COMMIT [GAME...]`.

Each side is a process of its own, with its own rule files. They take turns to play the same games
with each game's own bots, and the least processor time of 15 turns is compared.
"""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT, TURNS, SECONDS = Path(__file__).parent.parent, 15, 0.03
PLAYER = """
import sys, time
from tablerules import load
from tablerules.measuring.simulate import engine_for
from tablerules.playing.table import Table

engines = {}
for name, games in map(str.split, sys.stdin):
    if name not in engines:
        engines[name] = engine_for(Table(load(name)), "native")
    start = time.process_time()
    engines[name].play(1, range(1, int(games) + 1))
    print(time.process_time() - start, flush=True)
"""


def player(source: str | Path) -> subprocess.Popen[str]:
    environment = os.environ | {"PYTHONPATH": str(source)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-c", PLAYER]
    return subprocess.Popen(command, cwd=source, env=environment, text=True, **pipes)


def seconds(side: subprocess.Popen[str], name: str, games: int) -> float:
    print(name, games, file=side.stdin, flush=True)
    return float(side.stdout.readline())


def main() -> None:
    commit, *names = sys.argv[1:]
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        with player(folder) as earlier, player(ROOT) as present:
            files_then = Path(folder, "rulesets").glob("*.yaml")
            had = (file.stem for file in files_then if "." not in file.stem)  # No translations.
            for name in names or sorted(had):
                games = round(500 * SECONDS / seconds(earlier, name, 500))
                turns = [
                    (seconds(earlier, name, games), seconds(present, name, games))
                    for _ in range(TURNS)
                ]
                then, now = (min(times) / games * 1e6 for times in zip(*turns, strict=True))
                print(f"{name:20} {now:8.3g} beside {then:8.3g} µs a game {now / then:5.2f}×")


if __name__ == "__main__":
    main()
