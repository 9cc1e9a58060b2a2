"""`rules odds` beside the model checker Storm (`pip install stormpy`), in processor time.

As whole processes, both solve Aces with `roll_off=false` for all seats, and their answers are
checked against each other. Storm's model is in peers/storm_aces.py, and it may take 5.4 GB. The
whole benchmark takes about a quarter of an hour; `odds.py 4` stops after 4 players.
"""

import json
import sys
from pathlib import Path

from processes import RULES, Measured, measured, typical

STORM = (sys.executable, str(Path(__file__).resolve().with_name("peers") / "storm_aces.py"))
TARGETS = {4: "faster", 5: "at least 4× faster, under 1 GB", 6: "solved within 4 GB"}
QUICK = {
    "Aces with its roll-off": "aces",
    "Pig among random bots": "pig --bot random",
    "A chase round 100 seats": f"{Path(__file__).resolve().with_name('chase.yaml')} -p 100",
}


def ours(line: str) -> Measured:
    return typical(RULES, "odds", *line.split(), "--json")


def told(name: str, run: Measured) -> str:
    lines = run.output.strip().splitlines() or [""]
    outcome = f"{json.loads(lines[-1])['states']:,} states" if run.status == 0 else lines[-1][:60]
    return f"  {name:6} {run.processor_seconds:7.1f} s {run.megabytes:6.0f} MB  {outcome}"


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
            ratio = storm.processor_seconds / solved.processor_seconds
            print(f"  {ratio:.1f}× as fast; the answers differ by {gap:.0e}")
    pig = ours("pig --bot optimal")
    print("Optimal Pig (at most 3× Storm's 4 x 5)", told("rules", pig), sep="\n")
    print(f"  {pig.processor_seconds / storms[4].processor_seconds:.2f}× the time of Storm's 4 x 5")
    for name, line in QUICK.items():
        print(f"{name} (a few seconds)", told("rules", ours(line)), sep="\n")
    for game in ("hiyaloo", "farkle", "crazy-eights"):
        refused = measured(RULES, "odds", game)
        assert refused.status == 3, refused.output
        print(f"Refusing {game} (within 30 s)", told("rules", refused), sep="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
