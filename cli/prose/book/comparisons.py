"""Comparisons as clauses. Common shapes get the words that a player would use for them."""

from dataclasses import replace

from cli.prose.book import amounts, conditions, counting, groups, things
from cli.prose.book.clauses import Claim, Clause, Noun, denied, is_a, stated, there_is
from cli.prose.book.simplify import number, truth
from cli.prose.book.vocabulary import atom, counts
from cli.prose.book.voice import Voice
from cli.prose.english import a, plural, quoted, singular, words
from dsl.diagnostics import joined
from dsl.model import expressions as e
from dsl.model.types import Sort

_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
_BOUNDS = {"<": "less than", "<=": "at most", ">": "more than", ">=": "at least"}
_ORDERS = {"<": "lower than", "<=": "no higher than", ">": "higher than", ">=": "no lower than"}
_COUNTS = {**_BOUNDS, "<": "fewer than", "==": "exactly"}
_MORE = {
    "<": ("fewer", "than"),
    "<=": ("no more", "than"),
    "==": ("exactly as many", "as"),
    ">=": ("at least as many", "as"),
    ">": ("more", "than"),
}


def having(left: e.Expr, value: str, voice: Voice) -> Clause:
    """That something has a value, in the verb that suits it."""
    match left:
        case e.Attribute(piece=die) if things.is_face(left, voice):
            return Clause(things.noun(die, voice), "show", value)
        case e.Apply(name="sum", arguments=(group,)):
            dice = groups.dice_behind(group, voice)
            if isinstance(amounts.holders(group), e.Rolled):
                return Clause(things.noun(dice, voice), "add", f"up to {value}")
            if dice is not group or groups.own_attribute(group) in ("number", "value"):
                pieces = groups.subject(amounts.holders(group), voice)
                return Clause(pieces, "add", f"up to {value}")
    return Clause(things.noun(left, voice), "be", value)


def compared(left: e.Expr, sign: str, right: e.Expr, voice: Voice) -> Claim:
    if _belongs_second(left, right):
        left, sign, right = right, _MIRRORED.get(sign, sign), left
    if (answer := truth(right)) is not None:
        return conditions.claim(left, voice, answer != (sign == "=="))
    if left.type.sort is Sort.TRUTH:
        both = (quoted(stated(conditions.claim(side, voice))) for side in (left, right))
        agree = "both true or both false" if sign == "==" else "one true and one false"
        return Clause(Noun(f"the statements {joined(both)}", plural=True), "be", agree)
    if sign == "!=" and things.applied(left, "count", "routed") and number(right) == 0:
        sign = ">"
    if sign == "!=":
        # "One player does not have" would not mean that the number of those who have is not one.
        idiom = (
            None
            if things.applied(left, "count", "routed", "alike")
            else _idiom(left, "==", right, voice)
        )
        return _negated(idiom) if idiom else denied(_plainly(left, "==", right, voice), True)
    return _idiom(left, sign, right, voice) or _plainly(left, sign, right, voice)


def _negated(clause: Clause) -> Clause:
    if clause.subject.text == "nobody":
        return replace(clause, subject=Noun("somebody"))
    if clause.rest.startswith("no "):
        return replace(clause, rest=f"some {clause.rest.removeprefix('no ')}")
    return denied(clause, True)


def _belongs_second(left: e.Expr, right: e.Expr) -> bool:
    """A sentence is about the member at hand, or else you, and never about a constant."""

    def interest(side: e.Expr) -> int:
        if isinstance(side, e.Literal):
            return 0
        member = side.key if isinstance(side, e.Stored) else side
        player = side.type.sort is Sort.PLAYER
        return 3 if player and isinstance(member, e.Bound) else 1 + things.applied(side, "you")

    return interest(left) < interest(right)


def _plainly(left: e.Expr, sign: str, right: e.Expr, voice: Voice) -> Clause:
    other = things.noun(right, voice)
    if things.is_face(left, voice) and things.is_face(right, voice) and sign == "==":
        assert isinstance(right, e.Attribute)
        return having(left, f"the same as {things.noun(right.piece, voice)}", voice)
    in_order = left.type.order or left.type.sort is Sort.RANKING
    found = having(left, words((_ORDERS if in_order else _BOUNDS).get(sign), other), voice)
    worked_out = left.type.sort is Sort.NUMBER and not isinstance(right, e.Literal)
    return (
        replace(found, verb="equal") if (sign, found.verb) == ("==", "be") and worked_out else found
    )


def _so_many(sign: str, n: int) -> tuple[str, bool]:
    """A determiner, and whether a plural follows it."""
    if (sign, n) in (("==", 0), ("<=", 0), ("<", 1)):
        return "no", True
    if (sign, n) == (">", 0):
        return "at least one", False
    return f"{_COUNTS[sign]} {'one' if n == 1 else atom(n)}", n != 1


