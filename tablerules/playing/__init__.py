"""A table of players, a game in progress, and its log."""
