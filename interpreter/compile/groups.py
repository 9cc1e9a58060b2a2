"""Everything that can be asked of a group, each as one or two folds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise

from dsl.limits import MAX_POOL, MAX_RANGE
from dsl.source import Span
from interpreter.analysis.bounds import bounds
from interpreter.compile.context import Context, Group, Piece, always, itself, term_in
from interpreter.machine.folding import all_of, any_of, calc, chain, either, known, lookup, negation
from interpreter.machine.storage import NOTHING
from interpreter.machine.terms import (
    ONE,
    ZERO,
    At,
    Bits,
    Const,
    Copies,
    Domain,
    Fail,
    Joined,
    Place,
    Present,
    Range,
    Seats,
    Size,
    Term,
)


def of_zone(place: Place) -> Group:
    zone = place.zone
    if zone.stack:
        depths = Range(ZERO, calc(Size(place), "-", 1))
        return Group(
            depths,
            zone.capacity,
            always,
            always,
            lambda d: Piece(At(place, d), place),
            place,
            True,
            False,
        )
    return Group(
        Present(place),
        min(zone.varieties, zone.capacity),
        always,
        lambda variety: Copies(place, variety),
        lambda variety: Piece(variety, place),
        place,
        whole=True,
    )


def of_range(low: Term, high: Term, span: Span, context: Context) -> Group:
    most = bounds(high)[1] - bounds(low)[0] + 1
    if most <= MAX_RANGE:
        return Group(Range(low, high), max(most, 0), always, always, itself)
    too_long = Fail(span, f"This range is longer than the limit of {MAX_RANGE:,} numbers.")
    top = context.let(
        high, lambda top: either(calc(calc(top, "-", low), "<", MAX_RANGE), top, too_long)
    )
    return Group(Range(low, top), MAX_RANGE, always, always, itself)


def where(group: Group, test: Callable[[Term], Term]) -> Group:
    return replace(
        group, test=lambda m: all_of(group.test(m), test(m)), whole=False, only=None, size=None
    )


def joined(parts: list[Group]) -> Group:
    """Groups of pieces, one after another."""
    offsets = tuple(accumulate(map(_extent, parts), initial=0))

    def of_its_part(read: Callable[[Group, Term], Term]) -> Callable[[Term], Term]:
        def term(member: Term) -> Term:
            *earlier, found = (
                read(part, calc(member, "-", at)) for part, at in zip(parts, offsets, strict=False)
            )
            for above, own in reversed(list(zip(offsets[1:], earlier, strict=False))):
                same = known(own) is not None and known(own) == known(found)
                found = found if same else either(calc(member, "<", above), own, found)
            return found

        return term

    variety = of_its_part(lambda part, member: term_in(part.item(member)))
    return Group(
        Joined(tuple(part.domain for part in parts), offsets),
        sum(part.most for part in parts),
        of_its_part(lambda part, member: part.test(member)),
        of_its_part(lambda part, member: part.copies(member)),
        lambda member: Piece(variety(member)),
        distinct=False,
        shared=tuple(shared for part in parts for shared in part.shared),
    )


def _extent(pieces: Group) -> int:
    """A number above every member of its domain."""
    match pieces.domain:
        case Present(place=place):
            return place.zone.first + place.zone.varieties
        case Range(high=Const(value=high)):
            return high + 1
        case Joined(offsets=offsets):
            return offsets[-1]
    return MAX_POOL if isinstance(pieces.domain, Bits) else pieces.most


def within(domain: Domain, member: Term) -> Term:
    """Whether a number from the domain's lowest on is in the domain."""
    if isinstance(domain, Range):
        return calc(member, "<=", domain.high)
    if isinstance(domain, Joined):
        found: Term = ZERO
        for part, (offset, above) in zip(domain.domains, pairwise(domain.offsets), strict=True):
            lowest = part.place.zone.first if isinstance(part, Present) else 0
            lowest = known(part.low) or 0 if isinstance(part, Range) else lowest
            inside = within(part, calc(member, "-", offset))
            here = all_of(calc(member, ">=", offset + lowest), calc(member, "<", above), inside)
            found = any_of(found, here)
        return found
    return calc(Copies(domain.place, member), ">", 0) if isinstance(domain, Present) else ONE


