"""Things that are declared and never used. What only an example names does not count as used."""

from collections.abc import Container, Iterable

from dsl.lint.calls import used_actions
from dsl.lint.findings import Findings
from dsl.lint.ranges import Ranges
from dsl.lint.words import expressions_in
from dsl.lint.written import mentioned
from dsl.model import expressions as e
from dsl.model import steps as s
from dsl.model.ruleset import Declared, Effect, Ruleset
from dsl.model.walk import find
from dsl.parse import words
from dsl.reading.tree import Mapping, Sequence, scalars_in


def check_use(ranges: Ranges, tree: Mapping, findings: Findings) -> None:
    rules = ranges.rules
    parts, named = list(find(object, rules)), mentioned(tree.without("cards"))
    said = list(expressions_in(rules.words))
    parts += said
    named.update(filter(None, map(_name_read, said)))
    # A card list may be long, and holds no names of the ruleset but in its effects.
    named.update(word[0] for one in parts if isinstance(one, Effect) for word in words(one.name))
    for _, kind in tree.section("cards"):
        named |= mentioned(kind.without("list")) if isinstance(kind, Mapping) else set()

    def judge(what: str, things: Iterable[Declared], used: Container[str], hint: str) -> None:
        for thing in things:
            message = f"{what} `{thing.name}` is never used."
            complaint = (message, f"{hint.format(thing.name)}, or remove it.")
            findings.judge(thing.span, "used", None if thing.name in used else complaint)

    offered = {name for step in parts if isinstance(step, s.Decide) for name in step.moves}
    given = {step.penalty for step in parts if isinstance(step, s.Penalise)}
    given |= {move.wrong for move in rules.moves.values()}
    routes = {step.table for step in parts if isinstance(step, s.Route)}
    judge("Option", rules.options.values(), named, "Read it in a rule")
    lists = _lists_in_use(tree, parts)
    judge("Definition", rules.definitions.values(), named | lists, "Use it in a rule")
    judge("Zone", rules.zones.values(), named, "Move pieces to it")
    by_match = rules.match.values if rules.match else ()
    values = [value for value in rules.values.values() if value.name not in by_match]
    judge("Value", values, named, "Use it in a rule")
    judge("Move", rules.moves.values(), offered, "Offer it in a step such as `choose {}`")
    judge("Action", rules.actions.values(), used_actions(rules), "Do `{}` in a step or an effect")
    judge("Penalty", rules.penalties.values(), given, "Give a move `wrong: {}`")
    judge("Routing table", rules.routing.values(), routes, "Add a step `route ZONE by {}`")
    _check_kinds(rules, parts, findings)
    _check_states(tree, parts, findings)
    _check_values(ranges, parts, named.difference(by_match), findings)


def _name_read(part: e.Expr) -> str:
    match part:
        case e.Stored(name=name) | e.InZone(name=name) | e.Use(definition=e.Definition(name=name)):
            return name
        case e.Setting(option=name) | e.LookUp(table=name):
            return name
    return _as_written(part) if isinstance(part, e.Apply) and part.name == "list" else ""


def _as_written(part: e.Expr) -> str:
    return part.span.source.text[part.span.start : part.span.end]


def _lists_in_use(tree: Mapping, parts: list[object]) -> set[str]:
    """A list declares its words and their order, so it can be needed though nothing names it."""
    types = {part.type.of or part.type for part in parts if isinstance(part, e.Expr)}
    needed = {word for found in types for word in found.order}
    needed.update(part.value for part in parts if isinstance(part, e.Literal) and part.value)
    lists = ((key.text, node) for key, node in tree.section("define") if isinstance(node, Sequence))
    return {name for name, node in lists if any(one.text in needed for one in scalars_in(node))}


def _check_kinds(rules: Ruleset, parts: list[object], findings: Findings) -> None:
    used = {part.kind for part in parts if isinstance(part, s.Put | e.Thrown)}
    used |= {  # `card.suit` lists words, and needs no card on the table.
        _as_written(part).partition(".")[0]
        for part in parts
        if isinstance(part, e.Apply) and part.name == "list"
    }
    homes = {kind: zone.name for zone in reversed(rules.zones.values()) for kind in zone.holds}
    for name, kind in rules.kinds.items():
        loose = kind.family == "dice" and name not in homes
        number = "" if kind.family == "cards" else "NUMBER "
        put = f"`put {number}{name} in {homes.get(name, 'ZONE')}` to `setup`"
        hint = f"Add {f'a step `roll {name}`' if loose else put}, or remove it."
        complaint = (f"No `{name}` ever comes into play.", hint)
        findings.judge(kind.span, "used", None if name in used else complaint)


def _check_states(tree: Mapping, parts: list[object], findings: Findings) -> None:
    changes = (step for step in parts if isinstance(step, s.Change))
    changed = {(kind, step.attribute) for step in changes for kind in step.piece.type.kinds}
    for kind in tree.section("cards").entries:
        for key, _ in tree.section("cards").section(kind).section("state"):
            hint = f"Add a step such as `set CARD.{key.text} to ...`, or remove it."
            complaint = (f"No step ever changes the state `{key.text}`.", hint)
            findings.judge(key.span, "set", None if (kind, key.text) in changed else complaint)


def _check_values(ranges: Ranges, parts: list[object], named: set[str], findings: Findings) -> None:
    targets = {step.target for step in parts if isinstance(step, s.Assign)}
    read = {part.name for part in parts if isinstance(part, e.Stored) and part not in targets}
    for name, value in ranges.rules.values.items():
        if name not in named:
            continue
        changed, has_start = bool(ranges.changes[name]), value.start.span != value.span
        shown = (
            bool(value.help or f"labels.{name}" in ranges.rules.words.texts)
            and value.seen_by != "nobody"
        )
        unset = name in read and not (changed or has_start)
        unread = changed and not (name in read or shown)
        hint = f"Add a step such as `set {name} to ...`, or give it a `start`."
        never_set = (f"`{name}` is read, but no step ever sets it.", hint)
        findings.judge(value.span, "set", never_set if unset else None)
        hint = "Remove it; or if it is just for players to look at, give it a line of `help`."
        never_read = (f"`{name}` is set, but nothing ever reads it.", hint)
        findings.judge(value.span, "read", never_read if unread else None)
    for name in ranges.rules.results:
        complaint = (f"Nothing ever reads `{name}`.", "Use it in a later step, or drop the `let`.")
        for step in ranges.changes[name][:1]:
            findings.judge(step.target.span, "read", None if name in read else complaint)
