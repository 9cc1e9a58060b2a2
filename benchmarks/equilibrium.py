"""`rules odds --bot optimal` with secrets, beside OpenSpiel, in CPU time of whole processes.

Leduc is timed in turns with OpenSpiel's C++ CFR+. Then OpenSpiel's own best response judges the
policies that we write for three games, and games that are too large are timed to their refusal.
It takes about a minute and a half; `equilibrium.py speed`, `judged` or `refusals` does one part.
"""

import csv
import json
import resource
import sys
import tempfile
from pathlib import Path
from statistics import median

from processes import RULES, Measured, measured

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.interpreter.equilibrium import referee

PEER = (sys.executable, str(Path(__file__).resolve().with_name("peers") / "open_spiel_leduc.py"))
RUNS = 3
TOO_LARGE = ("cribbage", "holdem", "liars-dice", "goofspiel", "crazy-eights", "gin-rummy")


def timed(*command: str) -> Measured:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run = measured(*command)
    return run._replace(seconds=sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def ours(game: str, *more: str) -> Measured:
    return timed(RULES, "odds", game, "--bot", "optimal", "--json", *more)


def speed() -> None:
    iterations = json.loads(timed(*PEER).output)["iterations"]
    pairs = [(ours("leduc"), timed(*PEER, str(iterations))) for _ in range(RUNS)]
    print(f"Leduc to 0.001 (at least 2× as fast as {iterations} iterations of CFR+)")
    for name, runs in zip(("rules", "OpenSpiel"), zip(*pairs, strict=True), strict=True):
        times, reached = [run.seconds for run in runs], json.loads(runs[0].output)["exploitability"]
        spread = f"({min(times):.2f} to {max(times):.2f})"
        print(f"  {name:10} {median(times):5.2f} s {spread}, exploitability {reached:.5f}")
    ratios = [theirs.seconds / own.seconds for own, theirs in pairs]
    print(f"  {median(ratios):.1f}× as fast ({min(ratios):.1f} to {max(ratios):.1f})")


def judged() -> None:
    import pyspiel

    print("Our figures, and OpenSpiel's for our policy")
    for pairing in referee.LARGER:
        with tempfile.TemporaryDirectory() as folder:
            run = ours(*pairing.ours, "--policy", policy := f"{folder}/policy.csv")
            with open(policy, encoding="utf-8-sig", newline="") as file:
                verdict = referee.judged(pyspiel, pairing, csv.DictReader(file))
        result = json.loads(run.output)
        first, second = result["seats"]
        value = first["win"]["value"] - second["win"]["value"]
        value = first["score"]["value"] if result.get("play_for") == "score" else value
        print(
            f"  {result['game']}: {result['states']:,} states, {run.seconds:.1f} s, "
            f"{run.megabytes:.0f} MB",
            f"    value {value:.6f} and {verdict.value:.6f}",
            f"    exploitability {result['exploitability']:.6f} and {verdict.exploitability:.6f}",
            f"    information sets {result['information_sets']:,} and {verdict.information_sets:,}"
            + f", with {pairing.last_moves:,} for the last cards" * bool(pairing.last_moves),
            sep="\n",
        )
        assert result["information_sets"] == verdict.information_sets + pairing.last_moves
        assert abs(value - verdict.value) < 1e-9
        assert abs(result["exploitability"] - verdict.exploitability) < 1e-9


def refusals() -> None:
    print("Too large (a few seconds)")
    for game in TOO_LARGE:
        run = ours(game, "-p", "2")
        print(f"  {game:14} {run.seconds:5.1f} s")
        assert run.status == 3 and "smart" in run.output, run.output


if __name__ == "__main__":
    for part in (speed, judged, refusals):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
