"""Say why a text is not YAML. The parser names what it met; an author needs what they did."""

import re
from itertools import islice

import yaml

from dsl.diagnostics import Diagnostic, Note
from dsl.reading.tree import too_deep
from dsl.source import Source, Span

_TAB_INDENT = re.compile(r"^ *(?:- *)?(\t)[ \t]*[^\s#]", re.MULTILINE)
_TIGHT_DASH = re.compile(r" *(-)[^\s\d-]")
_TIGHT_COLON = re.compile(r" *(?:- +)?[\w-]+(:)\S")
_KEY = re.compile(r" *(?:- +)*[^\s#\[{][^#]*?:(?: |$)")
_QUOTE_IT = "If it is part of the text, put the whole text in quotes."


def explain(error: yaml.YAMLError, source: Source) -> list[Diagnostic]:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return [Diagnostic(Span(source), "This file has a character that YAML does not allow.")]
    here, opened = (
        Span(source, at := source.offset(mark.line, mark.column), at + 1)
        for mark in (error.problem_mark, error.context_mark or error.problem_mark)
    )
    if "nesting" in str(error.problem):  # The parser looks ahead, and has a limit of its own.
        return list(too_deep(here).diagnostics)
    if _TAB_INDENT.match(source.line_text(here.line)):
        message = "This line is indented with a tab, which YAML does not allow."
        tabs = islice(_TAB_INDENT.finditer(source.text), 20)
        return [Diagnostic(Span(source, *t.span(1)), message, "Indent with spaces.") for t in tabs]
    return [_mistake(f"{error.context} {error.problem}", here, opened)]


def _mistake(said: str, here: Span, opened: Span) -> Diagnostic:
    source = here.source
    letter, before = source.text[here.start : here.end], _line(here)[: here.column - 1]
    if "escape" in said or "hexdecimal" in said:
        hint = "Use single quotes, or none, to keep a backslash as it is."
        return Diagnostic(here, "Inside double quotes, a backslash starts a special code.", hint)
    if "quoted scalar" in said:
        return Diagnostic(opened, "This quote is not closed.", "Close it, or remove it.")
    if "expected ':'" in said:
        hint = "A key has a colon after it, and a step has `- ` before it."
        return _tight(opened) or Diagnostic(
            _words(opened), "This line is neither a key nor a step.", hint
        )
    if "mapping values are not allowed" in said:
        return _stray_colon(here, before)
    if "flow" in said:
        return _in_brackets(here, opened)
    if "sequence entries are not allowed" in said:
        message = "A list cannot start on the line of its key."
        return Diagnostic(here, message, "Move the `- ` to a line of its own, below.")
    if "while scanning" in said or "keys are not allowed" in said:
        message = (
            f"YAML gives a special meaning to `{source.text[opened.start : opened.end]}` here."
        )
        return Diagnostic(opened, message, _QUOTE_IT)
    if letter in ("]", "}", ","):
        return Diagnostic(here, f"This `{letter}` belongs to no bracket.", "Remove it.")
    if before.strip(" -"):
        message = "This is left over, since YAML ends the value at its closing quote or bracket."
        hint = "Remove it, or put the whole value in another pair of quotes."
        return Diagnostic(_words(here), message, hint)
    hint = "Keys that belong together start in the same column, and so do the dashes of a list."
    message = "This line does not line up with those above it."
    if here.column == opened.column and (letter == "-" or "collection" in said):
        message = "Lines with a dash and lines without one are mixed at this indent."
    return _tight(here) or Diagnostic(_words(here), message, hint)


def _stray_colon(here: Span, before: str) -> Diagnostic:
    if _KEY.match(before):
        message = "Because of this second colon, YAML takes the text before it for a key."
        return Diagnostic(here, message, f"Remove it, or start a new line. {_QUOTE_IT}")
    source, line = here.source, here.line - 1
    while line > 1 and source.line_text(line).strip()[:1] in ("", "#"):
        line -= 1
    above = _words(Span(source, source.offset(max(line - 1, 0), 0)))
    if tight := _tight(above):
        return tight
    if not _KEY.match(_line(above)) and not _line(above).lstrip().startswith("-"):
        return Diagnostic(above, "This line has no colon.", "A key ends with one.")
    message = "This line is indented as if it belonged to the one above, which is complete."
    note = Note(above, "This line already has its value.")
    start = Span(source, here.start - len(before))
    return Diagnostic(_words(start), message, "Line it up with the keys that it goes with.", note)


def _in_brackets(here: Span, opened: Span) -> Diagnostic:
    text = here.source.text
    bracket, letter = text[opened.start : opened.end], text[here.start : here.end]
    if bracket not in ("[", "{"):
        return Diagnostic(here, "A value is missing here, or a bracket above is not closed.")
    closer = "]" if bracket == "[" else "}"
    if here.line != opened.line or not letter:
        hint = f"Add its `{closer}`, or the comma that is missing between two of its lines."
        return Diagnostic(opened, f"This `{bracket}` is not closed.", hint)
    if letter in "]}":
        return Diagnostic(here, f"A `{bracket}` is closed by `{closer}`, not by `{letter}`.")
    if letter == ":":
        return Diagnostic(
            here, "A comma is missing before this key, or this colon is one too many."
        )
    hint = "Add a comma before it; or if it is part of a statement, put the statement in quotes."
    return Diagnostic(here, f"Inside `{bracket}...{closer}`, YAML cannot read this.", hint)


def _tight(place: Span) -> Diagnostic | None:
    for pattern, sign in ((_TIGHT_DASH, "dash"), (_TIGHT_COLON, "colon")):
        if found := pattern.match(_line(place)):
            at = place.start - place.column + 1 + found.start(1)
            return Diagnostic(
                Span(place.source, at, at + 1), f"This {sign} needs a space after it."
            )
    return None


def _line(place: Span) -> str:
    return place.source.line_text(place.line)


def _words(start: Span) -> Span:
    """From a place to the end of its line, without the spaces around."""
    rest = _line(start)[start.column - 1 :].partition(" #")[0]
    return Span(
        start.source, start.start + len(rest) - len(rest.lstrip()), start.start + len(rest.rstrip())
    )
