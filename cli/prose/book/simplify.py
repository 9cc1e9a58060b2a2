"""The rules as they stand at one table: options filled in, and what they switch off taken out.

Short definitions are written out where they are used, so that a reader need not look them up.
"""

import operator
from collections import Counter
from dataclasses import is_dataclass, replace
from typing import Any, TypeVar

from dsl.atoms import Atom
from dsl.graphs import reachable
from dsl.model import expressions as e
from dsl.model import ruleset as r
from dsl.model import steps as s
from dsl.model.arithmetic import OPERATORS
from dsl.model.types import Sort, Type
from dsl.model.walk import children, find
from dsl.model.words import Words
from dsl.source import Span

T = TypeVar("T")
_SHORT = 8  # Parts of an expression that still make one readable phrase.
_SIGNS: dict[str, Any] = {**OPERATORS, ">": operator.gt, ">=": operator.ge}
_UNCHANGED = (Span, Type, e.Binder, r.Kind, r.Table, Words)


def simplified(rules: r.Ruleset, players: int | None = None) -> r.Ruleset:
    if rules.min_players == rules.max_players:
        players = rules.min_players
    rules = replace(rules, strategies={}, measures={})
    found: r.Ruleset = _Simplifier(rules, players).part(rules, {})
    return _reached(found)


def number(expr: e.Expr | None) -> int | None:
    return expr.value if isinstance(expr, e.Literal) and type(expr.value) is int else None


def truth(expr: e.Expr | None) -> bool | None:
    return expr.value if isinstance(expr, e.Literal) and isinstance(expr.value, bool) else None


def spread(part: object) -> list[object]:
    """A part and all beneath it, each as often as it stands there, but for definitions."""
    inner = (child for child in children(part) if not isinstance(child, e.Definition))
    return [part, *(found for child in inner for found in spread(child))]


def uses(binder: e.Binder, part: object) -> int:
    return sum(isinstance(one, e.Bound) and one.binder is binder for one in spread(part))


def _is_short(expr: e.Expr) -> bool:
    parts = [part for part in spread(expr) if not isinstance(part, e.Literal | e.Bound)]
    return len(parts) <= _SHORT and not any(
        isinstance(part, e.Use | e.Rolled | e.Chosen)
        or (isinstance(part, e.Apply) and part.name in ("if", "random"))
        for part in parts
    )


def _written_out(use: e.Use, often: bool) -> bool:
    """A formula, a ranking or a question about sets keeps its name.

    So does a range, which gives its members a noun, and a compound test `often` put to a piece.
    """
    body = use.definition.body
    whole = body.group if isinstance(body, e.Over) and body.how == "each" else body
    named = isinstance(body, e.Arithmetic) or (isinstance(whole, e.Apply) and whole.name == "range")
    named |= body.type.sort is Sort.RANKING or any(isinstance(x, e.Sets) for x in spread(body))
    named |= isinstance(body, e.LookUp) and isinstance(body.key, e.Arithmetic)
    if often and [one.type.sort for one in use.arguments[1:]] == [Sort.PIECE]:
        named |= isinstance(body, e.Apply) and body.name in ("and", "or")
        named |= any(isinstance(part, e.Arithmetic) for part in spread(body))
    return not named and all(map(_is_short, (body, *use.arguments)))


def swapped(whole: T, old: e.Expr, new: e.Expr) -> T:
    """A step or an expression with one of its parts replaced."""

    def visit(part: Any) -> Any:
        if isinstance(part, tuple):
            return tuple(map(visit, part))
        if part is old or not isinstance(part, e.Expr | e.Throw | e.Pick | s.Step):
            return new if part is old else part
        return replace(part, **{name: visit(one) for name, one in vars(part).items()})

    found: T = visit(whole)
    return found


