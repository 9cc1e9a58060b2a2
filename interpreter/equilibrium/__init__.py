"""Best play where there are secrets: an equilibrium of two rivals, or one seat's best response.

The interpreter is run once from each different position (`steps`, `graph`). That graph is unfolded
in arrays into the tree of all games, whose histories give each seat's information sets (`tree`).
Strategies are then found in sequence form (`sequences`, `regret`), without the tree.
"""
