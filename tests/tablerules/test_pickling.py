"""Games and errors cross to other processes, as `multiprocessing` and Dask need them to."""

import multiprocessing
import pickle

import pytest

import tablerules
from tablerules import Error, Game, GameError
from tablerules.playing import LogError, TooLate
from tests.bundled import each_game

BROKEN = """
    game: Broken
    players: 2
    cards: {card: {each: {rank: 1..3}}}
    zones: {hand: {holds: card, per: player, seen_by: owner}}
    values: {total: 0}
    setup: put card in hand
    phases: {turn: {do: [choose wait, set total to 1 / total], next: end}}
    moves: {wait: {}}
    end: {winner: you}
"""


def again(thing):
    return pickle.loads(pickle.dumps(thing))


def last_move(view):
    return view.moves[-1]


def finished(game):
    while not game.over:
        game.step()
    return game.log


@each_game
def test_a_game_goes_on_as_it_would_have(game):
    played = Game(game, seed=3, max_steps=30)
    for _ in range(3):
        played.step() if not played.over else None
    twin = again(played)
    assert (twin.view(1), twin.events(1), twin.seed) == (played.view(1), played.events(1), 3)
    assert finished(twin) == finished(played)
    assert again(twin).winners == played.winners


def test_with_bots_that_are_functions_or_play_best():
    rules = tablerules.load("pig", options={"goal": 8})
    for bots in ({1: last_move}, {2: "optimal"}):
        game = Game(rules, bots=bots, seed=1, max_steps=50)
        game.step()
        assert finished(again(game)) == finished(game)


def test_a_game_that_has_failed(write):
    game = Game(write(BROKEN))
    with pytest.raises(GameError):
        game.step()
    with pytest.raises(GameError, match="divides by zero"):
        again(game).step()
    assert again(game).log == game.log


def raised(work):
    with pytest.raises(Error) as caught:
        work()
    return caught.value


def test_every_error_keeps_all_that_it_has(write):
    errors = [
        raised(lambda: tablerules.load(write("extends: pig\nbot: randon", "bad.yaml"))),
        raised(lambda: tablerules.load("pig", "no-such-variant")),
        raised(lambda: Game("pig").apply("fly")),
        raised(lambda: tablerules.simulate(write(BROKEN), engine="python")),
        raised(lambda: tablerules.odds("hiyaloo", max_states=10)),
        tablerules.ClusterError("No scheduler."),
        LogError(3, "No event."),
        TooLate("Gone."),
    ]
    public = (getattr(tablerules, name) for name in tablerules.__all__)
    assert {kind for kind in public if isinstance(kind, type) and issubclass(kind, Error)} <= {
        Error,
        *map(type, errors),
    }
    for error in errors:
        twin = again(error)
        assert (type(twin), str(twin), vars(twin).keys()) == (
            type(error),
            str(error),
            vars(error).keys(),
        )
    assert again(errors[0]).diagnostics[0].repair[1] == "random"
    failure = again(errors[3])
    assert (failure.position, failure.command) == (errors[3].position, errors[3].command)
    assert len(failure.position["1.hand"]) == 3


def test_rules_and_results():
    rules = tablerules.load("hiyaloo", "kids")
    assert again(rules).to_dict() == rules.to_dict()
    result = tablerules.simulate("craps", games=10, engine="python")
    assert again(result) == result


def test_an_error_arrives_from_a_pool(write):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply_async(tablerules.run, ["craps"]).get(60).over
        with pytest.raises(GameError, match="divides by zero"):
            pool.apply_async(tablerules.run, [write(BROKEN)]).get(60)
