"""The interpreter, and the dice, bots and logs that drive it."""
