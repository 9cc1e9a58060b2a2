"""What things are called in print: the author's label in this language, or else their own name."""

from cli.prose.english import capital
from cli.prose.language import Language
from cli.prose.story.labels import Labels
from cli.prose.words import words_in
from dsl.atoms import Atom
from dsl.model.ruleset import Variety
from tablerules import Ruleset
from tablerules.playing import Piece


class Naming:
    def __init__(self, ruleset: Ruleset, lang: Language) -> None:
        self.lang, self.labels, self.words = lang, Labels(ruleset, lang), words_in(ruleset, lang)

    def label(self, name: Atom, count: int | None = None) -> str:
        if isinstance(name, str):
            return self.words.word(name, count)
        return self.labels.atom(name).replace("-", "−")

    def kind(self, name: str) -> str:
        return capital(self.labels.noun(name))

    def cell(self, card: Variety, attribute: str) -> str:
        """Its `name` too."""
        return self.words.attribute(Piece(card.kind, None, card.attributes), attribute)
