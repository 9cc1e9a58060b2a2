"""Card lists and pictures lie inside their rule file's folder: a stranger's rules read no more."""

import os
import unicodedata
from pathlib import Path

from dsl.diagnostics import Diagnostic, RulesetError
from dsl.reading.tree import Scalar


def inside(named: Scalar) -> tuple[Path, Path]:
    """The folder of the rule file in which a path is written, and where the path leads."""
    home = named.span.source.folder
    if home is None:
        message = f"These rules are in no folder, so `{named.text}` cannot be read."
        raise RulesetError(Diagnostic(named.span, message))
    path = as_saved(home, named.text)
    if not is_within(path, home):
        message = f"`{named.text}` is outside the folder of this rule file."
        raise RulesetError(Diagnostic(named.span, message, "Move it into that folder."))
    return home, path


def is_within(path: Path, folder: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def as_saved(folder: Path, written: str) -> Path:
    """A path as it was typed on any system: Windows has `\\`, and macOS splits accents off."""
    written = written.replace("\\", "/")
    split = folder / unicodedata.normalize("NFD", written)
    path = folder / written
    return split if not os.path.exists(path) and os.path.exists(split) else path
