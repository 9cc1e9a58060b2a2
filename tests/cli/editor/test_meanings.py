"""Hover, and go to definition."""

import pytest

from tests.cli.editor.games import GAME, PERSIAN, edited, with_step

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOVERS = {
    "a key": (edited("stack:", "st‸ack:"), "with a top and a bottom"),
    "a verb": (edited("- put", "- p‸ut"), "`put NUMBER KIND in ZONE`"),
    "roll as a move": (edited("choose roll", "choose ro‸ll"), "roll: move"),
    "roll as a word": (edited("= roll", "= ro‸ll"), "Rolls the dice"),
    "a function": (with_step("add ‸count(hand) to score"), "`count(GROUP)`"),
    "a built-in name": (edited("winner: you", "winner: you‸"), "Whoever has the turn"),
    "an attribute": (with_step("move hand where su‸it == red to deck"), "Of card: red, black"),
    "an option as edited": (
        "extends: pig\noptions: {goal: {default: 7}}\nend: {when: g‸oal}",
        "default: 7",
    ),
    "an edit": ("extends: pig\nsetup: {app‸end: reverse}", "at the end of the list"),
}
DEFINITIONS = {
    "a value": (edited("when: score", "when: sco‸re"), "⟦score⟧: {per: player}"),
    "a phase": (edited("- turn for", "- ‸turn for"), "⟦turn⟧:"),
    "a penalty": (edited("wrong: fine", "wrong: fine‸"), "⟦fine⟧: subtract 1 from score"),
    "a strategy": (edited("bot: all-in", "bot: all-i‸n"), "⟦all-in⟧: roll"),
    "a definition": (edited("add double", "add dou‸ble"), "⟦double(n)⟧: n * 2"),
    "a parameter": (edited("n * 2", "‸n * 2"), "double(⟦n⟧): n * 2"),
    "a let": (edited("right: gain", "right: ga‸in"), "- let ⟦gain⟧ = roll die"),
    "a pick, not the kind": (edited("move card", "move ca‸rd"), "pick: ⟦card⟧ in deck"),
    "the kind, not a pick": (
        edited("put card", "put ca‸rd"),
        "⟦card⟧: {each: {rank: 1..3, suit: [red, black]}}",
    ),
    "in an example": (GAME + "examples:\n  one: {expect: {1.sc‸ore: 1}}", "⟦score⟧: {per: player}"),
    "in a broken file": (
        edited("when: score", "when: sco‸re") + "a: [\n",
        "⟦score⟧: {per: player}",
    ),
}


@pytest.mark.parametrize(("text", "part"), HOVERS.values(), ids=HOVERS)
async def test_hover(editor, text, part):
    assert part in await editor.hover(text)


async def test_hover_shows_a_name_with_its_help_and_declaration(editor, plain_editor):
    text = edited(">= goal", ">= go‸al")
    start = "goal: option (game.yaml, line 4)\n\nThe score that wins\n\n"
    assert await editor.hover(text) == start + "```yaml\ngoal: {default: 20}\n```"
    assert await plain_editor.hover(text) == start + "goal: {default: 20}"


async def test_an_authors_text_stays_text(editor):
    text = edited("The score that wins", '"*Win* [now](x) <b>"', edited(">= goal", ">= go‸al"))
    assert r"\*Win\* \[now\](x) \<b\>" in await editor.hover(text)


@pytest.mark.parametrize("text", [edited("Trial", "sc‸ore"), with_step("reverse  # sc‸ore"), "‸"])
async def test_prose_has_no_meaning(editor, text):
    assert (await editor.hover(text), await editor.definition(text)) == (None, None)


@pytest.mark.parametrize(("text", "line"), DEFINITIONS.values(), ids=DEFINITIONS)
async def test_definition(editor, text, line):
    assert await editor.definition(text) == ("game.yaml", line)


async def test_definition_across_a_chain_of_extends(editor, write):
    write("extends: aces\n", "middle.yaml")
    file, line = await editor.definition("extends: middle\nrouting: {passing: {4: cen‸tre}}")
    assert (file, line[:9]) == ("aces.yaml", "⟦centre⟧:")
    assert await editor.definition("extends: mid‸dle") == ("middle.yaml", "⟦⟧extends: aces")


async def test_an_edited_key_leads_to_the_one_that_it_edits(editor, write):
    write(GAME, "base.yaml")
    editor.type("# Two new\n# lines\n" + GAME, "base.yaml")
    found = await editor.definition("extends: base\nmoves:\n  take:\n    pi‸ck: card in hand")
    assert found == ("base.yaml", "⟦pick⟧: card in deck")


async def test_definition_from_and_to_persian_after_emoji(editor, plain_editor):
    text = edited("to امتیاز", "to امت‸یاز", PERSIAN)
    for one in (editor, plain_editor):
        assert (await one.definition(text))[1].endswith(", ⟦امتیاز\u200cها⟧: {per: player}}")
