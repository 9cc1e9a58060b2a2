"""Load a dice or card game from its rule file, and play, measure or solve it.

Programs import only the names listed here. Nothing in this package prints.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from dsl.diagnostics import Diagnostic, Error, RulesetError, UsageError
from interpreter.play.errors import GameError, IllegalMove
from interpreter.solver.limits import TooLarge
from tablerules.authoring.validate import validate
from tablerules.errors import ClusterError
from tablerules.ruleset import Ruleset, load

if TYPE_CHECKING:
    from tablerules.api import odds, run, simulate
    from tablerules.game import Game
    from tablerules.measuring.balance import Balance, Edge, balance
    from tablerules.measuring.tuning.api import Tuning, tune
    from tablerules.results import Distribution, Figure, Replay, Result, Seat
    from tablerules.views import Hint, Move, View
else:

    def __getattr__(name: str) -> object:
        """These load at first use, so that the `rules` command starts without them."""
        modules = ("results", "api", "game", "measuring.balance", "measuring.tuning.api")
        for module in modules if name in __all__ else ():
            if name in (found := vars(import_module(f"tablerules.{module}"))):
                return found[name]
        raise AttributeError(f"module 'tablerules' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Balance",
    "ClusterError",
    "Diagnostic",
    "Distribution",
    "Edge",
    "Error",
    "Figure",
    "Game",
    "GameError",
    "Hint",
    "IllegalMove",
    "Move",
    "Replay",
    "Result",
    "Ruleset",
    "RulesetError",
    "Seat",
    "TooLarge",
    "Tuning",
    "UsageError",
    "View",
    "balance",
    "load",
    "odds",
    "run",
    "simulate",
    "tune",
    "validate",
]
