"""What the names and values of one ruleset are called in one language.

English can inflect a name that the author gave no label: `life` makes `3 lives`. In any other
language such a name stands as it is written.
"""

import re
from collections.abc import Sequence

from cli.prose import english
from cli.prose.english import spaced
from cli.prose.language import ENGLISH, Language
from cli.prose.words import words_in
from dsl.atoms import Atom
from dsl.model.ruleset import called
from tablerules.playing import Piece
from tablerules.ruleset import Ruleset

# Zones whose names are no nouns: "the dice aside", "the cards in play", but "the played cards".
_AFTER_THE_NOUN = re.compile("(set |put )?(aside|away)|aboard|ashore|out|(in|on|at|off|out of) .+")
_BEFORE_THE_NOUN = re.compile(
    r"\w*[aeiouy]\w*[^\We]ed|open|shut|won|lost|kept|held|spent|taken|drawn|thrown|chosen|hidden"
    "|shown|sold|bought|caught|dealt|frozen|stolen|active|dead|safe|free|face (up|down)"
    "|eaten|beaten|broken|fallen|given|seen|slain|sunk|burnt|laid|paid|found|built"
)


def zone_noun(name: str, kinds: Sequence[str]) -> str:
    """What can follow `the` or `Bo's`, for a zone that holds these kinds."""
    name, held = spaced(name), english.plural(spaced(kinds[0])) if len(kinds) == 1 else "pieces"
    if _AFTER_THE_NOUN.fullmatch(name):
        return f"{held} {name}"
    return f"{name} {held}" if _BEFORE_THE_NOUN.fullmatch(name) else name


