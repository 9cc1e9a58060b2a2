"""Lists of steps: blocks, suffixes, and the lines of `next`."""

from collections.abc import Iterator
from dataclasses import replace

from dsl.check import expressions, groups
from dsl.check.narrowing import after, lasting
from dsl.check.scope import Mark, Scope, written
from dsl.check.statements import ranked_players, statement
from dsl.diagnostics import suggest
from dsl.model.expressions import Binder, Bound, Expr, Rolled, Stored, Throw
from dsl.model.ruleset import Transition
from dsl.model.steps import (
    Assign,
    Change,
    ForEach,
    ForPlayer,
    If,
    Route,
    Step,
    Steps,
    Transfer,
    While,
)
from dsl.model.types import PLAYER, TRUTH, UNKNOWN
from dsl.model.walk import acts, find
from dsl.parse import Phrase, Start
from dsl.reading.tree import Mapping, Node, Scalar, Sequence, as_list

_HEADS = ("if", "while", "for each")


def lines(node: Node | None, scope: Scope) -> Iterator[Node]:
    """The items of a list, less those that `[...]` has cut in two at a comma."""
    items = iter(as_list(node))
    for item in items:
        if not (isinstance(node, Sequence) and node.bracketed and _unclosed(item) > 0):
            yield item
            continue
        hint = "Write each line under the other, after a `- `, with no `[...]` around them."
        scope.wrong(item.span, "Inside `[...]`, YAML has split this line at its comma.", hint)
        still_open = _unclosed(item)
        while still_open > 0 and (rest := next(items, None)):
            still_open += _unclosed(rest)


def phrases(node: Node | None, start: Start, scope: Scope) -> Iterator[Phrase]:
    return filter(None, (scope.context.parse(line, start) for line in lines(node, scope)))


def _unclosed(item: Node) -> int:
    return item.text.count("(") - item.text.count(")") if isinstance(item, Scalar) else 0


def read_steps(node: Node | None, scope: Scope) -> Steps:
    first = scope = scope.but(acts=True)
    steps: list[Step] = []
    for line in lines(node, scope):
        done: Steps = ()
        before = scope
        if isinstance(line, Mapping):
            done = _block(line, scope)
        elif phrase := scope.context.parse(line, "step"):
            done = _suffixed(phrase, len(phrase.parts) - 1, scope)
            _one_roll(list(done), scope)
        if len(done) == 1 and isinstance(moved := done[0], Transfer) and _has_state(moved, scope):
            done, scope = (replace(moved, follows=True),), _followed(moved, scope)
        steps += done
        scope = scope.but(facts=after(scope.facts, done))
        scope.context.marks.append(Mark(line, done, before, scope, is_list=False))
    if node:
        scope.context.marks.append(Mark(node, tuple(steps), first, scope, is_list=True))
    _no_stale_dice(steps, scope)
    _no_change_after_move(steps, scope)
    return tuple(steps)


def _has_state(moved: Transfer, scope: Scope) -> bool:
    """Whether it moves a named card that has a state, which later steps may go on to change."""
    card, kinds = moved.pieces, scope.context.declared.kinds
    named = isinstance(card, Bound) and card.binder.named and moved.target.type.whole
    return named and any(kinds[kind].state for kind in card.type.kinds)


def _followed(moved: Transfer, scope: Scope) -> Scope:
    assert isinstance(moved.pieces, Bound)
    card = replace(
        moved.pieces, type=replace(moved.pieces.type, zone=moved.target.type.member.zone)
    )
    return scope.but(names=scope.names | {card.binder.name: card})


