"""Moves with their picks, and the strategies that choose among them."""

from dataclasses import replace

from dsl.check import expressions, groups, ordering, statements
from dsl.check.scope import Scope
from dsl.check.steps import phrases, read_steps, read_transitions
from dsl.diagnostics import suggest
from dsl.model.expressions import Expr, Pick
from dsl.model.ruleset import Advice, Move, Strategy
from dsl.model.types import NUMBER, TRUTH, UNKNOWN
from dsl.parse import Phrase
from dsl.reading.tree import Mapping, Node, Scalar, as_list

_MOST_WISHES = 30  # Each is one bit of a number.


def read_move(key: Scalar, node: Mapping, outside: Scope) -> Move:
    picks, scope = _picks(node.get("pick"), outside)
    if wrong := node.scalar("wrong"):
        statements.penalty_exists(wrong.text, wrong.span, scope)
        if node.get("right") is None:
            hint = "Add `right:` with the condition."
            scope.wrong(node.key("wrong").span, "Nothing says when this move is wrong.", hint)
    on_timeout = node.text("on_timeout").lower() == "true"
    if on_timeout and picks:
        scope.wrong(node.key("on_timeout").span, "Silence cannot count as a move with a `pick`.")
    if _has_unread(picks, node):  # Its names must not be reported again.
        scope = scope.but(piece=Expr(UNKNOWN, node.span))
    before = outside.but(unpicked=tuple(pick.binder for pick in picks))
    return Move(
        key.text,
        key.span,
        node.text("help"),
        when=expressions.optional(node.get("when"), TRUTH, before),
        picks=picks,
        right=expressions.optional(node.get("right"), TRUTH, scope),
        steps=read_steps(node.get("do"), scope),
        wrong=node.text("wrong"),
        next=read_transitions(node.get("next"), scope),
        on_timeout=on_timeout,
    )


def _has_unread(picks: tuple[Pick, ...], move: Mapping) -> bool:
    lines = as_list(move.get("pick"))
    narrowing = [line for line in lines if isinstance(line, Scalar) and line.text[:6] == "where "]
    return len(picks) < len(lines) - len(narrowing)


def _picks(node: Node | None, scope: Scope) -> tuple[tuple[Pick, ...], Scope]:
    picks: list[Pick] = []
    for line in phrases(node, "pick", scope):
        if line.form == "wish" and picks:
            inside = groups.at_hand(scope, picks[-1].binder)
            if not picks[-1].binder.named:
                inside = inside.binding(picks[-1].binder, line.span)
            wishes = (*picks[-1].wishes, expressions.fitted(line.parts[0], TRUTH, inside))
            picks[-1] = replace(picks[-1], wishes=wishes)
        elif line.form == "wish":
            if len(as_list(node)) == 1 or as_list(node)[0].span.start == line.span.start:
                scope.wrong(line.span, "This narrows a pick, but none stands before it.")
        else:
            picks.append(_pick(line, scope))
            if any(pick.binder.name == picks[-1].binder.name for pick in picks[:-1]):
                scope.wrong(line.span, f"Two picks are called `{picks[-1].binder.name}`.")
            scope = groups.picked(scope, picks[-1], line.span)
    for wish in [wish for pick in picks for wish in pick.wishes][_MOST_WISHES:][:1]:
        scope.wrong(wish.span, f"A move can say `if possible` at most {_MOST_WISHES} times.")
    return tuple(picks), scope


def _pick(line: Phrase, scope: Scope) -> Pick:
    what, possible = line.parts
    pick = groups.pick(what, scope)
    if not possible:
        return pick
    if pick.test is None:
        scope.wrong(possible.span, "`if possible` follows a test.", "Add `where TEST` before it.")
        return pick
    if pick.binder.type.kinds != pick.group.type.member.kinds and not pick.binder.type.of:
        hint = "Pick by `kind` first, and give the rest a line of its own: `where ... if possible`."
        scope.wrong(possible.span, "A test of `kind` cannot be left out.", hint)
    return replace(pick, test=None, wishes=(pick.test,))


def read_strategy(key: Scalar, node: Node, moves: dict[str, Move], scope: Scope) -> Strategy:
    if key.text == "random" or any(sign in key.text for sign in ",="):
        hint = "`random` is built in, and `,` and `=` have a meaning in `--bot`."
        scope.wrong(key.span, f"A strategy cannot be called `{key.text}`.", hint)
    picks = {name: move.picks for name, move in moves.items()}
    picks |= {name: (chosen.pick,) for name, chosen in scope.context.choices.items()}
    scope = scope.but(section="strategies")
    lines = (_advice(line, picks, scope) for line in phrases(node, "advice", scope))
    return Strategy(key.text, key.span, "", tuple(filter(None, lines)))


def _advice(line: Phrase, picks: dict[str, tuple[Pick, ...]], outside: Scope) -> Advice | None:
    choose, named, rank, score, where, chance, test = line.parts
    move, context = f"choose {named.text}" if choose else named.text, outside.context
    if move not in picks:
        if move not in context.named("a move"):
            outside.wrong(named.span, f"There is no move called `{move}`.", suggest(move, picks))
        return None
    scope, binders = outside, tuple(pick.binder for pick in picks[move])
    for one in picks[move]:
        scope = groups.at_hand(groups.picked(scope, one, line.span), one.binder)
    if _has_unread(picks[move], context.declared.rules.section("moves").section(move)):
        return None
    if not binders and (rank or where):
        message = f"`{move}` picks nothing, so there is nothing to rank or filter."
        scope.wrong((rank or where).span, message, "For a condition, write `if`.")
    before = outside.but(unpicked=binders)
    return Advice(
        line.span,
        line.text,
        move,
        binders,
        test=expressions.fitted(test, TRUTH, before) if test else None,
        where=expressions.fitted(where, TRUTH, scope) if where else None,
        score=ordering.keys(score, scope, rank.text) if score else None,
        lowest=rank.text == "lowest",
        times=expressions.fitted(chance.parts[0], NUMBER, before) if chance.parts[1:] else None,
        out_of=expressions.fitted(chance.parts[-1], NUMBER, before) if chance else None,
    )
