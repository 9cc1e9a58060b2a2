"""Calls: of the built-in functions, and of the ruleset's own definitions."""

from dataclasses import replace

from dsl.check import expressions, groups, measures, ordering
from dsl.check.fitting import PLAIN, faces, mismatch, unknown
from dsl.check.repairs import EXTREMES, repair
from dsl.check.scope import Context, Scope
from dsl.diagnostics import suggest
from dsl.limits import MAX_CALL_DEPTH
from dsl.model.expressions import Apply, Binder, Bound, Definition, Expr, Over, Use
from dsl.model.types import NUMBER, PLAYER, UNKNOWN, Sort, Type
from dsl.model.walk import find
from dsl.parse import Phrase
from dsl.reading.tree import Scalar
from dsl.source import Span

# What each takes: any group, a group of numbers, a group of numbers or words, or one number.
# Those of `_BY_ORDER` also take words in order.
FUNCTIONS = {
    "count": ("group",),
    "sum": ("numbers",),
    "min": ("numbers",),
    "max": ("numbers",),
    "run": ("numbers",),
    "nth": ("numbers", "number"),
    "alike": ("values",),
    "different": ("values",),
    "sets": ("values", "number"),
    "best_split": ("numbers",),
    "abs": ("number",),
    "left": ("number",),
    "right": ("number",),
    "seat": ("number",),
    "times": ("name",),
}
_BY_ORDER = ("min", "max", "nth", "run")
_TOO_DEEP = f"Definitions use one another more deeply than the limit of {MAX_CALL_DEPTH}."
_MAX_USES = 5_000  # Each new mix of argument types checks a definition afresh.


def read_formulas(context: Context) -> None:
    for key, node in context.declared.rules.section("define"):
        if "(" not in key.text:
            context.formulas |= {key.text: ((), node)} if isinstance(node, Scalar) else {}
        elif names := heading(key, "A definition", context):
            if isinstance(node, Scalar):
                context.formulas[names[0]] = (tuple(names[1:]), node)
            else:
                context.problems.error(key.span, "A list or a look-up table has no parameters.")


def heading(key: Scalar, what: str, context: Context) -> list[str]:
    """The name and the parameters in `name(first, second)`; nothing after a complaint."""
    if not (head := context.parse(key, "expression")):
        return []
    words = head.parts[0].parts
    names = [word.text for word in words]
    if head.parts[0].form != "call" or any(word.form != "name" for word in words):
        context.problems.error(key.span, f"{what} starts like `name(first, second)`.")
    elif len(set(names[1:])) < len(names[1:]):
        context.problems.error(key.span, "Two parameters have the same name.")
    else:
        return names
    return []


def call(phrase: Phrase, scope: Scope) -> Expr:
    named, *given = phrase.parts
    name, context = named.text, scope.context
    if name in context.formulas:
        arguments = tuple(expressions.check(part, scope) for part in given)
        return use(name, scope.player, arguments, phrase.span, scope)
    if name in context.declared.tables:
        return scope.wrong(named.span, f"`{name}` is a look-up table.", f"Write `{name}[...]`.")
    if name in context.declared.lists and name not in FUNCTIONS:
        return scope.wrong(named.span, f"`{name}` is a list.", f"Write `{name}` alone.")
    if name not in FUNCTIONS:
        if name in context.declared.names and context.declared.names[name][0] == "a definition":
            return Expr(UNKNOWN, phrase.span)
        hint = suggest(name, [*context.formulas, *FUNCTIONS])
        if name in ("len", "length", "size", "number"):
            hint = "Did you mean `count`?"
        elif name == "random":
            hint = "Write `random GROUP`, as in `random 1..6`."
        elif name in EXTREMES:
            hint = f"For the number, write `{EXTREMES[name]}`."
        elif name in ("any", "no", "first", "next", "previous", "choose", "roll"):
            hint = f"Put a space after `{name}`; it needs no brackets."
        return scope.wrong(named.span, f"There is no function called `{name}`.", hint)
    if name in ("min", "max") and len(given) > 1:
        numbers = tuple(expressions.fitted(part, NUMBER, scope) for part in given)
        return Apply(NUMBER, phrase.span, "least" if name == "min" else "greatest", numbers)
    if len(given) != len(FUNCTIONS[name]):
        form = ", ".join(FUNCTIONS[name]).upper()
        return scope.wrong(phrase.span, f"`{name}` is written `{name}({form})`.")
    if name == "times":
        return measures.times(given[0], phrase.span, scope)
    pairs = zip(given, FUNCTIONS[name], strict=True)
    arguments = tuple(_argument(name, *pair, scope) for pair in pairs)
    member = arguments[0].type.member
    if name in ("min", "max", "nth") and (member.order or member.sort is Sort.RANKING):
        return Apply(replace(member, order=()), phrase.span, name, arguments)
    if name in ("min", "max", "nth") and unknown(*arguments):
        return Expr(UNKNOWN, phrase.span)
    if name == "best_split" and not (unknown(*arguments) or _is_over_sets(arguments[0])):
        hint = "Write `best_split(NUMBER for each some NAME in GROUP where TEST)`."
        return scope.wrong(arguments[0].span, "This does not say what each set is worth.", hint)
    if name in ("left", "right"):
        return Apply(PLAYER, phrase.span, name, (scope.player, *arguments))
    if name == "seat":
        return Apply(PLAYER, phrase.span, "in_seat", arguments)
    return Apply(NUMBER, phrase.span, name, arguments)


