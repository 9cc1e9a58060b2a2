"""Conditions as clauses. Those that compare two things are in comparisons.py."""

from dataclasses import replace

from cli.prose.book import comparisons, counting, groups, terms, things
from cli.prose.book.clauses import Claim, Clause, Joined, Noun, denied, named, stated
from cli.prose.book.simplify import number, spread, truth
from cli.prose.book.vocabulary import as_written, cited, members_of, plain
from cli.prose.book.voice import UnknownForm, Voice
from cli.prose.english import quoted
from dsl.model import expressions as e
from dsl.model.ruleset import FACE_UP
from dsl.model.types import Sort, group_of

_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def claim(expr: e.Expr, voice: Voice, negative: bool = False) -> Claim:
    match expr:
        case e.Apply(name="not", arguments=(inner,)):
            return claim(inner, voice, not negative)
        case e.Apply(name="and") if card := _one_card(expr.arguments, voice):
            return denied(card, negative)
        case e.Apply(name="and" | "or"):
            word = "and" if (expr.name == "and") != negative else "or"
            return _joined(word, [claim(part, voice, negative) for part in expr.arguments])
        case e.Apply(name="if", arguments=(test, *_)) if any(
            things.applied(part, "if") for part in spread(test)
        ):  # Told twice, as below, each test within a test would double the length.
            told = (stated(claim(part, voice)) for part in expr.arguments)
            whole = quoted("if {}, then {}; otherwise {}".format(*told))
            return Clause(Noun(f"the statement {whole}"), "be", "false" if negative else "true")
        case e.Apply(name="if", arguments=(test, then, otherwise)):
            arms = ((False, then), (True, otherwise))
            both = [[claim(test, voice, no), claim(arm, voice, negative)] for no, arm in arms]
            return _joined("or", [_joined("and", pair) for pair in both])
        case e.Apply(name=sign, arguments=(left, right)) if sign in _OPPOSITE:
            return comparisons.compared(left, _OPPOSITE[sign] if negative else sign, right, voice)
        case e.Apply(name="in", arguments=(item, e.Over(how="each") as each)):
            same = e.Apply(expr.type, expr.span, "==", (each.body, item))
            having = e.Over(
                group_of(each.binder.type), expr.span, "where", each.binder, each.group, same
            )
            return claim(e.Apply(expr.type, expr.span, "any", (having,)), voice, negative)
        case e.Stored(key=e.Expr() as team) if expr.name in voice.names.of_teams:
            return Clause(things.noun(team, voice), "have", mark(expr, voice), negative)
        case e.Stored(owner=None) if expr.name in voice.names.rules.values:
            return Clause(things.noun(expr, voice), "be", "off" if negative else "on")
        case e.Apply(name="any" | "no", arguments=(group,)):
            none = (expr.name == "no") != negative
            return counting.how_many(group, "no" if none else "at least one", False, voice)
    return denied(_clause(expr, voice), negative)


def _one_card(tests: tuple[e.Expr, ...], voice: Voice) -> Clause | None:
    sides = [test.arguments for test in tests if isinstance(test, e.Apply) and test.name == "=="]
    equal = [(left, right) for left, right in sides]
    return comparisons.which_card(equal, voice) if len(equal) == len(tests) else None


def _joined(word: str, parts: list[Claim]) -> Claim:
    flat = (p.parts if isinstance(p, Joined) and p.word == word else (p,) for p in parts)
    first, *others = (part for some in flat for part in some)
    return Joined(word, (first, *others)) if others else first


def _clause(expr: e.Expr, voice: Voice) -> Clause:
    match expr:
        case e.Literal():
            return Clause(Noun("this rule"), "hold", negative=not truth(expr))
        case e.Apply(name="in", arguments=(item, group)):
            return _among(item, group, voice)
        case e.Apply(name="out", arguments=(player,)):
            return Clause(things.noun(player, voice), "be", voice.names.out)
        case e.Stored(name=name) if name in voice.names.rules.results:
            return Clause(Noun(quoted(plain(name))), "be", "noted as true")
        case e.Stored(owner=e.Expr() as owner):
            return Clause(things.noun(owner, voice), "have", mark(expr, voice))
        case e.Attribute(piece=piece) if things.attribute_name(expr) == FACE_UP:
            return Clause(things.noun(piece, voice), "be", "face up")
        case e.Attribute(piece=piece) if name := things.attribute_name(expr):
            return Clause(things.noun(piece, voice), "be", f"marked {quoted(plain(name))}")
        case e.Use():
            return terms.passing(expr, voice)
        case e.LookUp(table=table, key=key):
            voice.names.tables.setdefault(table, key)
            return Clause(
                Noun(f"the {cited(table)} table"), "say", f"yes for {things.noun(key, voice)}"
            )
        case e.Bound() | e.Attribute() | e.Chosen() | e.Apply(name="first" | "random"):
            return Clause(things.noun(expr, voice), "be", "yes")
    raise UnknownForm(expr.span)


def mark(flag: e.Stored, voice: Voice) -> str:
    """A player's true or false value, as a thing that they have or have not."""
    key = None if flag.name in voice.names.of_teams else flag.key
    return things.noun(replace(flag, owner=None, key=key), voice).text


def table_keyed_by(group: e.Expr, voice: Voice) -> str:
    """The look-up table whose keys a list stands for, as in `square in ladders`."""
    if not things.applied(group, "list"):
        return ""
    keys, written = members_of(group), as_written(group)  # A saved game's rules have no text.
    alike = (name for name, one in voice.names.rules.tables.items() if tuple(one.entries) == keys)
    return next((name for name in alike if written in (name, "")), "")


def _among(item: e.Expr, group: e.Expr, voice: Voice) -> Clause:
    if table := table_keyed_by(group, voice):
        voice.names.tables.setdefault(table, item)
        return Clause(things.noun(item, voice), "be", f"listed in the {cited(table)} table")
    match group:
        case e.Apply(name="list"):
            return comparisons.having(item, groups.listed(group, voice, "or"), voice)
        case e.Apply(name="range", arguments=(low, high)):
            ends = things.noun(low, voice), things.noun(high, voice)
            return comparisons.having(item, "a number from {} to {}".format(*ends), voice)
        case e.Apply(name="still_in"):
            return Clause(things.noun(item, voice), "be", voice.names.still_in)
        case e.Expr(type=found) if found.whole:
            return Clause(things.noun(item, voice), "be", things.place(group, voice))
    return Clause(things.noun(item, voice), "be", f"among {groups.some(group, voice, 'the')}")


def knowing(test: e.Expr | None, voice: Voice) -> Voice:
    """What a condition has just named need not be spelled out again."""
    match test:
        case e.Apply(name="==", arguments=(e.Apply(name="count", arguments=(who,)), one)) if (
            number(one) == 1 and who.type.member.sort is Sort.PLAYER
        ):
            return voice.having_said(groups.some(who, voice, "the", False), named("that player"))
        case e.Apply(name="in", arguments=(key, keys)):
            if name := table_keyed_by(keys, voice):
                found = voice.names.rules.tables[name].type
                phrase = things.noun(e.LookUp(found, test.span, name, key), voice).text
                return voice.having_said(phrase, Noun(f"the {voice.names.noun(found)} given there"))
    return voice