class Labels:
    """Without a ruleset it goes by the names alone."""

    def __init__(self, ruleset: Ruleset | None = None, lang: Language = ENGLISH) -> None:
        self.lang, self.inflects = lang, lang is ENGLISH
        self._ruleset, self.words = ruleset, words_in(ruleset, lang) if ruleset else None
        # A web table tells each move as it is made, so what recurs is worded once.
        self._given: dict[tuple[str, int | None, str], str | None] = {}
        self._facts: dict[tuple[str, Atom, type], str] = {}
        rules = ruleset.checked.rules if ruleset else None
        kinds, self._zones = (rules.kinds.values(), rules.zones) if rules else ((), {})
        self.dice = {kind.name for kind in kinds if kind.family == "dice"}

    def given(self, name: str, count: int | None = None, of: str = "") -> str | None:
        """The author's label."""
        if (key := (name, count, of)) not in self._given:
            self._given[key] = self.words.label(name, count, of) if self.words else None
        return self._given[key]

    def piece(self, piece: Piece) -> str:
        """Short, and as a person would type it in a move."""
        if self.words:
            return self.words.piece(piece)
        shown = piece.attributes and (piece.label or called(dict(piece.attributes)))
        return shown or spaced(piece.kind)

    def fact(self, name: str, value: Atom) -> str:
        """Such as `cost 3`; or `2 eyes`, if the author has given the name a plural."""
        if (key := (name, value, type(value))) not in self._facts:
            self._facts[key] = self._fact(name, value)
        return self._facts[key]

    def _fact(self, name: str, value: Atom) -> str:
        if type(value) is int and self._is_counted(name):
            return self.so_many(value, self.agreeing(name, value))
        return self.lang.text("{fact} {value}", fact=self.name(name), value=self.atom(value))

    def _is_counted(self, name: str) -> bool:
        """Persian has one form after any number, so the English label is asked too."""
        versions = (self.words, words_in(self._ruleset)) if self.words and self._ruleset else ()
        return any(one.label(name, 1) != one.label(name, 2) for one in versions)

    def name(self, name: str, of: str = "") -> str:
        """`of` is the key that declares it, such as `zones`."""
        return self.given(name, of=of) or spaced(name)

    def atom(self, value: Atom | None) -> str:
        if isinstance(value, bool):
            return self.lang.text("yes") if value else self.lang.text("no")
        if value is None:
            return self.lang.text("nobody")
        return self.lang.number(value) if isinstance(value, int) else self.name(value)

    def agreeing(self, word: str, count: int) -> str:
        """A word that follows a number, as when one die shows 1 and the next `legs`."""
        if label := self.given(word, count):
            return label
        return english.singular(spaced(word)) if self.inflects and count == 1 else spaced(word)

    def stored(self, name: str) -> str:
        """A zone or a value."""
        return self.name(name, "zones" if name in self._zones else "values")

    def holder(self, name: str) -> str:
        """A zone, a value or the loose dice of a kind, as a noun."""
        is_zone = name in self._zones or name in self.dice
        if not (self.inflects and is_zone) or self.given(name, of="zones"):
            return self.stored(name)
        held = self._zones[name].holds if name in self._zones else [name]
        return zone_noun(name, ["die"] if self.dice.issuperset(held) else held)

    # Kinds of pieces

    def noun(self, kind: str) -> str:
        """One piece. A kind of dice is often called by its colour alone."""
        if label := self.given(kind, 1, "kinds"):
            return label
        if sort := self._colour(kind):
            return self.lang.text("{sort} die", sort=sort)
        if kind in ("die", "dice"):
            return self.lang.text_for("piece", "die")
        return self.lang.text_for("piece", "card") if kind == "card" else spaced(kind)

    def sort(self, kind: str) -> str:
        """What tells these dice from others, such as `red`."""
        return self.given(kind, 1, "kinds") or self._colour(kind) or self.noun(kind)

    def _colour(self, kind: str) -> str:
        name = spaced(kind)
        if kind not in self.dice or not name.isascii() or name.endswith(("coin", "spinner")):
            return ""
        return re.sub(r"\b(die|dice)$|dice$", "", name).strip()

    def nouns(self, kind: str, count: int) -> str:
        """In English, the form that follows a count."""
        one, many = self.noun(kind), self.given(kind, count, "kinds")
        return many if many and many != one else english.plural(one, count != 1)

    def counted(self, kind: str, count: int) -> str:
        """Such as `1 die` or `3 lives`."""
        lang = self.lang
        if self.inflects:
            return f"{count:,} {self.nouns(kind, count)}"
        if noun := self.given(kind, count, "kinds"):
            return self.so_many(count, noun)
        if sort := self._colour(kind):
            return lang.plural("{count} {sort} die", "{count} {sort} dice", count, sort=sort)
        if kind in ("die", "dice"):
            return lang.plural("{count} die", "{count} dice", count)
        if kind == "card":
            return lang.plural("{count} card", "{count} cards", count)
        if kind == "piece":
            return lang.plural("{count} piece", "{count} pieces", count)
        return lang.text("{count} × {name}", count=count, name=spaced(kind))

    def so_many(self, count: int, noun: str) -> str:
        """The noun has its form already. Romanian's `de`, from 20 on, may be in its label too."""
        bare = self.lang.plural("{count} {noun}", "{count} {noun}", count, noun="")
        link = bare.removeprefix(self.lang.number(count)).lstrip()
        noun = noun.removeprefix(link)
        return self.lang.plural("{count} {noun}", "{count} {noun}", count, noun=noun)

    def some(self, kind: str, count: int) -> str:
        """Such as `a die` or `five dice`, where digits would run into a face."""
        if self.inflects and self.noun(kind).isascii():
            return english.in_words(count, self.noun(kind), self.nouns(kind, count))
        return self.counted(kind, count)

    def more(self, kind: str, count: int) -> str:
        """Such as `another die` or `two more dice`."""
        if not self.inflects:
            return self.lang.text("{pieces} more", pieces=self.counted(kind, count))
        more = f"more {self.nouns(kind, count)}"
        return f"another {self.noun(kind)}" if count == 1 else english.in_words(count, "", more)

    def showing(self, count: int, face: int, sort: str = "") -> str:
        """Dice with one face, such as `a 1` or `two red 5s`."""
        if self.inflects:
            one = english.words(sort, str(face))
            return english.in_words(count, one, f"{one}s")
        dice = self.lang.plural(
            "a die showing {face}", "{count} dice showing {face}", count, face=face
        )
        return self.noted(dice, sort)

    def noted(self, thing: str, note: str) -> str:
        """Such as `2 dice (1, 4)`."""
        return (
            self.lang.filled("{thing} ({note})", {"thing": thing, "note": note}) if note else thing
        )

    def named(self, name: str, thing: str) -> str:
        """Such as `hand: 5 dice`."""
        return self.lang.filled("{name}: {thing}", {"name": name, "thing": thing})

    def in_a_row(self, *parts: str) -> str:
        """With spaces between them, in the language's direction."""
        return " ".join(self.lang.inserted(part) for part in parts if part)


PLAIN = Labels()