def _idiom(left: e.Expr, sign: str, right: e.Expr, voice: Voice) -> Clause | None:
    if isinstance(right, e.Literal) and right.value is None:
        who = things.noun(left, voice).text
        return Clause(Noun("nobody"), "be", who)
    if things.attribute_name(left) == "kind" and isinstance(right, e.Literal):
        assert isinstance(left, e.Attribute)
        return Clause(things.noun(left.piece, voice), "be", a(voice.names.kind(str(right.value))))
    if sign == "==" and (found_as := which_card([(left, right)], voice)):
        return found_as
    if sign == "==" and isinstance(left, e.Apply) and left.name == "alike":
        (group,) = left.arguments
        aspect, count = amounts.aspect(group, voice), things.noun(right, voice)
        if number(right) not in (0, 1) and " " not in count.text:
            sort = "a kind" if aspect in ("face", "rank") else f"one {aspect}"
            pieces = groups.subject(amounts.holders(group), voice)
            return Clause(pieces, "include", f"{count} of {sort} but no more")
    if (n := number(right)) is None or left.type.order:
        return _as_many(left, sign, right, voice)
    amount, many = _so_many(sign, n)
    match left:
        case e.Apply(name="count", arguments=(group,)):
            return counting.how_many(group, amount, many, voice)
        case e.Apply(name="players"):
            return there_is(f"{amount.removeprefix('exactly ')} {plural('player', many)}", many)
        case e.Apply(name="routed"):
            pieces = Noun(f"{amount} {plural(voice.names.routed, many)}", many)
            return Clause(pieces, "have", f"just {amounts.gone(voice)}")
        case e.Apply(name="alike", arguments=(group,)) if sign in (">=", ">"):
            pieces = Noun(groups.some(amounts.holders(group), voice, amount), plural=True)
            aspect = amounts.aspect(group, voice)
            return Clause(pieces, "show" if aspect == "face" else "have", f"the same {aspect}")
        case e.Apply(name="different", arguments=(group,)):
            pieces = groups.subject(amounts.holders(group), voice)
            if (sign, n) == ("==", 1):
                return Clause(pieces, "be", f"all of one {amounts.aspect(group, voice)}")
            return Clause(
                pieces,
                "show",
                f"{amount} {'different ' * many}{plural(amounts.aspect(group, voice), many)}",
            )
        case e.Apply(name="sets", arguments=(group, size)):
            return Clause(
                _together(group, voice), "make", f"{amount} {amounts.sets(size, voice, many)}"
            )
        case e.Apply(name="run", arguments=(group,)) if sign in (">=", ">", "=="):
            return Clause(_together(group, voice), "make", f"a run of {amount}")
        case e.Arithmetic(operators=("%",), operands=(x, e.Literal(value=int(by)))) if (
            sign == "==" and (n == 0 or (n, by) == (1, 2))
        ):
            parity = ("even", "odd")[n] if by == 2 else f"a multiple of {atom(by)}"
            return Clause(things.noun(x, voice), "be", parity)
        case e.Stored() if (owner := things.sole_owner(left, voice)) and counts(left.name):
            return Clause(owner, "have", f"{amount} {counts(left.name, many)}")
        case e.Attribute() | e.Use() if found := things.counted_on(left, voice):
            return Clause(found[0], "have", f"{amount} {found[1] if many else singular(found[1])}")
    return None


def which_card(equal: list[tuple[e.Expr, e.Expr]], voice: Voice) -> Clause | None:
    """That a card is a heart, or the queen of spades, if that is what the equal pairs come to."""
    pieces, wanted = [], {}
    for left, right in equal:
        name = things.attribute_name(left)
        if not (name and isinstance(left, e.Attribute) and isinstance(right, e.Literal)):
            return None
        pieces.append(left.piece)
        wanted[name] = right.value
    subject, (kind, *others) = things.noun(pieces[0], voice), sorted(pieces[0].type.kinds)
    same = all(things.noun(piece, voice).text == subject.text for piece in pieces)
    if others or not same or len(wanted) < len(equal):
        return None
    name, unique = voice.names.cards_with(kind, wanted)
    if not name:
        return None
    return Clause(subject, "be", f"the {name}", unique=True) if unique else is_a(subject, name)


def _together(group: e.Expr, voice: Voice) -> Noun:
    return groups.subject(groups.dice_behind(group, voice), voice)


def _as_many(left: e.Expr, sign: str, right: e.Expr, voice: Voice) -> Clause | None:
    """A count against another: a zone's against a number for each player, say."""
    match left, right:
        case e.Apply(name="run", arguments=(values,)), e.Apply(name="count", arguments=(all_,)) if (
            sign == "==" and (run := groups.subject(amounts.holders(values), voice))
        ) and run.text == groups.subject(all_, voice).text:
            return Clause(run, "make", "one unbroken run")
        case e.Attribute(), e.Attribute(piece=die) if (
            found := things.counted_on(left, voice)
        ) and things.is_face(right, voice):
            more, than = _MORE[sign]
            return Clause(
                found[0], "have", f"{more} {found[1]} {than} {things.noun(die, voice)} shows"
            )
        case e.Apply(name="count", arguments=(e.InZone() as zone,)), e.Arithmetic(
            operators=("*",),
            operands=(e.Apply(name="players"), e.Literal())
            | (e.Literal(), e.Apply(name="players")),
        ):
            pieces = amounts.quantity(right, voice.names.noun(zone.type.member), voice)
            return Clause(
                things.noun(zone, voice), "hold", words(sign != "==" and _COUNTS[sign], pieces)
            )
        case (
            e.Apply(name="count", arguments=(e.InZone(owner=e.Expr() as one, key=None) as zone,)),
            e.Apply(name="count", arguments=(e.InZone(owner=e.Expr() as two, key=None) as other,)),
        ) if zone.name == other.name:
            owner, pieces = things.noun(one, voice), plural(voice.names.noun(zone.type.member))
            more, than = _MORE[sign]
            rest = f"{more} {pieces} {counting.in_own(zone, owner, voice)} {than}"
            return Clause(owner, "have", f"{rest} {things.noun(two, voice)}")
    return None
