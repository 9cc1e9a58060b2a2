"""Lay a game over its libraries, and leave out the parts of them that it never reaches.

A library is written for many games, so a part of it may need a name that this game lacks. Parts are
therefore followed by their names alone, before anything is checked. That may keep a part too many,
but never drops one that is needed.
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from dsl.atoms import is_name
from dsl.diagnostics import Diagnostic, Note
from dsl.model.words import HOW_TO_PLAY
from dsl.reading.cards.effects import done_in
from dsl.reading.merge import NAME, PROSE, Merger, bare_name, parameters_in
from dsl.reading.schema import keys_at
from dsl.reading.tree import (
    Mapping,
    Node,
    Scalar,
    Sequence,
    as_list,
    lines_under,
    scalars_in,
    scalars_under,
)
from dsl.source import Span

_ON_DEMAND = (
    "options",
    "zones",
    "values",
    "define",
    "actions",
    "phases",
    "moves",
    "routing",
    "penalties",
)
_FIRST_COUNTS = ("phases", "end")  # The first phase starts the game, and the first ending wins.

Part = tuple[str, str]  # A section, and a key in it.
_Reached = tuple[Scalar, set[str], Span | None]  # A line, its parameters, and what led to it.


def stacked(libraries: Iterable[Mapping], game: Mapping, merger: Merger) -> Mapping:
    """Each library over those before it, and the game over them all."""
    rules = Mapping(game.span, {})
    for layer in (*(library.without("format", *PROSE) for library in libraries), game):
        rules = merger.lay_over(rules, layer)
        for name in _FIRST_COUNTS:
            if own := layer.section(name).entries:
                rules = rules.with_entry(name, _in_order(rules.section(name), own))
    return _in_order(rules, keys_at(()))


def _in_order(node: Mapping, first: Iterable[str]) -> Mapping:
    entries = {name: node.entries[name] for name in first if name in node.entries}
    return Mapping(node.span, entries | node.entries)


class Reach:
    """Which parts of its libraries a game comes to, and from which of its author's own words."""

    def __init__(self, rules: Mapping, asked: Iterable[Scalar] = ()) -> None:
        self.rules = rules
        self.reached: dict[Part, Span | None] = {}
        self.waiting: dict[str, list[Part]] = {}  # By each name that would reach them.
        self.columns: dict[str, list[Scalar]] = {}
        self.has_deals = False
        for part in self.borrowed():
            # A list also declares its words, and their order.
            node = rules.section(part[0]).get(part[1])
            listed = scalars_in(node) if part[0] == "define" and isinstance(node, Sequence) else []
            words = (word.text for word in listed if is_name(word.text))
            for name in (bare_name(part[1]), *words):
                self.waiting.setdefault(name, []).append(part)
        lines = lines_under(rules.without("cards", "words"))
        if self.waiting or any(line.span.source.used_at for line in lines):
            self.follow(asked)

    def borrowed(self) -> Iterator[Part]:
        for section in _ON_DEMAND:
            entries = list(self.rules.section(section))
            for key, node in entries[section == "phases" :]:
                if all(found.span.source.used_at for found in (key, *scalars_under(node))):
                    yield section, key.text

    def follow(self, asked: Iterable[Scalar]) -> None:
        own = [*self.roots(), *((line, set[str]()) for line in asked)]
        own.sort(key=lambda line: bool(line[0].span.source.used_at))
        # Each line's parts are followed to the end, so the author's lines get to them first.
        for first, hidden in own:
            lines = deque[_Reached]([(first, hidden, None)])
            while lines:
                lines += self.beyond(*lines.popleft())

    def roots(self) -> Iterator[tuple[Scalar, set[str]]]:
        """Every line that counts whether or not another names it."""
        borrowed = set(self.borrowed())
        for section, node in self.rules.without("variants", "words", *PROSE):
            if section.text in _ON_DEMAND and isinstance(node, Mapping):
                own = (name for name in node.entries if (section.text, name) not in borrowed)
                yield from (line for name in own for line in self.lines((section.text, name)))
            elif section.text == "cards" and isinstance(node, Mapping):
                for _, kind in node:
                    yield from ((line, set()) for line in lines_under(self.set_cards_aside(kind)))
            else:
                yield from ((line, set()) for line in lines_under(node))

    def set_cards_aside(self, kind: Node) -> Node:
        """Of the texts on listed cards, only the columns that some step does are rules."""
        if not isinstance(kind, Mapping):
            return kind
        for card in as_list(kind.get("list")):
            for key, cell in card if isinstance(card, Mapping) else ():
                self.columns.setdefault(key.text, []).extend(scalars_under(cell))
        return kind.without("list")

    def lines(self, part: Part) -> Iterator[tuple[Scalar, set[str]]]:
        """Each with the part's parameters, which hide other things of their names."""
        parameters = set(parameters_in(part[1]))
        return (
            (line, parameters) for line in lines_under(self.rules.section(part[0]).get(part[1]))
        )

    def beyond(self, line: Scalar, hidden: set[str], origin: Span | None) -> Iterator[_Reached]:
        names = NAME.findall(line.text)
        self.has_deals |= ("new", "deal") in pairwise(names)
        origin = origin if line.span.source.used_at else line.span
        for name in names:
            for part in self.waiting.pop(name, ()) if name not in hidden else ():
                if part not in self.reached:
                    self.reached[part] = origin
                    yield from ((*inner, origin) for inner in self.lines(part))
        for name in done_in(line.text):
            yield from ((cell, set(), origin) for cell in self.columns.pop(name, ()))

    def pruned(self) -> Mapping:
        rules, idle = self.rules, [part for part in self.borrowed() if part not in self.reached]
        for section in dict(idle):
            kept = rules.section(section).without(*(key for at, key in idle if at == section))
            rules = rules.with_entry(section, kept) if kept.entries else rules.without(section)
        rules = self.lent_to_words(rules, [name for section, name in idle if section == "define"])
        return rules if self.has_deals else _without_deals(rules)

    def lent_to_words(self, rules: Mapping, idle: list[str]) -> Mapping:
        """A definition that only the author's words name becomes theirs, and stays out of play."""
        words, defined = rules.section("words"), self.rules.section("define")
        own = {bare_name(heading) for heading in words.section("define").entries}
        spare = {bare_name(one): one for one in idle if isinstance(defined.get(one), Scalar)}
        waiting = list(scalars_under(words.without("labels", "help", HOW_TO_PLAY, "translations")))
        lent = {}
        while waiting and spare:
            for name in NAME.findall(waiting.pop().text):
                if name not in own and (heading := spare.pop(name, None)):
                    lent[heading] = defined.entries[heading]
                    waiting += scalars_under(defined.get(heading))
        if not lent:
            return rules
        both = Mapping(words.span, lent | words.section("define").entries)
        return rules.with_entry("words", words.with_entry("define", both))

    def traced(self, fault: Diagnostic) -> Diagnostic:
        """A fault inside a library gets a note at the author's line that leads there."""
        use = fault.span.source.used_at
        if not use or (fault.note and not fault.note.span.source.used_at):
            return fault
        for (section, name), origin in self.reached.items():
            key, node = self.rules.section(section).entries[name]
            if origin and (_holds(key.span, fault.span) or _holds(node.span, fault.span)):
                message = f"This line leads to `{bare_name(name)}` in that library."
                return replace(fault, note=Note(origin, message))
        return replace(fault, note=Note(use, "That library is used here."))


def _without_deals(rules: Mapping) -> Mapping:
    """In a game of one deal, what a library keeps for a deal lasts the game."""
    for section in ("zones", "values"):
        for key, holder in rules.section(section):
            lasts = holder.scalar("lasts") if isinstance(holder, Mapping) else None
            if lasts and lasts.text == "deal" and lasts.span.source.used_at:
                kept = rules.section(section).section(key.text).without("lasts")
                rules = rules.with_entry(section, rules.section(section).with_entry(key.text, kept))
    return rules


def asked_by_examples(rules: Mapping, variants: Collection[str]) -> Iterator[Scalar]:
    """What is named by the examples that may be played under these variants."""
    for _, example in rules.section("examples"):
        if not isinstance(example, Mapping):
            continue
        if all(named.text in variants for named in scalars_under(example.get("variants"))):
            for section in ("options", "given", "expect"):
                yield from (key for key, _ in example.section(section))


def _holds(outer: Span, inner: Span) -> bool:
    return outer.source is inner.source and outer.start <= inner.start <= outer.end
