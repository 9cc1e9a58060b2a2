"""How long a bot takes over a move when people are watching, or racing it."""

import random

from dsl.model.ruleset import BotSpec

_TO_REACH = 0.9  # Seconds before a hand can land at all.
_TO_SPOT = 2.4  # The median search after that. People's times spread like a log-normal.
_TO_THINK = 0.8  # Outside a race a pause only lets the others follow.


def reaction_time(bot: BotSpec, race: bool, rng: random.Random | None = None) -> float:
    """Seconds. Twice the `speed` takes half the time. It leaves the game's own stream alone."""
    spread = (rng or random).lognormvariate(0, 0.4)
    seconds = _TO_REACH + _TO_SPOT * spread if race else _TO_THINK * (1 + spread) / 2
    return seconds * 1000 / bot.speed
