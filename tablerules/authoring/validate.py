"""Find what is wrong with a rule file."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from dsl.atoms import Atom
from dsl.diagnostics import Diagnostic, RulesetError
from dsl.load import RuleFile
from dsl.reading.files import locate, shown_name
from dsl.reading.translations import is_translation, original_of
from tablerules.ruleset import FilePath

if TYPE_CHECKING:
    from tablerules.authoring.checks import Report


def validate(
    file: FilePath,
    variants: str | Iterable[str] = (),
    options: Mapping[str, Atom] | None = None,
    *,
    trials: bool = True,
    text: str | None = None,
) -> list[Diagnostic]:
    """The errors and warnings of a rule file, in the order of their places.

    The plain game and each variant are checked in turn; with `variants` or `options`, just that
    combination is. Without `trials`, no game is played. `text` is checked in place of what the
    file holds, and the file then need not exist. A translation is checked with its game.

    Raises `UsageError` for an unknown file, variant or option.
    """
    return report_on(file, variants, options, trials, text).diagnostics


def report_on(
    file: FilePath,
    variants: str | Iterable[str],
    options: Mapping[str, Atom] | None,
    trials: bool,
    text: str | None = None,
) -> "Report":
    """What `validate` finds, with the rules as they were read."""
    from tablerules.authoring.checks import Report, examine  # Playing a game never loads the lint.

    name, chosen = os.fspath(file), [variants] if isinstance(variants, str) else list(variants)
    path = locate(name) if text is None else Path(name)
    unsaved = {} if text is None else {path.resolve(): text}
    if is_translation(path, unsaved) and (original := original_of(path)):
        path, name, trials = original, shown_name(original), False  # It is checked with its game.
    try:
        rule_file = RuleFile.read(path, unsaved)
    except RulesetError as error:
        return Report(list(error.diagnostics), {})
    return examine(rule_file, name, chosen, options, trials)
