"""What a player would read on a card, out of all the columns that the rules keep for it."""

import re
from collections import Counter
from typing import NamedTuple

from cli.prose.story.labels import Labels
from dsl.atoms import Atom, spelled
from dsl.model.ruleset import Kind, Ruleset, Variety
from tablerules.playing import Piece

_LONGEST_TERM = 24  # Characters. A column with anything longer, in several words, holds sentences.


class Face(NamedTuple):
    facts: dict[str, Atom]  # What its name does not tell. Its state is in its label.
    text: str  # What it does: in its author's sentences if it has any, or else its effects.
    parts: dict[str, Atom]  # What its name was made from, such as a rank and a suit.
    told: str = ""  # Its facts and its text.


BLANK = Face({}, "", {})


class CardFaces:
    def __init__(self, rules: Ruleset, labels: Labels) -> None:
        self._labels = labels
        self._effects: dict[str, list[str]] = {name: [] for name in rules.kinds}
        self._hidden = {name: rules.words.hidden_on(name) for name in rules.kinds}
        for column in rules.effects.values():
            if column.attribute not in self._hidden[column.kind]:
                self._effects[column.kind].append(column.attribute)
        self._sentences = {name: self._sentences_of(kind) for name, kind in rules.kinds.items()}
        # Beside a text, a nought is clutter where most cards have one.
        self._rare = {name: _rare_attributes(kind) for name, kind in rules.kinds.items()}

    def sentences(self, kind: str) -> list[str]:
        """The columns that hold the texts of these cards."""
        return self._sentences[kind]

    def _sentences_of(self, kind: Kind) -> list[str]:
        if kind.family != "cards" or "name" not in kind.attributes:
            return []
        others = {"name", *self._effects[kind.name], *self._hidden[kind.name]}
        columns = (name for name in kind.attributes if name not in others)
        return [
            name
            for name in columns
            if name == "text" or any(_is_sentence(v.attributes.get(name)) for v in kind.varieties)
        ]

    def of(self, card: Variety) -> Face:
        own = card.attributes.get("name", "")
        if own == "":  # Its label tells it all.
            return BLANK
        effects, sentences = self._effects[card.kind], self._sentences[card.kind]
        told = {"name", *card.state, *card.named_by, *effects, *sentences, *self._hidden[card.kind]}
        facts = {
            name: value
            for name, value in card.attributes.items()
            # The column of a card list that the name was taken from tells nothing more.
            if name not in told and not (isinstance(value, str) and value in ("", own))
            if value or not sentences or name not in self._rare[card.kind]
        }
        cells = [(name, self._cell(card, name)) for name in sentences or effects]
        named = not sentences and len(effects) > 1
        texts = (
            f"{self._labels.name(name)}: " * named + _one_line(cell) for name, cell in cells if cell
        )
        text = (" " if sentences else ". ").join(texts)
        parts = {name: card.attributes[name] for name in card.named_by}
        listed = self._labels.lang.listed(self._labels.fact(*fact) for fact in facts.items())
        return Face(facts, text, parts, ". ".join(filter(None, (listed, text))))

    def _cell(self, card: Variety, name: str) -> str:
        if words := self._labels.words:
            return words.attribute(Piece(card.kind, None, card.attributes), name)
        return spelled(card.attributes.get(name, ""))


def _rare_attributes(kind: Kind) -> set[str]:
    had = Counter(name for one in kind.varieties for name, value in one.attributes.items() if value)
    return {name for name in kind.attributes if 2 * had[name] <= len(kind.varieties)}


def _is_sentence(value: Atom | None) -> bool:
    return isinstance(value, str) and len(value) > _LONGEST_TERM and len(value.split()) > 2


def _one_line(cell: str) -> str:
    """A line break may be all that parts two steps."""
    return " ".join(re.sub(r"(?<=\w)\s*\n", "; ", cell.strip()).split())
