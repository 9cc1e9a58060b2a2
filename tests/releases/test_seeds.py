"""Each seed still gives the game, and each table the figures, that it gave in every release."""

import json
from pathlib import Path

import pytest

from tests.releases.seeds import found

CASES = {
    f"{file.parent.name}-{'+'.join([case['game'], *case['variants']])}-{case['work']}-{line}": case
    for file in sorted(Path(__file__).parent.glob("*/seeds.json"))
    for line, case in enumerate(json.loads(file.read_text(encoding="utf-8")), 2)
}
assert len(CASES) >= 150


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
@pytest.mark.slow
def test_it_gives_what_it_gave(case, unoptimised):
    gave, gives = case["gives"], found(case)
    kept = {name: gives.get(name) for name in gave}  # A later release may add figures.
    assert kept == (pytest.approx(gave, rel=1e-9, abs=1e-9) if case["work"] == "odds" else gave)
