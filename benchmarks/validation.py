"""Does the time that `validate` takes grow in step with the file?

Rules: Hiyaloo, without its words and variants, is written out 1, 10 and 30 times in one file. Each
copy has its own names, setup, phases and examples, and a new first phase leads to any of them, so
that none is skipped as unreachable. Cards: its list is replaced by one of 500 and of 5,000 cards.

Each figure is the least processor time of five runs, taken in turn within this process. "Checks"
is `validate(file, trials=False)`; "all" includes the trial games, whose work is bounded. A ratio
is against the first row of its table: growth is in step if the checks' is no more than the size's.

    python benchmarks/validation.py
"""

import re
import shutil
import tempfile
import time
from pathlib import Path

import yaml

from dsl.reading.files import BUNDLED
from tablerules import validate

RUNS = 5
NAMED = ("options", "dice", "cards", "tokens", "zones", "values", "define", "phases", "routing")
NAMED += ("moves", "penalties", "end", "measures")


def repeated(game: Path, copies: int) -> str:
    rules = yaml.safe_load(game.read_text(encoding="utf-8"))
    rules.pop("variants", None)
    if not all(isinstance(ending, dict) for ending in rules["end"].values()):
        rules["end"] = {"over": rules["end"]}
    names = {name.partition("(")[0] for section in NAMED for name in rules.get(section, ())}
    name = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b")
    whole = {"game": rules["game"], "players": rules["players"]}
    whole |= {"bot": rules.get("bot", "random"), "strategies": {}}
    entries = [f"{next(iter(rules['phases']))}_{n} if copy == {n}" for n in range(copies)]
    whole["phases"] = {"start": {"do": f"let copy = random 0..{copies - 1}", "next": entries}}
    for number in range(copies):
        for section in (*NAMED, "setup", "tiebreaks", "strategies", "examples"):
            text = yaml.safe_dump(rules.get(section, {}), sort_keys=False)
            part = yaml.safe_load(name.sub(rf"\1_{number}", text))
            if section == "examples":
                part = {
                    f"{title} ({number})": one
                    for title, one in part.items()
                    if "variants" not in one
                }
            if section == "strategies":  # One bot has to play whichever copy comes up.
                for strategy, lines in part.items():
                    whole[section].setdefault(strategy, []).extend(lines)
            elif isinstance(part, list):
                whole.setdefault(section, []).extend(part)
            elif part:
                whole.setdefault(section, {}).update(part)
    return yaml.safe_dump(whole, sort_keys=False, width=200)


def with_cards(folder: Path, cards: int) -> tuple[Path, int]:
    rows = (f"Monster {n},{n % 6},{n // 6 % 6},{n // 36 % 6},{1 + n % 3}\n" for n in range(cards))
    (folder / f"{cards}.csv").write_text("name,eyes,arms,legs,donuts\n" + "".join(rows))
    file = folder / f"cards-{cards}.yaml"
    edit = {"monster": {"file": f"{cards}.csv", "pictures": None}}
    file.write_text(yaml.safe_dump({"extends": "hiyaloo", "cards": edit, "examples": None}))
    return file, cards


def report(title: str, unit: str, files: list[tuple[Path, int]]) -> None:
    best = {(file, trials): float("inf") for file, _ in files for trials in (False, True)}
    for file, _ in files:
        errors = [one for one in validate(file, trials=False) if one.severity == "error"]
        assert not errors, f"An error would skip most of the checks: {errors[0]}"
    for _ in range(RUNS):
        for file, trials in best:
            started = time.process_time()
            validate(file, trials=trials)
            best[file, trials] = min(best[file, trials], time.process_time() - started)
    print(f"{title}\n{unit:>8} {'ratio':>6} {'checks':>9} {'ratio':>6} {'all':>9}")
    first, smallest = files[0]
    for file, size in files:
        checks, everything = best[file, False], best[file, True]
        ratios = size / smallest, checks / best[first, False]
        print(f"{size:8,} {ratios[0]:6.1f} {checks:7.3f} s {ratios[1]:6.1f} {everything:7.3f} s")


def main() -> None:
    game = BUNDLED / "hiyaloo.yaml"
    with tempfile.TemporaryDirectory() as name:
        folder, files = Path(name), []
        shutil.copytree(BUNDLED, folder, dirs_exist_ok=True)  # For card lists and pictures.
        for copies in (1, 10, 30):
            file = folder / f"copies-{copies}.yaml"
            files.append((file, file.write_text(repeated(game, copies), encoding="utf-8")))
        report(f"Copies of {game.name}", "bytes", files)
        report(
            "Hiyaloo with a long card list", "cards", [with_cards(folder, n) for n in (500, 5000)]
        )


if __name__ == "__main__":
    main()
