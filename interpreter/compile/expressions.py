"""Checked expressions to terms, pieces and groups. Rolls and choices have been hoisted out."""

from dataclasses import replace
from functools import partial

from dsl.model import expressions as e
from dsl.model.types import Sort
from interpreter.compile import groups, ordering, patterns, players, questions, sets
from interpreter.compile.context import (
    Env,
    Group,
    Piece,
    Shared,
    Single,
    Value,
    always,
    cell,
    term_in,
)
from interpreter.compile.groups import Questions
from interpreter.compile.power import power
from interpreter.machine.folding import (
    all_of,
    any_of,
    calc,
    chain,
    either,
    known,
    lookup,
    negation,
    select,
)
from interpreter.machine.storage import NOTHING, Storage
from interpreter.machine.terms import (
    ZERO,
    Cell,
    Const,
    Fail,
    Place,
    Range,
    Show,
    Term,
)

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def term(expr: e.Expr, env: Env) -> Term:
    return term_in(lower(expr, env))


def rank(expr: e.Expr, env: Env) -> Term:
    """A number that is in the same order as the expression."""
    return ordering.place_of(term(expr, env), expr.type, env.context.layout)


def group(expr: e.Expr, env: Env) -> Group:
    found = lower(expr, env)
    assert isinstance(found, Group)
    return found


def place(expr: e.Expr, env: Env) -> Place:
    found = group(expr, env).place
    assert found
    return found


def player(expr: e.Expr, env: Env) -> Term:
    """A player who is somebody."""
    found, context = term(expr, env), env.context
    if not context.layout.nobody_possible or found is env.you:
        return found
    failure = Fail(expr.span, "A player is needed here, but this is nobody.")
    return context.let(found, lambda seat: either(calc(seat, ">=", 0), seat, failure))


def lower(expr: e.Expr, env: Env) -> Value:
    context, layout = env.context, env.context.layout
    context.spend(expr.span)
    if expr in env.names:
        return env.names[expr]()
    match expr:
        case e.Literal(value=value):
            return Const(layout.code(value))
        case e.Setting(option=option):
            return Const(layout.code(layout.rules.options[option].value))
        case e.Bound(binder=binder):
            return env.names[binder]()
        case e.Stored():
            return _stored(expr, env)
        case e.InZone(name=name):
            return groups.of_zone(
                Place(layout.zones[name], *_address(expr, layout.zones[name], env))
            )
        case e.Thrown(kind=kind) if kind in layout.zones:
            return groups.of_zone(Place(layout.zones[kind], ZERO, ZERO))
        case e.Thrown(kind=kind):
            return Piece(cell(layout.named[kind]))
        case e.Attribute():
            return _attribute(expr, env)
        case e.Arithmetic(operands=operands, operators=operators):
            return chain([term(operand, env) for operand in operands], operators, expr.span)
        case e.LookUp():
            return _look_up(expr, env)
        case e.Over():
            return _over(expr, env)
        case e.Use():
            return _use(expr, env)
        case e.Sets():
            return _sets(expr, None, None, env)
        case e.Ranking():
            return ordering.ranking(expr, partial(lower, env=env), context)
    assert isinstance(expr, e.Apply)
    return _apply(expr, env)


def stored_cell(expr: e.Stored, env: Env) -> Cell:
    variable = env.context.layout.named[expr.name]
    return Cell(variable, *_address(expr, variable, env))


def _stored(expr: e.Stored, env: Env) -> Single:
    found, layout = stored_cell(expr, env), env.context.layout
    if expr.type.sort is not Sort.PIECE:
        return found
    if not expr.type.zone:
        return Piece(found)
    owner, key = (layout.named.get(f"{expr.name} {part}") for part in ("owner", "key"))
    zone = layout.zones[expr.type.zone]
    return Piece(found, Place(zone, cell(owner) if owner else ZERO, cell(key) if key else ZERO))


