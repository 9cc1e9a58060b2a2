"""Endings, the scores that they give, and a match of several games."""

from dsl.check import expressions, statements
from dsl.check.scope import Scope
from dsl.model.expressions import Apply, Binder, Expr, Over, Ranking
from dsl.model.ruleset import Ending, Match, Score
from dsl.model.types import NUMBER, PLAYER, TRUTH, Sort
from dsl.model.walk import acts
from dsl.reading.merge import OUTCOMES
from dsl.reading.tree import Mapping, Scalar, from_plain, scalar, scalars_under

MATCH_OVER = "match_over"
_FOR_EACH = {"per": "player", "lasts": "match"}
_MATCH_VALUES = {
    "games_played": {"lasts": "match"},
    "games_won": _FOR_EACH,
    "games_lost": _FOR_EACH,
    "total_score": _FOR_EACH,
}


def read_ending(key: Scalar, node: Mapping, scope: Scope) -> Ending:
    outcomes = [outcome for outcome in OUTCOMES if node.get(outcome)]
    if not outcomes:
        hint = "Add `winner:`, `loser:` or `draw: true`."
        scope.wrong(key.span, "This ending does not say who wins.", hint)
    elif len(outcomes) > 1:
        message = f"An ending has either `{outcomes[0]}` or `{outcomes[1]}`."
        hint = "Naming the winners makes all others lose, and the other way round."
        scope.wrong(node.key(outcomes[1]).span, message, hint)
    outcome, who = outcomes[0] if outcomes else "draw", None
    if outcome != "draw" and (phrase := scope.context.parse(node.get(outcome), "expression")):
        who = statements.ranked_players(phrase.parts[0], scope)
    when = expressions.optional(node.get("when"), TRUTH, scope)
    score = _score(node, outcome, who, scope)
    return Ending(
        key.text, key.span, "", when, outcome, who, node.text("when"), node.text(outcome), score
    )


def _score(node: Mapping, outcome: str, who: Expr | None, scope: Scope) -> Score | None:
    while isinstance(who, Apply) and who.name in ("just", "first", "random"):
        who = who.arguments[0]
    ranking = who if isinstance(who, Over) and who.how in ("highest", "lowest") else None
    low_is_good = ranking is not None and (ranking.how == "lowest") == (outcome == "winner")
    if stated := node.get("score"):
        player = Binder("player", PLAYER, named=False)
        value = expressions.read(stated, scope.binding(player, stated.span), NUMBER)
        return Score(player, value, low_is_good, stated=True)
    if ranking is None:
        return None
    value = ranking.body.keys[0] if isinstance(ranking.body, Ranking) else ranking.body
    if acts(value) or value.type.sort is not Sort.NUMBER:
        return None
    return Score(ranking.binder, value, low_is_good, stated=False)


def match_values(rules: Mapping) -> Mapping:
    """Those that a match keeps, as an author would declare them."""
    if not isinstance(rules.get("match"), Mapping):
        return Mapping(rules.span, {})
    adds_up = any("total_score" in line.text for line in scalars_under(rules.without("cards")))
    kept = {name: how for name, how in _MATCH_VALUES.items() if adds_up or name != "total_score"}
    values = from_plain(kept, rules.key("match").span)
    assert isinstance(values, Mapping)
    return values


def read_match(rules: Mapping, endings: dict[str, Ending], scope: Scope) -> Match | None:
    if not isinstance(node := rules.get("match"), Mapping):
        return None
    span, values = rules.key("match").span, tuple(match_values(rules).entries)
    if not (node.get("games") or node.get("until")):
        scope.wrong(span, "Nothing says when this match is over.", "Add `games:` or `until:`.")
    if "total_score" in values and not any(ending.score for ending in endings.values()):
        hint = "Give an ending a `score:`, or let it rank the players by a number."
        scope.wrong(span, "This game has no score, so there is no `total_score`.", hint)
    if not (node.get("winner") or node.get("loser")):
        node = node.with_entry("winner", scalar("highest games_won", span))
    games = expressions.optional(node.get("games"), NUMBER, scope)
    until = expressions.optional(node.get("until"), TRUTH, scope)
    ending = read_ending(scalar(MATCH_OVER, span), node, scope)
    return Match("match", span, "", games, until, ending, values)
