"""Let the book call things what their author does.

A labelled name is still the same string, so every look-up works as before. Only `vocabulary.plain`,
through which each name goes on its way into a sentence, sees the difference.
"""

from dataclasses import is_dataclass
from typing import Any

from cli.prose.english import is_plural, spaced
from dsl.model import expressions as e
from dsl.model import ruleset as r
from dsl.model import steps as s
from dsl.model.types import Type
from dsl.model.words import Words, forms_in
from dsl.source import Span

_SECTIONS: dict[type, str] = {
    **dict.fromkeys((e.InZone, r.Zone), "zones"),
    **dict.fromkeys((e.Stored, r.Value), "values"),
    **dict.fromkeys((s.Decide, r.Move), "moves"),
    **dict.fromkeys((r.Transition, r.Phase), "phases"),
    **dict.fromkeys((s.Penalise, r.Penalty), "penalties"),
    r.Option: "options",
}


class Labelled(str):
    label: str


def label_of(name: str, words: Words, *sections: str) -> str:
    """In the name's own number, on which the book's grammar rests. Nothing, if it has none."""
    keys = (*(f"labels.{section}.{name}" for section in sections), f"labels.{name}")
    forms = forms_in(next(filter(None, map(words.texts.get, keys)), ""))
    return forms[is_plural(spaced(name)) and len(forms) > 1]


def with_labels(rules: r.Ruleset) -> r.Ruleset:
    done: dict[int, Any] = {}  # Parts are shared, and told apart by identity.

    def visit(part: Any, section: str) -> Any:
        if isinstance(part, str) and (label := label_of(part, rules.words, section)):
            part = Labelled(part)
            part.label = label
        elif isinstance(part, tuple):
            return tuple(visit(one, section) for one in part)
        elif isinstance(part, dict):
            return {visit(key, section): visit(one, section) for key, one in part.items()}
        elif is_dataclass(type(part)) and not isinstance(part, Span | Type | Words | e.Binder):
            if id(part) not in done:
                own, fields = _SECTIONS.get(type(part), ""), vars(part).items()
                done[id(part)] = type(part)(**{key: visit(one, own or key) for key, one in fields})
            return done[id(part)]
        return part

    if not any(name.startswith("labels.") for name in rules.words.texts):
        return rules
    labelled: r.Ruleset = visit(rules, "")
    return labelled
