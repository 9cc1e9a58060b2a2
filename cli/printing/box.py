"""All that is in a game's box, for a number of players and in a language."""

from functools import cached_property
from pathlib import Path

from cli.printing import pieces
from cli.printing.cards import Card, Deck
from cli.printing.naming import Naming
from cli.prose.english import capital
from cli.prose.language import Language
from dsl.limits import MAX_PLAYERS
from dsl.model.ruleset import Kind
from tablerules import Ruleset
from tablerules.playing.pictures import pictures


class Box:
    """Without `players`, it has enough for the most who can play, if the rules name a most."""

    def __init__(
        self, ruleset: Ruleset, players: int | None, lang: Language, pictures_only: bool = False
    ) -> None:
        rules = ruleset.checked.rules
        self.ruleset, self.chosen_players, self.pictures_only = ruleset, players, pictures_only
        most = rules.max_players if rules.max_players < MAX_PLAYERS else rules.default_players
        self.players = players or most
        self.names = Naming(ruleset, lang)
        self.pictures = pictures(ruleset)
        self.counts = pieces.needed(ruleset, self.players)
        self.decks = {
            kind.name: Deck(ruleset, kind, self.names, pictures_only)
            for kind in self.kinds("cards")
        }

    def kinds(self, family: str) -> list[Kind]:
        return [kind for kind in self.ruleset.checked.rules.kinds.values() if kind.family == family]

    @cached_property
    def cards(self) -> list[Card]:
        return [card for name, deck in self.decks.items() for card in deck.cards(self.counts[name])]

    @cached_property
    def tokens(self) -> list[pieces.Token]:
        """With the moves that the author's words lay on the table as tokens."""
        kinds = [
            pieces.Token(kind.name, self.names.kind(kind.name), self.counts[kind.name], False)
            for kind in self.kinds("tokens")
        ]
        moves = [pieces.Token(t.move, capital(t.label), 1, True) for t in self.names.words.tokens]
        return [token._replace(number=n) for n, token in enumerate(kinds + moves)]

    def token(self, name: str, is_move: bool = False) -> pieces.Token:
        return next(one for one in self.tokens if (one.name, one.is_move) == (name, is_move))

    @property
    def special_dice(self) -> list[Kind]:
        return [die for die in self.kinds("dice") if not pieces.is_ordinary(die, self.pictures)]

    @property
    def goes_by_players(self) -> bool:
        """Whether another number of players would need other pieces."""
        allowed = self.ruleset.players
        others = (n for n in (self.players - 1, self.players + 1) if n in allowed)
        other = next(others, None)
        return other is not None and pieces.needed(self.ruleset, other) != self.counts

    def mixed_with(self, kind: str) -> list[str]:
        """The kinds of card that can lie with it, and so must look the same from behind."""
        found, zones = {kind}, self.ruleset.checked.rules.zones.values()
        while more := {k for z in zones if found & set(z.holds) for k in z.holds} - found:
            found |= more
        return [name for name in self.decks if name in found]

    def back_picture(self, kinds: list[str]) -> Path | None:
        fronts = set(self.pictures.values())
        files = (file for kind in kinds for file in self.ruleset.checked.pictures.get(kind, ()))
        return next((f for f in files if f.stem.lower() == "back" and f not in fronts), None)
