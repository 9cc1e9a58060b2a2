"""What events and views are made of: pieces, players, plain values, and where things lie."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from dsl.atoms import Atom
from dsl.frozen import frozen
from interpreter.machine.storage import Variable, Zone


@dataclass(frozen=True, slots=True)
class Piece:
    """One that its viewer cannot see has no `variety` and no attributes, only its kind.

    Where even the kind would tell something, it is `piece`.
    """

    kind: str
    variety: int | None = None
    attributes: Mapping[str, Atom] = field(default_factory=dict, compare=False)
    label: str = field(default="", compare=False)  # What it is called, with its state.
    face_up: bool = field(default=False, compare=False)  # Everyone sees it, wherever it lies.


@dataclass(frozen=True, slots=True)
class Player:
    """A seat as a value, where a plain number would be taken for a number."""

    seat: int


Value = Atom | Player | Piece | tuple[Piece, ...] | None
Named = Value | tuple["Named", ...]  # What a line can name: any group too.


@frozen
class Address:
    """One zone or value of one owner, under one key. A program makes each just once."""

    storage: Zone | Variable
    owner: int | None
    key: Atom | None
    at: int  # Where it starts in the state.
    name: str  # As the log has it: `centre`, `2.hand` or `2.box[ones]`.
    index: int = 0  # The number of its key.

    @property
    def zone(self) -> Zone:
        assert isinstance(self.storage, Zone)
        return self.storage


def as_json(value: Named) -> Any:
    """Seats count from 1 in JSON."""
    if isinstance(value, Piece):
        return {"kind": value.kind, **value.attributes}
    if isinstance(value, tuple):
        return [as_json(piece) for piece in value]
    return value.seat + 1 if isinstance(value, Player) else value
