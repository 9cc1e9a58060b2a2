"""`rules validate`, and `validate` from Python."""

import json
import subprocess
import sys

import pytest

from tablerules import UsageError, validate
from tests.bundled import each_game

GAME = """\
game: Race
players: 2
options:
  step: {default: 1, min: 0}
dice: {die: 1..6}
values:
  score: {per: player}
phases:
  turn:
    do: add roll die / step to score
    next: turn for next player
end: {when: score >= 20, winner: you}
variants:
  short: {end: {when: score >= 10}}
  long: {end: {when: score >= 30}}
"""
IDLE = GAME.replace("values:", "values:\n  lives: 3")


@each_game
@pytest.mark.slow
def test_bundled_games_pass_strictly(game, rules):
    status, out, err = rules(f"validate --strict {game}")
    assert (status, out.splitlines()[-1], err) == (0, f"{game}: valid", "")


def test_warnings_fail_only_when_strict(rules, write):
    file = write(IDLE)
    assert (rules(f"validate {file}").status, rules(f"validate --strict {file}").status) == (0, 1)


def test_what_an_author_sees(rules, write, snapshot):
    file = write(IDLE + "  still: {options: {step: {default: 0}}}\n")
    status, out, _ = rules(f"validate {file}")
    assert status == 1
    snapshot(out, "validate.txt")


def test_a_setting_is_tried_and_is_part_of_the_command(rules, write):
    file = write(GAME)
    status, out, _ = rules(f"validate {file} --set step=0")
    assert status == 1
    assert f"rules run {file} --set step=0 --seed 1" in out
    assert rules(f"validate {file} --set step=0 --no-trials").status == 0


def test_variants_are_checked_together_when_named(rules, write):
    file = write(GAME)
    assert rules(f"validate --strict {file}").status == 0
    assert "overwrites an edit of `short`" in rules(f"validate {file} -v short -v long").out


def test_what_only_another_variant_uses_is_no_finding_in_a_combination(write):
    file = write(IDLE + "  deadly: {setup: subtract lives from score}\n")
    assert validate(file, "short") == validate(file) == []


def test_a_broken_variant_may_have_a_use_for_anything(write):
    (found,) = validate(write(IDLE + "  deadly: {setup: subtract lives from scor}\n"))
    assert (found.variant, found.message) == ("deadly", "Nothing is called `scor`.")


def test_a_mistake_in_an_example_is_found(write):
    (found,) = validate(write(GAME + "examples:\n  first: {rolls: 3, expect: {scor: 3}}\n"))
    assert (found.span.line, found.severity) == (17, "error")


def test_an_unknown_file_does_not_stop_the_others(rules):
    status, out, err = rules("validate --no-trials nowhere.yaml craps")
    assert (status, out) == (2, "craps: valid\n")
    assert "nowhere.yaml" in err


def test_an_unknown_variant_is_wrong_usage():
    with pytest.raises(UsageError, match="Did you mean `pub`"):
        validate("aces", "pubs")


def test_json_is_data_alone(rules, write):
    report = json.loads(rules(f"validate --json {write(IDLE)}").out)
    (found,) = report["files"][0]["diagnostics"]
    assert report["valid"]
    assert (found["line"], found["column"], found["severity"]) == (7, 3, "warning")


def test_unsaved_text_stands_in_for_the_file(write):
    assert validate(write(IDLE), text=GAME) == []
    (found,) = validate("new.yaml", text="extends: game\nvalues: {luck: 0}\n")
    assert str(found.span) == "new.yaml:2:10"


def test_playing_pays_nothing_for_the_lint():
    program = (
        "import sys; from cli.main import run; run(['run', 'craps', '-q']); "
        "sys.exit(any(name.startswith('dsl.lint') for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0
