"""A whole checked ruleset, with its variants and options applied."""

from dsl.atoms import Atom, spelled
from dsl.frozen import frozen
from dsl.model.expressions import Binder, Expr, Pick
from dsl.model.steps import Steps
from dsl.model.types import Type
from dsl.source import Span


@frozen
class Declared:
    name: str
    span: Span
    help: str


@frozen
class Option(Declared):
    value: Atom
    type: Type


@frozen
class Variety:
    """Pieces that no rule can tell apart: a card, a token, or a die that shows one face."""

    kind: str
    attributes: dict[str, Atom]
    weight: int = 1  # A card's copies in one set; a face's share of the rolls.

    @property
    def label(self) -> str:
        return called(self.attributes) or self.kind


def called(attributes: dict[str, Atom]) -> str:
    """A piece goes by its name, or else by all that it shows."""
    shown = filter(None, map(spelled, attributes.values()))
    return spelled(attributes.get("name", "")) or " ".join(shown)


@frozen
class Kind(Declared):
    family: str  # dice, cards or tokens
    varieties: tuple[Variety, ...]
    attributes: dict[str, Type]


@frozen
class Holder(Declared):
    """A zone or a value: one for all or one per player, and one per key if it has `keys`."""

    per_player: bool
    keys: tuple[Atom, ...]
    seen_by: str  # everyone, owner or nobody


@frozen
class Zone(Holder):
    holds: tuple[str, ...]
    stack: bool
    shows_top: bool


@frozen
class Value(Holder):
    type: Type
    start: Expr


@frozen
class Table(Declared):
    entries: dict[Atom, Atom]
    otherwise: Atom | None
    type: Type


@frozen
class Routing(Declared):
    """`player` stands for whoever routes, from whom `left` and a bare `hand` count."""

    player: Binder
    places: dict[Atom, Expr]


@frozen
class Transition:
    span: Span
    text: str
    target: str  # A phase or an ending.
    player: Expr | None  # A group of players if it is a roll-off.
    test: Expr | None


@frozen
class Phase(Declared):
    steps: Steps
    next: tuple[Transition, ...]


@frozen
class Move(Declared):
    when: Expr | None
    picks: tuple[Pick, ...]
    right: Expr | None
    steps: Steps
    wrong: str
    next: tuple[Transition, ...]
    on_timeout: bool


@frozen
class Penalty(Declared):
    steps: Steps


@frozen
class Ending(Declared):
    when: Expr | None
    outcome: str  # winner, loser or draw
    who: Expr | None
    when_text: str
    who_text: str


@frozen
class Tiebreak:
    text: str
    who: Expr


@frozen
class Advice:
    """A line of a strategy. `binders` stand for the move's picks, in their order."""

    span: Span
    text: str
    move: str
    binders: tuple[Binder, ...]
    test: Expr | None
    where: Expr | None
    score: Expr | None
    lowest: bool
    times: Expr | None = None  # With `out_of`, the chance that the line is followed. None is one.
    out_of: Expr | None = None


@frozen
class Strategy(Declared):
    lines: tuple[Advice, ...]


@frozen
class BotSpec:
    """Whole numbers, so that every engine draws alike."""

    strategy: str = "random"
    speed: int = 1000  # In thousandths.
    slip: int = 0  # Out of 2**32.
    text: str = "random"


@frozen
class Ruleset:
    title: str
    summary: str
    span: Span
    min_players: int
    max_players: int
    default_players: int
    options: dict[str, Option]
    kinds: dict[str, Kind]
    zones: dict[str, Zone]
    values: dict[str, Value]
    results: dict[str, Type]  # The names that `let` gives.
    tables: dict[str, Table]
    definitions: dict[str, Declared]
    setup: Steps
    phases: dict[str, Phase]
    routing: dict[str, Routing]
    moves: dict[str, Move]
    penalties: dict[str, Penalty]
    endings: dict[str, Ending]
    tiebreaks: tuple[Tiebreak, ...]
    strategies: dict[str, Strategy]
    bot: BotSpec
    measures: dict[str, Expr]
