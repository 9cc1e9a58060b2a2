"""Findings while typing, and their quick fixes."""

import pytest
from lsprotocol.types import DiagnosticSeverity

from tests.cli.editor.games import GAME, PERSIAN, edited, with_step
from tests.dsl.reading.cards.workbooks import xlsx

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def marks(editor, text=None, name="game.yaml"):
    if text is not None:
        editor.type(text, name)
    return [editor.marked(editor.uri(name), one.range) for one in await editor.diagnostics(name)]


async def test_a_mistake_comes_and_goes_without_saving(editor):
    assert await marks(editor, GAME) == []
    assert await marks(editor, with_step("add 1 to scor")) == ["- add 1 to ⟦scor⟧"]
    assert await marks(editor, GAME) == []


async def test_the_lint_warns_with_its_hint_and_its_variant(editor):
    editor.type(GAME + "variants:\n  odd: {setup: {append: reverse if players > 2}}\n")
    (found,) = await editor.diagnostics()
    assert found.severity == DiagnosticSeverity.Warning
    assert found.message.endswith("(with variant `odd`) `players` is always 2.")


async def test_no_trial_game_is_played(editor):
    assert await marks(editor, with_step("add 1 / (gain - gain) to score")) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("stack: true}", "stack: "),
        ("- choose roll or take", "- deal 1 from"),
        ("  winner: you", "  winner: you\n  dra"),
        ("when: score >= goal", "when: count(hand"),
    ],
)
async def test_a_half_written_line_is_marked_there(editor, old, new):
    text = edited(old, new)
    editor.type(text)
    found = await editor.diagnostics()
    places = [one.range for one in found]
    places += [note.location.range for one in found for note in one.related_information or ()]
    line = text[: text.index(new) + len(new)].count("\n")
    assert line in [place.start.line for place in places]


async def test_an_unsaved_parent_counts_until_it_is_closed(editor, write):
    write(GAME, "base.yaml")
    assert await marks(editor, "extends: base\nsetup: {append: set luck to 1}") == [
        "setup: {append: set ⟦luck⟧ to 1}"
    ]
    editor.type(edited("values:", "values:\n  luck: {help: Shown}"), "base.yaml")
    assert await marks(editor) == []
    editor.close("base.yaml")
    assert len(await marks(editor)) == 1
    assert await marks(editor, name="base.yaml") == []


async def test_a_mistake_in_a_parent_shows_on_extends(editor, write):
    write(with_step("add 1 to scor"), "base.yaml")
    editor.type("game: Mine\nextends: base.yaml\n")
    (found,) = await editor.diagnostics()
    assert editor.marked(editor.uri("game.yaml"), found.range) == "extends: ⟦base.yaml⟧"
    assert found.message.startswith("In base.yaml, line 22: Nothing is called `scor`.")
    there = found.related_information[0].location
    assert editor.marked(there.uri, there.range) == "- add 1 to ⟦scor⟧"


async def test_a_mistake_in_an_unsaved_card_list_shows_on_its_name(editor, write):
    write("rank\n1\n2\n", "cards.csv")
    text = edited("{each: {rank: 1..3, suit: [red, black]}}", "{file: cards.csv}")
    assert await marks(editor, text) == []
    editor.type("rank,copies\n1,two\n", "cards.csv")
    assert await marks(editor) == ["card: {file: ⟦cards.csv⟧}"]


async def test_a_mistake_in_a_workbook_names_its_sheet_and_cell(editor, folder):
    (folder / "cards.xlsx").write_bytes(xlsx({"Deck": [["rank", "copies"], [1, "two"]]}))
    text = edited("{each: {rank: 1..3, suit: [red, black]}}", "{file: cards.xlsx}")
    assert await marks(editor, text) == ["card: {file: ⟦cards.xlsx⟧}"]
    (found,) = await editor.diagnostics()
    assert found.message.startswith("In cards.xlsx, sheet Deck, cell B2: `copies` is a number")


async def test_other_yaml_is_left_alone(editor):
    assert await marks(editor, "services:\n  web: {image: [\n", "compose.yaml") == []


async def test_a_document_without_a_file(editor):
    name = "untitled:Untitled-1"
    assert await marks(editor, "extends: pig\nbot: holds\n", name) == ["bot: ⟦holds⟧"]


async def test_a_file_name_with_spaces_and_other_letters(editor):
    assert await marks(editor, with_step("add 1 to scor"), "بازی من #1.yaml") == [
        "- add 1 to ⟦scor⟧"
    ]


@pytest.mark.parametrize(
    "saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["plain", "windows"]
)
async def test_places_after_persian_and_emoji(editor, plain_editor, saved):
    text = saved(edited("next: نوبت", "next: نوبتت", PERSIAN).replace("🎲\n", "🎲\u2028\n"))
    for one in (editor, plain_editor):
        (mark,) = await marks(one, text)
        assert mark.endswith("next: ⟦نوبتت⟧ for next player}")


async def test_a_byte_order_mark_counts_on_the_first_line(editor):
    assert await marks(editor, "\ufeffextends: pigg\n") == ["\ufeffextends: ⟦pigg⟧"]


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        (with_step("add 1 to sc‸or"), "- add 1 to score"),
        (with_step("‸shufle deck"), "- shuffle deck"),
        (edited("stack: true", "stak‸: true"), "deck: {holds: card, stack: true}"),
        (edited("- turn for", "- ‸trun for"), "- turn for next player"),
        ("extends: hiya‸lo", "extends: hiyaloo"),
        (
            edited("next: نوبت", "next: نوبتت‸", PERSIAN),
            PERSIAN.splitlines()[5].strip(),
        ),
    ],
    ids=["name", "verb", "key", "phase", "game", "persian"],
)
async def test_did_you_mean_is_a_quick_fix(editor, text, mended):
    assert await editor.fixes(text) == [mended]


async def test_there_is_no_fix_on_another_line(editor):
    assert await editor.fixes("‸" + with_step("add 1 to scor")) == []
