"""What the rules of a table say about its score."""

from typing import Any

from tablerules.playing.table import Table


def is_asked_for(table: Table) -> bool:
    """Otherwise it is only what an ending ranks by, and must cost the other figures nothing."""
    rules = table.ruleset.checked.rules
    return rules.play_for == "score" or bool(rules.score and rules.score.stated)


def about_the_score(table: Table) -> dict[str, Any]:
    """As fields of a result."""
    rules = table.ruleset.checked.rules
    if not rules.score:
        return {}
    return {"good_score": "low" if rules.score.low_is_good else "high", "play_for": rules.play_for}
