"""Why a condition always comes out the same way, in words that point to the repair."""

from dsl.atoms import spelled
from dsl.check.scope import written
from dsl.diagnostics import listing
from dsl.limits import MAX_NUMBER, MIN_NUMBER
from dsl.lint.ranges import COMPARISONS, MAYBE, Ranges, is_by_order
from dsl.model import expressions as e
from dsl.model.types import Sort
from dsl.model.walk import find

_OTHERWISE = "Correct the condition, or make it an option if it is meant as a switch."


def why(test: e.Expr, ranges: Ranges) -> str:
    match test:
        case e.Use():
            return why(test.definition.body, ranges)
        case e.Apply(name="not" | "and" | "or"):
            fixed = [part for part in test.arguments if ranges.of(part) != MAYBE]
            deciding = [part for part in fixed if ranges.of(part) == ranges.of(test)]
            if deciding or test.name == "not":
                return why((deciding or fixed)[0], ranges)
            if subject := ranges.clash(test.arguments):
                return f"{written(subject.span)} cannot be all of that at once. Is `or` meant?"
        case e.Apply(name="any" | "no", arguments=(e.Over(how="where") as some,)):
            return why_none(some.group, some.body, ranges)
        case e.Apply() if test.name in COMPARISONS and is_by_order(test):
            return (
                f"From the lowest, the order is {listing(test.arguments[0].type.order, most=15)}."
            )
        case e.Apply() if test.name in (*COMPARISONS, "in"):
            sides = (side for side in test.arguments if not isinstance(side, e.Literal))
            return " ".join(filter(None, (_facts(side, ranges) for side in sides))) or _OTHERWISE
    return _facts(test, ranges) or _OTHERWISE


def why_none(group: e.Expr, test: e.Expr | None, ranges: Ranges) -> str:
    """Why no member of a group passes a test."""
    if test and ranges.size(group).high:
        return why(test, ranges)
    return _facts(group, ranges) or f"{written(group.span)} is always empty."


def _facts(side: e.Expr, ranges: Ranges) -> str:
    for zone in find(e.InZone, side):
        if zone.name not in ranges.filled:
            return f"No step brings a piece into `{zone.name}`."
    by_match = ranges.rules.match.values if ranges.rules.match else ()
    if isinstance(side, e.Stored) and not (ranges.changes[side.name] or side.name in by_match):
        start = ranges.rules.values[side.name].start
        stays = f", so it stays `{spelled(start.value)}`" if isinstance(start, e.Literal) else ""
        return f"No step changes `{side.name}`{stays}."
    text, (low, high) = written(side.span), ranges.of(side)
    if isinstance(side, e.Stored) and side.type.sort is not Sort.NUMBER:
        return f"No step gives {text} such a value."
    if side.type.sort is not Sort.NUMBER:
        return ""
    if side.type.values and len(side.type.values) <= min(high - low, 8):
        return f"{text} can only be {listing(sorted(side.type.values, key=int), 'or')}."
    if low == high:
        return f"{text} is always {low:,}."
    ends = [f"at least {low:,}"] * (low > MIN_NUMBER) + [f"at most {high:,}"] * (high < MAX_NUMBER)
    return f"{text} is {' and '.join(ends)}." if ends else ""
