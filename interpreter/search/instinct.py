"""`smart` at effort 1, which has no playouts to compare: it draws its move from the learnt policy.

That needs nothing of a game's past, so native code can play it. The interpreter asks the same code
through a `Chooser`, with the same random word, so the two engines play the same games.
"""

from collections.abc import Callable, Sequence

import numpy as np

from interpreter.machine import nodes as n
from interpreter.native.jit import Library
from interpreter.native.menu import Menu
from interpreter.native.moves import menus
from interpreter.native.state import State
from interpreter.native.terms import Terms
from interpreter.native.threads import PerThread
from interpreter.native.values import Array, Value
from interpreter.native.vectors import Vector
from interpreter.native.writer import Module
from interpreter.play.random import GAMMA, MIXERS
from interpreter.search.code import Code, Weights, Words
from interpreter.search.features import LEAD, Features
from interpreter.search.learning import Learnt
from interpreter.search.options import rows_of, spread_over
from interpreter.search.policy import NOISE, standardised

WIDTH = 48  # Options of one offer that are weighed.
# The policy has learnt with a reward for variety. At four times its logits it plays nearly as
# well as with its favourite move alone, and still varies between moves that are about as good.
_SHARPNESS = 4.0


def ready_weights(learnt: Learnt) -> Weights:
    """With the scale of each option's row multiplied in."""
    weights = learnt.weights.copy()
    weights[LEAD + 1 :] *= (learnt.row_scale[LEAD + 1 :, None] * _SHARPNESS).astype(np.float32)
    return weights


class Instinct:
    """Writes the choice into a function. That gets the addresses of `weights`, so keep this."""

    def __init__(self, features: Features, weights: Sequence[Weights]) -> None:
        self.features, self.weights = features, weights  # For each seat.
        self._options = {id(node.offers): found for node, found in features.options.items()}

    def option(
        self, terms: Terms, node: n.Decision, offered: Sequence[Menu], player: Value, word: Value
    ) -> Value:
        code, features, lanes = terms.code, self.features, self.features.lanes
        address = code.entry([weights.ctypes.data for weights in self.weights], player)
        weights = Array(code, code.named(f"inttoptr i64 {address.text} to ptr"))
        work, terms.locals[features.seat] = terms.work.now, player
        position = standardised(code, [terms.value(term) for term in features.position], weights)
        best, chosen, before = code.slot(-1e30), code.slot(), code.slot()
        noise, luck, total = code.table(NOISE), code.slot(word), code.array(lanes // 2)
        for menu, description in zip(offered, self._options[id(node.offers)], strict=True):
            for option in spread_over(menu, WIDTH, word):
                Vector(code, "zeroinitializer", lanes).store(total, 0)
                for row, amount in rows_of(terms, description):
                    more = Vector.load(code, weights, row, lanes) * amount
                    (Vector.load(code, total, 0, lanes) + more).store(total, 0)
                luck.set(luck * MIXERS[0] + GAMMA)
                drawn = (Vector.load(code, total, 0, lanes) * position).total()
                drawn += noise[luck >> 54] * (1 / 1024)
                chosen.set((drawn > best).pick(before + option, chosen))
                best.set(best.max(drawn))
            before.add(menu.count)
        terms.work.set(work)
        return chosen.now


class Chooser:
    """One policy, for the interpreter. Any thread may ask it."""

    def __init__(self, code: Code, weights: Weights) -> None:
        module, machine = Module(), code.machine
        self._instinct = Instinct(code.features, [weights] * machine.players)
        choose = module.function("choose", arrays=1, numbers=3)
        terms, (at, seat, word) = Terms(State(choose, machine, choose.arrays[0])), choose.numbers
        for number, node in enumerate(machine.nodes):
            if isinstance(node, n.Decision):
                with choose.when(at.equals(number)), choose.borrowing():
                    offered, _ = menus(node.offers, terms, node.origin.span)
                    choose.give(self._instinct.option(terms, node, offered, seat, word))
        choose.mark(terms.failed)
        choose.give(0)
        self._library, self._choose = Library(module), PerThread[Callable[..., int]]()

    def option(self, state: Words, at: int, seat: int, word: int) -> int:
        choose = self._choose.get(lambda: self._library.function("choose"))
        return int(choose(state, at, seat, word))
