"""The arguments that every function of the API takes to set a table."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias, TypedDict

from dsl.model.ruleset import BotSpec
from interpreter.play.bots import Bot
from interpreter.play.game import DEFAULT_MAX_STEPS
from tablerules.playing.table import FUNCTION, Table, shared_table
from tablerules.ruleset import FilePath, Ruleset, load
from tablerules.views import AskFunction, BotFunction

Rules: TypeAlias = Ruleset | FilePath

_FUNCTION_BOT = BotSpec(FUNCTION, 1000, 0, FUNCTION)


class Seating(TypedDict, total=False):
    """`bot` plays in every seat that `bots` does not name, by its number or its player."""

    players: int | Sequence[str] | None
    bot: str | BotFunction | None
    bots: Mapping[Any, str | BotFunction] | None
    max_steps: int


def seated(
    rules: Rules,
    players: int | Sequence[str] | None = None,
    bot: str | BotFunction | None = None,
    bots: Mapping[Any, str | BotFunction] | None = None,
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Table:
    def taken(given: str | BotFunction) -> str | Bot:
        return Bot(_FUNCTION_BOT, AskFunction(given)) if callable(given) else str(given)

    ruleset = rules if isinstance(rules, Ruleset) else load(rules)
    named = {who: taken(given) for who, given in (bots or {}).items()}
    return shared_table(ruleset, players, None if bot is None else taken(bot), named, max_steps)