def _is_over_sets(found: Expr) -> bool:
    return isinstance(found, Over) and found.how == "each" and found.binder.type.of is not None


def _argument(name: str, phrase: Phrase, wanted: str, scope: Scope) -> Expr:
    if wanted == "number":
        return expressions.fitted(phrase, NUMBER, scope)
    group = groups.source(phrase, scope, sets=wanted == "group")
    if wanted == "group" or unknown(group):
        return group
    group = faces(group, scope)
    member = group.type.member
    if member.sort is Sort.NUMBER or (wanted == "values" and member.sort in (*PLAIN, Sort.PIECE)):
        return group
    if member.sort is Sort.RANKING and name in ("min", "max"):
        return group
    if name in _BY_ORDER and (words := ordering.in_order(scope, group)):
        return words[0]
    if member.sort is Sort.PLAYER:
        return mismatch(group, "a group of numbers", scope)
    if member.sort is Sort.PIECE:
        return _no_numbers(group, scope)
    hint = repair(Expr(member, group.span), NUMBER, scope)
    return mismatch(group, "a group of numbers", scope, hint)


def _no_numbers(group: Expr, scope: Scope) -> Expr:
    attributes = scope.attributes(group.type.member).items()
    numbers = [name for name, found in attributes if found.sort is Sort.NUMBER]
    hint = f"Name an attribute, as in `.{numbers[-1]}`." if numbers else "Did you mean `count`?"
    return mismatch(group, "a group of numbers", scope, hint)


def use(name: str, player: Expr, arguments: tuple[Expr, ...], span: Span, scope: Scope) -> Expr:
    context = scope.context
    parameters = context.formulas[name][0]
    if len(arguments) != len(parameters):
        form = f"{name}({', '.join(parameters)})" if parameters else name
        return scope.wrong(span, f"`{name}` is written `{form}`.")
    if name in context.expanding:
        circle = " -> ".join([*context.expanding[context.expanding.index(name) :], name])
        return scope.wrong(span, f"`{name}` is defined by itself: {circle}.")
    types = tuple(NUMBER if a.type.sort is Sort.NUMBER else a.type for a in arguments)
    if len(context.expanding) >= MAX_CALL_DEPTH or len(context.definitions) > _MAX_USES:
        return scope.wrong(span, _TOO_DEEP)
    with context.problems.called_from(span):
        found = definition(name, types, context, scope.section == "start")
    if len(context.expanding) + context.heights[found] > MAX_CALL_DEPTH:
        return scope.wrong(span, _TOO_DEEP)
    return Use(found.body.type, span, found, (player, *arguments))


def definition(
    name: str, types: tuple[Type, ...], context: Context, early: bool = False
) -> Definition:
    """The definition checked for these types of argument, once."""
    if (name, types) in context.definitions:
        return context.definitions[name, types]
    names, node = context.formulas[name]
    player = Binder("player", PLAYER, named=False)
    parameters = tuple(Binder(*pair) for pair in zip(names, types, strict=True))
    scope = Scope(context, Bound(PLAYER, node.span, player), section="start" * early)
    for parameter in parameters:
        scope = scope.binding(parameter, node.span)
    context.expanding.append(name)
    found = Definition(name, (player, *parameters), expressions.read(node, scope))
    context.expanding.pop()
    inner = (context.heights[use.definition] for use in find(Use, found.body, within=False))
    context.heights[found] = 1 + max(inner, default=0)
    context.definitions[name, types] = found
    return found
