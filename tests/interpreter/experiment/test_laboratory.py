"""What the experiment sees in a game is what the interpreter tells of that game."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from interpreter.experiment import layout as at
from interpreter.play import events as e
from interpreter.play.random import Stream
from interpreter.play.runner import step
from interpreter.play.values import Piece
from tablerules import load
from tablerules.measuring.balance.plan import Plan
from tablerules.measuring.balance.study import Study
from tablerules.playing.table import Table

GAMES = Path(__file__).parents[2] / "games"
NUMBERS = np.arange(1, 7)


@pytest.fixture(params=["auction", "go-fish", "last-card", "skirmish", "whist", "cant-stop"])
def study(request, unoptimised):
    return Study(Table(load(GAMES / f"{request.param}.yaml")), Plan(longest=10_000))


def test_it_plays_and_counts_the_games_of_the_interpreter(study):
    table, bench, subjects = study.table, study.bench(), study.laboratory.subjects
    records, _ = study.watched(bench, 3, NUMBERS)
    made, nodes, offered = Counter(), set(), Counter()
    for row, number in enumerate(NUMBERS.tolist()):
        game, stream, single, decisions = table.new_game(), Stream(3, number), 0, 0
        game.advance()
        while not game.result:
            if len(game.deciders) == 1 and (options := game.options(game.deciders[0]))[1:]:
                offered.update({game.menus[option.offer].move for option in options})
            before = game.copy()
            step(game, table.bots, stream)
            for event in game.take_events():
                nodes.add(event.node.origin)
                if isinstance(event, e.Chose):
                    made[event.offer.move] += 1
                    decisions += 1
                    single += len(before.options(event.player)) == 1
        assert np.flatnonzero(records.winners[row]).tolist() == list(game.result.winners)
        assert records.rows[row, [at.DECISIONS, at.SINGLE]].tolist() == [decisions, single]
        assert records.rows[row, at.LENGTH] == decisions + game.steps
    assert +Counter({move: bench.fields["made"][n] for move, n in subjects.moves.items()}) == made
    for move, count in offered.items():  # Of those that several players decide, it knows more.
        assert bench.fields["offered"][subjects.moves[move]] >= count
    marked = set(np.flatnonzero(bench.fields["reached"]).tolist())
    assert nodes <= {node.origin for node in study.laboratory.reached(marked)}


def test_offers_of_cards_are_counted_once_for_each_decision(unoptimised):
    study = Study(table := Table(load(GAMES / "whist.yaml")), Plan())
    study.watched(bench := study.bench(), 3, NUMBERS)
    offered, taken = Counter(), Counter()
    for number in NUMBERS.tolist():
        game, stream = table.new_game(), Stream(3, number)
        game.advance()
        while not game.result:
            options = game.options(game.deciders[0]) if game.deciders else []
            step(game, table.bots, stream)
            chose = [event for event in game.take_events() if isinstance(event, e.Chose)]
            if options[1:] and chose[0].picks and isinstance(chose[0].picks[0].value, Piece):
                offered.update(option.picks[0] for option in options)
                taken[chose[0].picks[0].value.variety] += 1
    for name, expected in (("offered", offered), ("taken", taken)):
        counts = zip(study.laboratory.subjects.all, bench.fields[name], strict=True)
        assert {one.variety: n for one, n in counts if one.kind and n} == expected != {}
