"""A checked ruleset to a state machine, and all that runs one. No game is known here."""
