"""A program that uses the public names that 0.2.0 added. It runs in a copy of its folder."""

import pickle

import tablerules as t

rules = t.load("nest.yaml", options={"head_start": 1})

game = t.Game(rules, seed=1)
guess = game.imagine(1, seed=5)
assert guess.view(1) == game.view(1)
assert game.known(1) == guess.known(1)
best, *_ = game.hint(1, effort=20)
assert isinstance(best, t.Hint)
assert (0 <= best.win <= 1, best.score, best.playouts > 0) == (True, None, True)
game.apply(best.move)
assert pickle.loads(pickle.dumps(game)).log == game.log

played = t.run(rules, bot="greedy", seed=1)
assert played.scores == [2, 12]
assert t.run(rules, bot="smart,effort=20", seed=2).scores == [5, 7]

sampled = t.simulate(rules, games=50, engine="python", distribution="length", seed=1)
assert isinstance(sampled.distribution, t.Distribution)

weighed = t.balance(rules, bot="greedy", games=20, seed=1, workers=1)
assert isinstance(weighed, t.Balance)
assert all(isinstance(piece, t.Edge) for piece in weighed.pieces)
assert {piece.name for piece in weighed.pieces} == {"Button", "Ring", "Thief", "Early Bird"}
assert weighed.to_dict().keys() >= {
    "findings",
    "pieces",
    "moves",
    "more_games",
    "teams",
    "ladder",
    "choices",
    "course",
    "turns",
    "duration",
    "scores",
    "winning_scores",
    "margin",
    "minutes",
    "pace",
    "idle",
    "experiment",
}

tuned = t.tune("pig", {"goal": [10, 60]}, until="length = 45", exact=False, games=2000, seed=1)
assert isinstance(tuned, t.Tuning)
assert (tuned.best.options["goal"], tuned.verdict, tuned.confirmed) == (60, "reached", True)
assert "tuned" in tuned.variant
assert tuned.to_dict().keys() >= {"best", "cases", "close", "skipped", "notes", "command"}
