"""Bots: which of them acts, and what it does. docs/data.md fixes the order of draws."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from dsl.model.ruleset import BotSpec
from interpreter.machine.nodes import Choosing, Race
from interpreter.machine.terms import ONE
from interpreter.play.game import Game
from interpreter.play.moves import Choice
from interpreter.play.random import Stream


class Bot(NamedTuple):
    """`prefer` stands in for a strategy of the ruleset: a solver's policy, or a user's function.

    So does `search`, which is given a random word, and needs a game that keeps its past.
    """

    spec: BotSpec
    prefer: Callable[[Game, int], list[Choice]] | None = None
    search: Callable[[Game, int, BotSpec, int], Choice] | None = None


def next_to_act(game: Game, bots: Sequence[Bot], stream: Stream) -> int:
    node = game.node
    if isinstance(node, Race) and not node.secret:
        return game.deciders[stream.weighted([bots[seat].spec.speed for seat in game.deciders])]
    return game.deciders[0]


def choose(game: Game, player: int, bot: Bot, stream: Stream) -> Choice:
    """One of the game's `options`, so a blind pick is still to be drawn."""
    candidates, (spec, prefer, search) = game.options(player), bot
    if spec.strategy != "random" and not stream.happens(spec.slip):
        if search:
            return search(game, player, spec, stream.word())
        best = prefer(game, player) if prefer else _followed(game, player, spec.strategy, stream)
        candidates = best or candidates
    return candidates[stream.below(len(candidates))]


def _followed(game: Game, player: int, strategy: str, stream: Stream) -> list[Choice]:
    for best, times, out_of in preferred(game, player, strategy):
        if times >= out_of or stream.weighted([times, out_of - times]) == 0:
            return best
    return []


def preferred(game: Game, player: int, strategy: str) -> Iterator[tuple[list[Choice], int, int]]:
    """For each line that applies, its equally good moves, and its chance of being followed."""
    node, reader, state = game.node, game.terms.reader, game.trial_state(player)
    assert isinstance(node, Choosing)
    options = game.options(player)
    with game.placing_errors():
        for line in node.strategies[strategy]:
            offered = [choice for choice in options if choice.offer == line.offer]
            if not offered or not reader(line.test)(state):
                continue
            menu, where = game.menus[line.offer], reader(line.where)
            scores = {}
            for choice in offered:
                menu.store(state, choice.picks)
                if where(state):
                    scores[choice] = reader(line.score)(state) if line.score else 0
            if not scores:
                continue
            best = max(scores.values())
            times, out_of = (reader(term)(state) for term in line.chance or (ONE, ONE))
            if times > 0:
                yield [choice for choice, score in scores.items() if score == best], times, out_of
