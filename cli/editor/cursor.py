"""Where the cursor stands in a rule file that may be half written.

Only its own line and those that it is indented under are read, so a mistake anywhere else, or an
open bracket further on, does not get in the way.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import yaml

from dsl.atoms import clean, is_name_letter
from dsl.limits import MAX_NESTING
from dsl.parse import Start
from dsl.reading.merge import EDITS, is_steps
from dsl.reading.schema import Route

_HERE = "\ue000"  # A private letter, which marks the cursor in the text that YAML reads.
_LEAD = re.compile(r" *(-(?= |$))?")
_ALONE = re.compile(rf"[^:{{\[]*{_HERE}[^:#]*(#.*)?")


@dataclass(frozen=True)
class Cursor:
    """In a key, `written` leads to its mapping; in a value, to that value."""

    written: Route
    in_key: bool
    may_be_key: bool  # It stands alone on its line, so a colon may yet follow.
    before: str  # The text of the key or value, up to the cursor.
    after: str
    line: int
    column: int
    lines: dict[int, str] = field(default_factory=dict)  # Its own and those above it, by number.
    effects: frozenset[str] = frozenset()  # The attributes of cards that hold steps.

    @property
    def variant(self) -> str:
        in_variant = len(self.written) > 1 and self.written[0] == "variants"
        return str(self.written[1]) if in_variant else ""

    @property
    def route(self) -> Route:
        """The place in a whole game that this stands for, when it is an edit of one."""
        route = self.written[2:] if self.variant else self.written
        for at, part in enumerate(route):
            if part in EDITS and holds_steps(route[:at]):
                rest = route[at + (1 if part in ("prepend", "append") else 2) :]
                return route[:at] + rest
        return route

    @property
    def names_a_step(self) -> bool:
        """Whether a key here is an old step, as in `replace: {OLD: NEW}`."""
        return holds_steps(self.route) and self.written[-1] in ("before", "after", "replace")

    @property
    def in_effect(self) -> bool:
        names = [part for part in self.route if isinstance(part, str)]
        return names[:1] == ["cards"] and len(names) > 3 and names[-1] in self.effects

    @property
    def in_brackets(self) -> bool:
        """Whether it stands where a text of the author's words names a value."""
        return self.route[:1] == ("words",) and self.before.rfind("{") > self.before.rfind("}")

    @property
    def start(self) -> Start | None:
        """What the grammar reads here, if it reads anything."""
        match [part for part in self.route if isinstance(part, str)]:
            case ["phases" | "moves", _, "next"]:
                return "transition"
            case ["strategies", _]:
                return "advice"
            case ["moves", _, "pick"]:
                return "pick"
            case _ if self.in_effect:
                return "step"
            case (
                ["setup", *block]
                | ["penalties" | "actions", _, *block]
                | ["phases" | "moves", _, "do", *block]
            ):
                last = block[-1] if block else "do"
                return (
                    "step" if last in ("do", "else") else None if last == "name" else "expression"
                )
            case ["moves", _, "when" | "right"] | ["match", _]:
                return "expression"
            case ["end", *_, "when" | "winner" | "loser" | "score"]:
                return "expression"
            case ["tiebreaks"] | ["measures" | "values", _] | ["values", _, "start"]:
                return "expression"
            case ["measures", _, "per" | "value"]:
                return "expression"
            case ["words", *_, "if" | "to" | "as" | "add" | "for" | "row"] if len(self.route) > 3:
                return "expression"
            case ["words", "define", _] | ["words", "show", "totals", _]:
                return "expression"
            case ["words", "moves" | "lines" | "endings", *_] if self.in_brackets:
                return "expression"
            case ["routing", _, _] | ["define", _] if isinstance(self.route[-1], str):
                return "expression"
        return None

    def word(self) -> tuple[str, str]:
        """The word at the cursor, in the part before it and the part after."""
        if self.in_key and self.route not in (("define",), ("actions",)):
            return self.before, self.after
        signs = "" if self.start or self.in_key else "-./\\"  # As in `hold-at-20` or a file's name.

        def run(text: str) -> int:
            stops = (n for n, letter in enumerate(text) if not _in_word(letter, signs))
            return next(stops, len(text))

        return self.before[len(self.before) - run(self.before[::-1]) :], self.after[
            : run(self.after)
        ]

    @property
    def name(self) -> str:
        return clean("".join(self.word())).strip()

    @property
    def leading(self) -> str:
        """What stands before that word; in an effect, since the end of the last step."""
        text = clean(self.before.removesuffix(self.word()[0]))
        text = text.rpartition("{")[2] if self.in_brackets else text
        return re.split("[;؛\n]", text)[-1] if self.in_effect else text


def _in_word(letter: str, signs: str) -> bool:
    return is_name_letter(letter) or letter in signs or not clean(letter)


def holds_steps(route: Route) -> bool:
    """Whether a variant can edit the list here, with `append` and the like."""
    return is_steps(tuple(map(str, route)))


def cursor_at(text: str, line: int, column: int) -> Cursor | None:
    """There is none in a comment."""
    lines = text.replace("\xa0", " ").replace(_HERE, " ").split("\n")
    own = lines[line][:column] + _HERE + lines[line][column:]
    above = dict(reversed(list(_outer_lines(lines, line, _indent(own)))))
    alone = _ALONE.fullmatch(own) is not None
    for attempt in (own, own.partition(" #")[0] + ":"):
        if found := _find("\n".join([*above.values(), attempt])):
            route, in_key, value = found
            before, _, after = value.partition(_HERE)
            shown = {**above, line: lines[line]}
            return Cursor(route, in_key, alone, before, after, line, column, shown)
    return None


def _indent(line: str) -> float:
    """A dash may stand in the column of the key that it is under."""
    lead = _LEAD.match(line)
    assert lead
    return lead.end() - 0.5 * bool(lead[1])


def _outer_lines(lines: list[str], line: int, indent: float) -> Iterator[tuple[int, str]]:
    for number in reversed(range(line)):
        text = lines[number]
        if text.strip()[:1] not in ("", "#") and _indent(text) < indent:
            indent = _indent(text)
            yield number, text


def _find(text: str) -> tuple[Route, bool, str] | None:
    """The route to the marked key or value, whether it is a key, and its text."""
    # For each open collection: 0 in a list; in a mapping its key at hand, or None before a key.
    trail: list[str | int | None] = []
    try:
        for event in yaml.parse(text, Loader=yaml.SafeLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                trail.append(0 if isinstance(event, yaml.SequenceStartEvent) else None)
                if len(trail) > MAX_NESTING:
                    return None
                continue
            value = getattr(event, "value", "")
            if _HERE in value:
                return tuple(p for p in trail if p is not None), trail[-1:] == [None], value
            if isinstance(event, yaml.CollectionEndEvent):
                trail.pop()
            if trail and trail[-1] != 0:
                trail[-1] = clean(value).strip() if trail[-1] is None else None
    except yaml.YAMLError:
        pass
    return None
