"""Which names and words may stand at the cursor. Completion offers them; hover looks one up."""

import re
from collections.abc import Iterator

from cli.editor import glossary
from cli.editor.cursor import Cursor
from cli.editor.outline import SECTIONS, Name, Outline, find_in, node_at
from dsl.atoms import clean, is_name
from dsl.parse import following, words
from dsl.reading.merge import bare_name
from dsl.reading.tree import Mapping, as_list
from dsl.source import Span

_KINDS = ("die", "kind of card", "token")
_EVENTS = ("phase", "move", "penalty", "ending")
_VALUES = ("zone", "value", "option", "definition", "result", *_KINDS, "attribute", "word")
_MEMBER = re.compile(r"(?<![\w.])([^\s.,:\"'(\[{]+)\s+in\s")


def in_reach(cursor: Cursor, outline: Outline) -> tuple[list[Name], dict[str, str]]:
    """The ruleset's names, nearest first, and the language's words with what each means."""
    if cursor.in_key or not cursor.start:
        return _named(outline, *_outside_statements(cursor)), {}
    keywords, named = following(cursor.leading, cursor.start, outline.actions)
    said = [word[0] for word in words(cursor.leading)]
    # The parser tells the comma of a ranking from others only by the word after it.
    if said[-1:] == [","] and following(f"{cursor.leading} then", cursor.start, outline.actions)[1]:
        keywords = [*keywords, "then"]
    is_verb = cursor.start == "step" and said in ([], ["secretly"])
    meanings = glossary.STATEMENTS | ({} if is_verb else glossary.KEYWORDS)
    known = {word: meanings.get(word, "") for word in keywords}
    if not named:
        return _named(outline, "action") if is_verb and not said else [], known
    if cursor.start == "step" and said[:1] + said[-1:] == ["turn", "face"]:
        return [], glossary.SIDES
    of_team = glossary.OF_A_TEAM if outline.tree.get("teams") else {}
    sorts = _within_statement(cursor, said)
    if sorts is not None:
        return _named(outline, *sorts), {} if sorts is _EVENTS else known
    if said[-1:] == ["."]:
        parts = _named(outline, "attribute", "zone", "value", "definition")
        return [name for name in parts if _follows_dot(name)], glossary.OF_A_PLAYER | of_team
    built_in = glossary.FUNCTIONS | glossary.BUILT_INS | of_team
    built_in |= glossary.IN_AN_EFFECT if cursor.in_effect else {}
    own = outline.of_words if cursor.route[:1] == ("words",) else []
    return [*_members(cursor, outline), *own, *_named(outline, *_VALUES)], built_in | known


def _named(outline: Outline, *sorts: str) -> list[Name]:
    return [name for what in sorts for name in outline.names if name.what == what]


def _follows_dot(name: Name) -> bool:
    declared = name.entry and name.entry[1]
    per_player = isinstance(declared, Mapping) and declared.get("per") is not None
    per_player |= name.text in glossary.MATCH_VALUES and name.text != "games_played"
    return per_player or name.what in ("attribute", "definition")


def _outside_statements(cursor: Cursor) -> tuple[str, ...]:
    route = [part for part in cursor.route if isinstance(part, str)]
    if cursor.in_key:
        match route:
            case [section] if section in SECTIONS:
                return (SECTIONS[section],)
            case ["examples", _, "given" | "expect" as part]:
                return ("zone", "value", *["measure"] * (part == "expect"))
            case ["examples", _, "options"]:
                return ("option",)
            case ["words", "labels" | "help"]:
                return (*_VALUES, *_EVENTS, "variant")
            case ["words", "moves" | "endings" as section]:
                return (section.removesuffix("s"),)
            case ["words", "show", "empty"]:
                return ("value",)
        return ()
    match route:
        case ["words", "moves", _, "token"]:
            return ("zone",)
        case ["words", "show", "hide"]:
            return ("value", "zone", "phase")
        case ["words", _, _, *_, "before" | "after" | "instead of" | "in"]:
            return ("phase", "move", "penalty", "action")
        case ["zones", _, "holds"]:
            return _KINDS
        case ["moves", _, "wrong"]:
            return ("penalty",)
        case ["bot"]:
            return ("strategy",)
        case ["examples", _, "moves"] | ["examples", _, "expect", "legal"]:
            return ("word",) if cursor.leading.strip("0123456789 ") else ("move",)
        case ["examples", _, "variants"]:
            return ("variant",)
        case ["examples", _, _, "phase" | "ending" as what]:
            return (what,)
        case (
            ["zones" | "values", _, "index" | "one_of"]
            | ["cards", _, "each" | "state", _]
            | ["dice", _, *_]
        ):
            return ("definition", "option")
    return ()


def _within_statement(cursor: Cursor, said: list[str]) -> tuple[str, ...] | None:
    """The only sorts of name that fit after these words, or None for any value."""
    first, last = (said[0], said[-1]) if said else ("", "")
    if cursor.start == "transition" and not said:
        return ("phase", "ending")
    if cursor.start == "advice" and said in ([], ["choose"]):
        return () if said else ("move",)
    if said[-2:] == ["times", "("]:
        return _EVENTS
    if cursor.start != "step":
        return None
    if first in ("choose", "secretly", "race") and {"among", "if", "for"}.isdisjoint(said):
        return ("move",)
    if last == "by":
        return ("routing table",)
    return {"penalty": ("penalty",), "let": ("result",)}.get(first) if len(said) == 1 else None


def _members(cursor: Cursor, outline: Outline) -> Iterator[Name]:
    """Names for the member at hand: of a filter, a loop, a pick, or a parameter."""
    source = outline.tree.span.source
    starts = [0, *(end.end() for end in re.finditer("\n", source.text))]
    taken = {name.text for name in _named(outline, *_VALUES[:5], "die", "attribute")}
    for number, line in reversed(cursor.lines.items()):
        at = starts[min(number, len(starts) - 1)]
        found = [] if re.search(r"\bput\s", line) else list(_MEMBER.finditer(line))
        for member in found:
            if is_name(text := clean(member[1])) and text not in (*taken, "not"):
                span = Span(source, at + member.start(), at + member.end(1))
                yield Name(text, "member", span, about=line.strip(" -"))
    match cursor.route:
        case ("define" | "actions" as section, str(written), *_):
            # An edit of an action's steps may go by its name alone.
            keys = (key for key, _ in outline.tree.section(section))
            declared = next((k for k in keys if bare_name(k.text) == bare_name(written)), None)
            head, key = (declared.text, declared.span) if declared else (written, Span(source))
            for word in list(words(head))[1:]:
                if is_name(word[0]):
                    yield Name(
                        word[0], "parameter", find_in(key, word[0], head.find("(")), about=head
                    )
        case ("words", "endings", *_):
            for side in ("winners", "losers"):
                yield Name(side, "member", Span(source), about=f"The {side} of the game")
        case ("moves", str(move), *_) | ("words", "moves", str(move), *_):
            yield from _picks(outline, move)
        case ("strategies", *_):
            yield from _picks(outline, "".join(cursor.leading.split()[:1]))


def _picks(outline: Outline, move: str) -> Iterator[Name]:
    for pick in as_list(node_at(("moves", move, "pick"), outline.tree)):
        text = getattr(pick, "text", "")
        if not text.startswith("where ") and (member := _MEMBER.search(text)):
            yield Name(member[1], "pick", find_in(pick.span, member[1]), about=f"pick: {text}")
