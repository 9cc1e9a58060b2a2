"""Tell a game in sentences that a person can follow."""
