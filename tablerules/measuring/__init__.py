"""Figures about a game: simulated, here or on a cluster, or solved exactly."""

from interpreter.solver.limits import EXPLOITABILITY, Limits

__all__ = ["EXPLOITABILITY", "Limits"]
