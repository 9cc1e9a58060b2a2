"""What `validate` finds without playing."""

from pathlib import Path

from tablerules import validate
from tests.findings import assert_as_marked, each_file

GAMES = Path(__file__).parent / "games"


@each_file(GAMES)
def test_findings_are_as_marked(path):
    assert_as_marked(path, validate(path, trials=False))


def test_a_fault_in_the_extended_game_points_at_the_list_that_replaced_its_steps():
    text = "extends: aces\nphases:\n  turn:\n    do: [reverse]\nexamples: null\n"
    found = validate("mine.yaml", text=text, trials=False)
    endless = next(one for one in found if "no way to end" in one.message)
    assert (endless.span.source.name, endless.note.span.line) == ("aces.yaml", 4)
    assert "`append:`" in endless.note.message
