"""What holds for every bundled game and variant, and for the test games."""

import inspect
import json
from functools import cache
from itertools import islice, product

import pytest

from interpreter.machine import nodes, terms
from interpreter.machine.access import parts
from interpreter.play.errors import IllegalMove
from interpreter.play.moves import Choice
from interpreter.play.replay import replay
from tablerules import load
from tablerules.playing import logged
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict
from tests.bundled import EDITIONS
from tests.contract import TEST_GAMES, log_of, pieces_on, position

CASES = [*EDITIONS, *((path, ()) for path in TEST_GAMES)]
SEEDS = (1, 2, 3)
ENOUGH = 1000  # Events. After so many no more is played, as a long game shows as much.


@cache
def tables(game, variants):
    """The smallest table, and one of up to five."""
    rules = load(game, variants)
    return [Table(rules, count) for count in sorted({rules.players[0], min(rules.players[-1], 5)})]


def name(case):
    game, variants = case
    return "+".join([game if isinstance(game, str) else game.stem, *variants])


@pytest.fixture(scope="module", params=CASES, ids=name)
def games(request):
    """A few finished games, each with its table, seed and log."""
    found = []
    for seed, table in product(SEEDS, reversed(tables(*request.param))):
        if sum(len(log) for *_, log in found) < ENOUGH:
            game = table.new_game()
            found.append((table, seed, game, list(log_of(table, seed, game=game))))
    return found


def test_a_game_ends_and_says_so_last(games):
    for table, _, game, log in games:
        assert (
            [event for event in log if event["event"] == "end"]
            == [log[-1]]
            == [logged(game.result)]
        )
        assert not game.result.unfinished
        named = sorted(log[-1]["winners"] + log[-1]["losers"])
        assert named in ([], list(range(1, len(table.names) + 1)))


def test_a_finished_game_offers_no_moves(games):
    for table, _, game, _ in games:
        assert not any(map(game.legal, range(len(table.names))))
        with pytest.raises(IllegalMove):
            game.decide(0, Choice(0))


def test_the_same_seed_gives_the_same_log(games):
    table, seed, _, log = games[-1]
    afresh = Table(table.ruleset, len(table.names))
    assert list(islice(log_of(afresh, seed), 300)) == log[:300]


def test_pieces_are_conserved(games):
    kinds = games[0][0].ruleset.checked.rules.kinds

    def identity(piece):  # A die's face changes, and so does a card's state.
        changing = ("face", *kinds[piece["kind"]].state)
        return str({key: value for key, value in piece.items() if key not in changing})

    for _, _, game, log in games:
        moves = []
        for event in log:  # Each game of a match starts from an empty table.
            moves = [] if event["event"] == "new game" else moves
            moves += [event] * (event["event"] == "move")
        made = [identity(piece) for move in moves if not move["from"] for piece in move["pieces"]]
        assert sorted(pieces_on(game, identity).elements()) == sorted(made)
        sizes = {}
        for move in moves:
            for zone, sign in ((move["from"], -1), (move["to"], 1)):
                sizes[zone] = sizes.get(zone, 0) + sign * len(move["pieces"])
                assert zone is None or sizes[zone] >= 0
        now = position(game)
        assert all(len(now[zone]) == size for zone, size in sizes.items() if zone)


def test_a_log_replays_by_the_rules_that_it_holds(games):
    table, seed, game, log = min(games, key=lambda played: len(played[-1]))
    start, *saved = json.loads(json.dumps([table.start_event(seed), *log]))
    again = Table(from_dict(start["rules"], "saved"), start["players"]).new_game()
    assert [record for _, record in replay(again, enumerate(saved, 2))] == log
    assert again.state[: again.machine.size] == game.state[: game.machine.size]


def test_the_games_use_every_part_of_the_machine():
    """So that a back end which agrees with the interpreter on these has been tried in full."""
    machines = [table.machine for case in CASES for table in tables(*case)]
    scorings = [n.scoring for m in machines for n in m.nodes if getattr(n, "scoring", None)]
    wholes = [(*m.nodes, *m.measures.values()) for m in machines]
    used = [*scorings, *parts((*wholes, *(scoring.value for scoring in scorings)))]
    classes = {
        found
        for module in (nodes, terms)
        for _, found in inspect.getmembers(module, inspect.isclass)
        if found.__module__ == module.__name__ and not found.__subclasses__()
    }
    assert classes - set(map(type, used)) == {nodes.Origin, nodes.PickParts}
    operators = {sign for part in used if isinstance(part, terms.Calc) for sign in part.operators}
    assert operators == {"+", "-", "*", "/", "%", "min", "max", "==", "!=", "<", "<="}
    folds = {part.how for part in used if isinstance(part, terms.Fold)}
    assert folds == {"sum", "min", "max", "first", "union", "split"}