def _no_stale_dice(steps: list[Step], scope: Scope) -> None:
    """Dice in a heap are known only by their faces, so a name loses track of those it rolls."""
    rolled: set[Binder | str] = set()
    for step in steps:
        if rolled:
            rolled -= {assign.target.name for assign in find(Assign, step, within=False)}
        reads = find(Expr, step, within=False) if rolled else ()
        if stale := next((read for read in reads if _name_in(read) in rolled), None):
            message = f"{written(stale.span)} has been rolled, and no longer names those dice."
            hint = "Move them to a zone of their own, and roll and read that zone."
            scope.wrong(stale.span, message, hint)
        throws = find(Throw, step, within=False)
        rolled |= {name for throw in throws if (name := _name_in(throw.dice))}


def _no_change_after_move(steps: list[Step], scope: Scope) -> None:
    """A name knows where its piece lay, and a piece just like it may still lie there."""
    moved: set[Binder] = set()
    for step in steps:
        for change in find(Change, step, within=False) if moved else ():
            pieces = step.group if isinstance(step, ForEach) else change.piece
            if moved & {_name_in(change.piece), _name_in(pieces)}:
                message = f"{written(change.piece.span)} may have moved since it was named."
                scope.wrong(change.piece.span, message, "Change it first, and then move it.")
        transfers = (
            one.pieces
            for one in find(Transfer, step, within=False)
            if not one.follows or one is not step
        )
        moved |= {pieces.binder for pieces in transfers if isinstance(pieces, Bound)}


def _name_in(expr: Expr) -> Binder | str | None:
    if isinstance(expr, Bound):
        return expr.binder
    return expr.name if isinstance(expr, Stored) else None


def _one_roll(parts: list[Step] | list[Expr], scope: Scope) -> None:
    for second in list(find(Rolled, *parts, within=False))[1:2]:
        hint = "Roll several at once, as in `sum(roll 2 die)`, or use `let` for each."
        scope.wrong(second.span, "A statement can hold only one `roll`.", hint)


def condition(node: Node, scope: Scope) -> Expr:
    test = expressions.read(node, scope, TRUTH)
    _one_roll([test], scope)
    return test


def _block(block: Mapping, scope: Scope) -> Steps:
    heads = [head for head in _HEADS if block.get(head)]
    if len(heads) > 1:
        message = f"A block has either `{heads[0]}` or `{heads[1]}`."
        scope.wrong(block.key(heads[1]).span, message, "Put one inside the other's `do`.")
    if block.get("else") and "if" not in heads:
        scope.wrong(block.key("else").span, "`else` needs an `if` in the same block.")
    if not heads:
        return read_steps(block.get("do"), scope)
    head, node = heads[0], block.entries[heads[0]][1]
    span, text = node.span, f"{head} {block.text(head)}"
    if head == "if":
        test = condition(node, _before(scope.context.parse(node, "expression"), scope))
        scope = _lasting(scope) if any(find(Throw, test)) else scope
        then = read_steps(block.get("do"), scope.given(test))
        return (
            If(span, text, test, then, read_steps(block.get("else"), scope.given(test, False))),
        )
    scope = _lasting(scope)  # A later pass of the loop may find anything changed.
    if head == "while":
        inside = scope.but(section="setup loop") if scope.section == "setup" else scope
        test = condition(node, scope)
        return (While(span, text, test, read_steps(block.get("do"), inside.given(test))),)
    if not (phrase := scope.context.parse(node, "expression")):
        return ()
    over = groups.members(phrase.parts[0], scope)
    return (
        ForEach(
            span, text, over.binder, over.group, read_steps(block.get("do"), _lasting(over.inside))
        ),
    )


def _lasting(scope: Scope) -> Scope:
    return scope.but(facts=lasting(scope.facts)) if scope.facts else scope


def _before(phrase: Phrase | None, scope: Scope) -> Scope:
    """A roll within a phrase is made before the rest of it is worked out."""
    return _lasting(scope) if phrase and scope.facts and _rolls(phrase) else scope


def _rolls(phrase: Phrase) -> bool:
    return phrase.form == "rolled" or any(map(_rolls, phrase.parts))


