"""`rules odds` beside the model checker Storm (`pip install stormpy`), as whole processes.

Both solve Aces with `roll_off=false` for all seats, and their answers are checked against each
other. Storm's model is in peers/storm_aces.py, and it may take 5.4 GB. Short runs are the median
of three. The whole benchmark takes about a quarter of an hour; `odds.py 4` stops after 4 players.
"""

import json
import sys
from pathlib import Path

from processes import RULES, Measured, measured

STORM = (sys.executable, str(Path(__file__).resolve().with_name("peers") / "storm_aces.py"))
TARGETS = {4: "faster", 5: "at least 4× faster, under 1 GB", 6: "solved within 4 GB"}


def typical(*command: str) -> Measured:
    first = measured(*command)
    return (
        first if first.seconds > 10 else sorted([first, measured(*command), measured(*command)])[1]
    )


def ours(line: str) -> Measured:
    return typical(RULES, "odds", *line.split(), "--json")


def told(name: str, run: Measured) -> str:
    lines = run.output.strip().splitlines() or [""]
    outcome = f"{json.loads(lines[-1])['states']:,} states" if run.status == 0 else lines[-1][:60]
    return f"  {name:6} {run.seconds:7.1f} s {run.megabytes:6.0f} MB  {outcome}"


def main(most_players: int = 6) -> None:
    storms = {}
    for players in range(4, most_players + 1):
        solved = ours(f"aces -p {players} --set roll_off=false")
        storms[players] = storm = typical(*STORM, str(players), "5")
        print(
            f"Aces {players} x 5 ({TARGETS[players]})",
            told("rules", solved),
            told("Storm", storm),
            sep="\n",
        )
        assert solved.status == 0, solved.output
        assert storm.status == 0 or "MemoryError" in storm.output, storm.output
        if storm.status == 0:
            theirs = json.loads(storm.output.splitlines()[-1])["losses"]
            pairs = zip(json.loads(solved.output)["seats"], theirs, strict=True)
            gap = max(abs(seat["lose"]["value"] - loss) for seat, loss in pairs)
            assert gap < 1e-5, "The two solve different games."
            print(
                f"  {storm.seconds / solved.seconds:.1f}× as fast; the answers differ by {gap:.0e}"
            )
    pig = ours("pig --bot optimal")
    print("Optimal Pig (at most 3× Storm's 4 x 5)", told("rules", pig), sep="\n")
    print(f"  {pig.seconds / storms[4].seconds:.2f}× the time of Storm's 4 x 5")
    print("Aces with its roll-off (a few seconds)", told("rules", ours("aces")), sep="\n")
    for game in ("hiyaloo", "farkle", "crazy-eights"):
        refused = measured(RULES, "odds", game)
        assert refused.status == 3, refused.output
        print(f"{game} is refused in {refused.seconds:.0f} s and {refused.megabytes:.0f} MB (30 s)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
