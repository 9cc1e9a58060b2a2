"""Read the system's default routes from its routing table. Nothing is sent to any network."""

import re
import subprocess
import sys
from pathlib import Path

_ADDRESS = r"\d+\.\d+\.\d+\.\d+"
# A row of each system's table, by its numbers alone, since Windows translates the words. Each needs
# a gateway: a default route without one belongs to a VPN or to a virtual machine's bridge.
_DEFAULT_ROUTES = (
    r"^(?P<way>\S+)\t0{8}\t(?!0{8})\w{8}\t\w+\t\d+\t\d+\t(?P<metric>\d+)\t0{8}\t",  # Linux.
    rf"^ *0\.0\.0\.0 +0\.0\.0\.0 +{_ADDRESS} +(?P<way>{_ADDRESS}) +(?P<metric>\d+)",  # Windows.
    rf"^default +{_ADDRESS} +\w+ +(?:\d+ +)*(?P<way>[a-z]\S*)(?P<metric>)",  # macOS, best first.
)


def default_interfaces() -> list[str]:
    """Each by its name, or on Windows by its address, with the preferred one first."""
    table = _routing_table(sys.platform)
    rows = [row for pattern in _DEFAULT_ROUTES for row in re.finditer(pattern, table, re.MULTILINE)]
    return [row["way"] for row in sorted(rows, key=lambda row: int(row["metric"] or 0))]


def _routing_table(system: str) -> str:
    """Empty if it cannot be read: the names of the interfaces still give a fair guess."""
    try:
        if system == "linux":
            return Path("/proc/net/route").read_text(encoding="utf-8", errors="replace")
        command = ["route", "print", "-4"] if system == "win32" else ["netstat", "-rnf", "inet"]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.decode(errors="replace")
