"""Find and read rule files: paths, bundled games, chains of `extends`, and libraries."""

import os
from pathlib import Path

from dsl.diagnostics import Diagnostic, Note, Problems, RulesetError, UsageError, suggest
from dsl.limits import FORMAT, MAX_EXTENDS
from dsl.reading.decode import Unsaved, read_yaml_source
from dsl.reading.libraries import stacked
from dsl.reading.merge import Merger
from dsl.reading.paths import as_saved
from dsl.reading.translations import is_translation, language_of, original_of
from dsl.reading.tree import Mapping, Scalar, Sequence, as_list
from dsl.reading.yaml_reader import read_yaml
from dsl.reading.yaml_size import Size
from dsl.source import Source, Span

BUNDLED = Path(__file__).resolve().parents[2] / "rulesets"
LIBRARIES = BUNDLED / "lib"


def bundled_games() -> list[str]:
    return _stems(BUNDLED)


def bundled_libraries() -> list[str]:
    return _stems(LIBRARIES)


def _stems(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.yaml") if "." not in path.stem)


def find(
    name: str, folder: Path, but_not: Path | None = None, bundled: Path = BUNDLED
) -> Path | None:
    """A path from `folder`, or else one of the `bundled` files, with or without `.yaml`."""
    for candidate in (as_saved(folder, name + suffix) for suffix in ("", ".yaml", ".yml")):
        found = os.path.exists(candidate) and not os.path.isdir(candidate)
        if found and not (but_not and _same(candidate, but_not)):
            return candidate
    stem = name.removesuffix(".yaml")
    return bundled / f"{stem}.yaml" if stem in _stems(bundled) else None


def _same(one: Path, other: Path) -> bool:
    return os.path.realpath(one) == os.path.realpath(other)


def locate(name: str) -> Path:
    if path := find(name, Path()):
        return path
    if os.path.isdir(name):
        raise UsageError(f"`{name}` is a folder, not a rule file.")
    if library := find(name, Path(), bundled=LIBRARIES):
        hint = f"A game takes it with `use: [{library.stem}]`. `rules show {name}` prints it."
        raise UsageError(f"`{name}` is a library, not a game.", hint)
    known = [*bundled_games(), *(path.name for path in Path().glob("*.y*ml"))]
    hint = suggest(name.removesuffix(".yaml"), known, "`rules list` shows the bundled games.")
    raise UsageError(f"There is no file or bundled game called `{name}`.", hint)


def shown_name(path: Path) -> str:
    """A bundled file goes by its bare name, which works in a command from any folder."""
    is_bundled = path.parent in (BUNDLED, LIBRARIES)
    return path.name if is_bundled and not os.path.exists(path.name) else str(path)


def read_rules(path: Path, problems: Problems, unsaved: Unsaved) -> tuple[Mapping, list[Source]]:
    """A file merged onto whatever it extends, with the libraries of them all underneath.

    With it come the files that it was made from, from the lowest up.
    """
    if is_translation(path, unsaved):
        game = original_of(path)
        hint = f"Name `{shown_name(game)}`, with `--lang {language_of(path)}`." if game else ""
        raise UsageError(f"`{shown_name(path)}` is a translation, not a game.", hint)
    reader = _Reader(problems, unsaved)
    rules, *edits = reader.lineage((path,))
    sources = [layer.span.source for layer in (*reader.libraries.values(), rules, *edits)]
    if reader.libraries:
        rules = stacked(reader.libraries.values(), rules, Merger(problems))
    for edit in edits:
        rules = Mapping(edit.span, Merger(problems).apply(rules, edit).entries)
    return rules, sources


def read_libraries(path: Path, unsaved: Unsaved) -> Mapping:
    """What lies under a file's own rules."""
    reader = _Reader(Problems(), unsaved)
    rules = reader.lineage((path,))[0]
    return stacked(reader.libraries.values(), Mapping(rules.span, {}), Merger(reader.problems))


class _Reader:
    """A chain is the files that led to one, ending with itself."""

    def __init__(self, problems: Problems, unsaved: Unsaved) -> None:
        self.problems = problems
        self.unsaved = unsaved
        self.size = Size()
        self.libraries: dict[str, Mapping] = {}  # By real path, each after those that it uses.

    def read(self, path: Path, used_at: Span | None = None) -> Mapping:
        source = read_yaml_source(path, shown_name(path), self.unsaved, self.problems)
        source.used_at, source.path = used_at, path.absolute()
        rules = read_yaml(source, self.problems, self.size)
        check_format(rules)
        return rules

    def lineage(self, chain: tuple[Path, ...]) -> list[Mapping]:
        """The whole game, then each file that extends the one before."""
        rules, earlier = self.read(chain[-1]), []
        if (extends := rules.get("extends")) is not None:
            if not isinstance(extends, Scalar) or not extends.text:
                hint = "To combine two files, let one extend the other."
                message = "`extends` takes one file or game name."
                hint *= isinstance(extends, Sequence)
                raise RulesetError(Diagnostic(extends.span, message, hint))
            earlier = self.lineage((*chain, _named("extends", extends, chain)))
        self.use(rules, chain[-1:])
        return [*earlier, rules.without("extends", "use")]

    def use(self, rules: Mapping, chain: tuple[Path, ...]) -> None:
        for name in as_list(rules.get("use")):
            if not isinstance(name, Scalar) or not name.text:
                hint = "Write, for example, `use: [standard-deck, my-parts.yaml]`."
                raise RulesetError(Diagnostic(name.span, "`use` takes names of libraries.", hint))
            path = _named("use", name, chain)
            if os.path.realpath(path) in self.libraries:
                continue
            library = self.read(path, rules.span.source.used_at or name.span)
            if library.get("extends"):
                note = Note(name.span, "This file is used as a library here.")
                hint = "A library builds on another with `use`."
                span = library.key("extends").span
                raise RulesetError(Diagnostic(span, "A library cannot extend a game.", hint, note))
            self.use(library, (*chain, path))
            self.libraries[os.path.realpath(path)] = library.without("use")


def check_format(rules: Mapping) -> None:
    version = rules.scalar("format")
    if version and isinstance(version.value, int) and version.value > FORMAT:
        message = f"This ruleset is in format {version.value}; this release reads up to {FORMAT}."
        raise RulesetError(Diagnostic(version.span, message, "Upgrade tablerules."))


def _named(key: str, named: Scalar, chain: tuple[Path, ...]) -> Path:
    """The file that is named under `extends` or `use`."""
    bundled = LIBRARIES if key == "use" else BUNDLED
    folder, name = named.span.source.folder or bundled, named.text
    # An author's own aces.yaml may extend the bundled game of that name.
    path = find(name, folder, chain[-1], bundled) or find(name, folder, None, bundled)
    if path is None or not os.path.isfile(path):  # A pipe or a device might never end.
        raise RulesetError(_not_found(named, folder, bundled))
    for start, earlier in enumerate(chain):
        if _same(earlier, path):
            cycle = " -> ".join(link.name for link in (*chain[start:], path))
            raise RulesetError(Diagnostic(named.span, f"`{key}` goes in a circle: {cycle}."))
    if len(chain) > MAX_EXTENDS:
        message = f"This chain of `{key}` is longer than the limit of {MAX_EXTENDS}."
        raise RulesetError(Diagnostic(named.span, message))
    return path


def _not_found(named: Scalar, folder: Path, bundled: Path) -> Diagnostic:
    name, what = named.text, "library" if bundled == LIBRARIES else "game"
    known = [*_stems(bundled), *(path.name for path in folder.glob("*.yaml"))]
    hint = suggest(name, known, "A path counts from the folder of this file.")
    if what == "library" and name in bundled_games():
        hint = f"That is a game. To change it, write `extends: {name}`."
    elif what == "library" and "," in name:
        hint = "Put square brackets around the list."
    elif what == "game" and name in bundled_libraries():
        hint = f"That is a library. Write `use: [{name}]`."
    return Diagnostic(named.span, f"There is no file or bundled {what} called `{name}`.", hint)
