"""Whether what a person has typed means a move, in the many ways that people type."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from cli.prose.english import spaced
from dsl.atoms import atom, clean
from tablerules import playing
from tablerules.playing import spells

# An Arabic keyboard has its own yeh and kaf, and many people leave out the half-space.
_AS_COMPARED = str.maketrans({"ي": "ی", "ى": "ی", "ك": "ک", "\u200c": None, ";": " ", "؛": " "})

Same = Callable[[str, str], bool]
Ways = Callable[[str], list[list[str]]]  # The words in which a pick may be typed.


def words(text: str) -> list[str]:
    """As they are compared. Accents do not count, since not every keyboard has them."""
    text = spaced(text).translate(_AS_COMPARED)
    if not text.isascii():
        parted = unicodedata.normalize("NFD", text)
        text = "".join(
            c for c in parted if not ("\u0300" <= c <= "\u036f" or "\u064b" <= c <= "\u0654")
        )
    return playing.words(text)


def is_number(word: str) -> bool:
    return isinstance(atom(clean(word)), int)


class Spelling(NamedTuple):
    """One way to write a move."""

    name: str
    parts: list[list[str]]  # For each pick, what is typed. A set gives one for each piece.
    has_set: bool = False

    @property
    def picks(self) -> list[str]:
        return [typed for part in self.parts for typed in part]

    @property
    def text(self) -> str:
        """A sign parts the picks, where a space would not show which words go together."""
        parts = list(filter(None, map(_listed, self.parts)))
        sign = "; " if len(self.picks) > len(parts) else ", "
        between = sign if any(" " in part for part in parts) else " "
        return " ".join(filter(None, [self.name, between.join(parts)]))


def _listed(labels: Sequence[str]) -> str:
    return (", " if any(" " in one for one in labels) else " ").join(labels)


def tests_of(text: str, ways: Ways) -> Iterator[Callable[[Spelling], bool]]:
    """From the strictest to the most lenient."""
    typed = words(text)
    yield lambda move: move.text == text  # Two cards may differ by case alone.
    yield lambda move: words(move.text) == typed
    yield partial(_fits_unspaced, "".join(typed))
    for same in (str.__eq__, _begins):
        yield partial(_fits_in_part, typed, same)
        yield partial(_spelled_by, typed, ways, same)


def _fits_unspaced(typed: str, move: Spelling) -> bool:
    """A whole space is often typed for the Persian half-space."""
    whole, picks = move.text, " ".join(move.picks)
    return "\u200c" in whole and typed in ("".join(words(whole)), "".join(words(picks)))


def _spelled_by(typed: list[str], ways: Ways, same: Same, move: Spelling) -> bool:
    """With or without its name, and with each piece in any of the ways to type it."""
    return any(spells(typed, [name, *move.parts], ways, same) for name in ([move.name], []))


def _fits_in_part(typed: list[str], same: Same, move: Spelling) -> bool:
    """The move's name and its picks, of which either may be left out."""
    name, picks = words(move.name), words(" ".join(move.picks))
    is_one = len(move.picks) == 1  # Such as `Ana Maria`, whose first word may be enough.
    ways = [(name, picks), ([], picks), (name[: len(typed)], []), ([], picks[:1] * is_one)]
    return any(_fits(typed, way, move.has_set, same) for way in ways)


def _begins(typed: str, word: str) -> bool:
    return typed == word or (word.startswith(typed) and not is_number(word))


def _fits(typed: list[str], way: tuple[list[str], list[str]], any_order: bool, same: Same) -> bool:
    name, picks = way
    if len(typed) != len(name) + len(picks) or not all(map(same, typed, name)):
        return False
    rest = typed[len(name) :]
    return all(map(same, rest, picks)) or (any_order and sorted(rest) == sorted(picks))
