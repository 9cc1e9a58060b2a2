"""People play any ruleset at one keyboard, with bots in the other seats."""
