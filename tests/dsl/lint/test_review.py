"""What `validate` finds without playing."""

from pathlib import Path

from tablerules import validate
from tests.findings import assert_as_marked, each_file

GAMES = Path(__file__).parent / "games"


@each_file(GAMES)
def test_findings_are_as_marked(path):
    assert_as_marked(path, validate(path, trials=False))
