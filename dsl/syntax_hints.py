"""The likely repair for a line that does not parse, from the words around the one that stops it."""

import re

from dsl.atoms import RESERVED, is_name
from dsl.diagnostics import listing, suggest

FORMS = {
    "put": "put NUMBER KIND in ZONE",
    "roll": "roll ZONE`, `roll DIE`, `roll NUMBER DIE` or `roll DIE and DIE",
    "shuffle": "shuffle ZONE",
    "deal": "deal NUMBER from ZONE to ZONE",
    "move": "move PIECES to ZONE",
    "route": "route ZONE by TABLE",
    "let": "let NAME = VALUE",
    "set": "set NAME to VALUE",
    "add": "add NUMBER to NAME",
    "subtract": "subtract NUMBER from NAME",
    "choose": "choose MOVE or MOVE",
    "secretly": "secretly choose MOVE or MOVE",
    "race": "race MOVE or MOVE",
    "stop": "stop race",
    "penalty": "penalty NAME",
    "reveal": "reveal SECRET` or `reveal SECRET to PLAYER",
    "start": "start with PLAYER",
    "eliminate": "eliminate PLAYER",
    "skip": "skip PLAYER",
    "bench": "bench PLAYER",
    "reverse": "reverse",
    "new": "new deal",
    "turn": "turn CARD face up",
    "do": "do CARD.ATTRIBUTE",
}
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
ARTICLES = ("the", "a", "an", "your", "my")

_RANKS = dict.fromkeys(("most", "best", "biggest", "largest", "greatest", "max"), "highest")
_RANKS |= dict.fromkeys(("fewest", "least", "worst", "smallest", "min"), "lowest")
_OTHER_VERBS = {
    "roll": ("throw", "reroll", "toss"),
    "deal": ("draw",),
    "move": ("give", "pass", "take", "discard", "play"),
    "put": ("place", "create"),
    "add": ("increase", "gain"),
    "subtract": ("decrease",),
    "reveal": ("show", "flip"),
}
_REPAIRS = {
    "=": "To compare, write `==`.",
    "is": "To compare, write `==`.",
    "=<": "Write `<=`.",
    "=>": "Write `>=`.",
    "<>": "Write `!=`.",
    "&&": "Write `and`.",
    "||": "Write `or`.",
    "!": "Write `not`.",
    '"': "Close the quote.",
    "'": "Close the quote. For what a player has, write a dot, as in `left.hand`.",
    "#": "A comment needs a space before its `#`.",
    "unless": "Write `if not`.",
    "when": "Write `if`.",
    "into": "Write `to`.",
    "onto": "Write `to`.",
}
_JOINERS = {"roll": "and", **dict.fromkeys(("choose", "secretly", "race"), "or")}
_CONTINUATIONS = {"and", "or", "not", "where", "if", "for", "..", ".", "[", "(", "of", "among"}
_CONTINUATIONS |= {"at", "until", "face"}


def call_form(action: str, parameters: tuple[str, ...]) -> str:
    return f"{action} {', '.join(parameters).upper()}".strip()


def for_first_word(words: list[str], verbs: list[str]) -> str:
    word = words[0]
    if word == "-":
        return "A dash needs a space after it."
    if word in ("if", "while", "for"):
        last = "Put this part last, as in `reverse if ...`; or w" if word != "while" else "W"
        head = "for each" if word == "for" else word
        return f"{last}rite `{head}:` with a colon, and the steps under `do:`."
    if words[1:2] and words[1] in ("=", "+", "-", "."):
        return "Write `set NAME to VALUE`, or `add VALUE to NAME`."
    if word.lower() in ("end", "win", "lose", "next", "go", "goto"):
        return "Play leaves a phase by a line of `next`, and who wins is said under `end`."
    for verb, others in _OTHER_VERBS.items():
        if word.lower() in others:
            return f"Write `{FORMS[verb]}`."
    return suggest(word, verbs, f"A step starts with {listing(verbs, 'or', 30)}.")


