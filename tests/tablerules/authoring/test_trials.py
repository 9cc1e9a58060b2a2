"""What `validate` finds by playing."""

from pathlib import Path

import pytest

from tablerules import load, validate
from tablerules.authoring.trials import table_sizes
from tablerules.authoring.validate import report_on
from tests.findings import assert_as_marked, each_file

GAMES = Path(__file__).parent / "trials"


@each_file(GAMES)
def test_findings_are_as_marked(path):
    assert_as_marked(path, validate(path))


@pytest.mark.parametrize(
    "name", ["large-table", "in-a-variant", "unusual-move", "endless-without-chance"]
)
def test_the_command_shows_the_finding_again(name, rules):
    found = validate(GAMES / f"{name}.yaml")
    assert found
    for fault in found:
        again = rules(fault.hint.partition("again: rules ")[2] + " -q")
        assert again.status == 3
        assert (fault.message if fault.severity == "error" else "did not end") in again.err


def test_without_trials_nothing_is_played():
    assert validate(GAMES / "stuck.yaml", trials=False) == []


def test_findings_repeat():
    first, again = (list(map(str, validate(GAMES / "endless.yaml"))) for _ in range(2))
    assert first == again != []


def test_a_game_that_random_bots_never_finish_is_reported_only_if_they_are_its_bots(write):
    (found,) = validate(write("extends: hiyaloo\nbot: random\nvariants: null\nexamples: null"))
    assert "may never end" in found.message


def test_work_is_bounded_even_within_one_decision(write):
    """Listing these moves once would take the interpreter many minutes."""
    file = write("""
        game: Slow
        players: 1
        phases: {turn: {do: choose guess, next: end}}
        moves:
          guess:
            pick:
              - a in 1..300
              - b in 1..300 where count(n in 1..9000 where n * a == b) > 0
        end: {winner: you}
    """)
    assert validate(file) == []


@pytest.mark.parametrize(
    ("game", "sizes"), [("aces", [3, 4, 8]), ("hiyaloo", [2, 3, 6]), ("craps", [1])]
)
def test_tables_are_the_smallest_the_usual_and_a_large_one(game, sizes):
    assert table_sizes(load(game)) == sizes


def test_one_game_is_played_out_though_all_are_too_slow_for_their_share():
    text = """\
game: Slow
players: 1
values: {total: 0}
phases:
  turn: {do: add count(n in 1..1000 where n > 999) to total, next: turn}
end: {when: total >= 300, winner: you}
"""
    report = report_on("slow.yaml", (), None, trials=True, text=text)
    assert (report.diagnostics, report.trials_finished) == ([], 1)


COUNTING = """
    game: Counting
    players: 1
    values: {total: 0}
    phases:
      turn: {do: choose count, next: turn}
    moves:
      count: {do: add count(n in 1..1000 where n > 999) to total}
    strategies: {eager: count}
    end: {when: total >= %d, winner: you}
"""


@pytest.mark.parametrize(
    ("turns", "said"),
    [
        (60, "2 trial games played to the end\n"),
        (200, "1 trial game played to the end; 1 more cut short only to keep this check quick\n"),
    ],
)
def test_slow_games_are_finished_before_more_are_begun(rules, write, turns, said):
    assert said in rules(f"validate {write(COUNTING % turns)}").out


def test_a_player_without_a_move_is_told_both_repairs(write):
    (found,) = validate(write((COUNTING % 5).replace("count: {", "count: {when: total < 2, ")))
    assert "`choose ... or else pass`" in found.message
    assert "`if any GROUP`" in found.message
