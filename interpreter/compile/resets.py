"""Values and pieces as they start: for a game, for a new deal, and for the next game of a match."""

from collections.abc import Iterator
from contextlib import contextmanager

from dsl.model.ruleset import Holder, Value
from dsl.model.types import PLAYER, Sort
from interpreter.compile import groups, states
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env, cell, term_in
from interpreter.compile.expressions import term
from interpreter.compile.hoist import matching
from interpreter.machine import nodes
from interpreter.machine.folding import all_of, calc, known
from interpreter.machine.storage import NOTHING
from interpreter.machine.terms import ZERO, Cell, Const, Place, Show, Size, Term


def starting_values(out: Builder, again: bool = False) -> None:
    """The state starts as all zeros, unless the game is played `again`."""
    rules = out.layout.rules
    for name, variable in out.layout.named.items():
        if value := rules.values.get(name):

            def start(index: Term, value: Value = value, width: int = variable.width) -> Term:
                return _start(out, value, calc(index, "/", width))

            if value.lasts != "match" if again else known(start(out.context.local())) != 0:
                with out.at(value.span, f"{name} starts"):
                    out.fill(variable, start)
        elif variable.type.sort in (Sort.PIECE, Sort.PLAYER) and " " not in name:
            with out.at(rules.span, f"{name} is not set"):
                out.fill(variable, lambda _: Const(NOTHING))
        elif again:
            out.fill(variable, lambda _: ZERO)


def _start(out: Builder, value: Value, owner: Term) -> Term:
    return term(value.start, Env(out.context, owner if value.per_player else out.context.you, {}))


def clear_the_table(out: Builder) -> None:
    layout = out.layout
    for zone in layout.zones.values():
        out.add(nodes.Empty, zone)
    order = (layout.out, layout.resting, layout.skips, layout.benched, layout.reversed)
    for variable in filter(None, (*order, layout.routed)):
        out.fill(variable, lambda _: ZERO)
    starting_values(out, again=True)


def new_deal(out: Builder) -> None:
    layout, rules = out.layout, out.layout.rules
    out.tell("new deal")
    if layout.resting and layout.out:
        with out.for_each(out.flagged(layout.resting), PLAYER) as member:
            for flags in (layout.resting, layout.out):
                out.store(cell(flags, term_in(member)), 0)
            out.tell("back", player=Show(term_in(member), PLAYER))
    for zone in (zone for zone in rules.zones.values() if zone.lasts == "deal"):
        with _each_of(out, zone) as (owner, key):
            _gather(out, Place(layout.zones[zone.name], owner, key))
    for kind, home in rules.homes.items():
        if layout.kinds[kind].states > 1:
            with _each_of(out, rules.zones[home]) as (owner, key):
                states.restore(out, Place(layout.zones[home], owner, key), layout.kinds[kind])
    for value in (value for value in rules.values.values() if value.lasts == "deal"):
        with _each_of(out, value) as (owner, key):
            out.store(cell(layout.named[value.name], owner, key), _start(out, value, owner))


@contextmanager
def _each_of(out: Builder, holder: Holder) -> Iterator[tuple[Term, Term]]:
    """Loops over its owners, from `you` on, and its keys."""
    width, seats = len(holder.keys) or 1, out.context.players
    if width == 1 and not holder.per_player:
        yield ZERO, ZERO
        return
    owner = out.copy(out.context.you, PLAYER, "each") if holder.per_player else ZERO
    with out.counting(width * (seats if holder.per_player else 1)) as number:
        key = calc(number, "%", width) if width > 1 else ZERO
        yield owner, key
        if isinstance(owner, Cell):
            with out.when(calc(key, "==", width - 1)):
                out.store(owner, calc(calc(owner, "+", 1), "%", seats))


def _gather(out: Builder, source: Place) -> None:
    zone, pieces = source.zone, groups.of_zone(source)
    for kind in zone.kinds:
        home = out.layout.zones.get(out.layout.rules.homes.get(kind.name, ""), zone)
        if home is zone:
            continue

        def is_of_kind(member: Term, first: int = kind.first, stop: int = kind.stop) -> Term:
            variety = term_in(pieces.item(member))
            return all_of(calc(variety, ">=", first), calc(variety, "<", stop))

        which: nodes.Ends | nodes.Matching = nodes.Ends(Size(source))
        if zone.kinds[1:] or not zone.stack:
            which = matching(out, groups.where(pieces, is_of_kind) if zone.kinds[1:] else pieces)
        target = Place(home, source.owner if home.per_player else ZERO, ZERO)
        out.add(nodes.Transfer, source, target, which, False)
