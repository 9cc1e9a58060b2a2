"""OpenSpiel's C++ CFR+ on Leduc poker, until the exploitability is 0.001 or less.

With a number it runs just so many iterations and judges the policy once, which is the least that
OpenSpiel could do. Without one it finds that number.
"""

import json
import sys

import pyspiel

TARGET, BETWEEN_LOOKS = 0.001, 10

game = pyspiel.load_game("leduc_poker")
solver, iterations, found = pyspiel.CFRPlusSolver(game), 0, 1.0
while found > TARGET:
    for _ in range(int(sys.argv[1]) if sys.argv[1:] else BETWEEN_LOOKS):
        solver.evaluate_and_update_policy()
        iterations += 1
    found = pyspiel.exploitability(game, solver.average_policy())
print(json.dumps({"iterations": iterations, "exploitability": found}))