class _Simplifier:
    def __init__(self, rules: r.Ruleset, players: int | None) -> None:
        self.rules = rules
        self.players = players
        self.anyone_leaves = any(order.verb == "eliminate" for order in find(s.Order, rules))
        self.used = Counter(use.definition.name for use in find(e.Use, rules))
        self.definitions: dict[e.Definition, e.Definition] = {}

    def part(self, part: Any, given: dict[e.Binder, e.Expr]) -> Any:
        if isinstance(part, tuple):
            return _pruned([self.part(one, given) for one in part])
        if isinstance(part, dict):
            return {key: self.part(one, given) for key, one in part.items()}
        if isinstance(part, _UNCHANGED) or not is_dataclass(type(part)):
            return part
        if isinstance(part, e.Definition):
            if part not in self.definitions:
                self.definitions[part] = replace(part, body=self.part(part.body, {}))
            return self.definitions[part]
        part = type(part)(**{name: self.part(one, given) for name, one in vars(part).items()})
        if isinstance(part, e.Bound):
            return _in_order_of(part, given.get(part.binder, part))
        if isinstance(part, e.Use) and _written_out(part, self.used[part.definition.name] > 1):
            pairs = zip(part.definition.parameters, part.arguments, strict=True)
            return _in_order_of(part, self.part(part.definition.body, dict(pairs)))
        if isinstance(part, e.Apply) and part.name in ("if", "and", "or"):
            return _decided(part)
        if self.players == 2 and not self.anyone_leaves and (there := _neighbour(part)):
            return _neighbour(there) or part
        value = self.value(part)
        return part if value is None else e.Literal(part.type, part.span, value)

    def value(self, part: object) -> Atom | None:
        """Of an expression that is the same all through the game."""
        match part:
            case e.Setting(option=option):
                return self.rules.options[option].value
            case e.Apply(name="players"):
                return self.players
            case e.LookUp(table=table, key=e.Literal(value=key)) if key is not None:
                return self.rules.tables[table].entries.get(key, self.rules.tables[table].otherwise)
            case e.Arithmetic(operands=operands, operators=signs):
                total = number(operands[0])
                for sign, operand in zip(signs, map(number, operands[1:]), strict=True):
                    if total is None or operand is None or (sign in "/%" and not operand):
                        return None
                    total = OPERATORS[sign](total, operand)
                return total
            case e.Apply(name=name, arguments=given) if given:
                values: list[Any] = [one.value for one in given if isinstance(one, e.Literal)]
                if len(values) < len(given):
                    return None
                if order := given[0].type.order:
                    values = [order.index(value) for value in values if value in order]
                if name in _SIGNS and len(values) == 2:
                    return bool(_SIGNS[name](*values))
                work = {"not": operator.not_, "negative": operator.neg, "least": min}
                known: dict[str, Any] = {**work, "greatest": max, "abs": abs}
                return known[name](*values) if name in known else None
        return None


def _neighbour(part: object) -> e.Expr | None:
    """The player beside whom this one sits."""
    match part:
        case e.Apply(name="left" | "right", arguments=(player, e.Literal(value=1))):
            return player
    return None


def _in_order_of(old: e.Expr, new: e.Expr) -> e.Expr:
    """Where words are compared, their order is on the operand, and must outlast its replacement."""
    ordered = new is not old and (old.type.order or old.type.member.order)
    return replace(new, type=old.type) if ordered else new


def _decided(expr: e.Apply) -> e.Expr:
    if expr.name == "if":
        test, then, otherwise = expr.arguments
        if truth(test) is not None:
            return then if truth(test) else otherwise
        for fixed, other in ((then, otherwise), (otherwise, then)):
            if truth(fixed) is not None:  # Then it is an `and` or an `or`, which reads better.
                denial = replace(expr, name="not", arguments=(test,))
                first = test if truth(fixed) == (fixed is then) else denial
                word = "or" if truth(fixed) else "and"
                return _decided(replace(expr, name=word, arguments=(first, other)))
        return expr
    decisive = expr.name == "or"
    open_parts = [part for part in expr.arguments if truth(part) is not (not decisive)]
    if any(truth(part) is decisive for part in open_parts) or not open_parts:
        return e.Literal(expr.type, expr.span, decisive == bool(open_parts))
    return open_parts[0] if len(open_parts) == 1 else replace(expr, arguments=tuple(open_parts))


