"""What an expression can stand for."""

from dataclasses import dataclass
from enum import Enum

from dsl.atoms import Atom


class Sort(Enum):
    NUMBER = "a number"
    TRUTH = "true or false"
    WORD = "a word"  # Or a mix of words and numbers, as the ranks of playing cards are.
    PLAYER = "a player"
    PIECE = "a piece"
    GROUP = "a group"
    RANKING = "a ranking"  # Several things, compared one after another.
    UNKNOWN = "something unknown"  # Already reported. It fits anywhere, so mistakes do not cascade.


@dataclass(frozen=True, slots=True)
class Type:
    sort: Sort
    values: frozenset[Atom] = frozenset()  # All that a word can be; for a number, where known.
    kinds: frozenset[str] = frozenset()  # The kinds that a piece can be.
    zone: str = ""  # Where a piece lies, if that is known, so that it can be moved.
    of: "Type | None" = None  # The members of a group.
    whole: bool = False  # The group is a zone itself, so pieces can be moved to it.
    order: tuple[Atom, ...] = ()  # From the lowest, on a word that stands where order matters.
    widths: tuple[int, ...] = ()  # The bits for each key of a ranking.

    @property
    def member(self) -> "Type":
        return self.of or UNKNOWN


NUMBER = Type(Sort.NUMBER)
TRUTH = Type(Sort.TRUTH)
PLAYER = Type(Sort.PLAYER)
UNKNOWN = Type(Sort.UNKNOWN)


def group_of(member: Type) -> Type:
    return Type(Sort.GROUP, of=member)


PLAYERS = group_of(PLAYER)


def type_of(*values: Atom) -> Type:
    if values and all(isinstance(value, bool) for value in values):
        return TRUTH
    words = any(isinstance(value, str) for value in values)
    return Type(Sort.WORD if words else Sort.NUMBER, frozenset(values))


def joined(one: Type, other: Type) -> Type | None:
    """The type of something that may be either, if there is one."""
    if Sort.UNKNOWN in (one.sort, other.sort):
        return UNKNOWN
    if {one.sort, other.sort} <= {Sort.NUMBER, Sort.WORD}:
        if one.values and other.values:
            return type_of(*one.values, *other.values)
        return NUMBER if one.sort is other.sort else None
    if one.sort is not other.sort:
        return None
    if one.sort is Sort.RANKING:
        return one if one == other else None
    if one.sort is Sort.GROUP:
        member = joined(one.member, other.member)
        whole = one.whole and other.whole and one.member.zone == other.member.zone
        return Type(Sort.GROUP, of=member, whole=whole) if member else None
    return Type(one.sort, kinds=one.kinds | other.kinds, zone=one.zone * (one.zone == other.zone))