class Questions:
    """Folds that report their errors at one place in the rules."""

    def __init__(self, context: Context, span: Span) -> None:
        self.context = context
        self.span = span

    def fold(self, how: str, group: Group, otherwise: Term) -> Term:
        return self.context.fold(how, group, lambda m: term_in(group.item(m)), otherwise, self.span)

    def count(self, group: Group) -> Term:
        if group.whole and group.place:
            return Size(group.place)
        return group.size or self.context.fold("sum", group, group.copies, ZERO, self.span)

    def any(self, group: Group) -> Term:
        if group.whole:
            return calc(self.count(group), ">", 0)
        return self.context.fold("first", group, always, ZERO, self.span)

    def sum(self, group: Group) -> Term:
        def worth(member: Term) -> Term:
            return calc(group.copies(member), "*", term_in(group.item(member)))

        return chain(
            (self.context.fold("sum", group, worth, ZERO, self.span), ZERO), "+", self.span
        )

    def compared(self, group: Group, operator: str, value: Term) -> Group:
        return where(group, lambda member: calc(term_in(group.item(member)), operator, value))

    def has(self, group: Group, value: Term) -> Term:
        return self.context.let(value, lambda wanted: self.any(self.compared(group, "==", wanted)))

    def has_seat(self, players: Group, seat: Term) -> Term:
        plain = isinstance(players.domain, Seats) and players.item is itself
        return players.test(seat) if plain else self.has(players, seat)

    def copies_of(self, group: Group, member: Term, operator: str = "==") -> Term:
        value = term_in(group.item(member))
        return self.context.let(value, lambda v: self.count(self.compared(group, operator, v)))

    def is_first(self, group: Group, member: Term) -> Term:
        """Whether no earlier member of the domain has the same item."""
        if group.distinct:
            return ONE
        earlier = where(group, lambda other: calc(other, "<", member))
        return negation(self.has(earlier, term_in(group.item(member))))

    def distinct(self, group: Group) -> Group:
        """The group with each item at only one member of its domain."""
        firsts = group if group.distinct else where(group, partial(self.is_first, group))
        return replace(firsts, copies=always, whole=False, size=None)

    def without(self, group: Group, others: Group) -> Group:
        """Each of the others cancels one member like it, the first such in the group's order."""

        def copies(member: Term) -> Term:
            own = group.copies(member)
            so_far = where(group, lambda other: calc(other, "<=", member))
            alike = own if group.distinct else self.copies_of(so_far, member)
            item = term_in(group.item(member))
            gone = self.context.let(item, lambda it: self.count(self.compared(others, "==", it)))
            return calc(own, "min", calc(alike, "-", gone))

        return replace(where(group, lambda m: calc(copies(m), ">", 0)), copies=copies)

    def alike(self, group: Group) -> Term:
        return self.context.fold("max", group, lambda m: self.copies_of(group, m), ZERO, self.span)

    def sets(self, group: Group, size: Term) -> Term:
        sized = where(self.distinct(group), lambda m: calc(self.copies_of(group, m), "==", size))
        return self.count(sized)

    def run(self, group: Group) -> Term:
        def length(member: Term) -> Term:
            def gap(step: Term) -> Term:
                return negation(self.has(group, calc(term_in(group.item(member)), "+", step)))

            gaps = Group(Range(ONE, self.count(group)), group.most, gap, always, itself)
            return self.fold("first", gaps, ZERO)

        return self.context.fold("max", group, length, ZERO, self.span)

    def nth(self, group: Group, rank: Term) -> Term:
        """The largest value with at least `rank` values as large as itself."""
        enough = where(group, lambda m: calc(self.copies_of(group, m, ">="), ">=", rank))
        missing = Fail(
            self.span, "`nth` counts from 1 up to the number of values, and this is outside that."
        )
        return either(calc(rank, ">=", 1), self.fold("max", enough, missing), missing)

    def only(self, players: Group) -> Term:
        failure = Fail(self.span, "One player is needed here, but this names none or several.")
        single = calc(self.count(players), "==", 1)
        return either(single, self.fold("first", players, ZERO), failure)

    def next_player(self, players: Group, after: Term, way: str = "next") -> Term:
        step = calc(self.context.direction, "*", 1 if way == "next" else -1)
        order = Seats(after, step, origin_last=True)
        fitting = self.context.seats(lambda seat: self.has_seat(players, seat), order)
        return self.fold(
            "first", fitting, Fail(self.span, f"There is no {way} player who fits this.")
        )

    def neighbour(self, player: Term, step: int, distance: Term) -> Term:
        """The player `distance` places round from another, passing over those who are out."""
        context, seats = self.context, self.context.players
        if not context.layout.out:
            if (fixed := known(distance)) is not None:
                table = {seat: (seat + step * fixed) % seats for seat in range(seats)}
                return lookup(player, table, Const(NOTHING))
            return calc(calc(player, "+", calc(distance, "*", step)), "%", seats)
        ring = context.seats(context.is_in, Seats(player, Const(step), origin_last=True))
        if known(distance) == 1:
            return self.fold("first", ring, player)

        def away(seat: Term) -> Term:
            return calc(calc(calc(calc(seat, "-", player), "*", step), "-", 1), "%", seats)

        def arrives(seat: Term) -> Term:
            passed = self.count(where(ring, lambda other: calc(away(other), "<=", away(seat))))
            return calc(calc(calc(distance, "-", passed), "%", self.count(ring)), "==", 0)

        return self.fold("first", where(ring, arrives), player)
