"""A piece's state is part of its variety, as a die's face is, so a change is to another variety."""

import math

from dsl.model import steps as s
from dsl.model.types import Sort, Type
from interpreter.compile import groups
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env, Piece, term_in
from interpreter.compile.expressions import lower, term
from interpreter.compile.hoist import hoist
from interpreter.compile.identity import Identity
from interpreter.compile.layout import Layout
from interpreter.machine import nodes
from interpreter.machine.folding import calc, chain, either, lookup
from interpreter.machine.storage import NOTHING, Kind
from interpreter.machine.terms import ZERO, Cell, Const, Fail, Place, Show, Term


def change(out: Builder, step: s.Change, env: Env, identity: Identity) -> None:
    env, layout = hoist(out, env, step.piece, step.value), out.layout
    piece, kinds = lower(step.piece, env), step.piece.type.kinds
    assert isinstance(piece, Piece) and piece.place
    old, value = out.pin(piece.variety, step.piece.type), term(step.value, env)
    if step.verb in ("add", "subtract"):
        now = lookup(old, layout.attribute_table(kinds, (step.attribute,)), ZERO)
        value = chain((now, value), "+" if step.verb == "add" else "-", step.span)
    values, table = _changes(layout, kinds, step.attribute)

    def changed(wanted: Term) -> Term:
        message = f"The `{step.attribute}` of this piece cannot be {{}}."
        outside = Fail(step.span, message, Show(wanted, step.value.type))
        key = calc(calc(old, "*", len(values)), "+", lookup(wanted, values, outside))
        return lookup(key, table, outside)

    new = either(calc(old, "!=", NOTHING), out.context.let(value, changed), Const(NOTHING))
    new = out.copy(new, step.piece.type, "changed")
    gone = Fail(
        step.span, f"{{}} is no longer in `{piece.place.zone.name}`.", Show(old, step.piece.type)
    )
    place = out.pin_place(piece.place)
    out.add(nodes.Change, place, old, new, piece.end == "bottom", gone)
    identity.changed(env, place, old, new)
    if isinstance(piece.variety, Cell):
        out.store(piece.variety, new)


def _changes(
    layout: Layout, kinds: frozenset[str], attribute: str
) -> tuple[dict[int, int], dict[int, int]]:
    """A number n for each value, and the new variety under `old variety * len(values) + n`."""
    declared = [layout.rules.kinds[name] for name in sorted(kinds)]
    values = tuple(dict.fromkeys(value for kind in declared for value in kind.state[attribute]))
    if (kinds, attribute, "changes") not in layout.tables:
        table = layout.tables[kinds, attribute, "changes"] = {}
        for kind in declared:
            own, later = kind.state[attribute], list(kind.state.values())
            later = later[list(kind.state).index(attribute) + 1 :]
            stride = len(kind.varieties) * math.prod(map(len, later))
            for variety in range(layout.kinds[kind.name].first, layout.kinds[kind.name].stop):
                now = own.index(layout.varieties[variety].attributes[attribute])
                for place, value in enumerate(own):
                    key = variety * len(values) + values.index(value)
                    table[key] = variety + (place - now) * stride
    return layout.key_table(values), layout.tables[kinds, attribute, "changes"]


def restore(out: Builder, place: Place, kind: Kind) -> None:
    """Every piece of the kind that lies there goes back to the state in which it started."""
    cards, piece = len(kind.weights) // kind.states, Type(Sort.PIECE, kinds=frozenset({kind.name}))
    starts = {
        n: kind.first + (n - kind.first) % cards for n in range(kind.first + cards, kind.stop)
    }
    lying = groups.of_zone(place)

    def start(variety: Term) -> Term:
        return lookup(variety, starts, Const(NOTHING))

    changed = groups.where(lying, lambda m: calc(start(term_in(lying.item(m))), ">=", 0))
    with out.for_each(changed, piece) as one:
        gone = Fail(out.span, "This piece is no longer there.")
        out.add(nodes.Change, place, term_in(one), start(term_in(one)), False, gone)
