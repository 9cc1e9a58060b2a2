"""What each card shows, and which of the layouts in `cards.typ` suits it."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cli.printing import colours
from cli.printing.effects import effects_in_words
from cli.printing.naming import Naming
from cli.printing.pictures import Gallery, content_mark
from cli.prose.english import capital, spaced
from cli.prose.story.card_faces import CardFaces
from dsl.atoms import Atom, is_blank, truth_in
from dsl.model.ruleset import Kind, Variety
from tablerules import Ruleset
from tablerules.playing.pictures import pictures

_SUITS = ("clubs", "diamonds", "hearts", "spades")
_RANKS = {"jack": "J", "queen": "Q", "king": "K", "ace": "A"}
_ASIDES = ("flavor", "flavour", "lore", "quote", "note", "comment")  # Columns that hold no rules.
_MOST_BESIDE_A_SUIT = 3  # A rank, and what fits in a line at the foot of a playing card.
_FRACTION = re.compile(r"-?\d{1,4}[.,]\d{1,4}")

Face = dict[str, Any]
"""What a card shows, for `cards.typ`."""


@dataclass(frozen=True)
class Card:
    kind: str
    name: str
    copies: int
    picture: Path | None
    face: Face
    mark: str  # It changes when its look does, and not with its place, its copies or its colour.
    says: str  # A mark of its text,
    does: str  # and one of what the rules know of it and players cannot see, such as its effects.

    def drawn(self, gallery: Gallery) -> Face:
        return self.face | {"picture": gallery.add(self.picture)}


class Deck:
    """The cards of one kind."""

    def __init__(self, ruleset: Ruleset, kind: Kind, names: Naming, pictures_only: bool):
        rules = ruleset.checked.rules
        hidden = rules.words.hidden_on(kind.name)
        self._kind, self._names, self._hidden = kind, names, {*hidden, *kind.state}
        self._pictures_only = pictures_only
        self._pictures = pictures(ruleset)
        self._faces = CardFaces(rules, names.labels)
        self._effects = effects_in_words(rules, kind.name)
        # The author's words may give a text to a card whose list has no such column.
        texts = dict.fromkeys([*self._faces.sentences(kind.name), "text"])
        self._sentences = [name for name in texts if name not in {*hidden, *self._effects}]
        self._truths = {
            name
            for name in kind.attributes
            if all(truth_in(card.attributes[name]) is not None for card in kind.varieties)
        }
        self._colours = self._colours_by_sort(list(rules.kinds).index(kind.name))

    def cards(self, sets: int) -> Iterator[Card]:
        for variety in self._kind.varieties:
            if variety.weight:
                yield replace(self.card(variety), copies=variety.weight * sets)

    def card(self, card: Variety) -> Card:
        own = {name: value for name, value in card.attributes.items() if name not in self._hidden}
        name, text = self._names.cell(card, "name"), self._text(card)
        picture = self._pictures.get((card.kind, card.name))
        shown = self._shown(card, own)
        is_named = card.attributes.get("name", "") != "" and not card.named_by
        is_simple = not (is_named or text or picture)
        simple = is_simple and (self._playing(card, shown) or self._plain(card, shown))
        face = simple or self._named(card, shown, text)
        face["colour"] = colours.named_by(own.values()) or self._colour(card)
        face["picture-only"] = is_bare = self._pictures_only and picture is not None
        # An empty cell and a nought say the same as no column at all.
        cells = {key: value for key, value in card.attributes.items() if value}
        seen = set() if is_bare else own.keys() - self._effects.keys()
        facts = sorted((key, value) for key, value in cells.items() if key in seen)
        unseen = sorted(
            (key, "".join(str(value).split())) for key, value in cells.items() if key not in seen
        )
        art = content_mark(picture)
        mark = _mark(card.kind, facts, name, "" if is_bare else text, art)
        says = _mark(card.kind, art if is_bare else text)
        return Card(card.kind, name, 1, picture, face, mark, says, _mark(unseen))

    def _shown(self, card: Variety, own: dict[str, Atom]) -> dict[str, Atom]:
        """Its numbers and words, with those that its name was made from."""
        face = self._faces.of(card)
        if card.attributes.get("name", "") == "":
            told = {"name", *self._effects, *self._sentences}
            return {name: value for name, value in own.items() if name not in told and value != ""}
        return {name: value for name, value in (face.parts | face.facts).items() if name in own}

    def _text(self, card: Variety) -> str:
        own = card.attributes.get("name")  # The column that it was taken from tells nothing more.
        columns = [name for name in self._sentences if not own or card.attributes.get(name) != own]
        cells = {name: self._names.cell(card, name) for name in columns}
        cells = {name: cell for name, cell in cells.items() if not is_blank(cell)}
        says_what_it_does = any(not name.startswith(_ASIDES) for name in cells)
        return "\n".join([*([] if says_what_it_does else self._in_words(card)), *cells.values()])

    def _in_words(self, card: Variety) -> list[str]:
        columns = [name for name in self._kind.attributes if name in self._effects]
        told = []
        for column in (column for column in columns if column not in self._hidden):
            if effect := self._effects[column].get(str(card.attributes[column])):
                label = f"{capital(self._names.label(column))}: " * (column != columns[0])
                told.append(label + effect)
        return told

    def _named(self, card: Variety, shown: dict[str, Atom], text: str) -> Face:
        facts = {name: value for name, value in shown.items() if name not in card.named_by}
        numbers = {name: self._number(name, value) for name, value in facts.items()}
        title = self._names.cell(card, "name")
        if card.attributes.get("name", "") == "":
            title = self._names.kind(card.kind)
        return {
            "layout": "named",
            "name": capital(title) if card.named_by or title.islower() else title,
            "words": self._facts(card, (name for name in facts if not numbers[name])),
            "numbers": list(filter(None, numbers.values())),
            "text": text,
        }

    def _number(self, name: str, value: Atom) -> list[str] | None:
        """What it counts, and its digits. A fraction is a word only to the rules."""
        names = self._names
        if type(value) is int:
            return [names.label(name, value), names.label(value)]
        if isinstance(value, str) and _FRACTION.fullmatch(value):
            return [names.label(name), names.lang.digits(value).replace("-", "−")]
        return None

    def _playing(self, card: Variety, shown: dict[str, Atom]) -> Face | None:
        suits = [name for name, value in shown.items() if str(value).lower() in _SUITS]
        others = {name: value for name, value in shown.items() if name not in suits[:1]}
        if not suits or not 1 <= len(others) <= _MOST_BESIDE_A_SUIT:
            return None
        value = others.pop("rank" if "rank" in others else next(iter(others)))
        rank = _RANKS.get(str(value).lower(), str(value).upper())
        return {
            "layout": "playing",
            "suit": str(shown[suits[0]]).lower(),
            "rank": rank,
            "index": rank if rank in _RANKS.values() else self._names.label(value),
            "words": self._facts(card, others),
        }

    def _plain(self, card: Variety, shown: dict[str, Atom]) -> Face | None:
        """Of a red 7, the 7 is the one to show large. Two numbers would need their headings."""
        names = sorted(shown, key=lambda name: _is_background(shown[name]))
        words = {name: shown[name] for name in names[1:] if isinstance(shown[name], str)}
        if not 1 <= len(shown) == len(words) + 1 <= 2 or isinstance(shown[names[0]], bool):
            return None
        index = capital(self._names.label(shown[names[0]]))
        return {"layout": "plain", "index": index, "words": self._facts(card, words)}

    def _facts(self, card: Variety, names: Iterable[str]) -> str:
        return " · ".join(filter(None, (self._fact(card, name) for name in names)))

    def _fact(self, card: Variety, name: str) -> str:
        """A type such as `worker` speaks for itself; a `Y` or a `3+` does not."""
        label, value = self._names.label, card.attributes[name]
        if name in self._truths:
            return capital(label(name)) if truth_in(value) else ""
        is_word = len(str(value)) > 2 and not any(map(str.isdigit, str(value)))
        told = spaced(self._names.cell(card, name)) if isinstance(value, str) else label(value)
        return capital(told if is_word else f"{label(name)}: {told}")

    def _colours_by_sort(self, first: int) -> tuple[str | None, dict[Atom, str]]:
        """By the first column of words that puts the cards into a few groups, such as `type`."""
        cards = self._kind.varieties
        for name in self._kind.attributes:
            sorts = dict.fromkeys(card.attributes[name] for card in cards)
            are_words = all(isinstance(sort, str) for sort in sorts)
            is_text = name in (*self._hidden, *self._effects, *self._sentences)
            few = 1 < len(sorts) <= len(colours.PALETTE) and len(sorts) < len(cards)
            if are_words and few and not is_text:
                return name, {sort: colours.numbered(n) for n, sort in enumerate(sorts)}
        return None, {"": colours.numbered(first)}

    def _colour(self, card: Variety) -> str:
        column, by_sort = self._colours
        return by_sort[card.attributes[column] if column else ""]


def _mark(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:20]


def _is_background(value: Atom) -> tuple[bool, bool]:
    return colours.named_by([value]) is not None, isinstance(value, str)
