"""Nouns that know their forms, and clauses that agree with them."""

import re
from dataclasses import dataclass, replace

from cli.prose.english import a, agreeing, words
from cli.prose.english import plural as plural_of
from dsl.diagnostics import joined


@dataclass(frozen=True, eq=False)
class Noun:
    text: str
    plural: bool = False  # It takes a plural verb, as "you" and "they" do.
    own: str = ""  # The possessive, if it has a short one.
    as_object: str = ""
    owner: "Noun | None" = None  # With `part`, what lets a clause start with "whose".
    part: str = ""
    afar: str = ""  # What a pronoun becomes when another thing of its sort is spoken of.

    def __str__(self) -> str:
        return self.as_object or self.text

    def owning(self, part: str, plural: bool = False) -> "Noun":
        text = f"{self.own} {part}" if self.own else f"the {part} of {self}"
        return Noun(text, plural, owner=self, part=part)

    @property
    def again(self) -> str:
        """The possessive of a player who has just been named."""
        return "your" if self is YOU else "their"


YOU = Noun("you", plural=True, own="your")


def named(text: str, plural: bool = False) -> Noun:
    """A noun that is short enough to take 's."""
    return Noun(text, plural, own=text + ("'" if plural and text.endswith("s") else "'s"))


def they() -> Noun:
    return Noun("they", True, "their", "them", afar="that player")


def it(noun: str) -> Noun:
    return Noun("it", own="its", afar=f"that {noun}")


@dataclass(frozen=True)
class Clause:
    subject: Noun
    verb: str
    rest: str = ""
    negative: bool = False
    sort: str = ""  # The noun in `rest`, if all that this says is what sort of thing it is.
    unique: bool = False  # `rest` names the only such thing.

    def predicate(self, plural: bool, must: bool = False) -> str:
        if must:
            verb = f"must {'not ' * self.negative}{self.verb}"
        elif self.verb == "be":
            verb = agreeing("be", plural) + " not" * self.negative
        elif self.negative:
            verb = f"{agreeing('do', plural)} not {self.verb}"
        else:
            verb = agreeing(self.verb, plural)
        return words(verb, plural_of(self.sort) if plural and self.sort else self.rest)


@dataclass(frozen=True)
class Joined:
    word: str  # and, or
    parts: tuple["Claim", ...]


Claim = Clause | Joined


def there_is(what: str, plural: bool = False) -> Clause:
    return Clause(Noun("there", plural), "be", what)


def is_a(subject: Noun, sort: str) -> Clause:
    return Clause(subject, "be", a(sort), sort=sort)


def stated(claim: Claim, must: bool = False, depth: int = 0) -> str:
    if isinstance(claim, Clause):
        return f"{claim.subject.text} {claim.predicate(claim.subject.plural, must)}"
    first = claim.parts[0]
    match claim:
        # "You must not be X or Y must be Z" would be read as two bans.
        case Joined("or", (Clause(negative=True) as unless, needed)) if must and not depth:
            return f"if {stated(denied(unless, True))}, {stated(needed, must)}"
    if isinstance(first, Clause) and all(
        isinstance(part, Clause) and part.subject.text == first.subject.text != "there"
        for part in claim.parts
    ):
        return f"{first.subject.text} {predicated(claim, None, first.subject.plural, must)}"
    return _linked(claim, [stated(part, must, depth + 1) for part in claim.parts], depth)


def _linked(claim: Joined, parts: list[str], depth: int) -> str:
    """A comma parts the outer clauses, and brackets hold any that lie deeper than a comma shows."""
    if depth > 1:
        return f"({f' {claim.word} '.join(parts)})"
    if depth:
        return "either " * (claim.word == "or") + f" {claim.word} ".join(parts)
    if any(isinstance(part, Joined) for part in claim.parts) or len(parts[0]) > 45:
        return f", {claim.word} ".join(parts)
    return joined(parts, claim.word)


def predicated(
    claim: Claim, subject: Noun | None, plural: bool, must: bool = False, depth: int = 0
) -> str:
    """What the claim says of `subject`, or nothing if it speaks of anything else."""
    if isinstance(claim, Clause):
        return claim.predicate(plural, must) if subject in (None, claim.subject) else ""
    parts = [predicated(part, subject, plural, must, depth + 1) for part in claim.parts]
    return _linked(claim, parts, depth) if all(parts) else ""


def relative(claim: Claim, member: Noun, plural: bool, person: bool, alone: bool = True) -> str:
    """Such as "who has a die" or "whose rank is 8", to follow the noun for `member`."""
    if said := predicated(claim, member, plural):
        return f"{'who' if person else 'that'} {said}"
    if isinstance(claim, Clause) and claim.subject.owner is member:
        if (
            (claim.verb, claim.negative) == ("be", False)
            and alone
            and re.fullmatch(rf"th(at|e \w+) {re.escape(claim.subject.part)}", claim.rest)
        ):
            return f"of {claim.rest}"  # Rather than "whose suit is the trump suit".
        return f"whose {claim.subject.part} {claim.predicate(claim.subject.plural)}"
    if isinstance(claim, Joined) and all(isinstance(part, Clause) for part in claim.parts):
        parts = [
            relative(part, member, plural, person, not n) for n, part in enumerate(claim.parts)
        ]
        if not parts[0].startswith("for "):
            return f" {claim.word} ".join(parts)
    return f"for {'whom' if person else 'which'} {stated(claim)}"


def denied(clause: Clause, negative: bool) -> Clause:
    return replace(clause, negative=clause.negative != negative)
