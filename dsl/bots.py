"""Read `NAME[,SETTING=X]...`, as written after `bot:` and after `--bot`."""

from collections.abc import Collection

from dsl.atoms import atom, clean
from dsl.diagnostics import UsageError, suggest
from dsl.limits import MAX_EFFORT
from dsl.model.ruleset import BotSpec

SMART, OPTIMAL = "smart", "optimal"  # Unless a ruleset has a strategy of that name.

_RANGES = {"speed": (0.001, 1000), "slip": (0, 1)}
_OWN_SETTINGS = {SMART: ("effort", "for"), OPTIMAL: ("for",)}


def read_bot(text: str, strategies: Collection[str], built_in: Collection[str] = ()) -> BotSpec:
    name, *settings = (part.strip() for part in clean(text).split(","))
    known = list(dict.fromkeys(["random", *strategies, *built_in]))
    if name not in known:
        raise UsageError(f"There is no strategy called `{name}`.", suggest(name, known))
    own = () if name in strategies else _OWN_SETTINGS.get(name, ())
    numbers, effort, aim = {"speed": 1.0, "slip": 0.0}, BotSpec().effort, ""
    for setting in settings:
        key, _, value = (part.strip() for part in setting.partition("="))
        if key in _RANGES:
            numbers[key] = _number(key, value)
        elif key not in own:
            hint = suggest(key, [*_RANGES, *own])
            if key in _OWN_SETTINGS[SMART]:
                hint = f"It goes with the built-in bot `{SMART}`."
            raise UsageError(f"A bot has no setting `{key}`.", hint)
        elif key == "effort":
            effort = _effort(value)
        elif (aim := value) not in ("win", "score"):
            raise UsageError(f"`for` is `win` or `score`, not `{value}`.")
    speed, slip = round(numbers["speed"] * 1000), round(numbers["slip"] * 2**32)
    return BotSpec(name, speed, slip, ",".join([name, *settings]), effort, aim)


def _number(key: str, value: str) -> float:
    low, high = _RANGES[key]
    try:
        number = float(value)
    except ValueError:
        number = -1
    if not low <= number <= high:
        raise UsageError(f"`{key}` is a number from {low} to {high}, not `{value}`.")
    return number


def _effort(value: str) -> int:
    effort = atom(value)
    if not (isinstance(effort, int) and 1 <= effort <= MAX_EFFORT):
        limit = f"the limit of {MAX_EFFORT:,}"
        raise UsageError(f"`effort` is a whole number from 1 to {limit}, not `{value}`.")
    return effort
