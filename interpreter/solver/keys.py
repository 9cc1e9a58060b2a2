"""Pack a state into a key, so that states which no later step can tell apart are stored once.

A key is the node's number, then only what is live there. Each piece is replaced by the lowest that
is alike to it, and the unseen part of a stack is sorted. Where seats are alike, they are counted
from the player who has the turn.
"""

from collections.abc import Iterator

from dsl.model.types import Sort
from interpreter.analysis.equivalence import Partition
from interpreter.machine.storage import Storage, Variable, Zone
from interpreter.native.state import State
from interpreter.native.values import Array, Number, Value
from interpreter.native.zones import Heap, Pieces, Stack
from interpreter.solver.model import Model

START = -1  # In place of a node's number.


class KeyPacker:
    def __init__(self, state: State, model: Model) -> None:
        self.state, self.code = state, state.code
        self.liveness, self.unseen, self.points = model.liveness, model.unseen, model.points.stops

    def _live(self, node: int) -> Iterator[tuple[Storage, int]]:
        """With the place of each in the key."""
        needed, at = {storage for storage, _ in self.liveness.needs[node]}, 1
        for storage in dict.fromkeys([self.state.machine.you, *self.state.words]):
            if storage in needed:
                yield storage, at
                at += self.state.length(storage)

    def words(self, node: int) -> dict[Storage, slice]:
        """Where each lies in the key."""
        return {held: slice(at, at + self.state.length(held)) for held, at in self._live(node)}

    def length(self, node: int) -> int:
        return 1 + sum(self.state.length(storage) for storage, _ in self._live(node))

    def unpack(self, node: int, key: Array) -> None:
        """A dead zone is emptied, since pieces may still be moved to it. Points start from 0."""
        live = dict(self._live(node))
        for storage, words in self.state.words.items():
            if storage in live:
                words.copy(key.at(live[storage]), self.state.length(storage))
            elif isinstance(storage, Zone) or storage in self.points:
                words.clear(self.state.length(storage))

    def pack(self, node: int, key: Array, turn: Value) -> None:
        """Seat `turn` becomes the first."""
        code, state, needs = self.code, self.state, self.liveness.needs[node]
        key[0] = node
        for storage, at in self._live(node):
            named = [who for needed, who in needs if needed is storage and who]
            finest = self.liveness.of_anyone(needs, storage)
            for seat in code.range(0, state.owners(storage)):
                owner = self._turned(seat + turn) if storage.per_player else seat
                words = key.at(seat * state.across(storage) + at)
                with code.block() as done:
                    if finest is not needs.get((storage, None)):
                        is_named = code.number(0)
                        for who in named:
                            is_named |= state.words[who][0].equals(owner)
                        with code.when(is_named):
                            self._pack(node, storage, owner, words, finest, turn)
                            code.jump(done)
                    self._pack(node, storage, owner, words, needs.get((storage, None)), turn)

    def _turned(self, seat: Value) -> Value:
        seats = self.state.machine.players
        return (seat < seats).pick(seat, seat - seats)

    def _pack(
        self,
        node: int,
        storage: Storage,
        owner: Value,
        words: Array,
        partition: Partition | None,
        turn: Value,
    ) -> None:
        state = self.state
        if partition is None:
            words.clear(state.across(storage))
            return
        for key in self.code.range(0, storage.width):
            if isinstance(storage, Variable):
                held = state.cell(storage, owner, key)[0]
                if storage.type.sort is Sort.PLAYER:
                    held = (held < 0).pick(held, self._turned(held + state.machine.players - turn))
                words[key] = held
                continue
            assert isinstance(storage, Zone)
            shape, index = state.shapes[storage], owner * storage.width + key
            copy = shape.at(self.code, words.at(key * shape.words))
            self._copy(state.place(storage, index), copy, partition)
            unseen, needs = self.unseen.get(storage), self.liveness.needs[node]
            if unseen and (unseen.low, None) in needs and (unseen.high, None) in needs:
                self._sort(copy, state.words[unseen.low][index], state.words[unseen.high][index])

    def _copy(self, pieces: Pieces, copy: Pieces, partition: Partition) -> None:
        zone = pieces.shape.zone
        lowest = partition.lowest[zone.first : zone.first + zone.varieties]
        all_apart = len(set(lowest)) == len(lowest)

        def alike(variety: Value) -> Number:
            return variety if all_apart else self.code.entry(lowest, variety - zone.first)

        if isinstance(pieces, Heap) and all_apart:
            copy.words.copy(pieces.words, pieces.shape.words)
            return
        copy.clear()
        if len(set(lowest)) == 1:
            copy.add(lowest[0], pieces.size())
        elif isinstance(pieces, Stack):
            for height in self.code.range(1, pieces.size() + 1):
                copy.cells[height] = alike(pieces.cells[height])
            copy.cells[0] = pieces.size()
        else:
            assert isinstance(pieces, Heap)
            for variety in pieces.present():
                copy.add(alike(variety), pieces.copies(variety))

    def _sort(self, stack: Pieces, low: Value, high: Value) -> None:
        """By insertion, as at most one piece is out of place after a draw."""
        code, cells = self.code, stack.cells.at(1)
        for height in code.range(low + 1, high):
            piece, at = cells[height], code.slot(height)
            with code.loop() as placed:
                code.jump_unless(at > low, placed)
                code.jump_unless(cells[at - 1] > piece, placed)
                cells[at] = cells[at - 1]
                at.add(-1)
            cells[at] = piece
