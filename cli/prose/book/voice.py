"""What the reader has in mind at one place in the book: who "they" are, and which card "it" is."""

from dataclasses import dataclass, field, replace

from cli.prose.book.clauses import YOU, Noun, named
from cli.prose.book.vocabulary import Vocabulary
from dsl.model.expressions import Binder, Expr


class UnknownForm(NotImplementedError):
    """The language has a form for which the book has no words."""


@dataclass(frozen=True)
class Voice:
    names: Vocabulary
    bound: dict[Binder, Noun] = field(default_factory=dict)
    said: dict[str, Noun] = field(default_factory=dict)  # Short forms of phrases just used.
    actor: tuple[Binder, Noun] | None = None  # How a sentence opens that goes on with "their".
    nouns: dict[Expr, Noun] = field(default_factory=dict, init=False)  # Idioms ask more than once.

    def calling(self, binder: Binder, noun: Noun) -> "Voice":
        """A phrase stands for one thing at a time, so an earlier one gives way."""
        bound = dict(self.bound)
        for other, known in self.bound.items():
            if known.text == noun.text and known is not YOU:
                name = known.afar or known.text
                taken = any(name == one.text for one in (noun, *bound.values()))
                earlier = f"the earlier {name.split(' ', 1)[-1]}"
                bound[other] = named(earlier if taken else name)
        return replace(self, bound={**bound, binder: noun})

    def having_said(self, phrase: str, short: Noun) -> "Voice":
        return replace(self, said={**self.said, phrase: short})
