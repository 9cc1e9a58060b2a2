from functools import cache

import pytest

from tablerules.measuring import simulate


@pytest.fixture
def compiling_once(monkeypatch):
    """For playing many seeds at one table."""
    monkeypatch.setattr(simulate, "engine_for", cache(simulate.engine_for))
