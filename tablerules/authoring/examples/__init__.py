"""A ruleset's `examples`: find the mistakes in them, or play them."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial

from dsl.atoms import Atom, clean
from dsl.diagnostics import Diagnostic, RulesetError, UsageError, suggest
from dsl.load import Checked, RuleFile, Settings
from dsl.reading.files import locate
from dsl.reading.tree import Mapping, Scalar, as_list
from interpreter.play.errors import GameError
from tablerules.authoring.examples.definitions import measuring
from tablerules.authoring.examples.matches import first_game, names_the_match
from tablerules.authoring.examples.playing import Difference, LeftOver, differences, play
from tablerules.authoring.examples.reading import Example, Reader, read_example
from tablerules.authoring.examples.subjects import mistake
from tablerules.playing.table import Table, quick_bot
from tablerules.ruleset import FilePath, Ruleset


@dataclass
class Result:
    """One example under some variants. `example` is missing if it could not even be read."""

    key: Scalar
    edition: "Edition"
    example: Example | None = None
    faults: list[Diagnostic] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)

    @property
    def variants(self) -> tuple[str, ...]:
        return self.edition.variants

    @property
    def passed(self) -> bool:
        return not self.faults and not self.differences


class Edition:
    """A file under some variants. Each table that its examples ask for is compiled once."""

    def __init__(
        self,
        file: RuleFile,
        variants: Sequence[str],
        settings: Settings = (),
        checked: Checked | None = None,
    ) -> None:
        self.file = file
        self.variants = tuple(dict.fromkeys(map(clean, variants)))
        self.settings = tuple(settings)
        self.checked = checked or file.check(self.variants, self.settings, examples=True)
        self.rules = cache(self._rules)
        self.reader = cache(self._reader)

    def _rules(self, options: tuple[tuple[str, Atom], ...]) -> Ruleset:
        settings = dict((*self.settings, *options))
        checked = self.file.check(self.variants, settings.items()) if options else self.checked
        return Ruleset(checked, self.file.tree.span.source.name, self.variants, settings)

    def _reader(
        self,
        whole_match: bool,
        players: int | None,
        options: tuple[tuple[str, Atom], ...],
        definitions: tuple[str, ...],
    ) -> Reader:
        rules = self.rules(options) if whole_match else first_game(self.rules(options))
        return Reader(Table(measuring(rules, players, definitions), players, quick_bot(rules)))

    def examples(self) -> Iterator[tuple[Scalar, Mapping]]:
        """Those that apply here. One that names an unknown variant falls to the plain game."""
        for key, written in self.checked.tree.section("examples"):
            if isinstance(written, Mapping):
                named = _variants(written)
                known = () if not set(named or ()) <= set(self.file.variants) else named
                if known in (None, self.variants):
                    yield key, written

    def is_carried_over(self, name: str) -> bool:
        """Whether an example was written for the plain game, and is here under a variant."""
        plain = self.file.tree.section("examples").get(name)
        return bool(self.variants) and isinstance(plain, Mapping) and _variants(plain) is None

    def read(self, written: Mapping, whole_match: bool = False) -> Example:
        for name in as_list(written.get("variants")):
            if isinstance(name, Scalar) and name.text not in self.file.variants:
                hint = suggest(name.text, self.file.variants)
                raise mistake(name, f"There is no variant `{name.text}`.", hint)
        rules = self.checked.rules
        seating = partial(self.reader, whole_match or names_the_match(written, rules))
        return read_example(written, seating, rules.definitions)

    def play(self, key: Scalar, written: Mapping, whole_match: bool = False) -> Result:
        result = Result(key, self)
        try:
            result.example = self.read(written, whole_match)
            play(result.example)
            result.differences = differences(result.example)
        except RulesetError as error:
            ended = isinstance(error, LeftOver) and result.example and result.example.game.result
            if ended and self.checked.rules.match and not whole_match:
                return self.play(key, written, whole_match=True)  # Its script goes on.
            result.faults = list(error.diagnostics)
        except GameError as error:
            result.faults = [Diagnostic(error.span, error.message)]
        return result


def _variants(example: Mapping) -> tuple[str, ...] | None:
    if (named := example.get("variants")) is None:
        return None
    return tuple(dict.fromkeys(name.text for name in as_list(named) if isinstance(name, Scalar)))


def _combinations(file: RuleFile, checked: Checked) -> list[tuple[str, ...]]:
    """The several variants at once that examples ask for."""
    examples = checked.tree.section("examples")
    asked = (_variants(examples.section(name)) or () for name in examples.entries)
    known = set(file.variants)
    return [named for named in dict.fromkeys(asked) if len(named) > 1 and set(named) <= known]


def _editions(
    file: RuleFile, variants: Sequence[str] = (), settings: Settings = ()
) -> list[Edition]:
    """The one with these variants; without any, all that have examples to play."""
    first = Edition(file, variants, settings := tuple(settings))
    if variants:
        return [first]
    others = [*((name,) for name in file.variants), *_combinations(file, first.checked)]
    found = [first]
    for named in others:
        try:
            found.append(Edition(file, named, settings))
        except RulesetError as error:
            label = " + ".join(named)
            raise RulesetError(
                *(replace(one, variant=label) for one in error.diagnostics)
            ) from None
    return found


def play_examples(
    file: FilePath, variants: Sequence[str] = (), settings: Settings = (), only: str = ""
) -> list[Result]:
    """Raises `RulesetError` if the rules, or the shape of an example, have a mistake."""
    editions = _editions(RuleFile.read(locate(os.fspath(file))), variants, settings)
    found = [(edition, *example) for edition in editions for example in edition.examples()]
    chosen = [one for one in found if clean(only).casefold() in one[1].text.casefold()]
    if only and not chosen:
        hint = suggest(only, dict.fromkeys(key.text for _, key, _ in found))
        raise UsageError(f"{file} has no example with `{only}` in its name. {hint}")
    return [edition.play(key, written) for edition, key, written in chosen]


def example_faults(file: RuleFile, variants: Sequence[str], checked: Checked) -> list[Diagnostic]:
    """The mistakes in the file's own examples, as far as they show without playing them.

    What another file's examples say is not this author's mistake, so only `rules test` tells it.
    """
    found: list[Diagnostic] = []
    tried = [Edition(file, variants, (), checked)]
    for named in [] if variants else _combinations(file, checked):
        try:
            tried.append(Edition(file, named))
        except RulesetError as error:
            found += (replace(one, variant=" + ".join(named)) for one in error.diagnostics)
    for edition in tried:
        for key, written in edition.examples():
            try:
                with suppress(GameError):  # A setup that fails is no mistake of the example.
                    edition.read(written)
            except RulesetError as error:
                own = [one for one in error.diagnostics if one.span.source is file.tree.span.source]
                if edition.is_carried_over(key.text):
                    hint = "To keep this example to the plain game, give it `variants: []`."
                    own = [replace(one, severity="warning", hint=hint) for one in own]
                found += own
    return found
