"""Small games whose best setting is worked out by hand."""

from tablerules.ruleset import from_dict

# Seat 1 has 3 more than its roll, and seat 2 has `bonus`. So 3 is even, and with a difference of d
# the one who is behind wins or shares (10 - d)(11 - d) / 200 of the games.
# Before that a d10 is rolled until it shows `stop` or less, which takes 10 / stop rolls.
DUEL = {
    "game": "Duel",
    "players": 2,
    "options": {"bonus": {"default": 0}, "stop": {"default": 10, "min": 0, "max": 10}},
    "dice": {"die": "1..10"},
    "values": {"total": {"per": "player"}},
    "phases": {
        "wait": {"do": "roll die", "next": ["duel if die <= stop", "wait"]},
        "duel": {
            "do": "set total to roll die + (if seat == 1 then 3 else bonus) for each player",
            "next": "end",
        },
    },
    "end": {"winner": "highest total"},
    "measures": {"rolls": "times(wait)"},
}
# Each draws a card of their own. Seat 1's are worth 1 and 5; with 1 and 5 seat 2 is even.
CARDS = {
    "game": "Draw",
    "players": 2,
    "cards": {
        "ours": {"list": [{"name": "Ant", "power": 1}, {"name": "Bear", "power": 5}]},
        "theirs": {"list": [{"name": "Gnat", "power": 1}, {"name": "St. Elk", "power": 2}]},
    },
    "zones": {
        "first": {"holds": "ours", "stack": True},
        "second": {"holds": "theirs", "stack": True},
    },
    "setup": ["put ours in first", "put theirs in second", "shuffle first", "shuffle second"],
    "values": {"total": {"per": "player"}},
    "phases": {
        "duel": {
            "do": "set total to if seat == 1 then (top of first).power else (top of second).power"
            " for each player",
            "next": "end",
        }
    },
    "end": {"winner": "highest total"},
}
# Each buys one card, and adds its power less its cost to a roll. Only a cost of 4 makes Gem no
# better and no worse than the others.
SHOP = {
    "game": "Shop",
    "players": 2,
    "dice": {"die": "1..6"},
    "cards": {
        "ware": {
            "list": [
                {"name": name, "power": power, "cost": cost}
                for name, power, cost in [("Gem", 5, 1), ("Cup", 2, 1), ("Hat", 3, 2)]
            ]
        }
    },
    "zones": {"shop": {"holds": "ware"}},
    "values": {"total": {"per": "player"}},
    "setup": ["put ware in shop"],
    "phases": {"turn": {"do": "choose buy for each player", "next": "end"}},
    "moves": {
        "buy": {
            "pick": "ware in shop where cost < 7",
            "do": "set total to roll die + ware.power - ware.cost",
        }
    },
    "end": {"winner": "highest total"},
    "pace": {"roll": 10, "decision": 20},
}


def duel(**sections):
    return from_dict(DUEL | sections, "duel.yaml")
