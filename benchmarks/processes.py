"""Time a whole process, and find the most memory that it held."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

RULES = shutil.which("rules", path=os.path.dirname(sys.executable)) or "rules"


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    status: int
    output: str
    processor_seconds: float


def measured(*command: str, **environment: str) -> Measured:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        child = subprocess.Popen(
            command, cwd=folder, stdout=output, stderr=output, env=os.environ | environment
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds, child.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        output.seek(0)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        used = usage.ru_utime + usage.ru_stime
        return Measured(seconds, megabytes, child.returncode, output.read(), used)


def typical(*command: str) -> Measured:
    """The median of three runs by processor time, unless the first is long."""
    runs = [measured(*command)]
    if runs[0].processor_seconds < 10:
        runs += [measured(*command), measured(*command)]
    return sorted(runs, key=lambda run: run.processor_seconds)[len(runs) // 2]
