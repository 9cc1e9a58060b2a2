"""The total that players are shown where the author has asked for none."""

from dsl.model.expressions import Apply, InZone, Stored
from dsl.model.ruleset import Ruleset
from dsl.model.walk import acts
from dsl.model.words import Total

SCORE = "score"


def running_score(rules: Ruleset) -> dict[str, Total]:
    """Empty unless a score decides every game, and cannot be read off the table as it is."""
    score, words = rules.game_score, rules.words
    if not score or words.totals or words.sheet_rows or SCORE in (*rules.values, *rules.zones):
        return {}
    match score.value:
        case Stored() | Apply(name="count", arguments=(InZone(),)):
            return {}
    decides = all(one.score or one.outcome == "draw" for one in rules.endings.values())
    return {SCORE: Total(score.player, score.value)} if decides and not acts(score.value) else {}
