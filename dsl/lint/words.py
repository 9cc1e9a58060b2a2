"""Words that are valid but look wrong: a label for nothing, or a line that tells a secret."""

from collections.abc import Callable, Iterator
from itertools import chain

from dsl.check.words.cases import placeholders
from dsl.diagnostics import Problems, suggest
from dsl.model import expressions as e
from dsl.model import steps as s
from dsl.model.ruleset import Ruleset
from dsl.model.walk import children, find
from dsl.model.words import Cases, Words
from dsl.reading.merge import NAME
from dsl.reading.translations import naming_attributes
from dsl.reading.tree import Mapping, Node, Scalar, Sequence

_SECTIONS = ("kinds", "endings")  # Besides the ruleset's own, these may stand before a dot.


def expressions_in(words: Words) -> Iterator[e.Expr]:
    lines = [line for some in words.lines.values() for line in some]
    said = [line.cases for line in lines] + [ending.cases for ending in words.endings.values()]
    said += (cases for move in words.moves.values() for cases in move.cases.values())
    parts = chain(
        (part for line in lines for part in (line.test, line.to)),
        (part for cases in said for part in _parts(cases)),
        (total.value for total in words.totals.values()),
    )
    return find(e.Expr, *parts)


def _parts(cases: Cases) -> Iterator[e.Expr]:
    return filter(None, (part for case in cases for part in (case.test, *case.values.values())))


class Labels:
    """What a label can be for: any name or word that the rules have, in any variant."""

    def __init__(self, rules: Ruleset, *trees: Mapping) -> None:
        named = (v.name for kind in rules.kinds.values() for v in kind.varieties)
        self.texts = {*named, *rules.teams, *rules.values, *_SECTIONS, "name", "match_over"}
        for tree in trees:
            self.texts.update(_texts(tree.without("words", "examples", "summary")))
            for edit in (tree, *(node for _, node in tree.section("variants"))):
                if isinstance(edit, Mapping):
                    self.texts.update(_texts(edit.section("words").section("show")))
        self.kinds = rules.kinds
        self.names = {name for text in self.texts for name in NAME.findall(text)}

    def check(self, words: Mapping, is_own: Callable[[Node], bool], problems: Problems) -> None:
        for section in ("labels", "help"):
            for key, node in words.section(section):
                names = (name for name in NAME.findall(key.text) if not name.isdecimal())
                stray = next((name for name in names if name not in self.names), None)
                if stray and is_own(node):
                    hint = suggest(stray, sorted(self.names, key=lambda n: n[0] != stray[0]), "")
                    message = f"Nothing in the rules is called `{key.text}`."
                    problems.warn(key.span, message, hint or "Remove this, or mend its name.")
        for key, node in words.section("labels"):
            known = naming_attributes(key.text, self.kinds)
            if known is not None and is_own(node) and isinstance(node, Scalar):
                _check_pattern(node, key.text.removesuffix(".name"), known, problems)


def _check_pattern(pattern: Scalar, kind: str, known: list[str], problems: Problems) -> None:
    """The label that names all cards of a kind."""
    for part, inner in placeholders(pattern, problems):
        if part.text not in known:
            message = f"A `{kind}` has no attribute `{part.text}` to be called by."
            problems.error(inner.span, message, suggest(part.text, known))


def _texts(node: Node) -> Iterator[str]:
    if isinstance(node, Scalar):
        yield node.text
    elif isinstance(node, Sequence):
        yield from (text for item in node.items for text in _texts(item))
    else:
        for key, inner in node.without("help", "words"):
            yield key.text
            yield from _texts(inner)


def check_secrets(rules: Ruleset, is_own: Callable[[e.Expr], bool], problems: Problems) -> None:
    """When the game is over, or a line has its own hearers, a secret may well be meant."""
    words = rules.words
    shown = {name for step in find(s.Reveal, rules) for name in _hidden(step.what, rules)}
    aloud = [
        (part, "")
        for lines in words.lines.values()
        for line in lines
        if line.to is None and line.role != "remember"
        for part in filter(None, (line.test, *_parts(line.cases)))
    ]
    for part, move in (*aloud, *_said_of_moves(rules)):
        found = [name for name in _hidden(part, rules) if name not in shown]
        found += _unshown_picks(part, move, rules) if move else ()
        if found and is_own(part):
            message = f"This tells everyone about `{found[0]}`, which the rules keep hidden."
            hint = "`reveal` it in the rules, or say it in a line with `to:`."
            problems.warn(part.span, message, hint)


def _said_of_moves(rules: Ruleset) -> Iterator[tuple[e.Expr, str]]:
    for name, move in rules.words.moves.items():
        for role in ("say", "wrong"):
            yield from ((part, name) for part in _parts(move.cases.get(role, ())))


def _hidden(whole: e.Expr, rules: Ruleset) -> Iterator[str]:
    """The hidden zones and values that it looks into. A size, or a top that shows, is no look."""
    parts = list(find(e.Expr, whole))
    open_to_all = {child for part in parts if _is_open(part, rules) for child in children(part)}
    for part in parts:
        if isinstance(part, e.InZone | e.Stored) and part not in open_to_all:
            holder = rules.zones.get(part.name) or rules.values.get(part.name)
            if holder and holder.seen_by != "everyone":
                yield part.name


def _is_open(part: e.Expr, rules: Ruleset) -> bool:
    match part:
        case e.Apply(name="count" | "any" | "no", arguments=(e.InZone(),)):
            return True
        case e.Apply(name="top", arguments=(e.InZone(name=zone),)):
            return rules.zones[zone].shows_top
    return False


def _unshown_picks(part: e.Expr, name: str, rules: Ruleset) -> list[str]:
    """The hidden zones from which it names a piece that the move does not lay open."""
    move = rules.moves.get(name)
    laid = [step.what for step in find(s.Reveal, move) if not step.audience]
    laid += (step.piece for step in find(s.Change, move) if step.verb == "turn")
    for step in find(s.Transfer, move):
        target = rules.zones.get(step.target.type.member.zone)
        laid += [step.pieces] * bool(target and (target.seen_by == "everyone" or target.shows_top))
    if any(find(s.Perform, move)):  # An action may show it.
        return []
    seen = {one.binder for one in find(e.Bound, *laid)} | {
        one.arguments[0].binder
        for one in find(e.Apply, part)
        if one.name == "count" and isinstance(one.arguments[0], e.Bound)
    }
    picks = set(rules.words.moves[name].binders) - seen
    named = (one.binder.type for one in find(e.Bound, part) if one.binder in picks)
    zones = filter(None, (rules.zones.get((found.of or found).zone) for found in named))
    return [zone.name for zone in zones if zone.seen_by != "everyone"]
