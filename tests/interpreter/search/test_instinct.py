"""`smart` at effort 1 is one bot in both engines, and goes by nothing that its seat cannot see."""

import pytest

from interpreter.play.random import Stream
from interpreter.play.runner import step
from tablerules import load
from tablerules.measuring.simulate import Simulation, engine_for
from tablerules.playing.table import Table

pytestmark = pytest.mark.usefixtures("quick_search")


@pytest.fixture(scope="module", params=["hiyaloo", "liars-dice", "goofspiel"])
def table(request, quick_search):
    return Table(load(request.param), None, "smart,effort=1,slip=0.1", {2: "smart,effort=1"})


def test_native_code_plays_the_games_of_the_interpreter(table):
    native, python = (engine_for(table, name).play(4, range(1, 4)) for name in ("native", "python"))
    assert Simulation(table).engine == "native"
    assert (native.checksum, +native.sums, native.finished) == (python.checksum, +python.sums, 3)


def test_it_makes_the_same_move_in_a_game_that_looks_the_same(table):
    game, stream, moves = table.new_game(), Stream(5), set()
    game.advance()
    for word in range(25):
        while not game.deciders:
            step(game, table.bots, stream)
        seat, spec = game.deciders[0], table.bots[1].spec
        twin = table.smart.imagination.game(game, seat, Stream(word))
        move = table.smart(game, seat, spec, word)
        assert move == table.smart(twin, seat, spec, word)
        moves.add(move)
        step(game, table.bots, stream)
    assert len(moves) > 3
