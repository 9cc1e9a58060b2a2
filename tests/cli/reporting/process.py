"""The `rules` command as a process of its own, from this checkout."""

import os
import sys
from pathlib import Path


class Command(list):
    env = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[3])}  # noqa: RUF012


RULES = Command([sys.executable, "-c", "from cli.main import main; main()"])
