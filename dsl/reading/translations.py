"""Files of words alone beside a rule file, such as `hiyaloo.fa.yaml`. They are read when asked for.

A ruleset is made of layers: its libraries, the game, the files that extend it, and their variants.
Each file may have translations. One counts only for the texts of its own file and of those under
it, since a later file that rewrites a text has made the old translation untrue.
"""

import os
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from dsl.atoms import clean
from dsl.diagnostics import Problems, RulesetError
from dsl.limits import MAX_TEXT
from dsl.model.ruleset import Kind
from dsl.model.words import HOW_TO_PLAY, is_numbered, stray_bracket, values_in
from dsl.reading.decode import Unsaved, read_yaml_source
from dsl.reading.texts import Texts, texts_in
from dsl.reading.tree import Mapping, Node, Scalar, is_null, scalars_under
from dsl.reading.yaml_reader import read_yaml
from dsl.source import Source

KEYS = ("words", "variants")
_CODE = re.compile(r"([a-z]{2,3})(?:[-_][a-z]{2})?", re.IGNORECASE)
_NAMED = re.compile(r"(.+)\.([^.]+)\.ya?ml", re.IGNORECASE)
_NEED_NO_ORIGINAL = ("labels.", "help.", "game", "summary")


def language_code(written: str) -> str:
    """`ro` for `RO` or `ro-RO`, and nothing for what is no language, such as `lib` or `old`."""
    code = found[1].lower() if (found := _CODE.fullmatch(written)) else ""
    if code in ("", "en"):
        return code
    from babel import localedata  # A game in English need not wait for it.

    return code if localedata.exists(code) else ""


def language_of(path: Path) -> str:
    """The code in a name such as `hiyaloo.fa.yaml`, or nothing."""
    return language_code(found[2]) if (found := _NAMED.fullmatch(path.name)) else ""


def original_of(path: Path) -> Path | None:
    stem = path.name.rsplit(".", 2)[0]
    beside = (path.with_name(stem + suffix) for suffix in (".yaml", ".yml"))
    return next(filter(os.path.isfile, beside), None)


def is_translation(path: Path, unsaved: Unsaved | None = None) -> bool:
    """A game may have such a name too, so its keys decide."""
    if not language_of(path):
        return False
    try:
        tree = read_translation(path, Problems(), unsaved or {})
    except RulesetError:
        return original_of(path) is not None
    return not _is_a_game(tree) and ("words" in tree.entries or original_of(path) is not None)


def _is_a_game(tree: Mapping) -> bool:
    return any(key in tree.entries for key in ("players", "phases", "extends"))


def read_translation(path: Path, problems: Problems, unsaved: Unsaved, name: str = "") -> Mapping:
    return read_yaml(read_yaml_source(path, name or str(path), unsaved, problems), problems)


def files_beside(rules: Source) -> dict[str, Path]:
    """By language. Of `ro` and `ro-RO`, the shorter counts."""
    if rules.path is None:
        return {}
    try:
        names = sorted(os.listdir(rules.path.parent), key=lambda name: (-len(name), name))
    except OSError:
        return {}
    stem = clean(rules.path.stem).casefold()
    named = filter(None, map(_NAMED.fullmatch, names))
    own = (found for found in named if clean(found[1]).casefold() == stem)
    paths = {language_code(found[2]): rules.path.with_name(found[0]) for found in own}
    return {code: path for code, path in paths.items() if code and os.path.isfile(path)}


def naming_attributes(label: str, kinds: dict[str, Kind]) -> list[str] | None:
    """What may stand in the curly brackets of a label such as `card.name`, if it is one."""
    name, _, attribute = label.rpartition(".")
    if attribute != "name" or name not in kinds:
        return None
    return [one for one in kinds[name].attributes if one not in kinds[name].state]