def _pruned(parts: list[Any]) -> tuple[Any, ...]:
    """Without the steps and the lines of `next` that never apply."""
    kept: list[Any] = []
    for part in parts:
        match part:
            case s.If(test=test) if truth(test) is not None:
                kept += part.then if truth(test) else part.otherwise
            case s.If(then=(), otherwise=()) | s.ForEach(body=()) | s.ForPlayer(body=()):
                pass
            case s.While(test=test) | r.Transition(test=test) if truth(test) is False:
                pass
            case r.Transition(test=test) if test is None or truth(test):
                return (*kept, replace(part, test=None))
            case _:
                kept.append(part)
    return tuple(kept)


def _reached(rules: r.Ruleset) -> r.Ruleset:
    """Without the phases, moves, penalties, actions, effects and endings that nothing leads to."""
    parts: dict[str, object] = {**rules.phases, **rules.penalties}
    parts |= {name: move for name, move in rules.moves.items() if truth(move.when) is not False}
    parts |= {routine(name): one for name, one in (rules.actions | rules.effects).items()}
    watched = (name for name, end in rules.endings.items() if end.when and truth(end.when) != 0)
    starts = [*watched, *led_to(*rules.setup), *list(rules.phases)[:1]]
    reached = reachable(starts, lambda name: led_to(parts.get(name)))
    reached &= {*parts, *rules.endings}
    sections: dict[str, Any] = {
        section: {name: part for name, part in vars(rules)[section].items() if name in reached}
        for section in ("phases", "moves", "penalties", "endings")
    }
    for section in ("actions", "effects"):
        called = vars(rules)[section].items()
        sections[section] = {name: part for name, part in called if routine(name) in reached}
    return _in_order_of_play(replace(rules, **sections))


def _in_order_of_play(rules: r.Ruleset) -> r.Ruleset:
    """No phase stands before all those that lead to it, as one from a library otherwise may."""
    parts: dict[str, object] = {**rules.phases, **rules.moves}
    phases: dict[str, r.Phase] = {}
    reached = set(list(rules.phases)[:1])
    while len(phases) < len(rules.phases):
        waiting = [name for name in rules.phases if name not in phases]
        name = next((name for name in waiting if name in reached), waiting[0])
        phases[name] = rules.phases[name]
        moves = (parts[move] for move in led_to(parts[name]) if move in rules.moves)
        reached.update(led_to(parts[name], *moves))
    return replace(rules, phases=phases)


def routine(key: str) -> str:
    """An action may be named like a move or a phase, so it is known by this among them."""
    return f"do {key}"


def routines(*parts: object) -> list[str]:
    """The actions and effects that these parts do."""
    names = [step.action for step in find(s.Perform, *parts)]
    names += [step.effects for step in find(s.DoEffect, *parts)]
    return [*map(routine, dict.fromkeys(names))]


def with_routines(part: object, rules: r.Ruleset) -> list[object]:
    """A part, and each action or effect that it can lead to."""
    known = {routine(name): one for name, one in (rules.actions | rules.effects).items()}
    found = [part]
    for one in found:
        found += [known.pop(name) for name in routines(one) if name in known]
    return found


def led_to(*parts: object) -> list[str]:
    """The moves, penalties, routines, phases and endings that these parts name."""
    names = [move for step in find(s.Decide, *parts) for move in step.moves]
    names += [step.penalty for step in find(s.Penalise, *parts)]
    names += routines(*parts)
    names += [move.wrong for move in find(r.Move, *parts) if move.wrong]
    return [*dict.fromkeys([*names, *(line.target for line in find(r.Transition, *parts))])]
