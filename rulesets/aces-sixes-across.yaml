# A variant as a file of its own: it names the game that it edits, and holds only what changes.
extends: aces
game: Aces, sixes across
summary: Aces in which each 6 goes to the player opposite.

routing:
  passing:
    6: left(players / 2).hand  # Ruling: at an odd table, the nearer of the two on your left.
