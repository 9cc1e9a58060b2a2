"""Every phase and ending should be reached, and from every phase there should be a way out."""

from dsl.check.scope import written
from dsl.diagnostics import listing
from dsl.lint.findings import Complaint, Findings
from dsl.lint.paths import Paths, spread
from dsl.lint.ranges import NEVER
from dsl.lint.reasons import why
from dsl.model.ruleset import Action, Ending, Transition
from dsl.model.walk import find


def check_endings(paths: Paths, findings: Findings) -> None:
    rules, entries = paths.rules, paths.entries
    _check_returns(paths, findings)
    match = rules.match
    if match and match.until and not match.games and paths.ranges.of(match.until) == NEVER:
        message = f"This match has no way to end. {written(match.until.span)} is never true."
        findings.faults.error(match.until.span, message, why(match.until, paths.ranges))
    elif match:
        paths.may_hold(match.until, "the match never ends early")
    named = {line.target for line in find(Transition, rules)}
    for phase in rules.phases.values():
        complaint = (f"Phase `{phase.name}` is never reached.", _leading_to(phase.name, named))
        findings.judge(phase.span, "reached", None if phase.name in entries else complaint)
    ends = [entries[name] for name in rules.endings if name in entries]
    for number, ending in enumerate(rules.endings.values()):
        span = ending.when.span if ending.when else ending.span
        missed = None if ending.name in entries else _missed(ending, named, paths)
        if missed and not ends and number == 0:
            findings.faults.error(span, f"This game has no way to end. {missed[0]}", missed[1])
        else:
            findings.judge(span, "ends", missed)
    leading_out = spread(ends, backward=True)
    trap = [name for name in rules.phases if name in entries and entries[name] not in leading_out]
    if ends and trap:
        message = f"Once play is in phase `{trap[0]}`, the game has no way to end."
        endings = listing(rules.endings, "or")
        hint = f"Give {listing(trap, 'or')} a line of `next` that leads out, or to {endings}."
        findings.faults.error(rules.phases[trap[0]].span, message, hint)


def _check_returns(paths: Paths, findings: Findings) -> None:
    """An action may come back to itself, but on some way through it must not."""
    reached = spread([paths.start])
    for part, (entry, ends) in paths.called.items():
        if not (isinstance(part, Action) and entry in reached and ends) or ends[0] in reached:
            continue
        if entry in spread(entry.after):
            message = f"`{part.name}` always comes back to itself, and so never finishes."
            findings.faults.error(part.span, message, "Give the step that repeats it an `if`.")
            return


def _leading_to(name: str, named: set[str]) -> str:
    if name in named:
        return "Play never gets as far as a line of `next` that leads to it."
    return f"No `next` leads to it. Add a line such as `{name} if ...` to one."


def _missed(ending: Ending, named: set[str], paths: Paths) -> Complaint:
    if ending.when:
        return f"{written(ending.when.span)} is never true.", why(ending.when, paths.ranges)
    hint = _leading_to(ending.name, named)
    return f"Ending `{ending.name}` is never reached.", f"{hint} Or give it a `when`."
