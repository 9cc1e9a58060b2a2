"""Best play at Yahtzee alone, beside a plain solver in C, as whole processes in processor time.

The peer is peers/yahtzee.c, built with `cc -O2`, and the two mean scores are checked against each
other. The whole game takes some minutes; `yahtzee.py no-bonuses` leaves it out.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from processes import RULES, typical

CASES = {  # Our flags, the peer's argument, and the target.
    "no-bonuses": ("-v no-bonuses", "0", "at most 300× and 2 GB"),
    "whole": ("--max-work 200G", "1", "at most 60× and 4 GB"),
}


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        peer, source = f"{folder}/yahtzee", Path(__file__).resolve().parent / "peers/yahtzee.c"
        subprocess.run(["cc", "-O2", source, "-o", peer], check=True)
        for name in names:
            flags, bonuses, target = CASES[name]
            ours = typical(RULES, *f"odds yahtzee -p 1 --bot optimal --json {flags}".split())
            theirs = typical(peer, bonuses)
            assert ours.status == 0, ours.output
            result = json.loads(ours.output)
            mean = result["seats"][0]["score"]["value"]
            assert abs(mean - float(theirs.output)) < 2e-9, "The two solve different games."
            print(f"{name}: {mean:.9f}, from {result['states']:,} states")
            for who, run in (("rules", ours), ("C", theirs)):
                print(f"  {who:6} {run.processor_seconds:7.2f} s {run.megabytes:6.0f} MB")
            print(f"  {ours.processor_seconds / theirs.processor_seconds:.0f}× the time ({target})")


if __name__ == "__main__":
    main(sys.argv[1:] or list(CASES))
