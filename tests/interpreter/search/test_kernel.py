"""The kernel starts a game, lists its moves and applies them as the interpreter does."""

import pytest

import tablerules
from interpreter.machine import nodes
from interpreter.play.random import Stream
from interpreter.search.desk import ENDED, PAUSED
from tablerules.playing.table import Table
from tests.interpreter.search.tables import begun, settle


@pytest.mark.parametrize(
    "name", ["pig", "crazy-eights", "farkle", "liars-dice", "oh-hell", "market-town"]
)
def test_from_any_position_it_plays_on_as_the_interpreter_does(name):
    table = Table(tablerules.load(name))
    code, (game, stream), choices = table.smart.imagination.code, begun(table), Stream(2)
    bench = code.bench

    def shown(state):
        return table.program.wording.position(state)

    state, status = bench.start(Stream(1).position)
    assert (status, shown(bench.save(state))) == (PAUSED, shown(game.state))
    for _ in range(80):
        assert isinstance(game.node, nodes.Decision)
        state, at, seat = bench.load(game.state), code.decision_of[game.at], game.deciders[0]
        options, before = game.options(seat), state.copy()
        assert bench.moves(state, at) == len(options)
        bench.set(chance=stream.position)
        status = bench.apply(state, at, option := choices.below(len(options)), len(options))
        assert shown(bench.save(before)) == shown(game.state)  # A copy is a game of its own.
        game.make(seat, options[option])
        settle(game, stream)
        assert shown(bench.save(state)) == shown(game.state)
        assert status == (ENDED if game.result else PAUSED)
        if game.result:
            break
