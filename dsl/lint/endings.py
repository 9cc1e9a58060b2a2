"""Every phase and ending should be reached, and from every phase there should be a way out."""

from dsl.check.scope import written
from dsl.diagnostics import listing
from dsl.lint.findings import Complaint, Findings
from dsl.lint.paths import Paths, spread
from dsl.lint.reasons import why
from dsl.model.ruleset import Ending, Transition
from dsl.model.walk import find


def check_endings(paths: Paths, findings: Findings) -> None:
    rules, entries = paths.rules, paths.entries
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


def _leading_to(name: str, named: set[str]) -> str:
    if name in named:
        return "Play never gets as far as a line of `next` that leads to it."
    return f"No `next` leads to it. Add a line such as `{name} if ...` to one."


def _missed(ending: Ending, named: set[str], paths: Paths) -> Complaint:
    if ending.when:
        return f"{written(ending.when.span)} is never true.", why(ending.when, paths.ranges)
    hint = _leading_to(ending.name, named)
    return f"Ending `{ending.name}` is never reached.", f"{hint} Or give it a `when`."
