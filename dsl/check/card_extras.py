"""What a kind of card can have besides its attributes: names by a pattern, and a state."""

import math
import re
from collections.abc import Callable
from dataclasses import replace

from dsl.atoms import Atom, is_name, spelled
from dsl.diagnostics import Problems, suggest
from dsl.limits import MAX_PIECES
from dsl.model.ruleset import FACE_UP, Kind, Table
from dsl.model.types import type_of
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
    read_set: Callable[[Node | None], tuple[Atom, ...] | None],
    problems: Problems,
) -> Kind:
    state: dict[str, tuple[Atom, ...]] = {}
    for key, node in declared:
        start = node.value if isinstance(node, Scalar) else None
        values = (start, not start) if isinstance(start, bool) else read_set(node)
        if key.text in (*kind.attributes, "kind") or not is_name(key.text):
            message = f"`{key.text}` cannot name a state of these cards."
            problems.error(key.span, message, "Choose a name that is not an attribute's.")
        elif key.text == FACE_UP and not isinstance(start, bool):
            problems.error(node.span, f"`{FACE_UP}` starts as true or false.")
        elif values:
            state[key.text] = tuple(dict.fromkeys(values))
    if may_turn and FACE_UP not in kind.attributes:
        state.setdefault(FACE_UP, (False, True))
    if state and len(kind.varieties) * math.prod(map(len, state.values())) > MAX_PIECES:
        message = f"In all their states, these cards pass the limit of {MAX_PIECES:,} pieces."
        problems.error(kind.span, message, "Keep a large number under `values`, with an `index`.")
        return kind
    for name, values in state.items():
        kind = _with(kind, name, [values[0]] * len(kind.varieties))
        kind.attributes[name] = type_of(*values)
    varieties = tuple(replace(variety, state=tuple(state)) for variety in kind.varieties)
    return replace(kind, varieties=varieties, state=state) if state else kind


def _with(kind: Kind, name: str, values: list[Atom] | list[str]) -> Kind:
    varieties = tuple(
        replace(variety, attributes=variety.attributes | {name: value})
        for variety, value in zip(kind.varieties, values, strict=True)
    )
    return replace(kind, varieties=varieties, attributes=kind.attributes | {name: type_of(*values)})
