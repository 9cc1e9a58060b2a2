"""Strategies that read what their player cannot see, and that the checker lets through.

Release 0.1.0 accepted them, so their files still load, with a warning. No bot plays by one.
"""

from dsl.diagnostics import Diagnostic
from interpreter.analysis.secret_flow import SecretFlow

_PICK = "That pick is made blind, so a strategy can only say whether to make the move."
_LET = "It is, or it decides, a secret. A player's own secret can be read by its value's name."


def cheat_warnings(flow: SecretFlow) -> dict[str, Diagnostic]:
    """By the strategy's name."""
    return {
        strategy: Diagnostic(
            cheat.span,
            f"Strategy `{strategy}` reads `{cheat.name}`, which its player cannot see, so no bot "
            "may use it.",
            _PICK if cheat.is_pick else _LET,
            severity="warning",
        )
        for strategy, cheat in flow.cheats.items()
    }
