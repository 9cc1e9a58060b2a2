"""Find and read rule files: paths, bundled games and chains of `extends`."""

import os
from pathlib import Path

from dsl.diagnostics import Diagnostic, Problems, RulesetError, UsageError, suggest
from dsl.limits import FORMAT, MAX_EXTENDS
from dsl.reading.decode import Unsaved, read_source
from dsl.reading.merge import Merger
from dsl.reading.paths import as_saved
from dsl.reading.tree import Mapping, Scalar, Sequence
from dsl.reading.yaml_reader import read_yaml
from dsl.reading.yaml_size import Size
from dsl.source import Span

BUNDLED = Path(__file__).resolve().parents[2] / "rulesets"


def bundled_games() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.yaml"))


def find(name: str, folder: Path, but_not: Path | None = None) -> Path | None:
    """A path from `folder`, or else a bundled game, with or without `.yaml`."""
    for candidate in (as_saved(folder, name + suffix) for suffix in ("", ".yaml", ".yml")):
        found = os.path.exists(candidate) and not os.path.isdir(candidate)
        if found and not (but_not and _same(candidate, but_not)):
            return candidate
    stem = name.removesuffix(".yaml")
    return BUNDLED / f"{stem}.yaml" if stem in bundled_games() else None


def _same(one: Path, other: Path) -> bool:
    return os.path.realpath(one) == os.path.realpath(other)


def locate(name: str) -> Path:
    if path := find(name, Path()):
        return path
    if os.path.isdir(name):
        raise UsageError(f"`{name}` is a folder, not a rule file.")
    known = [*bundled_games(), *(path.name for path in Path().glob("*.y*ml"))]
    hint = suggest(name.removesuffix(".yaml"), known, "`rules list` shows the bundled games.")
    raise UsageError(f"There is no file or bundled game called `{name}`.", hint)


def shown_name(path: Path) -> str:
    """A bundled file goes by its bare name, which works in a command from any folder."""
    return path.name if path.parent == BUNDLED and not os.path.exists(path.name) else str(path)


def read_rules(
    path: Path,
    problems: Problems,
    unsaved: Unsaved,
    chain: tuple[Path, ...] = (),
    size: Size | None = None,
) -> Mapping:
    """A file merged onto whatever it extends."""
    source, guessed = read_source(path, shown_name(path), unsaved)
    if guessed:
        message = f"This file is not in UTF-8, and was read as {guessed}."
        problems.warn(Span(source), message, "Save it as UTF-8 to be sure of its letters.")
    size = size or Size()
    rules, chain = read_yaml(source, problems, size), (*chain, path)
    check_format(rules)
    if (extends := rules.get("extends")) is None:
        return rules
    if not isinstance(extends, Scalar) or not extends.text:
        hint = "To combine two files, let one extend the other." * isinstance(extends, Sequence)
        raise RulesetError(Diagnostic(extends.span, "`extends` takes one file or game name.", hint))
    parent = read_rules(_parent(extends, chain), problems, unsaved, chain, size)
    merged = Merger(problems).apply(parent, rules.without("extends"))
    return Mapping(rules.span, merged.entries)


def check_format(rules: Mapping) -> None:
    version = rules.scalar("format")
    if version and isinstance(version.value, int) and version.value > FORMAT:
        message = f"This ruleset is in format {version.value}; this release reads up to {FORMAT}."
        raise RulesetError(Diagnostic(version.span, message, "Upgrade tablerules."))


def _parent(extends: Scalar, chain: tuple[Path, ...]) -> Path:
    folder, name = extends.span.source.folder or BUNDLED, extends.text
    # An author's own aces.yaml may extend the bundled game of that name.
    path = find(name, folder, chain[-1] if chain else None) or find(name, folder)
    if path is None or not os.path.isfile(path):  # A pipe or a device might never end.
        known = [*bundled_games(), *(path.name for path in folder.glob("*.yaml"))]
        hint = suggest(name, known, "A path counts from the folder of this file.")
        message = f"There is no file or bundled game called `{name}`."
        raise RulesetError(Diagnostic(extends.span, message, hint))
    for start, earlier in enumerate(chain):
        if _same(earlier, path):
            cycle = " -> ".join(link.name for link in (*chain[start:], path))
            raise RulesetError(Diagnostic(extends.span, f"`extends` goes in a circle: {cycle}."))
    if len(chain) > MAX_EXTENDS:
        message = f"This chain of `extends` is longer than the limit of {MAX_EXTENDS}."
        raise RulesetError(Diagnostic(extends.span, message))
    return path
