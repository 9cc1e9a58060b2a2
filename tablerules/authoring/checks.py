"""Every check of a rule file, in each of its editions, with each finding reported once."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from dsl.atoms import Atom
from dsl.diagnostics import Diagnostic, Problems, RulesetError
from dsl.lint.findings import Findings, idle_in_all
from dsl.lint.review import review
from dsl.lint.translations import TranslationCheck
from dsl.lint.words import Labels, check_secrets
from dsl.load import Checked, RuleFile
from dsl.reading.libraries import Reach
from dsl.reading.translations import files_beside
from dsl.reading.tree import as_list
from tablerules.authoring.examples import example_faults
from tablerules.authoring.trials import Trials
from tablerules.ruleset import Ruleset


class Report(NamedTuple):
    diagnostics: list[Diagnostic]
    editions: dict[str, Checked]  # Those that could be read, by the variant that was tried alone.
    trials_begun: int = 0
    trials_finished: int = 0
    trials_cut_short: int = 0  # By the allowance of work. The rest met an error.


def examine(
    file: RuleFile,
    name: str,
    variants: Sequence[str] = (),
    options: Mapping[str, Atom] | None = None,
    trials: bool = False,
) -> Report:
    """`validate` for a file that has been read. `name` is what a command would call it."""
    each = [[], *([variant] for variant in file.variants)]
    asked = [list(variants)] if variants or options else each
    editions = [_Edition(file, name, chosen, options) for chosen in asked]
    for edition, idle in zip(editions, _idle(file, editions, each), strict=False):
        edition.problems.add(*filter(edition.is_own, idle))
    playable = {e.ruleset: e for e in editions if trials and e.ruleset and not e.failed}
    played = Trials(list(playable))
    for ruleset, fault in played.faults:
        playable[ruleset].problems.add(Reach(ruleset.checked.tree).traced(fault))
    problems, checked = Problems(), dict[str, Checked]()
    for edition in editions:
        label = "" if asked is not each else "".join(edition.variants)
        problems.add(*(replace(one, variant=one.variant or label) for one in edition.problems))
        checked |= {label: edition.ruleset.checked} if edition.ruleset else {}
    return Report(list(problems), checked, played.begun, played.finished, played.cut_short)


class _Edition:
    """The file under some variants, with all that can be said of it without playing."""

    def __init__(
        self, file: RuleFile, name: str, variants: list[str], options: Mapping[str, Atom] | None
    ) -> None:
        self.file = file
        self.variants = variants
        self.problems = Problems()
        self.ruleset: Ruleset | None = None
        self.findings: Findings | None = None
        self.failed = True  # It cannot be played.
        try:
            checked = file.check(variants, (options or {}).items(), examples=True)
            self.ruleset = Ruleset(checked, name, variants, options)
            self.findings = review(checked.rules, checked.tree)
            self.problems.add(*self.ruleset.warnings)
            faults = map(Reach(checked.tree).traced, self.findings.faults)
            self.problems.add(*(_traced(one, file) for one in faults))
            self.ruleset.compiled(checked.rules.default_players)
        except RulesetError as error:
            self.problems.add(*error.diagnostics)
            return
        self.failed = self.problems.failed
        self.check_words(checked)
        # An example is written for the options that it names, not for those of this run.
        self.problems.add(*example_faults(file, variants, checked) if not options else ())

    def check_words(self, checked: Checked) -> None:
        """No game is stopped by what is found here."""
        known, own = checked.translations, self.file.tree.span.source
        check_secrets(checked.rules, lambda part: part.span.source is own, self.problems)
        words = checked.tree.section("words")
        if words.entries or files_beside(own):
            labels = Labels(checked.rules, checked.tree, self.file.tree)
            labels.check(words, self.file.own_words(known.variants), self.problems)
            translations = TranslationCheck(checked.rules, known, labels)
            self.problems.add(*translations.run(list(self.file.variants)))

    def is_own(self, idle: Diagnostic) -> bool:
        """What a file leaves idle in a library, or in the game that it extends, is no mistake."""
        own, source = self.file.tree.span.source, idle.span.source
        kinds = self.ruleset.checked.tree.section("cards") if self.ruleset else None
        lists = (kinds.section(name).get("list") for name in kinds.entries) if kinds else ()
        # A list that was read from a file has its place at the key `file`.
        firsts = (c for one in lists if one and one.span.source is own for c in as_list(one)[:1])
        return source is own or any(card.span.source is source for card in firsts)


def _traced(fault: Diagnostic, file: RuleFile) -> Diagnostic:
    """A fault in the game that this file extends most likely comes of steps that it replaced."""
    cause = file.problems.replaced
    elsewhere = cause and cause.span.source is not fault.span.source
    return replace(fault, note=cause) if elsewhere and not fault.note else fault


def _idle(
    file: RuleFile, editions: list[_Edition], each: list[list[str]]
) -> Iterable[list[Diagnostic]]:
    """What is idle in each edition, and stays so under every variant and under all at once."""
    reviews = [edition.findings for edition in editions if edition.findings]
    if len(reviews) < len(editions):
        return ()  # A variant that cannot be read may have a use for anything.
    done = [edition.variants for edition in editions]
    for variants in [*each, list(file.variants)]:
        if variants not in done and any(idle_in_all(reviews)):
            with suppress(RulesetError):
                checked = file.check(variants)
                reviews.append(review(checked.rules, checked.tree))
    return idle_in_all(reviews)
