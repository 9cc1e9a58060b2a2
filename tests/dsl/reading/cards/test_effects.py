"""A column that a step does is read as steps, and a mistake in one points at its cell."""

import csv
import io
from pathlib import Path

import pytest

import tablerules
from dsl.limits import MAX_MACHINE
from tablerules.authoring.show import as_yaml
from tests.dsl.reading.cards.workbooks import xlsx

pytestmark = pytest.mark.usefixtures("folder")

GAME = """\
game: Effects
players: 1
cards: {card: {file: cards.list}}
zones: {deck: {holds: card}}
values: {total: 0}
actions: {gain(n): add n to total}
setup: put card in deck
phases:
  only: {do: do card.effect for each card in deck where card.cost >= 0, next: end}
end: {draw: true}
measures: {total: total}
"""
HEADINGS = ["Name", "Cost", "Effect", "Bonus"]


def as_csv(separator):
    def save(sheets):
        csv.writer(text := io.StringIO(), delimiter=separator).writerows(sheets["Cards"])
        return text.getvalue().encode()

    return save


each_format = pytest.mark.parametrize(
    "save", [as_csv(","), as_csv(";"), xlsx], ids=["commas", "semicolons", "workbook"]
)


def listed(save, *rows):
    Path("cards.list").write_bytes(save({"Cards": [HEADINGS, *rows]}))
    Path("game.yaml").write_text(GAME, encoding="utf-8")
    return "game.yaml"


@each_format
def test_steps_end_at_semicolons_and_line_breaks_and_a_cell_may_be_blank(save):
    file = listed(
        save,
        ["Old\nFox", 1, "gain this.cost؛ gain  20;", None],
        ["Owl", None, "gain 300\r\n\r\n do this.bonus ", "gain 4000\ngain this.cost + 50000"],
        ["Elk", 3, None, None],
        ["Ant", 4, "-", None],
    )
    ruleset = tablerules.load(file)
    assert tablerules.run(ruleset, seed=1).measures["total"] == 54321
    assert ruleset.to_dict()["cards"]["card"]["list"][0]["name"] == "Old Fox"
    assert tablerules.validate(file, trials=False) == []
    Path("shown.yaml").write_text(as_yaml(ruleset.checked.tree), encoding="utf-8")
    assert tablerules.run("shown.yaml", seed=1).measures["total"] == 54321


@pytest.mark.parametrize(
    ("effect", "wrong", "right"),
    [
        ("Gain 1", "Gain", "gain"),
        ("gain 1; GAIN 2 IF true", "GAIN", "gain"),
        ("Add 1 to total", "Add", "add"),
        ("add 1 To total", "To", "to"),
        ("add 1 to Total", "Total", "total"),
        ("gain This.cost", "This", "this"),
        ("gain this.Cost", "Cost", "cost"),
        ("gain Count(deck)", "Count", "count"),
        ("gain 1 if Any deck", "Any", "any"),
        ("gain 1 if Not true", "Not", "not"),
        ("gain 1 for Each player", "Each", "each"),
        ("gain 1 for each Player", "Player", "player"),
        ("gain 1 if this.name == fox", "fox", "Fox"),
        ("Do this.bonus", "Do", "do"),
        ("Refill", "Refill", "refill"),
    ],
)
def test_a_word_with_other_capitals_is_told_as_that(effect, wrong, right):
    file = listed(as_csv(","), ["Fox", 1, effect, None])
    Path("lib.yaml").write_text("actions: {refill: set total to 9}", encoding="utf-8")
    Path(file).write_text(GAME + "use: [lib.yaml]", encoding="utf-8")
    (found,) = tablerules.validate(file, trials=False)
    assert found.hint == f"Did you mean `{right}`? Capital letters count."
    span, _ = found.repair
    assert span.source.text[span.start : span.end] == wrong


@pytest.mark.parametrize(
    ("effect", "advice"),
    [("gain Cost", "`this.cost`"), ("gain this.Victory Points", "`victory_points`")],
)
def test_a_heading_in_an_effect_leads_to_its_attribute(effect, advice):
    (found,) = tablerules.validate(listed(as_csv(","), ["Fox", 1, effect, None]), trials=False)
    assert advice in found.hint


@each_format
@pytest.mark.parametrize(
    ("effect", "severity", "marked"),
    [
        ("gain 1\nadd 2 to totl", "error", "totl"),
        ("gain 1; gian 2", "error", "gian"),
        (7, "error", "7"),
        ("true", "error", "true"),
        ("gain 1; gain 2 if this.cost > 9", "warning", "this.cost > 9"),
    ],
)
def test_a_mistake_points_into_its_cell(save, effect, severity, marked):
    file = listed(save, ["Fox", 1, "gain 1", None], ["Owl", 2, effect, None])
    (found,) = tablerules.validate(file, trials=False)
    span, source = found.span, found.span.source
    assert (found.severity, source.name) == (severity, "cards.list")
    assert source.text[span.start : span.end] == marked
    assert source.cell_at(span) == ("C3" if save is xlsx else "")


def test_too_many_words_are_refused_before_any_is_parsed():
    rows = ([f"c{n}", 1, f"gian {n}" + "+1" * (MAX_MACHINE // 20), None] for n in range(10))
    (found,) = tablerules.validate(listed(as_csv(","), *rows), trials=False)
    assert (found.span.line, f"limit of {MAX_MACHINE:,} parts" in found.message) == (11, True)
