"""Definitions under `expect`. A machine keeps none, so those that are asked for become measures."""

from dataclasses import replace

from dsl.model import expressions as e
from dsl.model.types import NUMBER, PLAYER, Sort
from dsl.model.walk import find
from tablerules.ruleset import Ruleset

_READABLE = (Sort.NUMBER, Sort.TRUTH, Sort.WORD, Sort.PLAYER)


def measuring(ruleset: Ruleset, players: int | None, names: tuple[str, ...]) -> Ruleset:
    """With a measure for each name, such as `score` or `2.score`, that can have one."""
    if not names:
        return ruleset
    rules = ruleset.checked.rules
    readable = {
        found.name: found
        for found in find(e.Definition, rules)
        if len(found.parameters) == 1 and found.body.type.sort in _READABLE
    }
    seats = {str(seat): seat for seat in range(1, (players or rules.default_players) + 1)}
    measures: dict[str, e.Expr] = {}
    for name in names:
        seat, _, bare = name.rpartition(".")
        if (definition := readable.get(bare)) and (not seat or seat in seats):
            span, kind = definition.body.span, definition.body.type
            whose = (e.Literal(NUMBER, span, seats[seat]),) if seat else ()
            player = e.Apply(PLAYER, span, "in_seat" if seat else "you", whose)
            kind = NUMBER if kind.sort is Sort.NUMBER else kind
            measures[name] = e.Use(kind, span, definition, (player,))
    checked = replace(ruleset.checked, rules=replace(rules, measures=measures | rules.measures))
    return Ruleset(checked, ruleset.file, ruleset.variants, ruleset.settings)
