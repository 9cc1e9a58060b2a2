"""Which attributes of cards are effects, told by the steps that say `do card.effect`.

This has to be known before the rules are checked: a line break means something only in an effect,
and only an effect can lead to a part of a library.
"""

import re
from collections.abc import Iterable, Iterator

from dsl.reading.cards.columns import Column
from dsl.reading.merge import NAME, STEP_SECTIONS
from dsl.reading.tree import Mapping, lines_under

_DO = re.compile(r"(?:^|[;؛\n])\s*do\b([^;؛\n]*)")
_WORD_OR_BRACKET = re.compile(rf"{NAME.pattern}|[()]")


def done_in(text: str) -> Iterator[str]:
    """For each `do` in a step or an effect, the last name before its suffixes."""
    for step in _DO.finditer(text):
        depth, last = 0, ""
        for word in _WORD_OR_BRACKET.findall(step[1]):
            if word in ("if", "for") and not depth:
                break
            depth += (word == "(") - (word == ")")
            last = last if word in "()" else word
        yield last


def effect_names(rules: Mapping, columns: Iterable[Column]) -> set[str]:
    """One effect may do another, but there are none unless a step does the first."""

    def done_under(*sections: str) -> set[str]:
        lines = (line for section in sections for line in lines_under(rules.get(section)))
        return {name for line in lines for name in done_in(line.text)}

    if not (names := done_under(*STEP_SECTIONS)):
        return names
    names |= done_under("cards")
    unread = list(columns)
    while done := [column for column in unread if column.name in names]:
        unread = [column for column in unread if column.name not in names]
        names |= {name for column in done for one in column.as_steps for name in done_in(one.text)}
    return names
