"""Count the pieces that the setup can make, which fixes the size of the state."""

from dsl.diagnostics import Diagnostic, RulesetError
from dsl.limits import MAX_PIECES
from dsl.model import expressions as e
from dsl.model import steps as s
from dsl.model.walk import acts, find
from interpreter.compile.context import Env
from interpreter.compile.expressions import group, term
from interpreter.machine.folding import known


def count_supply(steps: s.Steps, env: Env, times: int = 1) -> None:
    for step in steps:
        if not any(find(s.Put, step, within=False)):
            continue
        match step:
            case s.Put():
                _put(step, env, times)
            case s.If():
                holds = known(term(step.test, env)) if _is_fixed(step.test) else None
                count_supply(step.then if holds != 0 else (), env, times)
                count_supply(step.otherwise if holds != 1 else (), env, times)
            case s.ForPlayer():
                count_supply(step.body, env, times)
            case s.ForEach():
                count_supply(step.body, env, times * _passes(step.group, env))


def _is_fixed(expr: e.Expr) -> bool:
    """Whether it can be lowered before there are zones, or any loop is running."""
    outside = {found.binder for found in find(e.Bound, expr)}
    outside -= {found.binder for found in find(e.Over, expr)}
    outside -= {name for found in find(e.Definition, expr) for name in found.parameters}
    state = (e.InZone, e.Stored, e.Thrown)
    return not (outside or acts(expr) or any(isinstance(p, state) for p in find(e.Expr, expr)))


def _passes(members: e.Expr, env: Env) -> int:
    while isinstance(members, e.Over):
        members = members.group
    if not _is_fixed(members):
        message = "`put` can be repeated only for players, or for numbers known before play."
        raise RulesetError(Diagnostic(members.span, message))
    return group(members, env).most


def _put(step: s.Put, env: Env, times: int) -> None:
    layout = env.context.layout
    count = known(term(step.count, env)) if _is_fixed(step.count) else None
    if count is None:
        message = "How many pieces to `put` must be known before play, from options and `players`."
        hint = "Put the most that may be needed in a zone, and `deal` from there."
        raise RulesetError(Diagnostic(step.count.span, message, hint))
    kind, count = layout.kinds[step.kind], max(count, 0) * times
    # Any die may come to show any face, but is one piece.
    for variety, copies in enumerate((1,) if kind.family == "dice" else kind.weights, kind.first):
        layout.supply[variety] += count * copies
    if sum(layout.supply) > MAX_PIECES:
        message = (
            f"With {layout.players} players this makes {sum(layout.supply):,} pieces, "
            f"more than the limit of {MAX_PIECES:,}."
        )
        raise RulesetError(Diagnostic(step.span, message))
