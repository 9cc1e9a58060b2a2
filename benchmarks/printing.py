"""`rules print` of 500 cards beside 50, as whole processes with their typesetters.

Every card differs in name, numbers, text and picture, so nothing is drawn once for several. The
two sizes run in turn, and the medians of processor time are compared. The target is at most 12.
The same is shown less the time for one card, which takes out the cost of starting.
"""

import csv
import random
import sys
import tempfile
from pathlib import Path
from statistics import median

from processes import RULES, measured

from dsl.reading.files import BUNDLED

ROUNDS, TARGET, SIZES = 5, 12, (1, 50, 500)
GAME = """
game: Many
players: 2
cards: {card: {file: cards.csv, pictures: art}}
zones: {deck: {holds: card, stack: true}}
setup: [put card in deck]
phases: {turn: {do: shuffle deck, next: end}}
end: {winner: highest count(deck)}
"""
WORDS = [
    "draw",
    "gain",
    "discard",
    "each",
    "rival",
    "card",
    "coin",
    "your",
    "hand",
    "unless",
    "then",
    "reveal",
    "the",
    "a",
    "two",
]


def write_game(folder: Path, cards: int) -> str:
    (folder / "art").mkdir(parents=True)
    drawings = [file.read_text("utf-8") for file in sorted(BUNDLED.glob("*/[A-Z]*.svg"))]
    chance, rows = random.Random(1), [["Name", "Type", "Cost", "Power", "Text"]]
    for number in range(cards):
        text = " ".join(chance.choices(WORDS, k=chance.randint(3, 60)))
        rows.append([f"Card {number}", WORDS[number % 5], str(number % 9), str(number), text])
        drawing = f"{drawings[number % len(drawings)]}<!-- {number} -->"
        (folder / "art" / f"Card {number}.svg").write_text(drawing, "utf-8")
    with (folder / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    (folder / "game.yaml").write_text(GAME, "utf-8")
    return str(folder / "game.yaml")


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        games = [write_game(Path(folder, str(cards)), cards) for cards in SIZES]
        cached = {"PYTHONPYCACHEPREFIX": str(Path(folder, "code")), "PYTHONDONTWRITEBYTECODE": ""}
        rounds = [
            [measured(RULES, "print", game, "--backs", **cached) for game in games]
            for _ in range(1 + ROUNDS)
        ][1:]
    seconds = []
    for cards, runs in zip(SIZES, zip(*rounds, strict=True), strict=True):
        assert all(run.status == 0 and f"{cards} card" in run.output for run in runs), runs[0]
        seconds.append(median(run.processor_seconds for run in runs))
        print(f"{cards:3} cards {seconds[-1]:6.2f} s {max(run.megabytes for run in runs):5.0f} MB")
    one, few, many = seconds
    print(f"500 beside 50: {many / few:.1f}× (target {TARGET})")
    print(f"Less one card: {(many - one) / (few - one):.1f}×")
    return int(many > TARGET * few)


if __name__ == "__main__":
    sys.exit(main())
