"""English grammar: nouns that know their forms, and clauses that agree with them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from cli.prose.story.words import joined, plural

_VERBS = {"be": ("is", "are"), "have": ("has", "have")}
_SOUNDS_LIKE_A_VOWEL = re.compile(r"(?i)[aei]|o(?!ne|nce)|u(?!ni|s[eu])|hour|hono|8|1[18]\b")
_IRREGULAR = {"dice": "die", "lives": "life", "dominoes": "domino", "wolves": "wolf"}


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

    def predicate(self, plural: bool, must: bool = False) -> str:
        if must:
            verb = f"must {'not ' * self.negative}{self.verb}"
        elif self.verb == "be":
            verb = agreeing("be", plural) + " not" * self.negative
        elif self.negative:
            verb = f"{agreeing('do', plural)} not {self.verb}"
        else:
            verb = agreeing(self.verb, plural)
        return words(verb, self.rest)


@dataclass(frozen=True)
class Joined:
    word: str  # and, or
    parts: tuple["Claim", ...]


Claim = Clause | Joined


def there_is(what: str, plural: bool = False) -> Clause:
    return Clause(Noun("there", plural), "be", what)


def agreeing(verb: str, plural: bool) -> str:
    if verb in _VERBS:
        return _VERBS[verb][plural]
    return verb if plural else verb + ("es" if verb.endswith(("o", "s", "ch", "sh")) else "s")


def stated(claim: Claim, must: bool = False, depth: int = 0) -> str:
    if isinstance(claim, Clause):
        return f"{claim.subject.text} {claim.predicate(claim.subject.plural, must)}"
    first = claim.parts[0]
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


def relative(claim: Claim, member: Noun, plural: bool, person: bool) -> str:
    """Such as "who has a die" or "whose rank is 8", to follow the noun for `member`."""
    if said := predicated(claim, member, plural):
        return f"{'who' if person else 'that'} {said}"
    if isinstance(claim, Clause) and claim.subject.owner is member:
        if (claim.verb, claim.negative) == ("be", False) and re.fullmatch(
            rf"th(at|e \w+) {re.escape(claim.subject.part)}", claim.rest
        ):
            return f"of {claim.rest}"  # Rather than "whose suit is the trump suit".
        return f"whose {claim.subject.part} {claim.predicate(claim.subject.plural)}"
    if isinstance(claim, Joined) and all(isinstance(part, Clause) for part in claim.parts):
        parts = [relative(part, member, plural, person) for part in claim.parts]
        if not parts[0].startswith("for "):
            return f" {claim.word} ".join(parts)
    return f"for {'whom' if person else 'which'} {stated(claim)}"


def denied(clause: Clause, negative: bool) -> Clause:
    return replace(clause, negative=clause.negative != negative)


def words(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part)


def series(items: Iterable[object], joiner: str = "and") -> str:
    return joined(map(str, items), joiner)


def capital(text: str) -> str:
    first = 1 + text.startswith("“")
    return text[:first].upper() + text[first:]


def lower(text: str) -> str:
    """For a sentence of the book's own that turns out to be the second half of one."""
    return text[:1].lower() + text[1:]


def sentence(text: str) -> str:
    """An author's own line may have its full stop already."""
    text = " ".join(text.split())
    return text and capital(text) + "." * (text.rstrip("”\"')")[-1:] not in ".!?:…؟。")


def so_many(count: int, noun: str) -> str:
    return f"one {noun}" if count == 1 else f"{count:,} {several(noun)}"


def quoted(text: str) -> str:
    return f"“{text}”"


def a(noun: str) -> str:
    return f"{'an' if _SOUNDS_LIKE_A_VOWEL.match(noun) else 'a'} {noun}"


def is_plural(noun: str) -> bool:
    last = noun.rpartition(" ")[2]
    return last in _IRREGULAR or bool(re.search(r"(?<=.[^sui])s$", last))


def singular(noun: str) -> str:
    start, space, last = noun.rpartition(" ")
    if last in _IRREGULAR or not is_plural(last):
        return start + space + _IRREGULAR.get(last, last)
    return re.sub(r"(?<=..)ies$", "ys", re.sub(r"(ss|x|ch|sh)es$", r"\1s", noun))[:-1]


def several(noun: str, many: bool = True) -> str:
    start, space, last = noun.rpartition(" ")
    irregular = {one: more for more, one in _IRREGULAR.items()}
    irregular |= {last: f"{last}es"} if last.endswith(("ss", "us")) else {}
    return noun if not many else start + space + irregular.get(last, plural(last))


def ordinal(number: int) -> str:
    if 1 <= number <= 5:
        return ("first", "second", "third", "fourth", "fifth")[number - 1]
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10) if number % 100 // 10 != 1 else None
    return f"{number}{ending or 'th'}"
