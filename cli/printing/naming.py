"""What things are called in print: the author's label in this language, or else their own name."""

from cli.prose.english import capital, plural, spaced
from cli.prose.language import Language
from dsl.atoms import Atom
from dsl.model.ruleset import Variety
from tablerules import Ruleset


class Naming:
    def __init__(self, ruleset: Ruleset, lang: Language) -> None:
        self.lang = lang
        self.title, self.summary = ruleset.title, ruleset.summary

    def label(self, name: Atom, count: int | None = None) -> str:
        if isinstance(name, bool):
            return "✓" if name else "✗"
        if isinstance(name, int):
            return self.lang.number(name).replace("-", "−")
        return spaced(name)

    def kind(self, name: str, count: int = 1) -> str:
        return plural(spaced(name), count != 1)

    def heading(self, name: str) -> str:
        return capital(self.kind(name))

    def card(self, card: Variety) -> str:
        return card.name

    def cell(self, card: Variety, attribute: str) -> str:
        return str(card.attributes[attribute])
