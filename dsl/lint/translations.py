"""Check the translations beside a rule file against the words that they translate."""

from collections.abc import Sequence
from pathlib import Path

from dsl.check.words.cases import placeholders
from dsl.check.words.paragraphs import check_pictures
from dsl.diagnostics import Note, Problems, RulesetError, listing, suggest
from dsl.lint.words import Labels
from dsl.model.ruleset import Ruleset
from dsl.model.words import HOW_TO_PLAY, is_numbered, values_in
from dsl.reading.files import shown_name
from dsl.reading.shape import check_shape
from dsl.reading.texts import texts_in
from dsl.reading.translations import (
    KEYS,
    Translations,
    files_beside,
    is_translation,
    read_translation,
)
from dsl.reading.tree import Mapping, Scalar, is_null

_REQUIRED = ("game", "players", "phases", "end")


class TranslationCheck:
    """Of the plain game; or under variants, of what is given for the last of them."""

    def __init__(self, rules: Ruleset, known: Translations, labels: Labels) -> None:
        self.rules, self.known, self.labels = rules, known, labels
        self.variant = next(reversed(known.variants), "")
        self.problems = Problems()

    def run(self, variants: Sequence[str]) -> Problems:
        """`variants` are all that the file has."""
        for source in self.known.sources[-1:]:
            for code, path in files_beside(source).items():
                path = (source.folder or path.parent) / path.name  # As the rule file was named.
                try:
                    if is_translation(path, self.known.unsaved):
                        self._file(code, path, variants)
                except RulesetError as error:
                    self.problems.add(*error.diagnostics)
        return self.problems

    def _file(self, code: str, path: Path, variants: Sequence[str]) -> None:
        problems = self.problems
        tree = read_translation(path, problems, self.known.unsaved, shown_name(path))
        for key, _ in tree.without(*KEYS):
            message = f"A translation has words alone, and no `{key.text}` of its own."
            problems.error(key.span, message, "Put it under `words:`, with an indent.")
        for holder in (tree.get("variants"), *(edit for _, edit in tree.section("variants"))):
            if holder and not is_null(holder) and not isinstance(holder, Mapping):
                hint = "Write `variants: {NAME: {words: ...}}`."
                problems.error(holder.span, "This should be keys with values.", hint)
        for key, _ in tree.section("variants").without(*variants):
            message = f"There is no variant `{key.text}`."
            problems.error(key.span, message, suggest(key.text, variants))
        part = tree.section("variants").section(self.variant) if self.variant else tree
        for key, _ in part.without("words") if self.variant else ():
            hint = f"Translate it under `words`, as in `help: {{{self.variant}: ...}}`."
            problems.error(key.span, f"A translated variant has no `{key.text}`.", hint)
        words = self._shaped(part)
        self.labels.check(words, lambda _: True, problems)
        texts = texts_in(words)
        for name, text in texts.items():
            self._text(name, text)
        if not problems.failed:
            self._missing(code, tree)

    def _shaped(self, part: Mapping) -> Mapping:
        if (words := _filled_in(part).get("words")) is None:
            return Mapping(part.span, {})
        rules = self.known.rules
        least = rules.without(*(key for key in rules.entries if key not in _REQUIRED))
        least = Mapping(least.span, least.entries | {"words": (part.key("words"), words)})
        return check_shape(least, self.problems).section("words")

    def _text(self, name: str, text: Scalar) -> None:
        originals, problems = self.known.originals, self.problems
        if is_numbered(name) or (name.startswith(HOW_TO_PLAY) and name in originals):
            check_pictures(text, self.known.pictures, problems)
        elif name.startswith(("labels.", "help.")) or name in ("game", "summary"):
            return
        elif original := originals.get(name):
            known = [part.text for part in values_in(original.text)]
            for part, inner in placeholders(text, problems):
                if part.text not in known:
                    message = f"The original of this text does not name `{part.text}`."
                    hint = suggest(part.text, known) if known else "It names no values."
                    problems.error(inner.span, message, hint, Note(original.span, "It is here."))
        else:
            others = (one for one in originals if one.split(".")[0] == name.split(".")[0])
            hint = suggest(name, others, "A variant's words are translated under `variants`.")
            problems.error(text.span, f"The rules have no text `{name}` to translate.", hint)

    def _missing(self, code: str, tree: Mapping) -> None:
        if names := self.known.missing(code, self.variant):
            where = tree.key("words").span if tree.get("words") else tree.span
            message = f"There is no translation of {listing(names, 'or', 6)}."
            self.problems.warn(where, message, "Players get the original instead.")


def _filled_in(texts: Mapping) -> Mapping:
    """Without the keys that have nothing after them, which are still to be translated."""
    entries = {
        key.text: (key, _filled_in(node) if isinstance(node, Mapping) else node)
        for key, node in texts
        if not is_null(node)
    }
    return Mapping(texts.span, entries, texts.bracketed)
