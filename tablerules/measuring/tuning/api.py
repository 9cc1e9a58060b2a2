"""`tablerules.tune`."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Unpack

from interpreter.solver.limits import Limits
from tablerules.arguments import Rules, Seating, seated
from tablerules.measuring.tuning.axes import Values
from tablerules.measuring.tuning.findings import Tuning
from tablerules.playing.given import settled_seed
from tablerules.ruleset import Ruleset, load

__all__ = ["Tuning", "tune"]


def tune(
    rules: Rules,
    settings: Mapping[str, Values],
    *,
    until: str | Iterable[str] = (),
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    engine: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    exact: bool | None = None,
    max_states: int = Limits.states,
    max_memory: int = Limits.memory,
    max_work: int = Limits.work,
    **seating: Unpack[Seating],
) -> Tuning:
    """Searches `settings`, such as `{"goal": range(10, 51)}`, for even seats or the aims `until`.

    `games` is the most for one setting. `exact` solves every setting if true, and none if false.
    """
    from tablerules.measuring.tuning.search import Search
    from tablerules.measuring.tuning.trials import Means
    from tablerules.measuring.tuning.until import usual_bot

    ruleset = rules if isinstance(rules, Ruleset) else load(rules)
    bots = (seating.get("bot"), *(seating.get("bots") or {}).values())
    engine = engine or ("python" if any(map(callable, bots)) else "native")
    limits = Limits(max_states, max_memory, max_work)
    means = Means(settled_seed(seed), engine, workers, scheduler, exact, limits)
    aims = [until] if isinstance(until, str) else list(until)
    seating["bot"] = seating.get("bot") or usual_bot(aims, ruleset)
    return Search(
        ruleset, partial(seated, **seating), settings, aims, means, games, precision
    ).run()
