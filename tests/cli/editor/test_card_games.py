"""Libraries, actions, effects, teams and matches, as the editor knows them."""

import pytest

from cli.editor import glossary
from dsl.check.calls import FUNCTIONS
from dsl.parse import verbs
from tests.cli.editor.games import edited

pytestmark = pytest.mark.asyncio(loop_scope="session")

GAME = """\
game: Partners
players: 4
teams: {us: [1, 3], them: [2, 4]}
use: [standard-deck, parts.yaml]
cards:
  spell:
    state: {tired: false}
    list:
      - {name: Bolt, effect: draw 1}
zones:
  book: {holds: spell, stack: true}
values:
  tricks: {per: team}
define:
  ranks: [9, J, A]
actions:
  gain(amount): add amount to tricks
setup: [shuffle deck, put spell in book]
phases:
  round:
    do:
      - set book.tired to true
      - do top of book.effect
      - gain 1
      - choose play
    next: end
moves:
  play:
    pick: card in hand
end: {winner: highest tricks}
match: {games: 3}
"""
PARTS = """\
actions:
  draw(n): deal n from deck to hand
define:
  follows(card): card.suit == trumps
zones:
  kitty: {holds: card}
"""


@pytest.fixture(autouse=True)
def parts(write):
    write(PARTS, "parts.yaml")


def typed(old, new):
    return edited(old, new, GAME)


def step(text):
    return typed("- gain 1", f"- {text}")


OFFERS = {
    "actions, also a library's": (step("‸"), "gain draw new turn"),
    "an argument": (step("gain ‸"), "tricks games_played partner team us rank_names"),
    "a parameter": (typed("add amount", "add ‸"), "amount"),
    "in an edit of an action": (typed("actions:", "actions:\n  draw: {append: add ‸}"), "n"),
    "an effect": (typed("draw 1}", "draw 1; ‸}"), "gain deal"),
    "the card of an effect": (typed("draw 1}", "draw 1; move ‸}"), "this hand"),
    "after a dot": (step("add left.‸"), "partner team tricks games_won tired rank"),
    "a side": (step("turn hand face ‸"), "up down"),
    "at once": (step("move hand to left.hand for each player ‸"), "at"),
    "a wish": (typed("card in hand", "card in hand where suit == hearts if ‸"), "possible"),
    "a further key": (typed("{winner: highest tricks}", "\n  winner: highest tricks, ‸"), "then"),
    "a match's winner": (typed("games: 3", "winner: highest ‸"), "games_won total_score"),
    "a score": (typed("winner: highest tricks", "score: ‸"), "tricks"),
    "a library": (typed("parts.yaml]", "‸]"), "standard-deck parts.yaml"),
    "a part to override": (typed("define:\n", "define:\n  ‸\n"), "suits follows(card)"),
}
HOVERS = {
    "an action": (step("dr‸aw 2"), "draw: action (parts.yaml, line 2)"),
    "a new deal": (step("new de‸al"), "`lasts: deal`"),
    "a team": (step("gain 1 if team == th‸em"), "seats 2, 4"),
    "a state": (step("set book.ti‸red to true"), "Of spell: false, true"),
    "a match's value": (step("gain games_w‸on"), "has won"),
    "a key": (typed("match:", "mat‸ch:"), "several times"),
}
DEFINITIONS = {
    "an action": (step("ga‸in 1"), "game.yaml", "⟦gain(amount)⟧"),
    "a parameter": (typed("add amount", "add am‸ount"), "game.yaml", "gain(⟦amount⟧)"),
    "from an effect": (typed("draw 1}", "dr‸aw 1}"), "parts.yaml", "⟦draw(n)⟧"),
    "a state": (step("set book.ti‸red to true"), "game.yaml", "state: {⟦tired⟧"),
    "a bundled part": (step("shuffle de‸ck"), "standard-deck.yaml", "⟦deck⟧"),
    "an overridden part": (typed("ranks:", "ra‸nks:"), "standard-deck.yaml", "⟦ranks⟧"),
    "a library": (typed("standard-deck", "standard-d‸eck"), "standard-deck.yaml", "⟦⟧summary"),
}


@pytest.mark.parametrize(("text", "labels"), OFFERS.values(), ids=OFFERS)
async def test_offers(editor, text, labels):
    assert set(labels.split()) <= set(await editor.completions(text))


@pytest.mark.parametrize(("text", "part"), HOVERS.values(), ids=HOVERS)
async def test_hover(editor, text, part):
    assert part in await editor.hover(text)


@pytest.mark.parametrize(("text", "file", "start"), DEFINITIONS.values(), ids=DEFINITIONS)
async def test_definition(editor, text, file, start):
    name, line = await editor.definition(text)
    assert (name, line[: len(start)]) == (file, start)


async def test_every_statement_and_function_is_explained():
    assert set(verbs()) == set(glossary.STATEMENTS)
    assert set(FUNCTIONS) <= {*glossary.FUNCTIONS, *glossary.OF_A_PLAYER}


async def test_a_mistake_in_a_library_shows_on_the_line_that_leads_to_it(editor):
    editor.type(typed("card in hand", "card in hand where follows(card)"))
    (found,) = await editor.diagnostics()
    assert found.message.startswith("In parts.yaml, line 4:")
    assert "where ⟦follows(card)⟧" in editor.marked(editor.uri("game.yaml"), found.range)


async def test_a_library_is_checked_within_the_games_beside_it(editor, write):
    write(GAME)
    editor.type(PARTS, "parts.yaml")
    assert await editor.diagnostics("parts.yaml") == []
    editor.type(PARTS.replace("to hand", "to hnad"), "parts.yaml")
    (found,) = await editor.diagnostics("parts.yaml")
    assert editor.marked(editor.uri("parts.yaml"), found.range).endswith("⟦hnad⟧")
