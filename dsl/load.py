"""The way into this package: a file, with variants and options, becomes a checked ruleset."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from dsl.atoms import TRUTHS, Atom, atom, clean, spelled
from dsl.check.card_settings import card_and_attribute, with_card_number
from dsl.check.declarations import option_fault
from dsl.check.ruleset import check_ruleset, check_with_words
from dsl.check.scope import Parsed
from dsl.check.words.paragraphs import pictured
from dsl.diagnostics import Diagnostic, Problems, RulesetError, UsageError, did_you_mean, suggest
from dsl.frozen import frozen
from dsl.limits import make_room_to_recurse
from dsl.model.ruleset import Ruleset
from dsl.parse import check_length
from dsl.reading.cards.card_list import Reading
from dsl.reading.cards.inline import CardFiles, Trial
from dsl.reading.cards.whole_rows import is_free_to_rename
from dsl.reading.decode import Unsaved
from dsl.reading.files import check_format, read_rules
from dsl.reading.libraries import Reach, asked_by_examples
from dsl.reading.merge import FIXED, Merger
from dsl.reading.pictures import Pictures, take_pictures
from dsl.reading.shape import check_shape
from dsl.reading.translations import Translations
from dsl.reading.tree import Mapping, Node, from_plain, scalar, scalars_under
from dsl.source import Source, Span

Settings = Iterable[tuple[str, Atom]]

_USE_AT_THE_TOP = "Name the library at the top of the file. Its parts count only where needed."


@frozen
class Checked:
    rules: Ruleset
    tree: Mapping  # The resolved form: no variants, `extends`, `use` or pictures; cards inline.
    warnings: tuple[Diagnostic, ...]
    pictures: Pictures
    lists: dict[str, Reading]  # For each kind of card that has a `file`.
    translations: Translations


class RuleFile:
    """A file that has been read once, and can be checked under any of its variants."""

    def __init__(
        self,
        tree: Mapping,
        problems: Problems,
        unsaved: Unsaved | None = None,
        sources: Sequence[Source] = (),
    ) -> None:
        make_room_to_recurse()
        self.sources, self.unsaved = sources, unsaved or {}
        self.tree = tree
        self.problems = problems
        self.cards = CardFiles(unsaved or {})
        self.parsed: Parsed = {}

    @classmethod
    def read(cls, path: Path, unsaved: Unsaved | None = None) -> "RuleFile":
        problems = Problems()
        try:
            tree, sources = read_rules(path, problems, unsaved or {})
            return cls(tree, problems, unsaved, sources)
        except RulesetError as error:
            problems.add(*error.diagnostics)
            raise RulesetError(*problems) from None

    @classmethod
    def from_data(cls, data: dict[str, object], name: str) -> "RuleFile":
        """From the resolved form as JSON data, which is how a saved game holds its rules."""
        tree = from_plain(data, Span(Source(name, "")))
        assert isinstance(tree, Mapping)
        check_format(tree)
        return cls(tree.without("extends", "use"), Problems())

    @property
    def variants(self) -> dict[str, Mapping]:
        found = self.tree.section("variants")
        return {key.text: edit for key, edit in found if isinstance(edit, Mapping)}

    def check(
        self, variants: Sequence[str] = (), options: Settings = (), examples: bool = False
    ) -> Checked:
        """Examples are left out unless asked for, so that a stale one stops no game."""
        problems = Problems()
        problems.add(*self.problems)
        problems.causes |= self.problems.causes
        tree = self.with_variants(variants, problems)
        check_length(tree)
        asked = asked_by_examples(tree, variants)
        tree = check_shape(tree if examples else tree.without("examples"), problems)
        tree, pictures, lists = self.with_files(tree, problems)
        reach = Reach(tree, asked)
        tree = reach.pruned()
        for name, value in options:
            if problems.failed:
                break
            if card_and_attribute(name):
                tree = with_card_number(tree, name, value, self.parsed)
            else:
                tree = _with_option(tree, name, value)
        edits = {name: self.variants[name] for name in _names(variants) if name in self.variants}
        try:
            rules, tree = check_with_words(tree, problems, self.parsed, self.own_words(edits))
            problems.raise_if_failed()
        except RulesetError as error:
            found = (_recased(reach.traced(one), reach.waiting) for one in error.diagnostics)
            raise RulesetError(*found) from None
        warnings = tuple(map(reach.traced, problems))
        shown = partial(pictured, rules, rules.words.tokens)
        translations = Translations(tree, self.sources, edits, self.unsaved, rules.kinds, shown)
        return Checked(rules, tree, warnings, pictures, lists, translations)

    def own_words(self, edits: dict[str, Mapping]) -> Callable[[Node], bool]:
        """Tells those written for these very rules: in this file, and in its last variant."""
        source = self.tree.span.source
        last = set(scalars_under([*edits.values()][-1].get("words"))) if edits else None
        return lambda node: (
            node.span.source is source and bool(source.text) and (last is None or node in last)
        )

    def with_files(
        self, tree: Mapping, problems: Problems
    ) -> tuple[Mapping, Pictures, dict[str, Reading]]:
        """The rules with their card lists inline, and without their pictures and variants."""
        tree, pictures = take_pictures(tree.without("variants"), problems)
        may_rename = partial(is_free_to_rename, self.tree, pictures)
        tree, lists = self.cards.inline(tree, problems, self.try_rules, may_rename)
        return tree, pictures, lists

    def try_rules(self, tree: Mapping) -> Trial:
        problems, read = Problems(), set[tuple[str, str]]()
        with suppress(RulesetError):  # The real check, which follows, reports it.
            check_ruleset(Reach(tree).pruned(), problems, self.parsed, read)
        return Trial(read, sum(found.severity == "error" for found in problems))

    def with_variants(self, variants: Sequence[str], problems: Problems) -> Mapping:
        tree, merger = self.tree, Merger(problems)
        declared = self.tree.section("variants")
        for name in _names(variants):
            if declared.get(name) is None:
                problems.raise_if_failed()
                hint = suggest(name, declared.entries)
                if "," in name:
                    hint = "Give each variant a `-v` of its own."
                elif name.endswith((".yaml", ".yml")):
                    hint = "A file with `extends` goes in place of the game's name."
                raise UsageError(f"{tree.span.source.name} has no variant `{name}`.", hint)
            edit = declared.section(name)
            for key in FIXED:
                if edit.get(key):
                    hint = _USE_AT_THE_TOP * (key == "use")
                    problems.error(edit.key(key).span, f"A variant cannot change `{key}`.", hint)
            tree = merger.apply(tree, edit.without("help", *FIXED), name)
        return tree


def _recased(fault: Diagnostic, idle: Iterable[str]) -> Diagnostic:
    """A library's part that is named with other capitals was left out, and so not suggested."""
    word = fault.span.source.text[fault.span.start : fault.span.end]
    right = next((name for name in idle if name.casefold() == word.casefold()), word)
    if right == word or fault.severity != "error" or f"`{word}`" not in fault.message:
        return fault
    return replace(fault, hint=did_you_mean(word, right))


def _names(variants: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(str(atom(clean(name).strip())) for name in variants))


def _with_option(tree: Mapping, name: str, value: Atom) -> Mapping:
    options, name = tree.section("options"), clean(name)
    if name not in options.entries:
        hint = suggest(name, options.entries)
        raise UsageError(f"{tree.span.source.name} has no option `{name}`.", hint)
    option = options.section(name)
    default = option.scalar("default")
    text = clean(spelled(value)).strip()
    if default and isinstance(default.value, bool):
        if text.lower() not in TRUTHS:
            raise UsageError(f"Option `{name}` is true or false, not `{text}`.")
        value = TRUTHS[text.lower()]
    else:
        value = atom(text)
        if isinstance(value, str) and not option.get("one_of"):
            raise UsageError(f"Option `{name}` is a whole number, not `{text}`.")
    if fault := option_fault(name, option, value):
        raise UsageError(*fault)
    changed = option.with_entry("default", scalar(value, (default or option).span))
    return tree.with_entry("options", options.with_entry(name, changed))
