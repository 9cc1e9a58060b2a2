"""Read `NAME[,speed=X][,slip=P]`, as written after `bot:` and after `--bot`."""

from collections.abc import Iterable

from dsl.atoms import clean
from dsl.diagnostics import UsageError, suggest
from dsl.model.ruleset import BotSpec

_RANGES = {"speed": (0.001, 1000), "slip": (0, 1)}


def read_bot(text: str, strategies: Iterable[str]) -> BotSpec:
    name, *settings = (part.strip() for part in clean(text).split(","))
    known = ["random", *strategies]
    if name not in known:
        raise UsageError(f"There is no strategy called `{name}`.", suggest(name, known))
    numbers = {"speed": 1.0, "slip": 0.0}
    for setting in settings:
        key, _, value = (part.strip() for part in setting.partition("="))
        if key not in _RANGES:
            raise UsageError(f"A bot has no setting `{key}`.", suggest(key, _RANGES))
        low, high = _RANGES[key]
        try:
            numbers[key] = float(value)
        except ValueError:
            numbers[key] = -1
        if not low <= numbers[key] <= high:
            raise UsageError(f"`{key}` is a number from {low} to {high}, not `{value}`.")
    speed, slip = round(numbers["speed"] * 1000), round(numbers["slip"] * 2**32)
    return BotSpec(name, speed, slip, ",".join([name, *settings]))
