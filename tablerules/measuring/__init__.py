"""Figures about a game: simulated, here or on a cluster, or solved exactly."""
