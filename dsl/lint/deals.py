"""What is said of deals, matches and decks, where the rest of the rules do not bear it out."""

from dsl.diagnostics import Note
from dsl.lint.findings import Findings
from dsl.lint.paths import Paths, spread
from dsl.lint.ranges import zone_of
from dsl.model import steps as s
from dsl.model.ruleset import Ruleset
from dsl.model.walk import find
from dsl.reading.tree import Mapping


def check_deals(paths: Paths, tree: Mapping, findings: Findings) -> None:
    rules = paths.rules
    deals = list(find(s.NewDeal, rules))
    missing = {
        "deal": None if deals else ("no step says `new deal`", "Add that step where a deal begins"),
        "match": None
        if rules.match
        else ("there is no `match`", "Add one, as in `match: {games: 5}`"),
    }
    for _, holder in (*tree.section("zones"), *tree.section("values")):
        if isinstance(holder, Mapping) and (lasts := holder.scalar("lasts")):
            lack = missing.get(lasts.text)
            said = f"`lasts: {lasts.text}` changes nothing, since"
            findings.judge(lasts.span, "lasts", lack and (f"{said} {lack[0]}.", f"{lack[1]}."))
    away = [step for step in find(s.Order, rules) if step.until_next_deal]
    returns = deals or rules.match or _is_one_scored_deal(paths)
    for step in away:
        hint = "Add that step where a deal begins, or drop `until next deal`."
        complaint = ("There is no next deal, since no step says `new deal`.", hint)
        findings.judge(step.span, "returns", None if returns else complaint)
    holders = (*rules.zones.values(), *rules.values.values())
    resets = away or any(holder.lasts == "deal" for holder in holders)
    for deal in deals:
        hint = "Give `lasts: deal` to the zones and values that are to start afresh."
        complaint = ("This step does nothing, since nothing lasts just one deal.", hint)
        findings.judge(deal.span, "resets", None if resets else complaint)
    _check_shuffles(paths, findings)
    _check_puts(rules, findings)


def _is_one_scored_deal(paths: Paths) -> bool:
    """An ending brings players back too, so that one who has folded gets a score."""
    outs = [
        one for one in paths.points if isinstance(one.step, s.Order) and one.step.until_next_deal
    ]
    deals_again = any(isinstance(point.step, s.Shuffle) for point in spread(outs))
    return paths.rules.game_score is not None and not deals_again


def _check_shuffles(paths: Paths, findings: Findings) -> None:
    """Neither `new deal` nor a library's `put` shuffles, though an author may well expect it."""
    rules = paths.rules
    steps = [point.step for point in paths.points]
    shuffled = {zone_of(step.zone) for step in steps if isinstance(step, s.Shuffle)}
    dealt = {zone_of(step.pieces) for step in steps if isinstance(step, s.Transfer) and step.count}
    for put in find(s.Put, *rules.setup, within=False):
        deck, use = rules.zones[zone_of(put.target)], put.span.source.used_at
        if use and deck.stack and deck.name in dealt - shuffled:
            message = f"`{deck.name}` is never shuffled, so every game is dealt alike."
            findings.faults.warn(use, message, f"Add `shuffle {deck.name}` to `setup`.")
    starts = [point for point in paths.points if isinstance(point.step, s.NewDeal)]
    later = [point.step for point in spread(starts)]
    stale = shuffled - {zone_of(step.zone) for step in later if isinstance(step, s.Shuffle)}
    stale &= {zone_of(step.pieces) for step in later if isinstance(step, s.Transfer)}
    for name in sorted(stale & set(rules.homes.values())):
        message = f"`new deal` does not shuffle, and no later step shuffles `{name}`."
        assert starts[0].step
        findings.faults.warn(starts[0].step.span, message, f"Add `shuffle {name}` after it.")


def _check_puts(rules: Ruleset, findings: Findings) -> None:
    puts = list(find(s.Put, *rules.setup, within=False))
    made = {put.kind: put for put in puts if put.span.source.used_at}
    for put in puts:
        first = made.get(put.kind)
        if first and not put.span.source.used_at and rules.kinds[put.kind].family == "cards":
            message = f"A library has made a set of `{put.kind}` already, and these come on top."
            hint = f"To make them in place of that set, write `replace: {{{first.text}: ...}}`."
            findings.faults.warn(put.span, message, hint, Note(first.span, "It does so here."))
