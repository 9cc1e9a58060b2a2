"""How long `rules run aces.yaml --quiet` takes as a whole process, beside importing its libraries.

The two commands run in turn, 21 times each, in an empty folder, and their medians are compared.
The target is a ratio of at most 2. A round before those compiles the modules of both to bytecode,
as pip does when it installs. The parser's tables are kept in the user's cache folder, so
the first run after installing, which builds them, is measured too, with an empty cache (on Linux).
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from statistics import median

ROUNDS, TARGET = 21, 2
IMPORTS = [sys.executable, "-c", "import lark, yaml, jsonschema, click, rich.console"]
RULES = shutil.which("rules", path=os.path.dirname(sys.executable)) or "rules"
RUN = [RULES, "run", "aces.yaml", "--quiet"]


def seconds(command: list[str], kept: str, empty_cache: bool = False) -> float:
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"PYTHONPYCACHEPREFIX": kept, "PYTHONDONTWRITEBYTECODE": ""}
        environment["XDG_CACHE_HOME"] = folder if empty_cache else kept
        start = time.perf_counter()
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
        return time.perf_counter() - start


def main() -> int:
    with tempfile.TemporaryDirectory() as kept:
        rounds = [
            (seconds(IMPORTS, kept), seconds(RUN, kept), seconds(RUN, kept, empty_cache=True))
            for _ in range(1 + ROUNDS)
        ][1:]
    imports, run, first = map(median, zip(*rounds, strict=True))
    print(f"importing the libraries   {imports * 1000:5.0f} ms")
    print(f"rules run aces.yaml       {run * 1000:5.0f} ms  {run / imports:.2f}× (target {TARGET})")
    print(f"the same, the first time  {first * 1000:5.0f} ms  {first / imports:.2f}×")
    return int(run > TARGET * imports)


if __name__ == "__main__":
    sys.exit(main())
