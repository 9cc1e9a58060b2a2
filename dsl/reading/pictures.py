"""Take `pictures` out of the rules, which play the same without them, and list each folder."""

import os
from pathlib import Path

from dsl.diagnostics import Problems, RulesetError, suggest
from dsl.reading.paths import inside, is_within
from dsl.reading.tree import Mapping, Scalar

SUFFIXES = (".svg", ".webp", ".png", ".jpg", ".jpeg")  # Of two for one piece, the earlier counts.

Pictures = dict[str, tuple[Path, ...]]
"""The picture files of each kind of piece, the preferred ones first."""


def take_pictures(rules: Mapping, problems: Problems) -> tuple[Mapping, Pictures]:
    found: Pictures = {}
    for family in ("dice", "cards", "tokens"):
        for key, kind in rules.section(family):
            if not isinstance(kind, Mapping) or not (named := kind.scalar("pictures")):
                continue
            try:
                found[key.text] = _files(named, problems)
            except RulesetError as error:
                problems.add(*error.diagnostics)
            kinds = rules.section(family).with_entry(key.text, kind.without("pictures"))
            rules = rules.with_entry(family, kinds)
    return rules, found


def _files(named: Scalar, problems: Problems) -> tuple[Path, ...]:
    home, folder = inside(named)
    try:
        files = sorted(path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES)
    except OSError:
        near = (os.path.basename(path) for path in home.glob("*/"))
        hint = suggest(named.text, near, "The game is played without these pictures.")
        problems.warn(named.span, f"There is no folder `{named.text}` beside this rule file.", hint)
        return ()
    kept = []
    for path in files:
        if not is_within(path, home):
            message = f"`{path.name}` is a link that leads outside the folder of this rule file."
            problems.error(named.span, message, "Put a copy of the picture in its place.")
        elif os.path.isfile(path):
            kept.append(path.absolute())
    return tuple(sorted(kept, key=lambda path: SUFFIXES.index(path.suffix.lower())))
