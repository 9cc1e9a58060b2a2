"""English for the story, the book and reports alike: plurals, articles, lists and sentences.

A name in another script is left as it is.
"""

import re

_PLURALS = {
    "die": "dice",
    "man": "men",
    "woman": "women",
    "child": "children",
    "foot": "feet",
    "tooth": "teeth",
    "goose": "geese",
    "mouse": "mice",
    "ox": "oxen",
    "life": "lives",
    "knife": "knives",
    **{one: f"{one[:-1]}ves" for one in ("wolf", "leaf", "half", "thief", "elf", "dwarf", "loaf")},
    **{one: f"{one}es" for one in ("domino", "hero", "potato", "tomato", "torpedo")},
}
_SINGULARS = {several: one for one, several in _PLURALS.items()}
_UNCHANGED = ("sheep", "fish", "deer")
_VERBS = {"be": ("is", "are"), "have": ("has", "have")}
_SOUNDS_LIKE_A_VOWEL = re.compile(r"(?i)[aei]|o(?!ne|nce)|u(?!ni|s[eu])|hour|hono|8|1[18]s?\b")
_FEW = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def is_plural(noun: str) -> bool:
    last = noun.rpartition(" ")[2]
    return last in _SINGULARS or bool(re.search(r"(?<=.[^sui'])s$", last))


def singular(noun: str) -> str:
    start, space, last = noun.rpartition(" ")
    if last in _SINGULARS or not is_plural(last):
        return start + space + _SINGULARS.get(last, last)
    return re.sub(r"(?<=..)ies$", "ys", re.sub(r"(ss|x|ch|sh)es$", r"\1s", noun))[:-1]


def plural(noun: str, many: bool = True) -> str:
    start, space, last = noun.rpartition(" ")
    if many and last in _PLURALS:
        return start + space + _PLURALS[last]
    if not many or not noun.isascii() or last in _SINGULARS or last in _UNCHANGED:
        return noun
    if noun.endswith(("ss", "us", "x", "ch", "sh")):
        return f"{noun}es"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return noun if noun.endswith(("s", "dice")) else f"{noun}s"


def a(noun: str) -> str:
    return f"{'an' if _SOUNDS_LIKE_A_VOWEL.match(noun) else 'a'} {noun}"


def counted(count: int, noun: str) -> str:
    """Such as `1 die` or `3 lives`."""
    return f"{count:,} {plural(noun, count != 1)}"


def so_many(count: int, noun: str) -> str:
    """Such as `one die` or `3 lives`."""
    return f"one {noun}" if count == 1 else counted(count, noun)


def in_words(count: int, one: str, several: str) -> str:
    """Such as `a 1` or `two 5s`, where a count in digits would run into a face."""
    if count == 1:
        return a(one)
    return f"{_FEW[count - 2] if count - 2 < len(_FEW) else f'{count:,}'} {several}"


def ordinal(number: int) -> str:
    if 1 <= number <= 5:
        return ("first", "second", "third", "fourth", "fifth")[number - 1]
    return nth(number)


def nth(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10) if number % 100 // 10 != 1 else None
    return f"{number}{ending or 'th'}"


def agreeing(verb: str, plural: bool) -> str:
    if verb in _VERBS:
        return _VERBS[verb][plural]
    if not plural and re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return verb if plural else verb + ("es" if verb.endswith(("o", "s", "ch", "sh")) else "s")


def spaced(name: str) -> str:
    return name.replace("_", " ")


def words(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part)


def capital(text: str) -> str:
    first = 1 + text.startswith("“")
    return text[:first].upper() + text[first:]


def lower(text: str) -> str:
    """For a sentence of our own that turns out to be the second half of one."""
    return text[:1].lower() + text[1:]


def sentence(text: str) -> str:
    """An author's own line may have its full stop already."""
    text = " ".join(text.split())
    return text and capital(text) + "." * (text.rstrip("”\"')")[-1:] not in ".!?:…؟。")


def quoted(text: str) -> str:
    return f"“{text}”"
