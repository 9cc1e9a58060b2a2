"""Small games learn quickly, and no test leaves a policy in the user's cache."""

import pytest

from interpreter.search import cache, guesses, learning


@pytest.fixture(autouse=True)
def quick(monkeypatch, tmp_path, unoptimised):
    monkeypatch.setattr(learning, "WORK", 10_000)
    monkeypatch.setattr(guesses, "_MOST_DECISIONS", 1500)
    monkeypatch.setattr(cache, "_folder", lambda: tmp_path / "policies")
