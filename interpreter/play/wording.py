"""From the machine's integers back to the ruleset's own pieces, words and names."""

from functools import cached_property

from dsl.atoms import spelled
from dsl.model.types import Sort, Type
from interpreter.machine.machine import Machine
from interpreter.machine.storage import FIRST_WORD, NOTHING, Variable, Zone
from interpreter.machine.terms import Fail
from interpreter.play.errors import GameError
from interpreter.play.events import Tops
from interpreter.play.values import Address, Piece, Player, Value, as_json
from interpreter.play.zones import Cells, State


class Wording:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self._addresses: dict[int, Address] = {}
        self._backs: dict[tuple[Zone, ...], Piece] = {}

    @cached_property
    def pieces(self) -> list[Piece]:
        """By variety."""
        varieties = enumerate(self.machine.varieties)
        return [Piece(v.kind, n, v.attributes, v.label, v.is_face_up) for n, v in varieties]

    def back(self, *zones: Zone) -> Piece:
        """All that is known of a piece that has been in each of these zones."""
        if zones not in self._backs:
            kind, *others = set.intersection(*(set(zone.kinds) for zone in zones))
            back = self.pieces[kind.first] if kind.family == "tokens" else Piece(kind.name)
            self._backs[zones] = Piece("piece") if others else back
        return self._backs[zones]

    def value(self, coded: int, kind: Type) -> Value:
        if kind.sort is Sort.TRUTH:
            return bool(coded)
        if kind.sort in (Sort.PLAYER, Sort.PIECE) and coded == NOTHING:
            return None
        if kind.sort is Sort.PLAYER:
            return Player(coded)
        if kind.sort is Sort.PIECE:
            return self.pieces[coded]
        return self.machine.words[coded - FIRST_WORD] if coded >= FIRST_WORD else coded

    def contents(self, state: State, address: Address) -> tuple[Piece, ...]:
        return tuple(self.pieces[n] for n in Cells(address.zone).contents(state, address.at))

    def tops(self, state: State, *addresses: Address | None) -> Tops:
        showing = (one for one in addresses if one and one.zone.shows_top and state[one.at])
        return tuple((one, self.pieces[state[one.at + state[one.at]]]) for one in showing)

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

    def label(self, coded: int, kind: Type) -> str:
        """As a person would type it."""
        if kind.sort is Sort.PIECE and coded != NOTHING:
            return self.typed[coded]
        return spelled(as_json(self.value(coded, kind)))

    def error(self, failure: Fail, culprit: int) -> GameError:
        label = self.label(culprit, failure.culprit.type) if failure.culprit else None
        message = failure.message if label is None else failure.message.replace("{}", f"`{label}`")
        return GameError(failure.span, message, failure.message.replace("{}", "`?`"))

    def address(self, storage: Zone | Variable, at: int) -> Address:
        if at not in self._addresses:
            owner, index = divmod((at - storage.base) // storage.stride, storage.width)
            name = f"{owner + 1}.{storage.name}" if storage.per_player else storage.name
            key = storage.keys[index] if storage.keys else None
            name += f"[{key}]" * bool(storage.keys)
            found = Address(storage, owner if storage.per_player else None, key, at, name, index)
            self._addresses.setdefault(at, found)  # Another thread may have been quicker.
        return self._addresses[at]

    @cached_property
    def addresses(self) -> list[Address]:
        """Of each zone and value that the ruleset declares."""
        machine = self.machine
        stored: list[Zone | Variable] = [*machine.zones, *machine.variables]
        return [
            self.address(storage, storage.base + number * storage.stride)
            for storage in stored
            if storage.declared
            for number in range(storage.width * (machine.players if storage.per_player else 1))
        ]

    def position(self, state: State) -> dict[Address, Value]:
        """The whole table, secrets included."""
        return {
            address: self.contents(state, address)
            if isinstance(address.storage, Zone)
            else self.value(state[address.at], address.storage.type)
            for address in self.addresses
        }
