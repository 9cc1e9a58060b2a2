"""From the machine's integers back to the ruleset's own names, as JSON data for the log."""

from collections.abc import Iterator
from typing import Any

from dsl.atoms import spelled
from dsl.model.types import Sort, Type
from interpreter.machine.machine import Machine
from interpreter.machine.storage import FIRST_WORD, NOTHING, Storage, Variable, Zone
from interpreter.machine.terms import Fail
from interpreter.play.errors import GameError
from interpreter.play.zones import Cells, State

Event = dict[str, Any]


class Wording:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine

    def piece(self, variety: int) -> dict[str, Any]:
        found = self.machine.varieties[variety]
        return {"kind": found.kind, **found.attributes}

    def value(self, coded: int, kind: Type) -> Any:
        if kind.sort is Sort.TRUTH:
            return bool(coded)
        if kind.sort in (Sort.PLAYER, Sort.PIECE) and coded == NOTHING:
            return None
        if kind.sort is Sort.PLAYER:
            return coded + 1
        if kind.sort is Sort.PIECE:
            return self.piece(coded)
        return self.machine.words[coded - FIRST_WORD] if coded >= FIRST_WORD else coded

    def label(self, coded: int, kind: Type) -> str:
        """As a person would type it."""
        if kind.sort is Sort.PIECE and coded != NOTHING:
            return self.machine.varieties[coded].label
        return spelled(self.value(coded, kind))

    def error(self, failure: Fail, culprit: int) -> GameError:
        label = self.label(culprit, failure.culprit.type) if failure.culprit else None
        message = failure.message if label is None else failure.message.replace("{}", f"`{label}`")
        return GameError(failure.span, message)

    def name(self, storage: Storage, at: int) -> str:
        """Such as `centre`, `2.hand` or `2.box[ones]`."""
        owner, key = divmod((at - storage.base) // _stride(storage), storage.width)
        name = f"{owner + 1}.{storage.name}" if storage.per_player else storage.name
        return f"{name}[{storage.keys[key]}]" if storage.keys else name

    def cells(self) -> Iterator[tuple[str, Zone | Variable, int]]:
        """Each zone and value that the ruleset declares: its name, and where it starts."""
        machine = self.machine
        stored: list[Zone | Variable] = [*machine.zones, *machine.variables]
        for storage in stored:
            count = storage.width * (machine.players if storage.per_player else 1)
            for number in range(count if storage.declared else 0):
                at = storage.base + number * _stride(storage)
                yield self.name(storage, at), storage, at

    def position(self, state: State) -> dict[str, Any]:
        """The whole table, secrets included."""
        return {
            name: [self.piece(piece) for piece in Cells(storage).contents(state, at)]
            if isinstance(storage, Zone)
            else self.value(state[at], storage.type)
            for name, storage, at in self.cells()
        }


def _stride(storage: Storage) -> int:
    return storage.stride if isinstance(storage, Zone) else 1
