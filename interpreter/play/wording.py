"""From the machine's integers back to the ruleset's own names, as JSON data for the log."""

from collections.abc import Iterator
from functools import cached_property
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

    @cached_property
    def labels(self) -> list[str]:
        """By variety. Cards of one name go on with the attributes in which they differ."""
        varieties, namesakes = self.machine.varieties, dict[tuple[str, str], list[int]]()
        for number, piece in enumerate(varieties):
            namesakes.setdefault((piece.kind, piece.label), []).append(number)
        labels = [piece.label for piece in varieties]
        for numbers in namesakes.values():
            cards = [varieties[number].attributes for number in numbers]
            for name in cards[0] if cards[1:] and "name" in cards[0] else ():
                if any(card[name] != cards[0][name] for card in cards):
                    for number, card in zip(numbers, cards, strict=True):
                        labels[number] += f" {spelled(card[name])}"
        return labels

    def labels_in(self, zone: Zone) -> dict[int, str]:
        """The kind goes in front where two kinds in this zone have a label in common."""
        held = {n: kind.name for kind in zone.kinds for n in range(kind.first, kind.stop)}
        labels, kinds = self.labels, dict[str, set[str]]()
        for number, kind in held.items():
            kinds.setdefault(labels[number], set()).add(kind)
        return {
            n: f"{kind} {labels[n]}" if len(kinds[labels[n]]) > 1 else labels[n]
            for n, kind in held.items()
        }

    @cached_property
    def typed(self) -> list[str]:
        """By variety, a label that is its own in whichever zone it lies."""
        typed = list(self.labels)
        for zone in self.machine.zones:
            for number, label in self.labels_in(zone).items() if zone.kinds[1:] else ():
                typed[number] = max(typed[number], label, key=len)
        return typed

    @cached_property
    def _typed_by_piece(self) -> dict[frozenset[tuple[str, Any]], str]:
        pieces = map(self.piece, range(len(self.typed)))
        return {
            frozenset(p.items()): t for p, t in zip(pieces, self.typed, strict=True) if len(p) > 1
        }

    def label_of(self, piece: dict[str, Any]) -> str | None:
        """Of a piece as the log has it. None if it shows nothing but its kind."""
        return self._typed_by_piece.get(frozenset(piece.items()))

    def label(self, coded: int, kind: Type) -> str:
        """As a person would type it."""
        if kind.sort is Sort.PIECE and coded != NOTHING:
            return self.typed[coded]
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