class Translations:
    """`rules` has its variants applied. `variants` are those, with their edits, in order.

    `pictured` gives what may stand in the curly brackets of `how to play`.
    """

    def __init__(
        self,
        rules: Mapping,
        sources: Sequence[Source],
        variants: dict[str, Mapping],
        unsaved: Unsaved,
        kinds: dict[str, Kind],
        pictured: Callable[[], Collection[str]],
    ) -> None:
        self._kinds, self._pictured = kinds, pictured
        self.rules, self.sources, self.variants, self.unsaved = rules, sources, variants, unsaved

    @cached_property
    def originals(self) -> Texts:
        rules = self.rules
        found = {key: node for key in ("game", "summary") if (node := rules.scalar(key))}
        for section, named in rules.without("words", "examples"):
            for name in named.entries if isinstance(named, Mapping) else ():
                if help_line := rules.section(section.text).section(name).scalar("help"):
                    found[f"help.{name}"] = found[f"help.{section.text}.{name}"] = help_line
        return found | texts_in(rules.section("words"))

    @cached_property
    def texts(self) -> dict[str, dict[str, str]]:
        """By language, each text that fits. Mistakes are passed over: `validate` reports them."""
        found: dict[str, dict[str, str]] = {}
        for code, layer, variant, texts in self._layers():
            kept = found.setdefault(code, {})
            fitting = {
                name: node.text
                for name, node in texts.items()
                if self._is_current(name, layer, variant) and self._fits(name, node.text)
            }
            if any(is_numbered(name) and name not in fitting for name in texts):
                fitting = {name: text for name, text in fitting.items() if not is_numbered(name)}
            if any(map(is_numbered, fitting)):
                kept = {name: kept[name] for name in kept if not name.startswith(HOW_TO_PLAY)}
            found[code] = kept | fitting
        return {code: texts for code, texts in found.items() if texts}

    def missing(self, code: str, variant: str = "") -> list[str]:
        """The texts of the plain game, or of one variant, that have no translation.

        A title may stay as it is, and a line of `help` is seldom seen.
        """
        known = self.texts.get(code, {})
        done = ("game", "help.", *[HOW_TO_PLAY] * any(map(is_numbered, known)))
        wanted = (
            HOW_TO_PLAY if is_numbered(name) else name
            for name, node in self.originals.items()
            if self._variant_of.get(node, "") == variant and name not in known
        )
        return [name for name in dict.fromkeys(wanted) if not name.startswith(done)]

    def _layers(self) -> Iterator[tuple[str, int, str, Texts]]:
        """The language, the number of the file, the variant, and the texts. The last counts."""
        for key, stored in self.rules.section("words").section("translations"):
            entries = stored if isinstance(stored, Mapping) else ()
            texts = {k.text: n for k, n in entries if isinstance(n, Scalar) and not is_null(n)}
            yield key.text, self._layer_of(stored), "", texts
        files = []
        for layer, source in enumerate(self.sources):
            for code, path in files_beside(source).items():
                try:
                    tree = read_translation(path, Problems(), self.unsaved)
                except RulesetError:
                    continue
                if not _is_a_game(tree):
                    files.append((code, layer, tree))
        for variant in ("", *self.variants):
            for code, layer, tree in files:
                edit = tree.section("variants").section(variant) if variant else tree
                yield code, layer, variant, texts_in(edit.section("words"))

    def _layer_of(self, node: Node) -> int:
        source = node.span.source
        return self.sources.index(source) if source in self.sources else 0

    @cached_property
    def _variant_of(self) -> dict[Scalar, str]:
        edits = self.variants.items()
        return {node: name for name, edit in edits for node in scalars_under(edit)}

    def _is_current(self, name: str, layer: int, variant: str) -> bool:
        if is_numbered(name):
            stands_for = [
                node for one, node in self.originals.items() if one.startswith(HOW_TO_PLAY)
            ]
        elif name in self.originals:
            stands_for = [self.originals[name]]
        else:
            return name.startswith(_NEED_NO_ORIGINAL)
        return all(
            self._layer_of(node) <= layer and self._variant_of.get(node) in (None, variant)
            for node in stands_for
        )

    @cached_property
    def pictures(self) -> Collection[str]:
        return self._pictured()

    def _fits(self, name: str, text: str) -> bool:
        """An empty text is one that is still to be translated."""
        section, _, key = name.partition(".")
        known = naming_attributes(key, self._kinds) if section == "labels" else None
        if not text or (known is None and name.startswith(_NEED_NO_ORIGINAL)):
            return bool(text)
        if len(text) > MAX_TEXT or stray_bracket(text) is not None:
            return False
        if name.startswith(HOW_TO_PLAY):
            return all(part.text.casefold() in self.pictures for part in values_in(text))
        if known is None:
            known = [part.text for part in values_in(self.originals[name].text)]
        return all(part.text in known for part in values_in(text))
