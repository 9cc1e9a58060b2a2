"""A kind of card: how many there are, what they show, and what they are called."""

import math

from cli.prose.book.document import Block, table
from cli.prose.book.vocabulary import Vocabulary, atom, atoms, plain, title
from cli.prose.english import a, is_plural, quoted, sentence, words
from dsl.atoms import Atom
from dsl.diagnostics import joined
from dsl.model.ruleset import FACE_UP, Kind
from dsl.model.types import Sort

_MOST_ROWS = 40  # The cards themselves say the rest.
_MOST_VALUES = 20  # Of one attribute.
_RANKS = {*range(2, 11), "J", "Q", "K", "A"}
_SUITS = {"clubs", "diamonds", "hearts", "spades"}


def _shown(kind: Kind, names: Vocabulary) -> dict[str, list[Atom]]:
    """The values of each attribute that a table of the cards needs."""
    cards, told = kind.varieties, {*kind.state, *names.effect_attributes(kind.name)}
    told |= names.rules.words.hidden_on(kind.name)
    told |= {"name"} if kind.name in names.patterned else set()
    # The column of a card list that the names were taken from tells nothing more.
    same = {
        name
        for name in kind.attributes.keys() - {"name"}
        if all(card.attributes[name] == card.attributes.get("name") for card in cards)
    }
    return {
        name: list(dict.fromkeys(card.attributes[name] for card in cards))
        for name in kind.attributes
        if name not in told | same
    }


def standard_deck(kind: Kind, names: Vocabulary) -> str:
    """If these are the usual playing cards, or all those of some ranks."""
    values, size = _shown(kind, names), len(kind.varieties)
    ranks, suits = values.get("rank", []), values.get("suit", [])
    whole = size == len(ranks) * len(suits) and all(one.weight == 1 for one in kind.varieties)
    if not (whole and len(values) == 2 and set(suits) == _SUITS and set(ranks) <= _RANKS):
        return ""
    if set(ranks) == _RANKS:
        return f"a standard deck of {size} cards"
    return f"{size} cards from a standard deck: the {atoms(ranks)} of each suit"


def described(kind: Kind, names: Vocabulary) -> tuple[str, list[Block]]:
    """What follows their number."""
    cards, values = kind.varieties, _shown(kind, names)
    copies = {card.weight for card in cards}
    if len(copies) == 1 and 1 < len(cards) == math.prod(map(len, values.values())):
        if copies == {1} and [kind.attributes[name].sort for name in values] == [Sort.NUMBER]:
            return f", numbered {atoms(next(iter(values.values())))}", []
        each = joined(plain(name) + _range(found) for name, found in values.items())
        each = f"each {'combination of ' * (len(values) > 1)}{each}"
        return f", {'one' if copies == {1} else atom(min(copies))} for {each}", []
    if len(cards) <= _MOST_ROWS and values:
        columns = [*map(title, values), *["Copies"] * (copies != {1})]
        cells = ([*(c.attributes[k] for k in values), c.weight][: len(columns)] for c in cards)
        rows = (list(map(atom, row)) for row in cells)
        return ":", table(columns, rows)
    shown = (
        (plain(name) if is_plural(name) else a(plain(name)))
        + _range(sorted(found, key=_numbers_first), "or")
        for name, found in values.items()
    )
    return (f". Each shows {joined(shown)}" if values else ""), []


def _numbers_first(value: Atom) -> tuple[bool, int]:
    return (False, value) if isinstance(value, int) else (True, 0)


def _range(values: list[Atom], joiner: str = "and") -> str:
    text = atoms(values, joiner)
    return f" ({text})" if text.count(",") < _MOST_VALUES else ""


def states(kind: Kind) -> str:
    """What can change about each card."""
    told = []
    for name, (first, *others) in kind.state.items():
        if name == FACE_UP:
            start = " Each starts face up." * (first is True)
            told.append(f"everyone sees one that is turned face up, wherever it lies.{start}")
        elif isinstance(first, bool):
            start = "with that mark" if first else "without that mark"
            told.append(f"each can be marked {quoted(plain(name))}, and starts {start}")
        else:
            figure = f"number of {plain(name)}" if is_plural(plain(name)) else plain(name)
            values = atoms([first, *others], "or")
            told.append(f"each has {a(figure)} ({values}), which starts as {atom(first)}")
    return words(*map(sentence, told))
