"""Whether a game is balanced, found by playing it and by forcing choices in it."""

from typing import Unpack

from tablerules.arguments import Rules, Seating, seated
from tablerules.measuring.balance.results import Balance, Edge
from tablerules.measuring.balance.seating import default_bot
from tablerules.ruleset import Ruleset, load

__all__ = ["Balance", "Edge", "balance"]


def balance(
    rules: Rules,
    *,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    engine: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    **seating: Unpack[Seating],
) -> Balance:
    """What `simulate` finds, and which cards are too strong, whether skill matters, and more.

    The bots are `smart,effort=1` unless others are named. Without `games` or `precision` it plays
    as many games as take about a minute on two cores.
    """
    from tablerules.measuring.balance.run import Balancing

    ruleset = rules if isinstance(rules, Ruleset) else load(rules)
    seating["bot"] = seating.get("bot") or default_bot(ruleset)
    table = seated(ruleset, **seating)
    engine = engine or ("python" if table.has_functions else "native")
    return Balancing(table, games, precision, seed, engine, workers, scheduler).run()
