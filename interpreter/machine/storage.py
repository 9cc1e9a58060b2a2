"""How a game's state is laid out in one vector of integers.

Seats count from 0 here. A truth is 0 or 1, a piece is the number of its variety, and a word is
coded above all numbers, so that a mixed attribute such as a card's rank still fits one slot.
"""

from dataclasses import field

from dsl.atoms import Atom
from dsl.frozen import frozen
from dsl.model.types import Type

NOTHING = -1  # `nobody`, and the top of an empty stack.
FIRST_WORD = 2**32


@frozen
class Kind:
    """Varieties `first` up to `stop`. A die's first is the die not yet rolled, with weight 0.

    Pieces that have a state come once for each of their `states`, in blocks of equal length. The
    first block is how they start, and the others have weight 0.
    """

    name: str
    family: str
    first: int
    weights: tuple[int, ...]
    states: int = 1

    @property
    def stop(self) -> int:
        return self.first + len(self.weights)

    def forms(self, variety: int) -> range:
        """The varieties that this very piece can be: its faces or states, from how it starts."""
        step = 1 if self.family == "dice" else len(self.weights) // self.states
        return range(self.first + (variety - self.first) % step, self.stop, step)

    def one_set(self, stacked: bool) -> list[int]:
        """What `put` makes, in the order placed: in a stack, the first card ends up on top."""
        weights = (1,) if self.family == "dice" else self.weights
        pieces = [piece for piece, copies in enumerate(weights, self.first) for _ in range(copies)]
        return pieces[::-1] if stacked else pieces


@frozen
class Storage:
    """A block of cells from `base`: `width` of them, once or for each player."""

    name: str
    base: int
    per_player: bool
    width: int
    keys: tuple[Atom, ...]  # What the author calls each of the `width`, if they have names.
    seen_by: str  # everyone, owner, team or nobody
    # For `seen_by: team`, the team of each seat. Unless it is per player, its keys are the teams.
    teams: tuple[int, ...] = field(default=(), kw_only=True)

    @property
    def stride(self) -> int:
        return 1

    def cells(self, players: int) -> range:
        """Where it lies in the state."""
        length = self.width * self.stride * (players if self.per_player else 1)
        return range(self.base, self.base + length)


@frozen
class Variable(Storage):
    """Each cell is one integer. Only a `declared` variable is shown to players."""

    type: Type
    declared: bool


@frozen
class Zone(Storage):
    """Each cell is a size, then a count per variety (a heap) or the pieces from the bottom up."""

    kinds: tuple[Kind, ...]
    stack: bool
    shows_top: bool
    capacity: int  # The most pieces that can ever lie in it.
    declared: bool  # If not, it holds the last throw of some loose dice.

    @property
    def first(self) -> int:
        return min(kind.first for kind in self.kinds)

    @property
    def varieties(self) -> int:
        return max(kind.stop for kind in self.kinds) - self.first

    @property
    def stride(self) -> int:
        return 1 + (self.capacity if self.stack else self.varieties)
