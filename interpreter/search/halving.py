"""Share a search's playouts out among the moves, by sequential halving.

The most promising moves are tried in the same imagined games, the worse half is dropped, and so on
until one is left. That finds the best move more surely than a bandit does, which would spend on
playing well during the search what is here spent on telling the best two apart.
"""

import math
from typing import NamedTuple

import numpy as np

from interpreter.play.halting import halt_if_unwanted
from interpreter.play.random import Stream
from interpreter.search.code import Bench, Words
from interpreter.search.learning import Learnt
from interpreter.search.playouts import LEADS, OPTION, PLAYOUTS, RESULT_WORDS, WINS, WORTH
from interpreter.search.policy import ENTRY_WORDS

_MOST_TRIED = 32
_PLAYOUTS_EACH = 16  # There are at least so many playouts for each move that is tried.
_TRUST = 3.0  # A unit of the policy's logit counts as so many playouts that are one spread better.
# In open play for the win, the policy reads most of what matters, and a playout says only who won.
_OPEN_TRUST = 25.0
_OPEN_SHARE = 1 / 40  # Of the effort at most, so that a short search can overrule a poor policy.
_DOUBT = 4.0  # No move counts as more logits than this below the policy's best.
_LARGEST_TREE = 2**20  # Entries.
_RIVALS = 0.5  # Of their logits. Real rivals do not play just as the policy has learnt to.
_SHAPING = 0.1
_AT_ONCE = 512  # Playouts, between which the search can be broken off.
_MOST_DEALS = 20


class Finding(NamedTuple):
    option: int
    playouts: int
    win: float  # The mean share of the win.
    lead: float  # The mean score, or in play for the win the mean lead over the best rival.


def search(
    bench: Bench,
    learnt: Learnt,
    states: Words,
    plan: Words,
    at: int,
    seat: int,
    options: int,
    effort: int,
    stream: Stream,
) -> list[Finding]:
    """The best first. `learnt` has been put on the bench."""
    logits = _logits(bench, learnt, states, plan, at, options)
    learnt.put_on(bench, bool(bench["for_score"]))
    top = max(logits.values())
    # Equal moves are taken in a random order, so that none is always left out.
    tried = sorted(stream.shuffled(list(logits)), key=lambda option: -logits[option])
    tried = tried[: min(max(effort // _PLAYOUTS_EACH, 2), _MOST_TRIED)]
    unit = _trust(bench, effort) * learnt.spread
    trust = {n: unit * max(logits[n] - top, -_DOUBT) for n in tried}
    results = np.zeros((len(tried), RESULT_WORDS), np.int64)
    results[:, OPTION], sums = tried, results.view(np.float64)
    slots = min(1 << (16 * effort).bit_length(), _LARGEST_TREE)
    tree = np.zeros(slots * ENTRY_WORDS, np.int64)
    bench.set(seat=seat, expected=options, mask=slots - 1, room=slots * 3 // 4, shaping=_SHAPING)
    bench.set(rivals=_RIVALS)
    left, rounds = len(tried), max(math.ceil(math.log2(len(tried))), 1)
    for remaining in range(rounds, 0, -1):
        games = effort // remaining // left
        arrays = (states, bench.memory, learnt.weights, tree, plan, results)
        for done in range(0, games, at_once := max(_AT_ONCE // left, 1)):
            halt_if_unwanted()
            bench.call["search"](*arrays, len(states), left, at, min(games - done, at_once))
        effort -= games * left
        worth = [
            (sums[n, WORTH] + trust[results[n, OPTION]]) / max(results[n, PLAYOUTS], 1)
            for n in range(left)
        ]
        results[:left] = results[sorted(range(left), key=lambda n: -worth[n])]
        left = (left + 1) // 2
    return [
        Finding(
            option,
            count,
            wins / max(count, 1),
            leads / max(count, 1) / learnt.scale + learnt.centre,
        )
        for option, count, wins, leads in zip(
            *(results[:, field].tolist() for field in (OPTION, PLAYOUTS)),
            *(sums[:, field].tolist() for field in (WINS, LEADS)),
            strict=True,
        )
    ]


def _trust(bench: Bench, effort: int) -> float:
    if bench.is_open and not bench["for_score"]:
        return max(min(effort * _OPEN_SHARE, _OPEN_TRUST), _TRUST)
    return _TRUST


def _logits(
    bench: Bench, learnt: Learnt, states: Words, plan: Words, at: int, options: int
) -> dict[int, float]:
    for number in range(_MOST_DEALS):
        state = bench.redeal(states[number % len(states)], plan)
        if bench.moves(state, at, learnt.weights) == options:
            listed = (
                bench.fields[name][: bench["listed"]].tolist() for name in ("option", "logit")
            )
            return dict(zip(*listed, strict=True))
    return dict.fromkeys(range(options), 0.0)
