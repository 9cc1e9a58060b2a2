"""What a newcomer is told for the usual mistakes of name and type."""

from pathlib import Path

import pytest

from dsl.diagnostics import RulesetError
from tablerules import load
from tests.language.playing import refusal

FILE = Path(__file__).with_name("mistakes.yaml")


def test_each_mistake_gets_one_message_with_its_repair(snapshot):
    with pytest.raises(RulesetError) as caught:
        load(FILE)
    lines, found = FILE.read_text(encoding="utf-8").splitlines(), caught.value.diagnostics
    faulty = [n for n, line in enumerate(lines, 1) if line.startswith(("      - ", "  wild"))]
    assert [one.span.line for one in found] == faulty
    told = (f"{lines[one.span.line - 1].strip()}\n    {one.message} {one.hint}" for one in found)
    snapshot("".join(f"{text.rstrip()}\n" for text in told), "mistakes.txt")


def test_a_pick_that_cannot_be_read_is_not_blamed_on_the_steps_that_use_it():
    take = {"pick": "card in in hand", "do": ["move card to pile", "add card.rank to score"]}
    assert "`in` does not fit" in refusal("choose take", moves={"take": take})
