"""The `smart` bot: a kernel over memory that the caller owns, and a search of imagined games."""
