"""Each limit from both sides. benchmarks/limits.py measures how soon the refusals come."""

import pytest

from tests.dsl.at_the_limits import FAR_PAST, LIMITS

REFUSED = LIMITS | FAR_PAST


@pytest.mark.parametrize("limit", LIMITS.values(), ids=LIMITS)
def test_a_game_at_the_limit_is_played(limit, folder, rules):
    limit.write(folder, limit.most)
    outcome = rules("run game.yaml --quiet --seed 1")
    assert (outcome.status, outcome.err) == (0, "")


@pytest.mark.parametrize("limit", REFUSED.values(), ids=REFUSED)
def test_a_game_past_the_limit_is_refused_by_name(limit, folder, rules):
    limit.write(folder, limit.past)
    outcome = rules("run game.yaml --quiet --seed 1")
    assert outcome.status in (1, 3)
    assert limit.said in outcome.err
    assert len(outcome.err) < 2000
