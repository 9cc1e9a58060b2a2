"""Code that is cut into sections does the same as when it is whole."""

import pytest

from interpreter.native import sections, writer
from tablerules import load, odds
from tablerules.playing.table import Table
from tests.compiling import unoptimised
from tests.interpreter.simulation.test_one_truth import assert_engines_agree


@pytest.fixture
def cut(monkeypatch):
    """From here on, every function is cut into sections of about so many lines."""

    def cut(lines):
        monkeypatch.setattr(writer, "_MOST_WHOLE", 0)
        monkeypatch.setattr(sections, "_SECTION", lines)

    return cut


@pytest.mark.parametrize("game", ["aces", "gin-rummy", "market-town"])
@pytest.mark.usefixtures("unoptimised")
def test_a_section_for_each_node(game, cut):
    cut(1)
    assert_engines_agree(Table(load(game), bot="random"), range(1, 3))


def test_sections_that_are_optimised_beside_one_that_is_too_long(cut, monkeypatch):
    cut(300)
    monkeypatch.setattr(sections, "_MOST_OPTIMISED", 300)
    assert_engines_agree(Table(load("crazy-eights")))


def test_the_solver_resumes_in_any_section(cut):
    def chances():
        with unoptimised():
            result = odds(load("pig", options={"goal": 6}), bots={1: "optimal"}, fractions=True)
        return [seat.win.fraction for seat in result.seats]

    whole = chances()
    cut(100)
    assert chances() == whole
