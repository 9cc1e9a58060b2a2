"""Find what is wrong with a rule file."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from dsl.atoms import Atom
from dsl.diagnostics import Diagnostic, RulesetError
from dsl.load import RuleFile
from dsl.reading.files import locate
from tablerules.ruleset import FilePath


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
    file holds, and the file then need not exist.

    Raises `UsageError` for an unknown file, variant or option.
    """
    from tablerules.authoring.checks import (
        faults,  # Here, so that playing a game never loads the lint.
    )

    name, chosen = os.fspath(file), [variants] if isinstance(variants, str) else list(variants)
    path = locate(name) if text is None else Path(name)
    try:
        rule_file = RuleFile.read(path, None if text is None else {path.resolve(): text})
    except RulesetError as error:
        return list(error.diagnostics)
    return faults(rule_file, name, chosen, options, trials)
