"""A game around a card list, for tests that run in an empty folder."""

import json
from pathlib import Path

import tablerules
from tablerules.authoring.show import as_yaml
from tablerules.ruleset import from_dict

_GAME = """\
game: Cards
players: 1
cards: {card: {%s}}
zones: {deck: {holds: card}}
setup: put card in deck
phases: {only: {next: end}}
end: {draw: true}
measures:
  seen: %s
"""


def game(keys="file: cards.csv", measure="count(deck)", more=""):
    return _GAME % (keys, measure) + more


def read(data, keys="file: cards.csv", measure="count(deck)", more="", variants=()):
    """Loads the game, and sees that its resolved forms mean the same."""
    Path("cards.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    Path("game.yaml").write_text(game(keys, measure, more), encoding="utf-8")
    ruleset = tablerules.load("game.yaml", variants)
    Path("shown.yaml").write_text(as_yaml(ruleset.checked.tree), encoding="utf-8")
    saved = from_dict(json.loads(json.dumps(ruleset.to_dict())), "saved")
    assert deck(saved) == deck(tablerules.load("shown.yaml")) == deck(ruleset)
    return ruleset


def cards(ruleset):
    return ruleset.to_dict()["cards"]["card"]["list"]


def deck(ruleset):
    return [
        (card.attributes, card.weight) for card in ruleset.checked.rules.kinds["card"].varieties
    ]


def copies(ruleset):
    return {card.label: card.weight for card in ruleset.checked.rules.kinds["card"].varieties}


def notes(ruleset):
    return list(ruleset.checked.lists["card"].notes)


def seen(ruleset):
    """What the measure comes to in a game."""
    return tablerules.run(ruleset, seed=1).measures["seen"]
