"""Words as sets of bits."""

from collections.abc import Iterator

from interpreter.native import jit
from interpreter.native.values import Value, spelled
from interpreter.native.writer import Function


def places_of(code: Function, bits: Value) -> Iterator[Value]:
    """Loops over the set bits of a word, from the lowest."""
    rest = code.slot(bits)
    with code.loop() as done:
        code.jump_unless(rest, done)
        place = rest.zeros("trailing")
        rest.set(rest & rest - 1)
        yield place


def longest_run(code: Function, bits: Value) -> Value:
    rest, length = code.slot(bits), code.slot()
    with code.loop() as done:
        code.jump_unless(rest, done)
        rest.set(rest & rest >> 1)
        length.add(1)
    return length.now


def chosen(code: Function, mask: Value, which: Value) -> Value:
    """Some of the set bits of a mask: the lowest if `which` has bit 0, and so on."""
    if jit.can_deposit_bits():
        name = "@llvm.x86.bmi.pdep.64"
        code.declare(f"i64 {name}(i64, i64)")
        return Value(
            code, code.named(f"call i64 {name}(i64 {spelled(which)}, i64 {spelled(mask)})")
        )
    found, left, rest = code.slot(), code.slot(which), code.slot(mask)
    with code.loop() as done:
        code.jump_unless(left, done)
        found.set(found | (left & 1).pick(rest & rest * -1, 0))
        rest.set(rest & rest - 1)
        left.set(left >> 1)
    return found.now
