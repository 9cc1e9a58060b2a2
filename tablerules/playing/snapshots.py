"""Pickle a position as it stands, for a game that has no log to be replayed from.

The parts of its program are written as their numbers, and found again in the other table's.
"""

import io
import pickle
from typing import Any

from interpreter.machine.nodes import Choosing
from interpreter.play.program import Program
from interpreter.play.values import Address


def _parts(program: Program) -> list[object]:
    machine = program.machine
    offers = (
        offer for node in machine.nodes if isinstance(node, Choosing) for offer in node.offers
    )
    stored = (*machine.zones, *machine.variables)
    return [program, machine, program.terms, *machine.nodes, *offers, *stored]


def packed(position: object, program: Program) -> bytes:
    numbers = {id(part): number for number, part in enumerate(_parts(program))}

    class Packer(pickle.Pickler):
        def persistent_id(self, part: Any) -> object:
            if isinstance(part, Address):
                return [numbers[id(part.storage)], part.at]
            return numbers.get(id(part))

    packer = Packer(out := io.BytesIO())
    packer.fast = True  # Without its memo, which would record what was once the same object.
    packer.dump(position)
    return out.getvalue()


def unpacked(data: bytes, program: Program) -> Any:
    parts: list[Any] = _parts(program)

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, key: Any) -> object:
            if isinstance(key, int):
                return parts[key]
            return program.wording.address(parts[key[0]], key[1])

    return Unpacker(io.BytesIO(data)).load()
