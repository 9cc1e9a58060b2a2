"""One statement or expression to a tree of phrases, placed in the file that it came from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import platformdirs
from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedToken
from lark.lexer import Lexer

from dsl import syntax_hints as hints
from dsl.atoms import RESERVED, is_name_letter
from dsl.diagnostics import Diagnostic, RulesetError, did_you_mean
from dsl.limits import MAX_ALL_WORDS, MAX_NESTING, MAX_WORDS
from dsl.reading.tree import Mapping, Scalar, Sequence, too_deep
from dsl.source import Source, Span

FORMS = hints.FORMS
Start = Literal["step", "transition", "advice", "expression", "pick"]
Actions = dict[str, tuple[str, ...]]  # The ruleset's own statements, with their parameters.

_WORD = re.compile(
    r"""(?P<NUMBER>\d+(?![\w.]|\.\d)|\d+(?=\.\.))
      | (?P<FRACTION>\d+\.\d+)
      | (?P<NAME>[^\s!-/:-@\[-^`{-~“”‘’«»−×÷≤≥≠،؛–—]+)
      | (?P<TEXT>"[^"]*"|'[^']*'|“[^”]*”|‘[^’]*’|«[^»]*»)
      | (?P<SIGN>\.\.|[<>=!]=|=[<>]|<>|&&|\|\||\S)""",
    re.VERBOSE,
)
_INNER_DASH = re.compile(r"\n +(-) +[^\W\d]")
_LOOK_ALIKES = {"−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "،": ","}
_SIGNS = {"+": "PLUS", "-": "MINUS"} | dict.fromkeys("*/%", "SCALING")
_SIGNS |= dict.fromkeys(hints.COMPARISONS, "COMPARE")
_SECTIONS_OF_LINES = ["setup", "phases", "routing", "moves", "penalties", "end", "tiebreaks"]
_SECTIONS_OF_LINES += ["strategies", "measures", "actions", "match"]
_MOST_RECASED = 4  # Each costs another reading of the line.
_RANKS = ("highest", "lowest")
_NESTING = {"brackets", "list", "call", "index", "dot", "not", "negative", "end_of", "prefixed"}
_NESTING |= {"best", "conditional", "rolled", "power", "without", "sized"}


@dataclass(frozen=True, slots=True, eq=False)
class Phrase:
    """`form` is a rule of the grammar; `name`, `number`, `text` or `word`; or "" if left out."""

    form: str
    span: Span
    text: str = ""
    parts: tuple["Phrase", ...] = ()

    def __bool__(self) -> bool:
        return bool(self.form)


def parse(scalar: Scalar, start: Start, actions: Actions | None = None) -> Phrase:
    line = _Line(scalar, actions)
    try:
        return line.phrase(line.tree(start), 0)
    except RulesetError:
        if miscased := line.miscased(start):
            raise miscased from None
        span = scalar.span
        dash = _INNER_DASH.search(span.source.text, span.start, span.end)
        if not dash or start in ("expression", "pick") or scalar.text.startswith("-"):
            raise
        message = "This line is indented more than the one above, so YAML joins the two."
        place = Span(span.source, *dash.span(1))
        raise RulesetError(Diagnostic(place, message, "Line up their dashes.")) from None


def verbs() -> list[str]:
    """The words that can start a step."""
    return _spellings(_started("step").choices())


def words(text: str) -> Iterator[re.Match[str]]:
    return _WORD.finditer(text)


def check_length(rules: Mapping) -> None:
    """Refuse more words than can be checked in good time, before any is parsed."""
    defined = (node for _, node in rules.section("define") if isinstance(node, Scalar))
    waiting, total = [*filter(None, map(rules.get, _SECTIONS_OF_LINES)), *defined], 0
    while waiting:
        if isinstance(node := waiting.pop(), Mapping):
            waiting += (value for _, value in node)
        elif isinstance(node, Sequence):
            waiting += node.items
        elif (total := total + len(_Line(node).words)) > MAX_ALL_WORDS:
            message = f"In all, the rules pass the limit of {MAX_ALL_WORDS:,} words and signs."
            raise RulesetError(Diagnostic(node.span, message))


def following(text: str, start: Start, actions: Actions | None = None) -> tuple[list[str], bool]:
    """The keywords that may come after the start of a line, and whether a name may."""
    # With a value after it, a last `any` or `next` counts as a keyword.
    line = _unplaced(f"{text} name", actions)
    try:
        parser, _ = line.fed(start, len(line.words) - 1)
    except RulesetError:
        return [], False
    accepted = parser.accepts()
    return [word for word in _spellings(accepted) if word.isalpha()], "NAME" in accepted


class _FedByHand(Lexer):
    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any) -> Iterator[Token]:
        return iter(())


@cache
def _parser() -> Lark:
    # Building the tables takes longer than all the rest of a run, so they are kept between runs.
    try:
        kept: str | bool = str(
            platformdirs.user_cache_path("tablerules", ensure_exists=True) / "grammar"
        )
    except OSError:
        kept = False
    return Lark(
        Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer=_FedByHand,
        start=["step", "transition", "advice", "expression", "pick"],
        propagate_positions=True,
        cache=kept,
    )


def _started(start: Start) -> Any:
    return _parser().parse_interactive("", start)


@cache
def _keywords() -> dict[str, str]:
    return {terminal.pattern.value: terminal.name for terminal in _parser().terminals}


def _spellings(terminals: Any) -> list[str]:
    return sorted(word for word, terminal in _keywords().items() if terminal in terminals)


class _Line:
    def __init__(self, scalar: Scalar, actions: Actions | None = None) -> None:
        self.actions = actions or {}
        self.read = 0  # How many words the parser has taken.
        self.text = scalar.text
        self.source = scalar.span.source
        self.offsets = _offsets(scalar)
        self.words = list(islice(words(self.text), MAX_WORDS + 1))
        if len(self.words) > MAX_WORDS:
            message = f"This line has more words and signs than the limit of {MAX_WORDS:,}."
            raise self.mistake(self.words[-1], message)

    def span(self, start: int, end: int) -> Span:
        return Span(self.source, self.offsets[start], self.offsets[max(start, end - 1)] + 1)

    def mistake(self, word: re.Match[str], message: str, hint: str = "") -> RulesetError:
        return RulesetError(Diagnostic(self.span(*word.span()), message, hint))

    def fed(self, start: Start, count: int) -> tuple[Any, list[re.Match[str]]]:
        """A parser that has read `count` words, and the brackets that are still open."""
        parser = _started(start)
        opened: list[re.Match[str]] = []
        for number, word in enumerate(self.words[:count]):
            if word[0] in "([":
                opened.append(word)
                if len(opened) > MAX_NESTING:
                    raise too_deep(self.span(*word.span()))
            elif word[0] in ")]" and opened:
                opened.pop()
            terminal = self.terminal(number, parser.choices())
            spelling = _LOOK_ALIKES.get(word[0], word[0])
            try:
                parser.feed_token(Token(terminal, spelling, word.start(), 1, 1, 1, 1, word.end()))
            except UnexpectedToken as error:
                raise self.unexpected(number, error.expected, start) from None
            self.read = number + 1
        return parser, opened

    def tree(self, start: Start) -> Tree[Token]:
        if not self.words:
            raise RulesetError(Diagnostic(self.span(0, 0), "There is nothing written here."))
        parser, opened = self.fed(start, len(self.words))
        try:
            tree: Tree[Token] = parser.feed_eof()
        except UnexpectedToken as error:
            if opened:
                raise self.mistake(opened[-1], f"This `{opened[-1][0]}` is not closed.") from None
            last = self.words[-1]
            if last[0] == ".":
                raise self.mistake(last, "A line has no full stop here.", "Remove it.") from None
            hint = self.form(start, error.expected)
            raise self.mistake(last, f"This stops too soon, after `{last[0]}`.", hint) from None
        return tree

    def miscased(self, start: Start) -> RulesetError | None:
        """For a line that has failed: the word that would lead further with other capitals.

        It may stand before the one that stops the line, as `Any` does in `Any hand`.
        """
        known = [*self.actions, *(word for word in _keywords() if word.isalpha())]
        rights = {word.casefold(): word for word in known}
        near = self.words[max(self.read + 1 - _MOST_RECASED, 0) : self.read + 1]
        for word in reversed(near):
            if word[0] in known or not (right := rights.get(word[0].casefold())):
                continue
            text = self.text[: word.start()] + right + self.text[word.end() :]
            other = _unplaced(text, self.actions)
            try:
                other.tree(start)
            except RulesetError:
                if other.read <= self.read:
                    continue
            message = f"`{word[0]}` is not the same as `{right}`."
            return self.mistake(word, message, did_you_mean(word[0], right))
        return None

    def terminal(self, number: int, choices: Any) -> str:
        word = self.words[number]
        text = _LOOK_ALIKES.get(word[0], word[0])
        if word.lastgroup == "FRACTION":
            raise self.mistake(word, "Numbers are whole here.", "For a half, divide: `x / 2`.")
        if text == "," and self.at(number + 1) == "then" and "_BEFORE_THEN" in choices:
            return "_BEFORE_THEN"
        if word.lastgroup == "SIGN":
            return _SIGNS.get(text) or _keywords().get(text, "UNKNOWN")
        if word.lastgroup == "NUMBER" and "SIZE" in choices and self.is_size(number):
            return "SIZE"
        if word.lastgroup != "NAME":
            return str(word.lastgroup)
        if text[0].isdecimal():
            hint = hints.for_digit_first(text)
            raise self.mistake(word, f"`{text}` is neither a number nor a name.", hint)
        if not text.isascii() and not all(map(is_name_letter, text)):
            raise self.mistake(word, f"`{text}` is not a name.", "If it is a word, quote it.")
        keyword = _keywords().get(text)
        # Any other keyword is one only where it cannot be a name, so `no` and `roll` stay free.
        soft = keyword in choices and ("NAME" not in choices or self.starts_value(number + 1))
        if keyword and (text in RESERVED or soft):
            return "DIRECTION" if "DIRECTION" in choices and text in _RANKS else keyword
        if "ACTION" in choices and text in self.actions:
            return "ACTION" if self.actions[text] else "BARE_ACTION"
        return "SIZE" if "SIZE" in choices and self.is_size(number) else "NAME"

    def at(self, number: int) -> str:
        return self.words[number][0] if 0 <= number < len(self.words) else ""

    def is_size(self, number: int) -> bool:
        """As the 3 in `3 cards in hand`, and not the one in `put 3 die in cup`."""
        if self.at(number + 2) != "in" or self.words[number + 1].lastgroup != "NAME":
            return False
        if self.at(number) in (*hints.ARTICLES, "all", "every") or self.at(number + 1) in RESERVED:
            return False
        return self.at(0) != "put" and self.at(number - 1) != "roll"

    def starts_value(self, number: int) -> bool:
        if number == len(self.words):
            return False
        word = self.words[number]
        spaced = word.start() > self.words[number - 1].end()
        if word[0] == "-":
            return spaced and not self.text[word.end() :].startswith(" ")
        if word.lastgroup == "SIGN":
            return spaced and word[0] in "(["
        return word[0] not in RESERVED

    def unexpected(self, number: int, expected: set[str], start: Start) -> RulesetError:
        word, texts = self.words[number], [word[0] for word in self.words]
        if number == 0 and start == "step":
            hint = hints.for_first_word(texts, [*verbs(), *self.actions])
            return self.mistake(word, f"A step cannot start with `{word[0]}`.", hint)
        hint = hints.for_stray_word(texts, number, start, _spellings(expected))
        where = f"after `{texts[number - 1]}`" if number else "at the start"
        message = f"`{word[0]}` does not fit {where}."
        return self.mistake(word, message, hint or self.form(start, expected))

    def form(self, start: Start, expected: set[str]) -> str:
        texts = [word[0] for word in self.words]
        if start == "step" and texts[0] in self.actions:
            return f"The form is `{hints.call_form(texts[0], self.actions[texts[0]])}`."
        return hints.for_form(texts, start, expected, _spellings(expected))

    def phrase(self, node: Tree[Token] | Token | None, depth: int) -> Phrase:
        if node is None:
            return Phrase("", self.span(0, len(self.text)))
        if isinstance(node, Token):
            span = self.span(node.start_pos or 0, node.end_pos or 0)
            form = node.type.lower() if node.type in ("NAME", "NUMBER", "TEXT") else "word"
            if node.type == "SIZE":
                form = "number" if node[0].isdecimal() else "name"
            return Phrase(form, span, node[1:-1] if form == "text" else str(node))
        start, end = node.meta.start_pos, node.meta.end_pos
        depth += node.data in _NESTING
        if depth > MAX_NESTING or (node.data == "step" and len(node.children) > MAX_NESTING + 1):
            raise too_deep(self.span(start, end))
        parts = tuple(self.phrase(child, depth) for child in node.children)
        return Phrase(str(node.data), self.span(start, end), self.text[start:end], parts)


def _unplaced(text: str, actions: Actions | None) -> _Line:
    return _Line(Scalar(Span(Source("", text), 0, len(text)), text, text), actions)


def part_of(scalar: Scalar, start: int, end: int) -> Scalar:
    """Some of its text, placed in the file."""
    offsets, text = _offsets(scalar), scalar.text[start:end]
    span = Span(scalar.span.source, offsets[start], offsets[max(start, end - 1)] + 1)
    return Scalar(span, text, text)


def _offsets(scalar: Scalar) -> "range | list[int]":
    """Where each character stands in the file. Quotes, escapes and folded lines shift them."""
    span, text = scalar.span, scalar.text
    if (at := span.source.text.find(text, span.start, span.end)) >= 0:
        return range(at, at + len(text) + 1)
    offsets, at = [], span.start
    for letter in text:
        found = span.source.text.find(letter, at, min(at + 200, span.end))
        if found >= 0 and not letter.isspace():
            at = found + 1
        offsets.append(max(at - 1, span.start))
    return [*offsets, at]
