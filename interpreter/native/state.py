"""A game's state in native code. Each zone and variable has words of its own."""

from collections.abc import Iterator
from itertools import accumulate

from dsl.limits import MAX_PIECES
from interpreter.analysis.bounds import bounds
from interpreter.machine.machine import Machine
from interpreter.machine.nodes import Put
from interpreter.machine.storage import Storage, Variable, Zone
from interpreter.native.values import Array, Number, Value
from interpreter.native.writer import Function
from interpreter.native.zones import Heap, Pieces, Shape, Stack


class State:
    def __init__(self, code: Function, machine: Machine, memory: Array | None = None) -> None:
        """It lies in the caller's `memory` if that is given, and takes `size` words there."""
        self.code = code
        self.machine = machine
        self.shapes = {zone: _shape(zone, machine) for zone in machine.zones}
        stored: list[Storage] = [*machine.variables, *machine.zones]
        *starts, self.size = accumulate(map(self.length, stored), initial=0)
        self.words = {
            storage: memory.at(start) if memory else code.array(self.length(storage))
            for storage, start in zip(stored, starts, strict=True)
        }

    def owners(self, storage: Storage) -> int:
        return self.machine.players if storage.per_player else 1

    def across(self, storage: Storage) -> int:
        """Words for each owner."""
        return storage.width * (self.shapes[storage].words if isinstance(storage, Zone) else 1)

    def length(self, storage: Storage) -> int:
        return self.owners(storage) * self.across(storage)

    def clear(self) -> None:
        for storage, words in self.words.items():
            words.clear(self.length(storage))

    def cell(self, variable: Variable, owner: Value, key: Number) -> Array:
        return self.words[variable].at(owner * variable.width + key)

    def place(self, zone: Zone, index: Value) -> Pieces:
        """`index` runs over the zone's keys, owner by owner."""
        shape = self.shapes[zone]
        return shape.at(self.code, self.words[zone].at(index * shape.words))

    def _places(self, flat: Array) -> Iterator[tuple[Pieces, Array]]:
        for zone in self.machine.zones:
            for index in self.code.range(0, self.owners(zone) * zone.width):
                yield self.place(zone, index), flat.at(index * zone.stride + zone.base)

    def write_flat(self, flat: Array) -> None:
        """Into the machine's own layout, which the interpreter uses."""
        flat.clear(self.machine.size)
        for variable in self.machine.variables:
            flat.at(variable.base).copy(self.words[variable], self.length(variable))
        for pieces, cells in self._places(flat):
            cells[0] = pieces.size()
            if isinstance(pieces, Heap):
                for variety in pieces.present():
                    cells[variety + (1 - pieces.first)] = pieces.copies(variety)
            else:
                for height in self.code.range(1, pieces.size() + 1):
                    cells[height] = pieces.cells[height]

    def read_flat(self, flat: Array, size: int) -> None:
        """From the state of a machine that this one was derived from."""
        for variable in (variable for variable in self.machine.variables if variable.base < size):
            self.words[variable].copy(flat.at(variable.base), self.length(variable))
        for pieces, cells in self._places(flat):
            pieces.clear()
            if isinstance(pieces, Stack):
                for height in self.code.range(1, cells[0] + 1):
                    pieces.add(cells[height], 1)
            else:
                for index in self.code.range(0, pieces.shape.zone.varieties):
                    pieces.add(index + pieces.first, cells[index + 1])


def _shape(zone: Zone, machine: Machine) -> Shape:
    if not zone.declared:
        throws = (n for n in machine.nodes if isinstance(n, Put) and n.place.zone is zone)
        most = max((bounds(put.count)[1] for put in throws), default=0)
        return Shape(zone, min(max(most, 0), MAX_PIECES), False)
    unique = all(
        kind.family != "dice" and max(machine.supply[kind.first : kind.stop]) <= 1
        for kind in zone.kinds
    )
    return Shape(zone, zone.capacity, unique)
