"""Groups whose members are sets of pieces. A set is one number, with a bit for each of a pool."""

from dataclasses import replace

from dsl.limits import MAX_POOL
from dsl.source import Span
from interpreter.compile import groups, patterns
from interpreter.compile.context import Context, Group, Piece, Shared, always, itself, term_in
from interpreter.machine.folding import all_of, calc, either, known
from interpreter.machine.terms import Bits, Fail, OfBits, Pool, Pooled, Subsets, Term

_TYPICAL_SETS = 100  # They count their own work, so a plain question of each need not.


def of_pieces(pieces: Group, pattern: "patterns.Pattern", span: Span, context: Context) -> Group:
    most = min(pieces.place.zone.capacity, MAX_POOL) if pieces.place else MAX_POOL
    first, local, trial = context.locals_in_a_row(most), context.local(), context.local()
    too_many = Fail(span, f"This looks for sets among more pieces than the limit of {MAX_POOL}.")
    with context.repeated(pieces.most):
        copies = either(pieces.test(local), pieces.copies(local), 0)
        pool = Pool(
            first, most, local, pieces.domain, copies, term_in(pieces.item(local)), too_many
        )

    def members(bits: Term) -> Group:
        return Group(
            Bits(bits),
            max(min(most, known(pattern.most) or most), 0),
            always,
            always,
            lambda place: Piece(Pooled(first, place), pieces.place),
            pieces.place,
            distinct=False,
            size=OfBits("count", bits),
        )

    domain = Subsets(pool, pattern.least, pattern.most, trial, pattern.viable(members(trial)), span)
    return Group(
        domain,
        _TYPICAL_SETS,
        lambda bits: pattern.accepts(members(bits)),
        always,
        members,
        pool=pieces,
    )


def first_of(sets: Group, span: Span, context: Context) -> Group:
    """The first set, as a part of the group that it was found in."""
    pieces, ask = sets.pool, groups.Questions(context, span)
    assert pieces
    nothing = Fail(span, "There is nothing here to take the `first` of.")
    found = Shared(lambda: context.fold("first", sets, itself, nothing, span), costly=True)

    def copies(member: Term) -> Term:
        def among(start: Term) -> Term:
            def is_its(place: Term) -> Term:
                stop = calc(start, "+", pieces.copies(member))
                return all_of(calc(place, ">=", start), calc(place, "<", stop))

            return ask.count(Group(Bits(context.shared(found)), MAX_POOL, is_its, always, itself))

        earlier = groups.where(pieces, lambda other: calc(other, "<", member))
        return context.let(ask.count(earlier), among)

    kept = groups.where(pieces, lambda member: calc(copies(member), ">", 0))
    return replace(kept, copies=copies, shared=(*pieces.shared, found))
