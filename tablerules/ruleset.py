"""A rule file, with variants and options, becomes a `Ruleset`."""

import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from dsl.atoms import Atom, clean, spelled
from dsl.diagnostics import Diagnostic, RulesetError
from dsl.load import Checked, RuleFile
from dsl.model.ruleset import Holder
from dsl.reading.files import locate
from dsl.reading.tree import plain
from interpreter.analysis.secret_flow import SecretFlow
from interpreter.analysis.sight import Sight
from interpreter.compile.compiler import compile_rules
from interpreter.machine.machine import Machine
from tablerules.cheats import cheat_warnings

FilePath = str | os.PathLike[str]


class Ruleset:
    """A checked game with its variants and options applied. `load` makes one."""

    def __init__(
        self,
        checked: Checked,
        file: str,
        variants: Iterable[str] = (),
        settings: Mapping[str, Atom] | None = None,
    ) -> None:
        self.checked = checked
        self.file = file
        self.variants = tuple(dict.fromkeys(map(clean, variants)))
        self.settings = dict(settings or {})
        self._machine: Machine | None = None

    def __repr__(self) -> str:
        return f"<Ruleset {' + '.join([self.title, *self.variants])}>"

    @property
    def title(self) -> str:
        return self.checked.rules.title

    @property
    def summary(self) -> str:
        return self.checked.rules.summary

    @property
    def players(self) -> range:
        """The numbers of players that it can be played by."""
        return range(self.checked.rules.min_players, self.checked.rules.max_players + 1)

    @property
    def options(self) -> dict[str, Atom]:
        return {name: option.value for name, option in self.checked.rules.options.items()}

    @property
    def strategies(self) -> list[str]:
        return ["random", *self.checked.rules.strategies]

    @property
    def warnings(self) -> list[Diagnostic]:
        return [*self.checked.warnings, *self._cheats]

    @cached_property
    def _cheats(self) -> list[Diagnostic]:
        rules = self.checked.rules
        holders: list[Holder] = [*rules.zones.values(), *rules.values.values()]
        if not rules.strategies or all(holder.seen_by == "everyone" for holder in holders):
            return []
        try:
            # With one player, nothing that an owner sees would be a secret.
            machine = self.compiled(max(rules.default_players, min(rules.max_players, 2)))
        except RulesetError:  # Whatever needs the machine will say so.
            return []
        return list(cheat_warnings(SecretFlow(Sight(machine))).values())

    def compiled(self, players: int) -> Machine:
        """The last one is kept, as the warnings and the table mostly need the same."""
        machine = self._machine
        if machine is None or machine.players != players:
            machine = self._machine = compile_rules(self.checked.rules, players)
        return machine

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_machine": None}

    def to_dict(self) -> dict[str, Any]:
        """The resolved rules as JSON data: no variants or `extends`; all files inline."""
        data: dict[str, Any] = plain(self.checked.tree)
        if texts := self.checked.translations.texts:
            stored = {code: dict(named) for code, named in texts.items()}
            data["words"] = {**data.get("words", {}), "translations": stored}
        return data

    def arguments(self) -> list[str]:
        """What loads these rules on the command line."""
        variants = (word for name in self.variants for word in ("-v", name))
        pairs = (f"{name}={spelled(value)}" for name, value in self.settings.items())
        return [self.file, *variants, *(word for pair in pairs for word in ("--set", pair))]


def load(
    file: FilePath, variants: str | Iterable[str] = (), options: Mapping[str, Atom] | None = None
) -> Ruleset:
    """Read and check a rule file, or a bundled game by its name.

    Raises `RulesetError` for a mistake in the rules, and `UsageError` for an unknown file,
    variant or option.
    """
    name, chosen = os.fspath(file), [variants] if isinstance(variants, str) else list(variants)
    checked = RuleFile.read(locate(name)).check(chosen, (options or {}).items())
    return Ruleset(checked, name, chosen, options)


def from_dict(data: dict[str, Any], name: str) -> Ruleset:
    """The reverse of `Ruleset.to_dict`, for saved games and workers."""
    return Ruleset(RuleFile.from_data(data, name).check(), name)
