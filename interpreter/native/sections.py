"""Cut a long function into sections, each a function of its own.

LLVM's time to optimise a function grows with the square of its length, so sections make it grow
only in proportion. A jump to another section becomes a tail call, which says where to enter it.
The variables that outlive a section lie in one block of memory that all of them are given.
"""

import re
from bisect import bisect
from collections.abc import Container, Iterator, Sequence
from itertools import count, groupby, pairwise
from typing import NamedTuple

_SECTION = 5_000  # Lines. Shorter ones are no quicker to compile, and play crosses more borders.
_MOST_OPTIMISED = 25_000  # One node may be longer still. It is then left as it is written.
_NAME = re.compile(r"%v\d+")
_TARGET = re.compile(r"label %(\w+)")
_TYPE = re.compile(r"(?:.* to |select i1 \S+ |load volatile |\w+ )(\w+)")


class Declared(NamedTuple):
    """Memory, by the instruction that gives its address."""

    instruction: str
    shared: int = 0  # Its bytes, if it is on the stack and holds something from node to node.


def in_sections(
    name: str,
    parameters: Sequence[str],
    frame: dict[str, Declared],
    lines: Sequence[str],
    cuts: Sequence[int],
) -> Iterator[str]:
    """`cuts` are the lines, each a label, at which a section may start."""
    frame, sections = dict(frame), [["start:"]]
    starts = _starts(lines, cuts)
    stretches = _through_memory([lines[a:b] for a, b in pairwise([*starts, len(lines)])], frame)
    for _, run in groupby(zip(starts, stretches, strict=True), lambda one: bisect(cuts, one[0])):
        whole = [line for _, stretch in run for line in stretch]
        if len(sections[-1]) > 1 and len(sections[-1]) + len(whole) > _SECTION:
            sections.append([])
        sections[-1] += whole
    sections[-1].append("unreachable")
    homes = {line[:-1]: n for n, one in enumerate(sections) for line in one if line.endswith(":")}
    exits = [
        sorted({label for label in _TARGET.findall("\n".join(one)) if homes[label] != n})
        for n, one in enumerate(sections)
    ]
    entries = [{one[0][:-1]: 0} for one in sections]
    for label in (label for labels in exits for label in labels):
        entries[homes[label]].setdefault(label, len(entries[homes[label]]))
    size = 0
    for address, declared in frame.items():
        if declared.shared:
            frame[address] = Declared(f"getelementptr i8, ptr %shared, i64 {size}")
            size += declared.shared
    given = ", ".join([*parameters, "ptr noalias %shared"])
    yield f"define i64 @{name}({', '.join(parameters)}) nounwind {{"
    yield f"%shared = alloca [{size} x i8], align 8"
    yield from (f"%result = call i64 @{name}.0({given}, i64 0)", "ret i64 %result", "}")
    for number, section in enumerate(sections):
        effort = "optnone" if len(section) > _MOST_OPTIMISED else ""
        yield f"define i64 @{name}.{number}({given}, i64 %entry) nounwind noinline {effort} {{"
        used = dict.fromkeys(_NAME.findall("\n".join(section)))
        yield from (f"{one} = {frame[one].instruction}" for one in used if one in frame)
        cases = " ".join(f"i64 {n}, label %{label}" for label, n in entries[number].items())
        yield f"switch i64 %entry, label %{section[0][:-1]} [{cases}]"
        yield from section
        for label in exits[number]:
            call = f"@{name}.{homes[label]}({given}, i64 {entries[homes[label]][label]})"
            yield from (f"{label}:", f"%{label}. = musttail call i64 {call}", f"ret i64 %{label}.")
        yield "}"


def _starts(lines: Sequence[str], cuts: Sequence[int]) -> list[int]:
    """The cuts, and more, so that a jump from outside a stretch always goes to its start."""
    labels = {line[:-1]: at for at, line in enumerate(lines) if line.endswith(":")}
    jumps = [(at, labels[to]) for at, line in enumerate(lines) for to in _TARGET.findall(line)]
    starts = [0, *cuts]
    while more := {to for at, to in jumps if bisect(starts, at) != bisect(starts, to)} - {*starts}:
        starts = sorted([*starts, *more])
    return starts


def _through_memory(
    stretches: Sequence[Sequence[str]], frame: dict[str, Declared]
) -> Iterator[list[str]]:
    """A number that is used beyond its own stretch gets a variable, from which it is read there.

    An address is worked out afresh, since LLVM has to see which `noalias` parameter it comes from.
    """
    made = [dict(line.split(" = ", 1) for line in one if line[0] == "%") for one in stretches]
    all_made = {name: instruction for own in made for name, instruction in own.items()}
    fresh, cells = (f"%v0{number}" for number in count()), dict[str, str]()

    def fetched(text: str, own: Container[str], lines: list[str]) -> str:
        def here(found: re.Match[str]) -> str:
            if (name := found[0]) in own or name not in all_made:
                return name
            if all_made[name].startswith("getelementptr"):
                again = fetched(all_made[name], (), lines)
            else:
                again = f"load {_kind(all_made[name])}, ptr {cells.setdefault(name, next(fresh))}"
            lines.append(f"{(copy := next(fresh))} = {again}")
            return copy

        return _NAME.sub(here, text)

    read: list[list[str]] = [[] for _ in stretches]
    for stretch, own, lines in zip(stretches, made, read, strict=True):
        for line in stretch:
            lines.append(fetched(line, own, lines))
    frame |= {cell: Declared("", 8) for cell in cells.values()}
    for lines in read:
        stored = []
        for line in lines:
            stored.append(line)
            if (name := line.partition(" = ")[0]) in cells:
                stored.append(f"store {_kind(all_made[name])} {name}, ptr {cells[name]}")
        yield stored


def _kind(instruction: str) -> str:
    """The type of its result."""
    found = _TYPE.match(instruction)
    assert found
    return "i1" if instruction.startswith(("icmp", "fcmp")) else found[1]
