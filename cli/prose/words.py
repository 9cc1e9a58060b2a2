"""A game's own words in one language: the translation, else the author's, else generated ones.

Events carry the name of a text and typed values, and become sentences only here. All that comes
out is plain text, to be escaped like a player's name.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from cli.prose.english import capital, is_plural, spaced
from cli.prose.language import (
    ENGLISH,
    LANGUAGES,
    Language,
    language,
    plural_categories,
    translatable,
)
from dsl.atoms import Atom, spelled
from dsl.check.words.paragraphs import pictured
from dsl.load import Checked
from dsl.model.ruleset import Declared, Option, Variety, called
from dsl.model.running_score import SCORE, running_score
from dsl.model.words import Placeholder, forms_in, is_numbered, parts_of
from tablerules import Ruleset
from tablerules.playing import Named, Piece, Player
from tablerules.playing import events as e
from tablerules.playing.display import pieces_of

if TYPE_CHECKING:
    from cli.prose.reasons import Reasons

_SECTIONS = {"kinds": ("cards", "dice", "tokens"), "endings": ("end",)}
# What a step does may be left unsaid, but not the rolls and choices that it is made from.
_ALWAYS_TOLD = (e.Said, e.Rolled, e.Chose, e.ChoiceShown, e.Ended, e.GameOver)
_OF_A_MATCH = {
    "games_played": translatable("games played"),
    "games_won": translatable("games won"),
    "games_lost": translatable("games lost"),
    "total_score": translatable("total score"),
}
_known: WeakKeyDictionary[Ruleset, dict[str, "GameWords"]] = WeakKeyDictionary()


class Token(NamedTuple):
    """A move that lies among the pieces of a zone."""

    move: str
    label: str
    zone: str


class Paragraph(NamedTuple):
    parts: tuple[str | Piece | Token, ...]
    example: bool
    text: str  # With names for the pictures.


class _Text(NamedTuple):
    text: str
    language: str  # Its plural forms are in the order of this one.


def words_in(ruleset: Ruleset, lang: Language = ENGLISH) -> "GameWords":
    known = _known.setdefault(ruleset, {})
    if lang.code not in known:
        known[lang.code] = GameWords(ruleset.checked, lang)
    return known[lang.code]


class GameWords:
    def __init__(self, checked: Checked, lang: Language) -> None:
        self.rules, self.lang, own = checked.rules, lang, checked.rules.words
        self._checked = checked
        is_own = own.language == lang.code
        # In the author's own language, no file need be looked for.
        translated = {} if is_own else checked.translations.texts.get(lang.code, {})
        self.is_translated = is_own or bool(translated)
        listed = {name: name.endswith(".example") for name in translated if is_numbered(name)}
        self._paragraphs = listed or own.paragraphs
        self._texts = {name: _Text(text, own.language) for name, text in own.texts.items()}
        self._texts |= {name: _Text(text, lang.code) for name, text in translated.items()}
        self._names: dict[tuple[str, str, int | None], str] = {}

    def _text(self, name: str, otherwise: str = "") -> str:
        return found.text if (found := self._texts.get(name)) else otherwise

    def _about(self, section: str, name: Atom, of: str) -> _Text | None:
        places = (f"{one}." for one in _SECTIONS.get(of, (of,)) if one)
        keys = (f"{section}.{place}{spelled(name)}" for place in (*places, ""))
        return next(filter(None, map(self._texts.get, keys)), None)

    # Names

    @property
    def title(self) -> str:
        return self._text("game", self.rules.title)

    @property
    def summary(self) -> str:
        return self._text("summary", self.rules.summary)

    def label(self, name: Atom, count: int | None = None, of: str = "") -> str | None:
        """`of` is a section such as `moves`, for a name that two things share.

        Without a count it is in the name's own number: `donuts` stays a plural.
        """
        if not (found := self._about("labels", name, of)):
            if name == SCORE and running_score(self.rules):
                return self.lang.text("score")
            is_built_in = self.rules.match and name in self.rules.match.values
            return self.lang.text(_OF_A_MATCH[str(name)]) if is_built_in else None
        if count is None and isinstance(name, str) and is_plural(spaced(name)):
            count = 2
        return _form(forms_in(found.text), count, found.language)

    def word(self, name: Atom, count: int | None = None, of: str = "") -> str:
        """Its label, or else the name itself as a player would read it."""
        if label := self.label(name, count, of):
            return label
        if isinstance(name, bool):
            return self.lang.text("yes") if name else self.lang.text("no")
        return self.lang.number(name) if isinstance(name, int) else spaced(name)

    def help(self, name: str, of: str = "") -> str:
        if found := self._about("help", name, of):
            return found.text
        rules = self.rules
        sections: dict[str, Mapping[str, Declared]] = {
            "moves": rules.moves,
            "phases": rules.phases,
            "zones": rules.zones,
            "values": rules.values,
            "options": rules.options,
            "kinds": rules.kinds,
        }
        among = (some for section, some in sections.items() if of in ("", section))
        return next((some[name].help for some in among if name in some), "")

    def pick_prompt(self, move: str, pick: str) -> str | None:
        return self._text(f"moves.{move}.picks.{pick}") or None

    # Pieces

    def piece(self, piece: Piece) -> str:
        """With its state. One that the viewer cannot see goes by its kind."""
        if (key := (piece.kind, piece.label, piece.variety)) not in self._names:
            self._names[key] = self._name_with_state(piece)
        return self._names[key]

    def _name_with_state(self, piece: Piece) -> str:
        kind = self.rules.kinds.get(piece.kind)
        if kind is None or not piece.attributes:
            return self.word(piece.kind, of="kinds")
        marks = (
            self._mark(name, piece.attributes[name])
            for name, (first, *_) in kind.state.items()
            if piece.attributes[name] != first
        )
        return " ".join((self._name(piece), *marks))

    def _mark(self, state: str, value: Atom) -> str:
        if isinstance(value, str):
            return self.word(value)
        if value is False:
            return self.lang.text("not {state}", state=self.word(state))
        return self.word(state) if value is True else f"{self.word(state)} {self.word(value)}"

    def _fixed(self, piece: Piece) -> dict[str, Atom]:
        state = self.rules.kinds[piece.kind].state
        return {name: value for name, value in piece.attributes.items() if name not in state}

    def _name(self, piece: Piece) -> str:
        fixed = self._fixed(piece)
        if label := self.label(called(fixed)):
            return label
        if pattern := self._text(f"labels.{piece.kind}.name"):
            return "".join(
                self.word(fixed.get(part.text, part.text))
                if isinstance(part, Placeholder)
                else part
                for part in parts_of(pattern)
            )
        if fixed.get("name", "") != "":
            return self.lang.digits(spelled(fixed["name"]))
        shown = (self.label(one) or self.lang.digits(spelled(one)) for one in fixed.values())
        return " ".join(filter(None, shown)) or self.word(piece.kind, of="kinds")

    def attribute(self, piece: Piece, name: str) -> str:
        """A card's own text or word, as in `Witch.text`, or else the label of that word."""
        if name == "name":
            return self._name(piece)
        value = piece.attributes.get(name, "")
        own = self._text(f"labels.{called(self._fixed(piece))}.{name}")
        if own or not isinstance(value, str):
            return own or self.word(value)
        return self.label(value) or value

    @cached_property
    def tokens(self) -> list[Token]:
        tokens = self.rules.words.tokens.items()
        return [Token(move, self.word(move, of="moves"), zone) for move, zone in tokens]

    # Lines

    def line(self, said: e.Said, names: Sequence[str]) -> str:
        """`names` are the players', by seat. A pause or an entry of the sheet has no text."""
        if said.name:
            found = self._texts.get(said.name)
            return self._speaking(found)._filled(found, said.values, names) if found else ""
        if said.role not in ("wrong", "ending", "ask"):
            return ""
        return self._reasons.of(said, names)

    def _speaking(self, text: _Text) -> "GameWords":
        """A text that has no translation is filled in its own language too."""
        return self if text.language == self.lang.code else self._original

    @cached_property
    def _original(self) -> "GameWords":
        code = self.rules.words.language
        return GameWords(self._checked, language(code)) if code in LANGUAGES else self

    def rule(self, text: str) -> str:
        """What an ending, a start or a tiebreak ranks the players by."""
        return self.label(text) or self._reasons.ranking(text)

    @cached_property
    def _reasons(self) -> "Reasons":
        from cli.prose.reasons import Reasons

        return Reasons(self)

    def is_quiet(self, event: e.Event) -> bool:
        """Whether the author wants no generated sentence for it."""
        words = self.rules.words
        if isinstance(event, e.ValueSet) and event.address.storage.name in words.hidden:
            return True
        if isinstance(event, e.PhaseBegan):
            return event.name in words.hidden
        if isinstance(event, _ALWAYS_TOLD):
            return False
        return event.node.origin.text in words.quiet

    def _filled(self, text: _Text, values: dict[str, Named], names: Sequence[str]) -> str:
        """Plural forms go by the last number or group; a word only by a number just before it."""
        filled, count, is_adjacent = "", None, False
        for part in parts_of(text.text):
            if isinstance(part, str):
                filled, is_adjacent = filled + part, is_adjacent and part.isspace()
            elif forms := part.forms:
                filled, is_adjacent = filled + _form(forms, count, text.language), False
            else:
                value = values.get(part.text)
                named = self.named(value, names, count if is_adjacent else None)
                is_name = isinstance(value, Player) or (
                    isinstance(value, tuple) and isinstance(value[0], Player)
                )
                filled += self.lang.inserted(named if filled or is_name else capital(named))
                is_adjacent = type(value) is int
                if isinstance(value, int | tuple) and not isinstance(value, bool):
                    count = value if isinstance(value, int) else len(value)
        return " ".join(filled.split())

    def named(self, value: Named, names: Sequence[str], count: int | None = None) -> str:
        """Any value in words, such as a total."""
        if isinstance(value, tuple):
            return self.lang.joined(self.named(member, names) for member in value)
        if isinstance(value, Player):
            return names[value.seat]
        if isinstance(value, Piece):
            return self.piece(value)
        if value is None:
            return self.lang.text("nobody")
        # A label such as `1: ace` is for a face or a rank, and not for every number that is 1.
        return self.lang.number(value) if type(value) is int else self.word(value, count)

    # How to play

    @cached_property
    def how_to_play(self) -> list[Paragraph]:
        found = []
        for name, is_example in self._paragraphs.items():
            parts = tuple(self._pictured(self._texts[name]))
            found.append(Paragraph(parts, is_example, self._spelled_out(parts)))
        if found and self.rules.words.amended:
            note = self.lang.text("Some rules have been changed since this was written.")
            found.append(Paragraph((note,), False, note))
        return found

    @property
    def says_how_to_play(self) -> bool:
        """In this very language."""
        return any(self._texts[name].language == self.lang.code for name in self._paragraphs)

    @cached_property
    def _pictures(self) -> dict[str, Option | Piece | Token]:
        pieces, tokens = pieces_of(self.rules), {token.move: token for token in self.tokens}
        return {
            name: tokens[one]
            if isinstance(one, str)
            else pieces[one]
            if isinstance(one, Variety)
            else one
            for name, one in pictured(self.rules, self.rules.words.tokens).items()
        }

    def _pictured(self, text: _Text) -> Iterator[str | Piece | Token]:
        count = None
        for part in parts_of(" ".join(text.text.split())):
            if isinstance(part, str):
                yield part
            elif part.forms:
                yield _form(part.forms, count, text.language)
            elif isinstance(found := self._pictures.get(part.text.casefold(), part.text), Option):
                count = found.value if isinstance(found.value, int) else count
                yield self.named(found.value, ())
            else:
                yield found

    def _spelled_out(self, parts: Sequence[str | Piece | Token]) -> str:
        """A picture becomes its name in square brackets."""
        return "".join(
            part
            if isinstance(part, str)
            else f"[{self.piece(part) if isinstance(part, Piece) else part.label}]"
            for part in parts
        )


def _form(forms: Sequence[str], count: int | None, code: str) -> str:
    if count is None or len(forms) == 1:
        return forms[0]
    return forms[min(_plural_rule(code)(abs(count)), len(forms) - 1)]


@cache
def _plural_rule(code: str) -> Callable[[int], int]:
    """From a count to the place of its form. A language that is not known counts as English."""
    if code != "en":
        from babel import Locale, UnknownLocaleError

        try:
            category, order = Locale.parse(code).plural_form, plural_categories(code)
        except (ValueError, UnknownLocaleError):
            return _plural_rule("en")
        return lambda count: order.index(category(count))
    return lambda count: int(count != 1)