def _address(expr: e.Stored | e.InZone, storage: Storage, env: Env) -> tuple[Term, Term]:
    owner = player(expr.owner, env) if expr.owner else ZERO
    if expr.key is None:
        return owner, ZERO
    layout = env.context.layout
    if (
        isinstance(expr.key, e.Apply)
        and expr.key.name == "team"
        and storage.keys == layout.team_names
    ):
        return owner, lookup(
            player(expr.key.arguments[0], env), dict(enumerate(layout.teams)), ZERO
        )
    if storage not in layout.tables:  # Found by identity, since hashing many keys is slow.
        layout.tables[storage] = layout.key_table(storage.keys)
    return owner, _keyed(expr.key, layout.tables[storage], expr.name, env)


def _keyed(key: e.Expr, table: dict[int, int], name: str, env: Env) -> Term:
    def found(value: Term) -> Term:
        missing = Fail(key.span, f"`{name}` has nothing under the key {{}}.", Show(value, key.type))
        return lookup(value, table, missing)

    return env.context.let(term(key, env), found)


def _look_up(expr: e.LookUp, env: Env) -> Term:
    layout = env.context.layout
    declared = layout.rules.tables[expr.table]
    if declared not in layout.tables:
        entries = declared.entries.items()
        layout.tables[declared] = {layout.code(key): layout.code(value) for key, value in entries}
    if declared.otherwise is None:
        return _keyed(expr.key, layout.tables[declared], expr.table, env)
    return lookup(
        term(expr.key, env), layout.tables[declared], Const(layout.code(declared.otherwise))
    )


def _attribute(expr: e.Attribute, env: Env) -> Term:
    layout, kinds = env.context.layout, expr.piece.type.kinds
    names = tuple(sorted(map(str, expr.name.type.values)))
    key = term(expr.piece, env)
    if len(names) > 1:
        which = lookup(term(expr.name, env), layout.key_table(names), ZERO)
        key = calc(calc(key, "*", len(names)), "+", which)
    if any(layout.kinds[kind].family == "dice" for kind in kinds):
        failure = Fail(expr.span, "This reads a die that has not been rolled, or is not there.")
    elif isinstance(expr.piece, e.Stored):
        cause = "its `let` has not been done, or found an empty stack"
        failure = Fail(expr.span, f"`{expr.piece.name}` names no piece: {cause}.")
    else:
        failure = Fail(expr.span, "There is no piece here to read: a stack may be empty.")
    return lookup(key, layout.attribute_table(kinds, names), failure)


def _sets(expr: e.Sets, binder: e.Binder | None, test: e.Expr | None, env: Env) -> Group:
    pattern = patterns.Pattern(binder, expr.size, test, env)
    return sets.of_pieces(group(expr.group, env), pattern, expr.span, env.context)


def _over(expr: e.Over, env: Env) -> Group:
    if expr.how == "where" and isinstance(expr.group, e.Sets):
        return _sets(expr.group, expr.binder, expr.body, env)
    source, context = group(expr.group, env), env.context

    def body(member: Term) -> Term:
        read = term if expr.how in ("where", "each") else rank
        return read(expr.body, env.bound(expr.binder, source.item(member)))

    if expr.how == "where":
        return groups.where(source, body)
    if expr.how == "each":
        faces = source.distinct and _one_die(expr, env)
        return replace(source, item=body, place=None, whole=False, distinct=faces, only=None)
    how = "max" if expr.how == "highest" else "min"
    costly = expr.body.type.sort is Sort.RANKING
    best = Shared(lambda: context.fold(how, source, body, ZERO, expr.span), costly)
    tied = groups.where(source, lambda member: calc(body(member), "==", context.shared(best)))
    return replace(tied, shared=(*source.shared, best))


def _one_die(expr: e.Over, env: Env) -> bool:
    """Whether these are the faces of one kind of die, each of which a heap counts just once."""
    body, kinds = expr.body, expr.binder.type.kinds
    return (
        isinstance(body, e.Attribute)
        and isinstance(body.piece, e.Bound)
        and body.piece.binder is expr.binder
        and body.name.type.values == {"face"}
        and [env.context.layout.kinds[kind].family for kind in kinds] == ["dice"]
    )


