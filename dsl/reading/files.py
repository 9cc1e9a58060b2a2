"""Find and read rule files: paths, bundled games, chains of `extends`, and their card lists."""

import os
from pathlib import Path

from dsl.diagnostics import Diagnostic, Problems, RulesetError, UsageError, suggest
from dsl.limits import FORMAT, MAX_EXTENDS
from dsl.reading.card_list import check_cells, read_card_list
from dsl.reading.decode import Unsaved, read_source
from dsl.reading.guess import ENCODINGS
from dsl.reading.merge import Merger
from dsl.reading.paths import as_saved, inside
from dsl.reading.tree import Mapping, Scalar, Sequence, as_list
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


class CardFiles:
    """Puts card lists inline, reading each file once however many variants use it."""

    def __init__(self, unsaved: Unsaved) -> None:
        self.unsaved = unsaved
        self.read: dict[tuple[Path, str], tuple[Sequence, Problems]] = {}

    def inline(self, rules: Mapping, problems: Problems) -> Mapping:
        cards, cells = rules.section("cards"), 0
        for key, kind in rules.section("cards"):
            if not isinstance(kind, Mapping) or not (file := kind.scalar("file")):
                continue
            try:
                rows, found = self.rows(file, kind.text("encoding"))
            except RulesetError as error:
                problems.add(*error.diagnostics)
                continue
            problems.add(*found)
            cells += sum(len(row.entries) for row in rows.items if isinstance(row, Mapping))
            check_cells(cells, file.span)
            listed = Sequence(file.span, rows.items + as_list(kind.get("list")))
            inline = kind.without("file", "encoding").with_entry("list", listed)
            cards = cards.with_entry(key.text, inline)
        return rules.with_entry("cards", cards) if cards.entries else rules

    def rows(self, file: Scalar, encoding: str) -> tuple[Sequence, Problems]:
        path = _beside(file)
        if (path, encoding) not in self.read:
            problems = Problems()
            known = encoding if encoding in ENCODINGS else None
            source, guessed = read_source(path, shown_name(path), self.unsaved, known)
            if guessed:
                message = f"`{file.text}` is not in UTF-8, and was read as {guessed}."
                hint = f"If its names look right, add `encoding: {guessed}`; or save it as UTF-8."
                problems.warn(file.span, message, hint)
            self.read[path, encoding] = (read_card_list(source, problems), problems)
        return self.read[path, encoding]


def _beside(file: Scalar) -> Path:
    folder, path = inside(file)
    if not os.path.isfile(path):
        lists = (near.name for near in folder.glob("*.?[sS][vV]"))
        hint = suggest(file.text, lists, "A card list goes wherever its rule file goes.")
        message = f"There is no file `{file.text}` beside this rule file."
        raise RulesetError(Diagnostic(file.span, message, hint))
    return path
