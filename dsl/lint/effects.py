"""Steps and lines that play does get to, but that cannot change anything."""

from dsl.check.scope import written
from dsl.diagnostics import Note
from dsl.lint.findings import Complaint, Findings
from dsl.lint.paths import Paths
from dsl.lint.ranges import ALWAYS, NEVER, Ranges
from dsl.lint.reasons import why
from dsl.model import expressions as e
from dsl.model import steps as s
from dsl.model.ruleset import Advice, Ruleset, Strategy
from dsl.model.walk import find


def check_effects(paths: Paths, findings: Findings) -> None:
    rules = paths.rules
    decisions = list(find(s.Decide, rules))
    used = {found.name for found in find(e.Apply, rules)} | {step.verb for step in decisions}
    # Where all players decide everything together, whose turn it is keeps no one from playing.
    all_at_once = bool(decisions) and all(map(_is_for_all, decisions))
    all_at_once &= not any(find(e.Chosen, rules))
    for step in filter(None, (point.step for point in paths.points)):
        reason = _without_effect(step, paths.ranges, used)
        complaint = reason and (f"This step does nothing, since {reason[0]}.", reason[1])
        if all_at_once and isinstance(step, s.Order) and step.verb == "skip":
            hint = "To make a player sit out the next race or secret choice, write `bench`."
            complaint = ("A skipped player still makes every move of this game.", hint)
        findings.judge(step.span, "acts", complaint)
    for zone in rules.zones.values():
        tokens = [rules.kinds[kind].family for kind in zone.holds] == ["tokens"]
        message = f"`{zone.name}` hides nothing: its tokens are all alike, and sizes are public."
        hint = "To keep an amount secret, declare it under `values`, with `seen_by`."
        findings.judge(
            zone.span, "hides", (message, hint) if tokens and zone.seen_by != "everyone" else None
        )
    for ranked in find(e.Over, rules):
        if ranked.how in ("highest", "lowest"):
            findings.judge(ranked.span, "ranks", _all_tied(ranked))
    for strategy in rules.strategies.values():
        _check_strategy(strategy, paths, findings)
    if rules.tiebreaks:
        hint = "A tiebreak narrows the players of an ending such as `winner: highest score`."
        complaint = ("No ending can name more than one player, so there is no tie to break.", hint)
        findings.judge(rules.tiebreaks[0].who.span, "ties", None if _may_tie(rules) else complaint)


def _all_tied(ranked: e.Over) -> Complaint | None:
    parts = list(find(e.Expr, ranked.body, within=False))
    own = any(isinstance(part, e.Bound) and part.binder is ranked.binder for part in parts)
    if own or any(isinstance(part, e.Apply) and part.name == "random" for part in parts):
        return None
    hint = "Rank by something that each has of their own, as in `highest score`."
    return f"{written(ranked.body.span)} is the same for them all, so they always tie.", hint


def _is_for_all(step: s.Decide) -> bool:
    return step.verb != "choose" and isinstance(step.who, e.Apply) and step.who.name == "still_in"


def _without_effect(step: s.Step, ranges: Ranges, used: set[str]) -> Complaint | None:
    match step:
        case s.Put(count=count) | s.Transfer(count=e.Expr() as count) if ranges.of(count).high <= 0:
            return "its number of pieces is never above 0", "Correct the number."
        case s.Transfer() if _same(step.origin or _source(step.pieces), step.target, ranges.rules):
            return "the pieces already lie there", "Name another zone, or another player's."
        case (
            s.Transfer(pieces=e.Over(how="where", body=test))
            | s.ForEach(group=e.Over(how="where", body=test))
        ) if ranges.of(test) == NEVER:
            return f"{written(test.span)} is never true", why(test, ranges)
        case s.Assign(verb="add" | "subtract") | s.Change(verb="add" | "subtract") if (
            ranges.of(step.value) == NEVER
        ):
            return "its amount is always 0", "Correct the amount."
        case s.Assign(verb="set") if _same(step.value, step.target, ranges.rules):
            return f"it sets {written(step.target.span)} to itself", "Correct one of the names."
        case s.Order(verb="skip") if used.isdisjoint(("next", "previous")):
            return "the turn never goes to `next player`", "Only `next player` heeds a skip."
        case s.Order(verb="bench") if used.isdisjoint(("race", "secretly")):
            return "there is no race or secret choice to sit out", "To miss a turn, write `skip`."
    return None


def _source(pieces: e.Expr) -> e.Expr:
    return _source(pieces.group) if isinstance(pieces, e.Over) else pieces


def _same(one: e.Expr, other: e.Expr, rules: Ruleset) -> bool:
    """Whether both are surely the same heap or value. Within a stack, pieces can change places."""
    if not (isinstance(one, e.InZone | e.Stored) and isinstance(other, e.InZone | e.Stored)):
        return False
    stack = one.name in rules.zones and rules.zones[one.name].stack
    return one.name == other.name and one.owner is other.owner and not (one.key or stack)


def _check_strategy(strategy: Strategy, paths: Paths, findings: Findings) -> None:
    taken: dict[str, Advice] = {}
    for line in strategy.lines:
        earlier = taken.get(line.move)
        complaint = ("This line is never reached.", "The first line that applies counts.")
        cause = f"This one applies whenever `{line.move}` is legal."
        note = Note(earlier.span, cause) if earlier else None
        if findings.judge(line.span, "reached", complaint if earlier else None, note):
            tests = (line.test, line.where)
            for test in tests:
                paths.may_hold(test, "this line never applies")
            if not line.out_of and all(paths.ranges.of(test) == ALWAYS for test in tests):
                taken[line.move] = line


def _may_tie(rules: Ruleset) -> bool:
    endings = [*rules.endings.values(), *([rules.match.ending] if rules.match else [])]
    named = (ending.who for ending in endings if ending.who)
    return not all(isinstance(who, e.Apply) and who.name == "just" for who in named)
