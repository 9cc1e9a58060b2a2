"""What seeds give in every bundled game and variant, read through the public API alone.

Run with a release installed, `python tests/releases/seeds.py FOLDER` writes that release's
`seeds.json`. Only what any later way of writing a game has to keep is recorded: its rolls,
shuffles, choices and result, and its figures. What an earlier release has recorded is not recorded
again.
"""

import hashlib
import json
import subprocess
import sys
from pathlib import Path

import tablerules

SEEDS = (1, 2, 3)
MAX_STEPS = 400  # Some games never end among random bots.
SIMULATED = 500
SHOWN = 6  # Outcomes kept in words beside the digest of them all, to show where a game strays.
FIELDS = {
    "roll": ("player", "faces"),
    "shuffle": ("zone", "pieces"),
    "choice": ("player", "move", "value"),
}
SMALL = {"aces": {"dice_each": 2}, "aces-sixes-across": {"dice_each": 2}, "pig": {"goal": 20}}


def _words(value):
    if isinstance(value, dict):
        return "/".join(_words(part) for key, part in value.items() if key != "kind")
    return " ".join(map(_words, value)) if isinstance(value, list) else str(value)


def played(rules, **table):
    game = tablerules.run(rules, max_steps=MAX_STEPS, **table)
    outcomes = [
        " ".join([event["event"], *(_words(event[field]) for field in FIELDS[event["event"]])])
        for event in game.log
        if event["event"] in FIELDS
    ]
    return {
        "first": "; ".join(outcome[:60] for outcome in outcomes[:SHOWN]),
        "outcomes": len(outcomes),
        "digest": hashlib.sha256("\n".join(outcomes).encode()).hexdigest()[:16],
        "winners": game.winners,
        "losers": game.losers,
        **{f"measure {name}": value for name, value in game.measures.items()},
    }


def _figures(result):
    return {" ".join(about).strip(): figure.value for about, figure in result.figures().items()}


def simulated(rules, **table):
    return _figures(tablerules.simulate(rules, games=SIMULATED, workers=1, **table))


def solved(rules, **table):
    return _figures(tablerules.odds(rules, **table))


WORK = {"run": played, "simulate": simulated, "odds": solved}


def found(case):
    rules = tablerules.load(case["game"], case["variants"], case["options"])
    return WORK[case["work"]](rules, **case["table"])


def _cases(game, variants):
    rules = tablerules.load(game, variants)
    large = rules.players[:5][-1]
    small = SMALL.get(game, {})
    tables = [("run", {}, {"seed": seed}) for seed in (SEEDS[:1] if variants else SEEDS)]
    if not variants:
        bots = rules.strategies
        tables += [("run", {}, {"seed": 4, "bot": bot, "players": large}) for bot in bots]
        tables += [("simulate", {}, {"seed": 1})]
        tables += [("odds", small, {"max_states": 300_000})]
        tables += [("odds", small, {"max_states": 300_000, "bots": {"1": "optimal"}})]
    for work, options, table in tables:
        yield {"game": game, "variants": variants, "options": options, "work": work, "table": table}


def _record(folder):
    listing = [Path(sys.executable).with_name("rules"), "list", "--json"]
    files = Path(__file__).parent.glob("*/seeds.json")
    others = (file for file in files if not file.parent.samefile(folder))
    earlier = [case for file in others for case in json.loads(file.read_text(encoding="utf-8"))]
    recorded, lines = {(case["game"], *case["variants"]) for case in earlier}, []
    for game in json.loads(subprocess.check_output(listing)):
        for variants in [[], *([name] for name in game["variants"])]:
            if (game["name"], *variants) in recorded:
                continue
            for case in _cases(game["name"], variants):
                try:
                    lines.append(json.dumps({**case, "gives": found(case)}))
                except (tablerules.TooLarge, tablerules.UsageError) as error:
                    print(f"Left out: {case}: {error}")
    (folder / "seeds.json").write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    _record(Path(sys.argv[1]))
