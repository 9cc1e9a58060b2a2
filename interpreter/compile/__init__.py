"""Lower a checked ruleset to a state machine, for one number of players."""
