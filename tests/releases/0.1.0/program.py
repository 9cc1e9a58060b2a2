"""A program that uses every public name of release 0.1.0. It runs in a copy of its folder."""

from fractions import Fraction

import tablerules as t

rules = t.load("passing.yaml", variants=["pub"], options={"roll_off": False})
assert isinstance(rules, t.Ruleset)
assert (rules.title, rules.variants, rules.players[0]) == ("Aces", ("pub",), 3)
assert (rules.options["dice_each"], rules.strategies, rules.warnings) == (1, ["random"], [])
assert rules.summary == rules.to_dict()["summary"]

(mistake,) = t.validate("new.yaml", (), None, trials=False, text="extends: pig\nbot: nobody")
assert isinstance(mistake, t.Diagnostic)
assert (mistake.severity, mistake.span.line, mistake.span.column) == ("error", 2, 6)
assert mistake.message
assert mistake.hint

played = t.run(rules, players=["Ana", "Bo", "Cy"], seed=7, number=2, max_steps=500)
assert (played.over, played.unfinished, played.seed, played.number) == (True, False, 7, 2)
assert (played.players, len(played.winners), len(played.losers)) == (["Ana", "Bo", "Cy"], 2, 1)
assert played.log[-1]["measures"] == played.measures
played.save("saved.jsonl")

sampled = t.simulate(
    rules, players=3, games=5000, precision=0.001, seed=7, engine="native", workers=2
)
assert isinstance(sampled, t.Result)
assert isinstance(sampled.seats[0], t.Seat)
assert isinstance(sampled.shortest, t.Replay)
assert (sampled.games, sampled.unfinished, sampled.seed) == (5000, 0, 7)
assert sampled.measures["rolls"].value == 15.3766
assert sampled.rows()[0].keys() >= {"game", "players", "figure", "of", "value", "low", "high"}
assert sampled.to_dict().keys() >= {
    "game",
    "variants",
    "options",
    "players",
    "bots",
    "command",
    "engine",
    "seconds",
    "games",
    "seed",
    "states",
    "stopped",
    "unfinished",
    "endless",
    "seats",
    "order",
    "shared",
    "drawn",
    "endings",
    "tiebreaks",
    "measures",
    "unsolved",
    "length",
    "distribution",
    "shortest",
    "longest",
}

limits = {"max_states": 1000, "max_memory": 2**30, "max_work": 10**10}
solved = t.odds(rules, players=3, fractions=True, distribution="rolls", **limits)
assert isinstance(solved.order[0].lose, t.Figure)
assert isinstance(solved.distribution, t.Distribution)
assert solved.order[0].lose.fraction == Fraction(15481398867261, 47059676616277)
assert solved.distribution.percentile(50) == 14

game = t.Game("monsters.yaml", players=2, seed=1, bot="sharp", bots={2: "random,speed=2"})
view = game.view(1)
assert isinstance(view, t.View)
assert (view.seat, view.phase, view.values, len(view.dice)) == (1, "round", {}, 2)
assert (len(view.zones["table"]), view.zones["deck"][0]) == (10, {"kind": "monster"})
move = game.legal_moves(1)[0]
assert isinstance(move, t.Move)
assert (move.seat, move.name, move.text) == (1, "grab", f"grab {move.picks[0]['name']}")
twin = game.copy(seed=2)
twin.apply(move)
game.apply("pass", 2)
assert (game.to_move, twin.to_move) == ([1], [2])
game.step()
assert game.events(None)[0]["event"] == "start"
assert t.run("monsters.yaml", bots={1: lambda view: view.moves[-1]}, seed=1).losers[0] == 1

for error, failing in [
    (t.UsageError, lambda: t.load("passing.yaml", "no-such-variant")),
    (t.RulesetError, lambda: t.load("hiyaloo-cards.csv")),
    (t.IllegalMove, lambda: twin.apply("pass", 1)),
    (t.GameError, lambda: t.run("every-form.yaml", players=2, seed=1)),
    (t.TooLarge, lambda: t.odds("monsters.yaml", max_states=10)),
]:
    try:
        failing()
    except t.Error as raised:
        assert isinstance(raised, error)
    else:
        raise AssertionError(error)
assert issubclass(t.ClusterError, t.Error)