def inside(use: e.Use, env: Env) -> Env:
    """The names that a definition's body sees."""
    pairs = zip(use.definition.parameters, use.arguments, strict=True)
    return replace(env, names={name: partial(lower, given, env) for name, given in pairs})


def _use(expr: e.Use, env: Env) -> Value:
    pairs = list(zip(expr.definition.parameters, expr.arguments, strict=True))
    inner = inside(expr, env)
    if expr.type.sort in (Sort.GROUP, Sort.PIECE):
        return lower(expr.definition.body, inner)
    plain = [pair for pair in pairs[1:] if pair[1].type.sort not in (Sort.GROUP, Sort.PIECE)]

    def body(done: int, inner: Env) -> Term:
        if done == len(plain):
            return term(expr.definition.body, inner)
        name, given = plain[done]
        return env.context.let(
            term(given, env), lambda value: body(done + 1, inner.bound(name, value))
        )

    return body(0, inner)


def _apply(expr: e.Apply, env: Env) -> Value:
    name, given, context, span = expr.name, expr.arguments, env.context, expr.span
    if name == "join":
        return groups.joined([_as_group(part, env) for part in given])
    if given and given[0].type.sort is Sort.GROUP:
        return questions.about(expr, group(given[0], env), env)
    if name in _COMPARISONS:
        return calc(rank(given[0], env), name, rank(given[1], env))
    match name:
        case "and" | "or":
            return (all_of if name == "and" else any_of)(*(term(part, env) for part in given))
        case "not":
            return negation(term(given[0], env))
        case "if":
            return _conditional(term(given[0], env), lower(given[1], env), lower(given[2], env))
        case "negative":
            return chain((ZERO, term(given[0], env)), "-", span)
        case "abs":
            return context.let(
                term(given[0], env), lambda n: calc(n, "max", chain((ZERO, n), "-", span))
            )
        case "power":
            return power(term(given[0], env), term(given[1], env), span, context)
        case "least" | "greatest":
            operators = ["min" if name == "least" else "max"] * (len(given) - 1)
            return chain([term(part, env) for part in given], operators, None)
        case "in":
            return Questions(context, span).has(group(given[1], env), term(given[0], env))
        case "range":
            return groups.of_range(term(given[0], env), term(given[1], env), span, context)
        case "list":
            return _listed([term(item, env) for item in given], expr.type.member.sort)
        case "routed":
            assert context.layout.routed
            return cell(context.layout.routed)
    return players.about(expr, env)


def _as_group(pieces: e.Expr, env: Env) -> Group:
    return group(pieces, env) if pieces.type.of else _listed([term(pieces, env)], Sort.PIECE)


def _listed(items: list[Term], sort: Sort) -> Group:
    """`nobody`, and the top of an empty stack, are left out."""

    def item(index: Term) -> Single:
        return Piece(select(index, items)) if sort is Sort.PIECE else select(index, items)

    def there(index: Term) -> Term:
        return calc(select(index, items), "!=", NOTHING)

    test = there if sort in (Sort.PIECE, Sort.PLAYER) else always
    distinct = len({known(item) for item in items} - {None}) == len(items)
    places = Range(ZERO, Const(len(items) - 1))
    return Group(places, len(items), test, always, item, distinct=distinct)


def _conditional(test: Term, then: Value, otherwise: Value) -> Value:
    if isinstance(then, Term) or isinstance(otherwise, Term):
        return either(test, term_in(then), term_in(otherwise))
    one, other, both = then.place, otherwise.place, None
    if one and other and one.zone is other.zone:
        owner = either(test, one.owner, other.owner) if one.zone.per_player else ZERO
        both = Place(one.zone, owner, either(test, one.key, other.key) if one.zone.keys else ZERO)
    if isinstance(then, Group) and both:
        return groups.of_zone(both)
    return Piece(either(test, term_in(then), term_in(otherwise)), both)