def _suffixed(phrase: Phrase, last: int, scope: Scope) -> Steps:
    """Each suffix governs all that stands before it."""
    if last == 0:
        return statement(phrase.parts[0], _before(phrase.parts[0], scope))
    suffix = phrase.parts[last]
    scope = _before(suffix, scope)
    span, text, operand = suffix.span, suffix.text, suffix.parts[0]
    if suffix.form == "only_if":
        test = expressions.fitted(operand, TRUTH, scope)
        return (If(span, text, test, _suffixed(phrase, last - 1, scope.given(test))),)
    if suffix.form in ("for_each", "at_once"):
        over = groups.members(operand, scope)
        body = _suffixed(phrase, last - 1, _lasting(over.inside).but(acts=True))
        loop = ForEach(span, text, over.binder, over.group, body, suffix.form == "at_once")
        if loop.at_once and (fault := _why_not_at_once(loop, scope)):
            scope.wrong(span, *fault)
        return (loop,)
    if (operand.parts[0] if operand.form == "where" else operand).form == "in":
        scope.wrong(span, "`for` alone names one player.", "To repeat a step, write `for each`.")
        return ()
    player, binder = expressions.fitted(operand, PLAYER, scope), Binder("player", PLAYER, False)
    inside = scope.but(player=Bound(PLAYER, span, binder))
    return (ForPlayer(span, text, binder, player, _suffixed(phrase, last - 1, inside)),)


def _why_not_at_once(loop: ForEach, scope: Scope) -> tuple[str, str] | None:
    declared = scope.context.declared
    if loop.binder.type not in (PLAYER, UNKNOWN):
        return "Only players do things at once.", "Write `for each player at once`."
    for step in find(Step, *loop.body, within=False):
        if isinstance(step, If) or (isinstance(step, Assign) and step.verb != "let"):
            continue
        if not isinstance(step, Transfer | Route):
            hint = "It goes with `move`, `deal`, `route`, `set`, `add` and `subtract`."
            return f"`{step.text}` cannot be done at once.", hint
        pieces = (step.origin or step.pieces) if isinstance(step, Transfer) else step.zone
        zone = declared.zones.get((pieces.type.of or pieces.type).zone)
        if zone and not zone.per_player:
            return f"All players would take the same pieces of `{zone.name}`.", "Drop `at once`."
        if zone and isinstance(step, Route):
            alike = len(zone.holds) == 1 and declared.kinds[zone.holds[0]].family == "tokens"
            if step.dice and not alike:
                return "With `with`, only tokens of one kind are routed at once.", ""
            places = scope.context.routing[step.table].places.values()
            if any(acts(place) for place in places):
                return f"`{step.table}` has a place that is not known beforehand.", ""
    return None


def read_transitions(node: Node | None, scope: Scope) -> tuple[Transition, ...]:
    scope = scope.but(acts=True)
    return tuple(_transition(phrase, scope) for phrase in phrases(node, "transition", scope))


def _transition(phrase: Phrase, scope: Scope) -> Transition:
    target, *suffixes = phrase.parts
    known = [*scope.context.named("a phase"), *scope.context.named("an ending")]
    if target.text not in known:
        message = f"There is no phase or ending called `{target.text}`."
        scope.wrong(target.span, message, suggest(target.text, known))
    given: dict[str, Expr] = {}
    for suffix in suffixes:
        if suffix.form in ("for_each", "at_once") or suffix.form in given:
            scope.wrong(
                suffix.span, "A line of `next` is `PHASE for PLAYER if CONDITION`, at most."
            )
            continue
        wanted, operand = TRUTH if suffix.form == "only_if" else PLAYER, suffix.parts[0]
        if wanted is PLAYER and operand.form == "best" and _rolls(operand.parts[1]):
            given[suffix.form] = ranked_players(operand, scope)
        else:
            given[suffix.form] = expressions.fitted(operand, wanted, scope)
        _one_roll([given[suffix.form]], scope)
    return Transition(
        phrase.span, phrase.text, target.text, given.get("for_player"), given.get("only_if")
    )
