"""What happens in a game. Each event keeps the node that gave it, and seats count from 0.

An event holds every secret. `Knowledge.event` gives one of the same class without those that a seat
must not learn, and `log_format` makes JSON of either.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from dsl.frozen import frozen
from interpreter.machine.nodes import End, Node, Offer, Tell, Transfer
from interpreter.machine.terms import Show
from interpreter.play.values import Address, Named, Piece, Value

Tops = tuple[tuple[Address, Piece], ...]  # What then lies on the stacks that show their top.


@frozen
class Event:
    node: Node


@frozen
class ByPlayer(Event):
    player: int


@frozen
class PhaseBegan(ByPlayer):
    name: str


# Chance


@frozen
class Rolled(ByPlayer):
    dice: tuple[Piece, ...]
    zones: tuple[Address | None, ...]  # For each die. A loose one has none.


@frozen
class Shuffled(Event):
    zone: Address
    pieces: tuple[Piece, ...]  # From the top down. No seat is told them.
    tops: Tops


@frozen
class Drew(Event):
    """Something was taken at random: which of how many possibilities, from 0."""

    outcome: int
    of: int


# Decisions


@dataclass(frozen=True, slots=True)
class Picked:
    """One pick of a move. To a viewer who cannot see it, it is a piece's back or else `None`."""

    name: str
    value: Value
    zone: Address | None = None  # Where its pieces lie.
    blind: bool = False
    # Where a blind item of a list lies, or its place in the list, if it would look like another.
    source: Address | int | None = None

    @property
    def source_name(self) -> str:
        return self.source.name if isinstance(self.source, Address) else f"#{self.source}"


@frozen
class Chose(ByPlayer):
    """Other players are not told the `offer` of a secret choice."""

    offer: Offer | None
    picks: tuple[Picked, ...]
    secret: bool
    twin: int = 0  # Which of several moves it is that have the same picks, some of them blind.
    before: tuple[tuple[int, int], ...] = ()  # The `open_inputs` then, for what the move proves.


@frozen
class ChoiceShown(ByPlayer):
    """A secret choice, once all are made."""

    offer: Offer
    picks: tuple[Picked, ...]


@frozen
class WasWrong(ByPlayer):
    move: str


@frozen
class Penalised(ByPlayer):
    name: str


@frozen
class CameTooLate(ByPlayer):
    """Only examples note this. It changes nothing, and no log has it."""

    text: str


# Effects


@frozen
class Moved(Event):
    source: Address | None  # None for new pieces.
    target: Address
    pieces: tuple[Piece, ...]  # In the order in which they are placed.
    tops: Tops

    @property
    def to_bottom(self) -> bool:
        return isinstance(self.node, Transfer) and self.node.to_bottom


@frozen
class Changed(Event):
    """The state of one piece. In a stack it lies at `depth`."""

    zone: Address
    before: Piece
    after: Piece
    depth: int | None


@frozen
class ValueSet(Event):
    address: Address
    value: Value


@frozen
class ZoneShown(Event):
    zone: Address
    pieces: tuple[Piece, ...]
    to: int | None = None


@frozen
class ValueShown(Event):
    """For a piece, `zone` may say where it lies, and `how`: `top`, `bottom`, `picked` or not."""

    name: str
    value: Value
    to: int | None = None
    zone: Address | None = None
    how: str = ""
    cell: Address | None = None  # If it is one of the declared values.

    @property
    def source(self) -> Show:
        """What the rules have worked the value out from."""
        assert isinstance(self.node, Tell)
        shown = dict(self.node.fields)["value"]
        assert isinstance(shown, Show)
        return shown


@frozen
class Reversed(Event):
    reversed: bool


@frozen
class WillMiss(ByPlayer):
    of: str  # turn, round


@frozen
class Missed(ByPlayer):
    of: str


@frozen
class WentOut(ByPlayer):
    until: str = ""  # `deal`, or nothing if it is for good.


@frozen
class CameBack(ByPlayer):
    pass


# Deals and matches


@frozen
class DealBegan(Event):
    """The events that gather the pieces and reset the values follow."""


@frozen
class GameOver(Event):
    """One game of a match."""

    ending: str
    winners: tuple[int, ...]
    losers: tuple[int, ...]


@frozen
class GameBegan(Event):
    """A later game of a match. Every zone is empty, and the values are as they start."""

    number: int


# Ranking and the end


@frozen
class Scored(ByPlayer):
    value: int
    rule: str


@frozen
class Tied(Event):
    players: tuple[int, ...]


@frozen
class TieBroken(Event):
    rule: str
    tied: tuple[int, ...]
    players: tuple[int, ...]


@frozen
class Ended(Event):
    """Without an `ending`, the game has reached its limit of phases.

    No seat is told `measures`, nor `scores` that the rules do not state.
    """

    winners: tuple[int, ...] = ()
    losers: tuple[int, ...] = ()
    ending: str | None = None
    measures: dict[str, int] | None = None
    scores: tuple[int, ...] = ()  # By seat, if the game has a score.

    @property
    def unfinished(self) -> bool:
        return self.ending is None

    @property
    def names_losers(self) -> bool:
        """Whether the rules say who loses, and not who wins."""
        return isinstance(self.node, End) and self.node.outcome == "loser"


# Words


class Moment:
    """The table at a line that holds it, with all its secrets. Only `view_at` looks inside."""

    def __init__(self, state: list[int]) -> None:
        self.state = state
        self.revealed: tuple[ZoneShown | ValueShown, ...] = ()


@frozen
class Said(ByPlayer):
    """A text by its `name`, with the values that fill it, to be worded in any language.

    Without a name, its values are the facts for a generated sentence. `player` is `you` there.
    Only a game for people gives these, and no log has them.
    """

    role: str  # line, move, wrong, ending, reveal, sweep, entry; ask, choice, note, refused
    name: str
    values: dict[str, Named]
    to: tuple[int, ...] | None = None  # Who hears it, unless everyone does.
    hold: bool = False
    moment: Moment | None = None


def played(events: Iterable[Event]) -> list[Event]:
    """Without what is said: the events that a log has, and that bots go by."""
    return [event for event in events if not isinstance(event, Said)]


# By the name that a `Tell` node gives. Its fields are the event's own.
TOLD: dict[str, type[Event]] = {
    "wrong": WasWrong,
    "penalty": Penalised,
    "reveal zone": ZoneShown,
    "reveal value": ValueShown,
    "reverse": Reversed,
    "skip": WillMiss,
    "skipped": Missed,
    "out": WentOut,
    "back": CameBack,
    "new deal": DealBegan,
    "game over": GameOver,
    "new game": GameBegan,
    "score": Scored,
    "tie": Tied,
    "tiebreak": TieBroken,
}