def for_stray_word(words: list[str], at: int, start: str, keywords: list[str]) -> str:
    """`keywords` could have stood at `at`. Gives "" if only the form of the line can be said."""
    word, before = words[at], words[at - 1] if at else ""
    if word == "possible" or words[at : at + 2] == ["if", "possible"]:
        return "`if possible` ends a line of a move's `pick`."
    if before == word == "*":
        return "For a power, write `^`."
    if before in ARTICLES:
        return f"Leave out `{before}`."
    if before in _RANKS and is_name(word) and word not in RESERVED:
        return f"Did you mean `{_RANKS[before]} {word}`?"
    if words[at : at + 3] == ["is", "not", "empty"]:
        return f"Write `any {before}`."
    if words[at : at + 2] == ["is", "empty"]:
        return f"Write `no {before}`."
    if at == 2 and words[0] in ("move", "deal") and before.isdecimal() and "from" in words[3:4]:
        return f"Leave out the kind of piece: `deal {before} from ZONE to ZONE`."
    if words[:3] == ["deal", "up", "to"]:
        return "To fill a zone up, deal what it lacks: `deal 10 - count(ZONE) from ...`."
    if before in ("all", "every"):
        return f"Leave out `{before}`. To test them all, write `no GROUP where not ...`."
    if word == "each" and before in ("to", "from", "in"):
        return "Name the zone, and put `for each player` at the end."
    if before == "for" and "each" in keywords:
        return "Write `for each`."
    if words[0] == "choose" and word == "in" and start == "step":
        return "Name a move here; or write `let NAME = choose NAME in GROUP`."
    if before in ("next", "first", "random", "highest", "lowest") and "." in keywords:
        return f"Put round brackets around it, as in `({before} {word}).score`."
    if word in (",", ";", "then") and start == "step" and set(words[at + 1 : at + 2]) & set(FORMS):
        return "Give each step a line of its own."
    if word == "," and start == "step" and _JOINERS.get(words[0]) in keywords:
        return f"Write `{_JOINERS[words[0]]}` between each two, and no commas."
    if word == "=" and words[0] == "set" and "to" in keywords:
        return "Write `set NAME to VALUE`."
    if word in COMPARISONS and set(words[:at]) & set(COMPARISONS):
        return "Compare two things at a time, as in `3 < x and x < 9`."
    if word in (")", "]") and words[: at + 1].count(word) > words[:at].count("(["[word == "]"]):
        return "It closes no bracket, so remove it."
    if word in _REPAIRS and (word not in ("into", "onto") or "to" in keywords):
        return _REPAIRS[word]
    if words[at - 2 : at - 1] == ["."] and is_name(word) and word.istitle():
        column = f"{before}_{word}".lower()
        return f"A column is written in small letters, with `_` for a space: `{column}`."
    return suggest(word, [other for other in keywords if other != word], "")


def for_form(words: list[str], start: str, expected: set[str], keywords: list[str]) -> str:
    if "NUMBER" in expected:
        return "A name or a number should come next."
    if expected == {"NAME"}:
        return "A name should come next."
    if start == "transition":
        return "The form is `PHASE`, `PHASE for PLAYER` or `PHASE if CONDITION`."
    if start == "step" and words[0] in FORMS:
        return f"The form is `{FORMS[words[0]]}`."
    needed = [word for word in keywords if word not in _CONTINUATIONS]
    if 0 < len(needed) <= 3:
        return f"Next should come {listing(needed, 'or')}."
    return "A sign such as `+` or `==`, or a word such as `and`, may be missing."


def for_digit_first(word: str) -> str:
    if dice := re.fullmatch(r"(\d+)[dD]\d+", word):
        return f"Name a die under `dice`, then write `roll {dice[1]} die`."
    return "Put a space after a number, and quotes around a word such as this."
