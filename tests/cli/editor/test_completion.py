"""What is offered at the cursor."""

import pytest

from dsl.parse import verbs
from dsl.reading.schema import keys_at
from tests.cli.editor.games import GAME, PERSIAN, edited, with_step

pytestmark = pytest.mark.asyncio(loop_scope="session")

BLOCK_KEYS = keys_at(("setup", 0))
EXACTLY = {
    "an empty file": ("‸", keys_at(())),
    "keys not yet given": (
        edited("  winner: you", "  winner: you\n  ‸"),
        ["loser", "draw", "score"],
    ),
    "keys in an open bracket": (
        edited("holds: card, stack: true}", "holds: card, se‸"),
        keys_at(("zones", "deck")),
    ),
    "a fixed value": (edited("stack: true", "seen_by: ‸"), ["everyone", "owner", "team", "nobody"]),
    "a truth": (edited("stack: true", "stack: t‸"), ["true", "false"]),
    "a separator": ("cards: {card: {separator: ‸", ["comma", "semicolon", "tab"]),
    "a kind": (edited("deck: {holds: card", "deck: {holds: ‸"), ["die", "card"]),
    "a penalty": (edited("wrong: fine", "wrong: ‸"), ["fine"]),
    "a bot": (edited("bot: all-in", "bot: all-‸"), ["all-in", "random"]),
    "the start of a step": (with_step("‸"), {*verbs(), *BLOCK_KEYS}),
    "a step after its key": (edited("do: move card to hand", "do: mo‸"), verbs()),
    "the next word": (with_step("deal 1 ‸"), ["from"]),
    "a move": (with_step("race roll or ‸"), ["roll", "take", "else"]),
    "a phase or an ending": (edited("- turn for next player", "- ‸"), ["turn", "end"]),
    "after a dot": (
        with_step("add left.‸"),
        ["face", "rank", "suit", "hand", "score", "double", "left", "right", "seat", "out"],
    ),
    "what is counted": (GAME + "measures: {n: times(‸", ["turn", "roll", "take", "fine", "end"]),
    "a strategy's move": (edited("all-in: roll", "all-in: ‸"), ["roll", "take", "choose"]),
    "the keys of a block": (with_step("if: gain > 1\n        d‸"), BLOCK_KEYS),
    "edits in a variant": (
        GAME + "variants:\n  odd:\n    setup: {‸}\n",
        ["prepend", "append", "before", "after", "replace"],
    ),
    "an added step": (GAME + "variants:\n  odd:\n    setup: {append: ‸}\n", verbs()),
    "a step to replace": (
        "extends: pig\nmoves: {hold: {do: {replace: {‸",
        ["add total to score", "set total to 0"],
    ),
    "a parent's moves": ("extends: pig\nmoves:\n  ‸", ["roll", "hold"]),
    "an example's move": (GAME + "examples:\n  one:\n    moves: [roll, ‸]", ["roll", "take"]),
    "a move with words": (GAME + "words:\n  moves:\n    ‸", ["roll", "take"]),
    "the author's prose": (GAME + "words:\n  endings:\n    end: At {you} last ‸", []),
    "a comment": (with_step("reverse  # if ‸"), []),
    "prose": (edited("game: Trial", "game: Trial of ‸"), []),
}
AMONG = {
    "names and words": (with_step("add ‸"), "score goal gain double deck red count you any"),
    "a value in a text": (GAME + "words:\n  endings:\n    end: Now {count(‸", "deck winners"),
    "a label": (GAME + "words:\n  labels:\n    ‸", "deck score take red"),
    "a step for a line": (GAME + "words:\n  lines:\n    one: {after: ‸", "turn fine"),
    "in quotes": (with_step('"add 1 to ‸"'), "score"),
    "on a folded line": (with_step("add 1\n        to ‸"), "score"),
    "dashes in line with their key": (edited("  - put card in deck", "- put card in ‸"), "deck"),
    "a loop's member": (with_step("for each: n in 1..3\n        do: add ‸"), "n"),
    "a filter's member": (with_step("move one in hand where ‸"), "one rank"),
    "a parameter": (edited("n * 2", "2 * ‸"), "n"),
    "a pick": (
        edited(
            "do: move card to hand",
            "do: add ‸",
            edited("card in deck\n    do", "got in deck\n    do"),
        ),
        "got",
    ),
    "with a mistake above": (edited("dice:\n", "dice: [\n", with_step("add 1 to ‸")), "score"),
    "with a mistake below": (with_step("add 1 to ‸") + "measures: {a: [\n", "score"),
    "a parent's names": (
        "extends: hiyaloo\nend:\n  winner: highest ‸",
        "pile donuts nothing_matches",
    ),
    "a variant's own names": (
        GAME + "variants:\n  odd:\n    values: {luck: 0}\n    setup: {append: add 1 to ‸}",
        "luck score",
    ),
    "a variant's keys": (GAME + "variants:\n  odd:\n    ‸", "help phases"),
    "a game to extend": ("extends: ‸", "aces pig"),
}


@pytest.mark.parametrize(("text", "labels"), EXACTLY.values(), ids=EXACTLY)
async def test_exactly_these_are_offered(editor, text, labels):
    assert sorted(await editor.completions(text)) == sorted(labels)


@pytest.mark.parametrize(("text", "labels"), AMONG.values(), ids=AMONG)
async def test_these_are_among_the_offers(editor, text, labels):
    assert set(labels.split()) <= set(await editor.completions(text))


async def test_names_of_an_unsaved_parent(editor, write):
    write(GAME, "base.yaml")
    editor.type(edited("values:", "values:\n  luck: 0"), "base.yaml")
    assert "luck" in await editor.completions("extends: base\nend: {when: ‸}")


async def test_a_key_brings_its_colon_unless_it_has_one(editor):
    for line, wanted in (("su‸", "summary: "), ("su‸m: Text", "summary")):
        item = (await editor.completions(GAME + line))["summary"]
        assert (item.text_edit.new_text, item.documentation.value) == (
            wanted,
            "The game in one line.",
        )


async def test_a_persian_word_after_emoji_is_replaced_whole(editor, plain_editor):
    text = edited("to امتیاز\u200cها", "to امتیاز\u200c‸ه", PERSIAN)
    for one in (editor, plain_editor):
        edit = (await one.completions(text))["امتیاز\u200cها"].text_edit
        assert one.split(one.uri("game.yaml"), edit.range)[1] == "امتیاز\u200cه"


async def test_card_lists_and_workbooks_are_offered_as_files(editor, write):
    for name in ("a.csv", "b.xlsx", "~$b.xlsx", "c.png"):
        write("", name)
    assert sorted(await editor.completions("cards: {card: {file: ‸")) == ["a.csv", "b.xlsx"]
