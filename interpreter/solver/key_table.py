"""A hash table that numbers keys of any length in the order in which it first meets them."""

from functools import cache

import numpy as np

from interpreter.native.jit import Library
from interpreter.native.values import Array, Value
from interpreter.native.writer import Function, Module
from interpreter.solver.budget import Budget, Numbers

# The header's cells. A record is a key's number, its length and its words. A slot holds where a
# record starts, below some bits of the hash that spare most looks at the wrong one.
COUNT, USED, MASK, SLOTS, RECORDS, STARTS = range(6)
HEAD = 2
BATCH = 16  # The most keys for `enter_all`.
_PLACE_BITS = 40
_ODD, _OTHER = 0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93


class KeyTable:
    def __init__(self, budget: Budget, longest: int) -> None:
        self.budget, self.longest = budget, longest + HEAD
        self._lookup, self._rehash = map(_library().function, ("lookup", "rehash"))
        self.header = budget.zeros(6)
        self.slots, self.records, self.starts = (budget.zeros(2) for _ in range(3))
        self._room = 0  # Keys that are sure to fit.
        self.header[USED] = 1  # So that no slot in use is 0.

    def __len__(self) -> int:
        return int(self.header[COUNT])

    def key(self, number: int) -> Numbers:
        start = self.starts[number]
        return self.records[start + HEAD : start + HEAD + self.records[start + 1]]

    def column(self, index: int) -> Numbers:
        """That word of every key."""
        return self.budget.keep(self.records[self.starts[: len(self)] + HEAD + index])

    def words(self, numbers: Numbers, where: slice) -> Numbers:
        """Those words of some keys, as rows."""
        places = self.starts[numbers, None] + HEAD + np.arange(where.start, where.stop)
        rows: Numbers = self.records[places]
        return rows

    def number(self, key: Numbers) -> int:
        """The key is entered if it is new."""
        self.make_room(1)
        return self._lookup(self.header, key, len(key), True)

    def make_room(self, more: int) -> None:
        if len(self) + more <= self._room:
            return
        self.budget.grow(self.records, int(self.header[USED]) + more * self.longest)
        self.budget.grow(self.starts, len(self) + more)
        crowded = 2 * (len(self) + more) > len(self.slots)
        if crowded:
            self.slots = self.budget.zeros(1 << (2 * (len(self) + more)).bit_length())
        places = (array.ctypes.data for array in (self.slots, self.records, self.starts))
        self.header[MASK:] = (len(self.slots) - 1, *places)
        spare = (len(self.records) - int(self.header[USED])) // self.longest
        self._room = min(len(self) + spare, len(self.starts), len(self.slots) // 2)
        if crowded:
            self._rehash(self.header)


def key_of(header: Array, number: Value) -> Array:
    return header.pointed(RECORDS).at(header.pointed(STARTS)[number] + HEAD)


def _hash(code: Function, key: Array, length: Value) -> Value:
    """Each word is mixed on its own, so that the processor can work on several at once."""
    total, salt = code.slot(), code.slot()
    for index in code.range(0, length):
        salt.add(_ODD)
        word = key[index] ^ salt
        total.add(word * _OTHER ^ word.high_product(_OTHER))
    return (total ^ total >> 32) * _ODD


def library() -> Library:
    """Other native code calls its `lookup` and `enter_all`."""
    return _library()


@cache
def _library() -> Library:
    module = Module()
    find = _write_find(module)
    code = module.function("lookup", arrays=2, numbers=2)
    hashed = _hash(code, code.arrays[1], code.numbers[0])
    code.give(code.call(find, code.room, *code.arrays, *code.numbers, hashed))
    _write_enter_all(module.function("enter_all", arrays=4, numbers=2), find)
    _write_rehash(module)
    for function in module.functions:
        function.is_compact = True
    return Library(module)


def _write_enter_all(code: Function, find: Function) -> None:
    """Numbers a batch of keys that lie `stride` apart, and puts that in every other of `found`.

    It first asks for all their slots, then for their records, so that the waits for memory overlap.
    """
    (header, keys, lengths, found), (count, stride) = code.arrays, code.numbers
    slots, records, hashes = header.pointed(SLOTS), header.pointed(RECORDS), code.array(BATCH)
    for at in code.range(0, count):
        hashes[at] = _hash(code, keys.at(at * stride), lengths[at])
        _prefetch(code, slots.at(hashes[at] >> 24 & header[MASK]))
    for at in code.range(0, count):
        record = records.at(slots[hashes[at] >> 24 & header[MASK]] & 2**_PLACE_BITS - 1)
        _prefetch(code, record)
        _prefetch(code, record.at(7))
    for at in code.range(0, count):
        given = (header, keys.at(at * stride), lengths[at], True, hashes[at])
        found.of("i32")[at * 2] = code.call(find, code.room, *given)
    code.give()


def _prefetch(code: Function, array: Array) -> None:
    code.declare("void @llvm.prefetch.p0(ptr, i32, i32, i32)")
    code.emit(f"call void @llvm.prefetch.p0(ptr {array.address}, i32 0, i32 3, i32 1)")


def _write_find(module: Module) -> Function:
    """Gives a key's number. A new key is entered if that is asked for, and otherwise gives -1."""
    code = module.function("find", arrays=2, numbers=3)
    (header, key), (length, enter, hashed) = code.arrays, code.numbers
    slots, records = header.pointed(SLOTS), header.pointed(RECORDS)
    at, tag = code.slot(hashed >> 24 & header[MASK]), hashed << _PLACE_BITS
    with code.loop() as empty:
        code.jump_unless(slots[at], empty)
        start = slots[at] ^ tag
        with code.when(start.within(2**_PLACE_BITS)), code.block() as other:
            code.jump_if(records[start + 1].differs(length), other)
            differences = code.slot()
            for index in code.range(0, length):
                differences.set(differences | records[start + index + HEAD] ^ key[index])
            code.jump_if(differences, other)
            code.give(records[start])
        at.set(at + 1 & header[MASK])
    with code.when(enter):
        number, start = header[COUNT], header[USED]
        slots[at], header.pointed(STARTS)[number] = tag | start, start
        records[start], records[start + 1] = number, length
        records.at(start + HEAD).copy(key, length)
        header[COUNT], header[USED] = number + 1, start + length + HEAD
        code.give(number)
    code.give(-1)
    return code


def _write_rehash(module: Module) -> None:
    code = module.function("rehash", arrays=1)
    (header,) = code.arrays
    slots = header.pointed(SLOTS)
    for number in code.range(0, header[COUNT]):
        key = key_of(header, number)
        hashed = _hash(code, key, key[-1])
        at = code.slot(hashed >> 24 & header[MASK])
        with code.loop() as empty:
            code.jump_unless(slots[at], empty)
            at.set(at + 1 & header[MASK])
        slots[at] = hashed << _PLACE_BITS | header.pointed(STARTS)[number]
    code.give()
