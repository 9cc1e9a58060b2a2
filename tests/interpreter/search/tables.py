"""Games at a table, stepped without any front."""

from textwrap import dedent

import yaml

from interpreter.play.random import Stream
from interpreter.play.runner import step, take_chance
from interpreter.play.script import read_move, spellings
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict


def table_of(text, bot="smart,effort=200", bots=None, **changes):
    return Table(from_dict(yaml.safe_load(dedent(text)) | changes, "trial"), None, bot, bots)


def begun(table, seed=1):
    """With its stream, at its first decision."""
    game, stream = table.new_game(), Stream(seed)
    game.past = []
    game.advance()
    settle(game, stream)
    return game, stream


def settle(game, stream):
    while game.result is None and not game.deciders:
        take_chance(game, stream)


def make(game, stream, text, seat=None):
    seat = game.deciders[0] if seat is None else seat
    game.decide(seat, read_move(game, seat, text, spellings(game, seat)))
    settle(game, stream)


def decisions(table, seed, most):
    """The game at each of its decisions, as the table's bots play it."""
    game, stream = begun(table, seed)
    for _ in range(most):
        if game.result is not None:
            return
        yield game
        step(game, table.bots, stream)
        settle(game, stream)


def result(table, seed):
    game, stream = begun(table, seed)
    while game.result is None:
        step(game, table.bots, stream)
    return game.result


def wins(table, games, seat=0):
    return sum(seat in result(table, seed).winners for seed in range(games))


def advised(table, game, seat=0, word=1):
    """The text of each move that was tried, with its chance of winning, the best first."""
    found = table.smart.advice(game, seat, table.bots[seat].spec, word)
    return {game.menus[one.choice.offer].text(one.choice.picks): one.win for one in found}


def held(game, name):
    wording = game.program.wording
    (address,) = (one for one in wording.addresses if one.name == name)
    found = wording.position(game.state)[address]
    return [piece.label for piece in found] if isinstance(found, tuple) else found
