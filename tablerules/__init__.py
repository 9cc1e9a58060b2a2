"""Load a dice or card game from its rule file, and play, measure or solve it.

Programs import only the names listed here. Nothing in this package prints.
"""

from dsl.diagnostics import Diagnostic, Error, RulesetError, UsageError
from interpreter.play.errors import GameError, IllegalMove
from interpreter.play.replay import LogError
from tablerules.loading import Ruleset, load
from tablerules.validating import validate

__all__ = [
    "Diagnostic",
    "Error",
    "GameError",
    "IllegalMove",
    "LogError",
    "Ruleset",
    "RulesetError",
    "UsageError",
    "load",
    "validate",
]
