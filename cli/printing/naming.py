"""What things are called in print: the author's label in this language, or else their own name."""

from cli.prose.english import capital
from cli.prose.language import Language
from cli.prose.story.labels import Labels
from dsl.atoms import Atom
from dsl.model.ruleset import Variety
from tablerules import Ruleset


class Naming:
    def __init__(self, ruleset: Ruleset, lang: Language) -> None:
        self.lang, self.labels = lang, Labels(ruleset, lang)
        self.title, self.summary = ruleset.title, ruleset.summary

    def label(self, name: Atom, count: int | None = None) -> str:
        if isinstance(name, str):
            return (count is not None and self.labels.given(name, count)) or self.labels.name(name)
        return self.labels.atom(name).replace("-", "−")

    def kind(self, name: str) -> str:
        return capital(self.labels.noun(name))

    def card(self, card: Variety) -> str:
        return card.name

    def cell(self, card: Variety, attribute: str) -> str:
        return str(card.attributes[attribute])
