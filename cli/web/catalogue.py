"""The games that a host can pick from. A client names one by its key, and never by a path."""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cli.prose.english import capital
from cli.prose.language import ENGLISH, LANGUAGES, Language, language, translatable
from cli.prose.words import GameWords, words_in
from cli.web.limits import DEFAULT_ROUND_SECONDS, MAX_EFFORT, Refusal
from dsl.atoms import Atom
from dsl.bots import SMART
from dsl.load import RuleFile
from dsl.model.expressions import Chosen
from dsl.model.walk import find
from dsl.reading.files import BUNDLED, bundled_games, locate
from dsl.reading.tree import plain
from tablerules import Error, Ruleset, RulesetError, load

OWN = "own"
LEVELS = {"easy": f"{SMART},effort=20", "normal": SMART, "hard": f"{SMART},effort={MAX_EFFORT}"}

_MOST_PROBLEMS, _MOST_OF_A_LINE = 20, 200


@dataclass(frozen=True)
class Entry:
    """A rule file, and what its form starts out with."""

    file: str
    variants: Sequence[str] = ()
    options: Mapping[str, Atom] = field(default_factory=dict)
    players: int | None = None
    bot: str | None = None


class Catalogue:
    """Files are read afresh for each table, so an author's edit needs no restart."""

    def __init__(self, own: Entry | None = None) -> None:
        self.entries = {OWN: own} if own else {}
        for name in bundled_games():
            if not own or locate(own.file).resolve() != (BUNDLED / f"{name}.yaml").resolve():
                self.entries[name] = Entry(str(BUNDLED / f"{name}.yaml"))
        self._covers: dict[str, dict[str, dict[str, Any]]] = {}  # By key and language.

    def entry(self, key: str) -> Entry:
        if key not in self.entries:
            raise Refusal(translatable("There is no such game here."), 404)
        return self.entries[key]

    def covers(self, lang: Language) -> list[dict[str, Any]]:
        for key in self.entries.keys() - self._covers.keys() - {OWN}:
            ruleset = self.load(key, None, {})
            self._covers[key] = {code: _cover(key, ruleset, language(code)) for code in LANGUAGES}
        bundled = (self._covers[key][lang.code] for key in self.entries if key != OWN)
        own = [self._own_cover(lang)] if OWN in self.entries else []
        return own + sorted(bundled, key=lambda cover: not cover["translated"])

    def _own_cover(self, lang: Language) -> dict[str, Any]:
        """Its `edition` changes with anything that its form shows."""
        try:
            form = self.form(OWN, None, lang)
        except Error as error:
            name = Path(self.entries[OWN].file).name
            blank = {"summary": "", "min_players": 1, "max_players": 1, "families": []}
            form = {"key": OWN, "title": name, **blank, "problems": _problems(error)}
        return form | {"edition": zlib.crc32(json.dumps(form).encode())}

    def load(
        self, key: str, variants: Sequence[str] | None, options: Mapping[str, Atom]
    ) -> Ruleset:
        entry = self.entry(key)
        chosen = entry.variants if variants is None else variants
        return load(entry.file, chosen, {**entry.options, **options})

    def form(
        self, key: str, variants: Sequence[str] | None, lang: Language = ENGLISH
    ) -> dict[str, Any]:
        """What can be set with these variants, which may change the options and the players."""
        entry, ruleset = self.entry(key), self.load(key, variants, {})
        rules, offered = ruleset.checked.rules, RuleFile.read(locate(entry.file)).variants
        has_choices, words = bool(rules.moves or any(find(Chosen, rules))), words_in(ruleset, lang)
        strategies = {name: capital(words.word(name, of="strategies")) for name in rules.strategies}
        return {
            **_cover(key, ruleset, lang),
            "default_players": entry.players or rules.default_players,
            "variants": [
                {
                    "name": name,
                    "label": capital(words.word(name, of="variants")),
                    "help": words.help(name, "variants") or edit.text("help"),
                    "chosen": name in ruleset.variants,
                }
                for name, edit in offered.items()
            ],
            "options": [_option(name, ruleset, words) for name in ruleset.options],
            "bot": entry.bot or rules.bot.text,
            "strategies": ruleset.strategies,
            "strategy_labels": {"random": lang.text("Random"), **strategies},
            "levels": LEVELS if has_choices and SMART not in rules.strategies else {},
            "has_choices": has_choices,
            "seconds": DEFAULT_ROUND_SECONDS * any(m.on_timeout for m in rules.moves.values()),
        }


def _option(name: str, ruleset: Ruleset, words: GameWords) -> dict[str, Any]:
    declared = plain(ruleset.checked.tree.section("options").section(name))
    return {
        **declared,
        "name": name,
        "default": ruleset.options[name],
        "label": capital(words.word(name, of="options")),
        "help": words.help(name, "options"),
        "choices": [[capital(words.word(one)), one] for one in declared.get("one_of", ())],
    }


def _problems(error: Error) -> list[dict[str, str]]:
    if not isinstance(error, RulesetError):
        return [{"message": str(error)}]
    errors = [found for found in error.diagnostics if found.severity == "error"]
    return [
        {
            "place": str(found.span),
            "message": f"{found.message} {found.hint}".rstrip(),
            "rule": found.span.source.line_text(found.span.line).strip()[:_MOST_OF_A_LINE],
        }
        for found in errors[:_MOST_PROBLEMS]
    ]


def _cover(key: str, ruleset: Ruleset, lang: Language) -> dict[str, Any]:
    words = words_in(ruleset, lang)
    return {
        "key": key,
        "title": words.title,
        "summary": words.summary,
        "translated": words.is_translated,
        "min_players": ruleset.players[0],
        "max_players": ruleset.players[-1],
        "families": sorted({kind.family for kind in ruleset.checked.rules.kinds.values()}),
    }
