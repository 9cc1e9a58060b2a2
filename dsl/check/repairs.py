"""What an author most likely meant, when an expression is of the wrong type."""

from collections.abc import Callable

from dsl.atoms import is_name, truth_in
from dsl.check.scope import Scope, written
from dsl.diagnostics import Note
from dsl.model.expressions import Apply, Attribute, Expr, Literal, Over, Stored, Thrown
from dsl.model.types import PLAYERS, Sort, Type
from dsl.reading.cards.cells import amount_in
from dsl.reading.tree import Mapping, as_list

EXTREMES = {"highest": "max", "lowest": "min"}


def repair(found: Expr, wanted: Type, scope: Scope) -> str:
    text, sort = written(found.span).strip("`"), found.type.sort
    ranked = found.arguments[0] if isinstance(found, Apply) and found.name == "only" else found
    if isinstance(ranked, Over) and ranked.how in EXTREMES and wanted.sort is Sort.NUMBER:
        number = f"{EXTREMES[ranked.how]}(GROUP)"
        return f"`{ranked.how}` says who or what that is. For the number, write `{number}`."
    if sort is Sort.GROUP:
        return _of_group(found, text, wanted, scope)
    if sort is Sort.PIECE:
        return by_attribute(found, wanted, scope)
    if wanted.sort is Sort.GROUP and isinstance(found, Stored) and found.owner:
        return f"For all the players', write `players.{found.name}`."
    if wanted.sort is Sort.TRUTH and isinstance(found, Attribute) and sort is Sort.WORD:
        word = min(filter(None, map(str, found.type.values)))
        return f"Compare it, as in `{text} == {word if is_name(word) else repr(word)}`."
    if wanted.sort is Sort.TRUTH and (sort is Sort.WORD or isinstance(found, Literal)):
        return f"To test for one of several, write `... in [..., {text}]`."
    return {
        (Sort.NUMBER, Sort.TRUTH): f"Compare it, as in `{text} > 0`.",
        (Sort.NUMBER, Sort.PLAYER): f"The player in that seat is `seat({text})`.",
        (Sort.PLAYER, Sort.NUMBER): f"The number of their seat is `{text}.seat`.",
        (Sort.TRUTH, Sort.NUMBER): f"To count it, write `if {text} then 1 else 0`.",
        (Sort.WORD, Sort.NUMBER): "A look-up table under `define` can give each word a number.",
        (Sort.RANKING, Sort.NUMBER): "It can only be compared with one of the same keys.",
    }.get((sort, wanted.sort), "")


def odd_card(found: Expr, wanted: str, scope: Scope) -> Note | None:
    """Where numbers or truths are needed of an attribute that has some, a card that has none."""
    found = found.body if isinstance(found, Over) and found.how == "each" else found
    if not isinstance(found, Attribute):
        return None
    values = found.type.values
    read: Callable[[str], int | None]
    if "number" in wanted and any(letter.isdecimal() for one in values for letter in str(one)):
        read, message = amount_in, "This is no whole number."
    elif wanted == "true or false" and any(map(truth_in, values)):
        read, message = truth_in, "This is neither true nor false."
    else:
        return None
    cards = scope.context.declared.rules.section("cards")
    name = min(map(str, found.name.type.values))
    for kind in sorted(found.piece.type.kinds):
        for card in as_list(cards.section(kind).get("list")):
            cell = card.scalar(name) if isinstance(card, Mapping) else None
            if cell and not isinstance(cell.value, bool) and read(cell.text) is None:
                return Note(cell.span, message)
    return None


def made_a_group(found: Expr, scope: Scope) -> Note | None:
    """Where one die is needed of a name that some step makes several."""
    span = scope.context.several_rolled.get(found.kind) if isinstance(found, Thrown) else None
    if not (span and isinstance(found, Thrown)):
        return None
    return Note(span, f"This rolls several, which makes `{found.kind}` a group everywhere.")


def ranking(number: Expr) -> str:
    """The players meant by a number that stands in their place."""
    how, text = "highest", written(number.span).strip("`")
    if isinstance(number, Apply) and len(number.arguments) == 1:
        (each,) = number.arguments
        for rank, extreme in EXTREMES.items():
            if number.name == extreme and isinstance(each, Over) and each.group.type == PLAYERS:
                how, text = rank, written(each.body.span).strip("`").removeprefix("players.")
    return f"Did you mean `{how} {text}`?"


def _of_group(found: Expr, text: str, wanted: Type, scope: Scope) -> str:
    member, (kind, dot, attribute) = found.type.member, text.partition(".")
    if dot and kind in scope.context.declared.kinds and isinstance(found, Apply):
        if scope.piece:
            return f"Write `{attribute}` alone, or name the piece: `{kind} in ZONE where ...`."
        how = f"give the definition a parameter `({kind})`" * bool(scope.context.expanding)
        whole = f"`{kind}` is the whole kind here. To name one, {how or 'pick it in a move'}."
        return scope.too_soon(kind) or whole
    if wanted.sort is Sort.NUMBER:
        if member.sort is Sort.NUMBER:
            return f"Did you mean `sum({text})`?"
        total = f" or `sum({text})`" if scope.are_dice(member) else ""
        return f"Did you mean `count({text})`{total}?"
    if found.type == PLAYERS and wanted.sort is Sort.PLAYER:
        return "Take the players in turn, with `for each player`."
    if wanted.sort is Sort.WORD:
        return "To look among several, write `... in ...` or `any ... where ...`."
    return f"Did you mean `{'any' if wanted.sort is Sort.TRUTH else 'first'} {text}`?"


def by_attribute(found: Expr, wanted: Type, scope: Scope) -> str:
    """For a piece, or a group of them, that stands where a word or a number is needed."""
    text = written(found.span).strip("`")
    text = f"({text})" if found.type.of and " " in text else text
    attributes = scope.attributes(found.type.of or found.type)
    names = [name for name, has in attributes.items() if has.sort is wanted.sort]
    names = [name for name in names if attributes[name].values & wanted.values] or names
    return f"Name an attribute, as in `{text}.{names[0]}`." if names else ""
