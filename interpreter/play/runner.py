"""Play a game to its end among bots, with a seeded stream for dice and bots alike."""

from collections.abc import Iterator, Sequence

from interpreter.machine import nodes
from interpreter.play.bots import Bot, choose, next_to_act
from interpreter.play.errors import GameError
from interpreter.play.events import Event
from interpreter.play.game import Game
from interpreter.play.moves import Choice
from interpreter.play.random import Stream
from interpreter.play.script import Rolls


def take_chance(game: Game, stream: Stream, rolls: Rolls | None = None) -> None:
    """Settle the roll, shuffle or draw that the game waits for."""
    if isinstance(game.node, nodes.Roll):
        faces = []
        for kind, count in game.to_roll():
            given = rolls.take(game, kind, count) if rolls else []
            faces += given + [kind.first + n for n in stream.dice(kind.weights, count - len(given))]
        game.roll(faces)
    elif isinstance(game.node, nodes.Shuffle):
        game.shuffle(stream.shuffled(game.to_shuffle()))
    else:
        game.draw(list(game.weights)[stream.weighted(list(game.weights.values()))])


def drawn(game: Game, player: int, option: Choice, stream: Stream) -> Choice:
    """The option with its blind picks settled, evenly over the pieces."""
    alike = game.alike(player, option)
    return alike[stream.weighted([choice.weight for choice in alike])]


def step(game: Game, bots: Sequence[Bot], stream: Stream, rolls: Rolls | None = None) -> None:
    if game.deciders:
        player = next_to_act(game, bots, stream)
        option = choose(game, player, bots[player], stream)
        game.make(player, drawn(game, player, option, stream))
    else:
        take_chance(game, stream, rolls)


def play(
    game: Game, bots: Sequence[Bot], stream: Stream, rolls: Rolls | None = None
) -> Iterator[Event]:
    """The events of a new game as they happen. Those before an error come before it is raised."""
    try:
        game.advance()
        while game.result is None:
            yield from game.take_events()
            step(game, bots, stream, rolls)
    except GameError:
        yield from game.take_events()
        raise
    yield from game.take_events()
