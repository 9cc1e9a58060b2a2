"""What the reader has in mind at one place in the book: who "they" are, and which card "it" is."""

from dataclasses import dataclass, field, replace

from cli.book.english import Noun, named
from cli.book.vocabulary import Vocabulary
from dsl.model.expressions import Binder


class UnknownForm(NotImplementedError):
    """The language has a form for which the book has no words."""


@dataclass(frozen=True)
class Voice:
    names: Vocabulary
    bound: dict[Binder, Noun] = field(default_factory=dict)
    said: dict[str, Noun] = field(default_factory=dict)  # Short forms of phrases just used.
    actor: tuple[Binder, Noun] | None = None  # How a sentence opens that goes on with "their".

    def calling(self, binder: Binder, noun: Noun) -> "Voice":
        """A pronoun stands for one thing at a time, so an earlier one gives way."""
        bound = {
            other: named(known.afar)
            if known.afar and other.type.sort is binder.type.sort
            else known
            for other, known in self.bound.items()
        }
        return replace(self, bound={**bound, binder: noun})

    def having_said(self, phrase: str, short: Noun) -> "Voice":
        return replace(self, said={**self.said, phrase: short})
