"""A small table of dice, cards and chips, on which a test tries a few steps."""

import pytest

from dsl.diagnostics import RulesetError
from interpreter.machine import nodes
from interpreter.play.errors import GameError
from interpreter.play.random import Stream
from interpreter.play.runner import take_chance
from interpreter.play.script import Rolls, read_move, spellings
from tablerules.playing import logged
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict
from tests.contract import position

# The deck starts as `1 red` on top, then `1 blue`, `2 red`, `2 blue`, `3 red` and `3 blue`.
BASE = {
    "game": "Trial",
    "players": {"min": 1},
    "dice": {"die": "1..6"},
    "cards": {"card": {"each": {"rank": "1..3", "suit": ["red", "blue"]}}},
    "tokens": {"chip": {}},
    "zones": {
        "cup": {"holds": "die"},
        "tray": {"holds": "die", "per": "player"},
        "deck": {"holds": "card", "stack": True},
        "pile": {"holds": "card", "stack": True},
        "table": {"holds": "card"},
        "hand": {"holds": "card", "per": "player"},
        "pot": {"holds": "chip"},
        "purse": {"holds": "chip", "per": "player"},
    },
    "values": {"total": 0, "score": {"per": "player"}},
    "setup": ["put card in deck", "put 5 chip in pot"],
    "end": {"winner": "you"},
}


def ruleset(*steps, setup=(), dice_in_cup=0, table_sizes=None, **sections):
    """The steps make the only phase, unless `phases` is given. Other sections add to the base."""
    data = {**BASE, "phases": {"turn": {"do": list(steps), "next": "end"}}}
    data["players"] = table_sizes or data["players"]
    for key, section in sections.items():
        adds = key in ("dice", "cards", "zones", "values")
        data[key] = {**data[key], **section} if adds else section
    data["setup"] = [*BASE["setup"], f"put {dice_in_cup} die in cup", *setup]
    return from_dict(data, "trial")


class Played:
    """A game that has gone as far as the given rolls and moves take it. `2 pass` is seat 2's."""

    def __init__(self, rules, players, rolls, script, seed):
        self.table = Table(rules, players, max_steps=50)
        self.game = game = self.table.new_game()
        given, script, stream = Rolls.from_text(rolls), list(script), Stream(seed, 1)
        game.advance()
        while game.result is None and (script or not game.deciders):
            if game.deciders:
                first, _, rest = (line := script.pop(0)).partition(" ")
                seat, text = (int(first) - 1, rest) if first.isdigit() else (game.deciders[0], line)
                game.decide(seat, read_move(game, seat, text, spellings(game, seat)))
            elif rolls and not given.left and isinstance(game.node, nodes.Roll):
                break
            else:
                take_chance(game, stream, given)
        assert not script
        assert not given.left
        self.log = list(map(logged, game.log))
        self.result = game.result and logged(game.result)
        self.you = game.state[game.machine.you.base] + 1
        self.deciders = [seat + 1 for seat in game.deciders]

    def __getitem__(self, name):
        """A value, or a zone's pieces by their labels: a stack's from the top down."""
        found = position(self.game)[name]
        return [label(piece) for piece in found] if isinstance(found, list) else found

    def each(self, name):
        return [self[f"{seat}.{name}"] for seat in range(1, self.game.machine.players + 1)]

    def events(self, event, field=None):
        found = [told for told in self.log if told["event"] == event]
        return [told[field] for told in found] if field else found

    @property
    def shown(self):
        """All that `reveal` has shown, one thing at a time."""
        return [label(value) for value in self.events("reveal", "value")]

    @property
    def turns(self):
        return self.events("phase", "player")

    def legal(self, seat=None):
        game = self.game
        choices = game.legal(seat - 1 if seat else game.deciders[0])
        return [game.menus[choice.offer].text(choice.picks) for choice in choices]


def label(value):
    if not isinstance(value, dict):
        return value
    parts = [part for key, part in value.items() if key != "kind"] or [value["kind"]]
    return parts[0] if len(parts) == 1 else " ".join(map(str, parts))


def play(*steps, players=3, rolls="", script=(), seed=1, cup=None, **sections):
    """`cup` gives the faces of the dice that lie in the cup at the start."""
    if cup is not None:
        sections |= {"dice_in_cup": len(cup), "setup": ["roll cup", *sections.get("setup", ())]}
        rolls = " ".join([*map(str, cup), rolls]).strip()
    return Played(ruleset(*steps, **sections), players, rolls, script, seed)


def value(expression, *before, **rest):
    return play(*before, f"reveal {expression}", **rest).shown[-1]


def members(group, *before, **rest):
    return play(*before, f"reveal it for each it in ({group})", **rest).shown


def failure(*steps, **rest):
    """The message of the run-time error that these steps run into."""
    with pytest.raises(GameError) as caught:
        play(*steps, **rest)
    return caught.value.message


def refusal(*steps, players=3, **sections):
    """The one mistake that the checker or the compiler finds, with its hint."""
    with pytest.raises(RulesetError) as caught:
        Table(ruleset(*steps, **sections), players)
    (found,) = caught.value.diagnostics
    return f"{found.message} {found.hint}".strip()


def scores(*numbers):
    """Steps that give each seat its score."""
    return [f"set seat({seat}).score to {number}" for seat, number in enumerate(numbers, 1)]
