"""What a kind of card can have besides its attributes: names by a pattern, and a state."""

import math
import re
from dataclasses import replace

from dsl.atoms import Atom, is_name, spelled
from dsl.check.pieces import ReadSet
from dsl.diagnostics import Problems, suggest
from dsl.limits import MAX_PIECES
from dsl.model.ruleset import FACE_UP, Kind, Table
from dsl.model.types import UNKNOWN, type_of
from dsl.reading.tree import Mapping, Node, Scalar

_FIELD = re.compile(r"\{\s*(?:([^{}\[\]]+?)\s*\[\s*([^{}\[\]]+?)\s*\]|([^{}]*?))\s*\}")


def with_names(kind: Kind, pattern: Scalar, tables: dict[str, Table], problems: Problems) -> Kind:
    """`{rank}` stands for an attribute, and `{long[rank]}` for its entry in a table, if any."""
    fields = [(table, keyed or plain) for table, keyed, plain in _FIELD.findall(pattern.text)]
    faults = [
        (f"These cards have no `{name}`.", suggest(name, kind.attributes))
        for _, name in fields
        if name not in kind.attributes
    ] + [
        (f"There is no look-up table called `{table}`.", suggest(table, tables))
        for table, _ in fields
        if table and table not in tables
    ]
    if "name" in kind.attributes:
        faults.append(("These cards have a `name` already.", "Write `called: null`."))
    elif not fields:
        faults.append(("This would give all the cards one name.", 'Write `"{rank} of {suit}"`.'))
    for fault in faults:
        problems.error(pattern.span, *fault)
    if faults:
        return kind

    def name_of(card: dict[str, Atom]) -> str:
        def filled(field: re.Match[str]) -> str:
            value = card[field[2] or field[3]]
            return spelled(tables[field[1]].entries.get(value, value) if field[1] else value)

        return _FIELD.sub(filled, pattern.text)

    read = tuple(name for name in kind.attributes if any(name == one for _, one in fields))
    kind = replace(kind, varieties=tuple(replace(one, named_by=read) for one in kind.varieties))
    return _with(kind, "name", [name_of(variety.attributes) for variety in kind.varieties])


def with_state(
    kind: Kind,
    declared: Mapping,
    may_turn: bool,
    read_set: ReadSet,
    problems: Problems,
) -> Kind:
    """A state that is at fault is kept all the same, or each use of it would be reported too."""
    state: dict[str, tuple[Atom, ...]] = {}
    for key, node in declared:
        if key.text in (*kind.attributes, "kind") or not is_name(key.text):
            message = f"`{key.text}` cannot name a state of these cards."
            problems.error(key.span, message, "Choose a name that is not an attribute's.")
        else:
            state[key.text] = tuple(dict.fromkeys(_values(key.text, node, read_set, problems)))
    if may_turn and FACE_UP not in kind.attributes:
        state.setdefault(FACE_UP, (False, True))
    if state and len(kind.varieties) * math.prod(map(len, state.values())) > MAX_PIECES:
        message = f"In all their states, these cards pass the limit of {MAX_PIECES:,} pieces."
        widest = max(state, key=lambda name: len(state[name]))
        span, repair = kind.span, "Do with fewer states or cards."
        if (size := len(state[widest])) > 2:
            span = declared.key(widest).span
            repair = f"Shrink the range of `{widest}`, which has {size:,} values."
        problems.error(span, message, f"A card counts once for each mix of its states. {repair}")
    for name, values in state.items():
        kind = _with(kind, name, [values[0] if values else 0] * len(kind.varieties))
        kind.attributes[name] = type_of(*values) if values else UNKNOWN
    varieties = tuple(replace(variety, state=tuple(state)) for variety in kind.varieties)
    return replace(kind, varieties=varieties, state=state) if state else kind


def _values(name: str, node: Node, read_set: ReadSet, problems: Problems) -> tuple[Atom, ...]:
    """With the starting one first. There are none after a complaint."""
    start = node.value if isinstance(node, Scalar) else None
    if isinstance(start, bool):
        return start, not start
    if name == FACE_UP:
        problems.error(node.span, f"`{FACE_UP}` starts as true or false.")
    elif isinstance(start, int):
        values = f"[{start}, 0..{start + 9}]" if start > 0 else f"{start}..{start + 9}"
        message = f"`{name}` needs all the values that it can have, with the starting one first."
        problems.error(node.span, message, f"Write, for example, `{name}: {values}`.")
    else:
        return read_set(node) or ()
    return ()


def _with(kind: Kind, name: str, values: list[Atom] | list[str]) -> Kind:
    varieties = tuple(
        replace(variety, attributes=variety.attributes | {name: value})
        for variety, value in zip(kind.varieties, values, strict=True)
    )
    return replace(kind, varieties=varieties, attributes=kind.attributes | {name: type_of(*values)})
