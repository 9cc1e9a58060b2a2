"""A whole checked ruleset, with its variants and options applied."""

from dataclasses import field

from dsl.atoms import Atom, spelled
from dsl.frozen import frozen
from dsl.model.expressions import Binder, Expr, Pick
from dsl.model.steps import DoEffect, Perform, Steps
from dsl.model.types import Type
from dsl.model.words import Words
from dsl.source import Span

FACE_UP = "face_up"  # The state that `turn` changes. Everyone sees a card that has it.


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
    state: tuple[str, ...] = ()  # The attributes that can change. It is not called by them.
    marks: str = ""  # How its state differs from the start, such as `tired`.
    named_by: tuple[str, ...] = ()  # The attributes from which `called` has made its name.

    @property
    def name(self) -> str:
        """What it is called in any state."""
        fixed = {name: value for name, value in self.attributes.items() if name not in self.state}
        return called(fixed) or self.kind

    @property
    def label(self) -> str:
        return f"{self.name} {self.marks}" if self.marks else self.name

    @property
    def is_face_up(self) -> bool:
        return FACE_UP in self.state and self.attributes[FACE_UP] is True


def called(attributes: dict[str, Atom]) -> str:
    """A piece goes by its name, or else by all that it shows."""
    shown = filter(None, map(spelled, attributes.values()))
    return spelled(attributes.get("name", "")) or " ".join(shown)


@frozen
class Kind(Declared):
    family: str  # dice, cards or tokens
    varieties: tuple[Variety, ...]
    attributes: dict[str, Type]
    # The attributes that can change, each with its values. `varieties` have the first of each.
    state: dict[str, tuple[Atom, ...]] = field(default_factory=dict)


@frozen
class Holder(Declared):
    """A zone or a value: one for all or one per player, and one per key if it has `keys`."""

    per_player: bool
    keys: tuple[Atom, ...]
    seen_by: str  # everyone, owner, team or nobody
    per_team: bool  # Its keys are then the teams, and a bare name has the key `team`.
    lasts: str  # deal, game or match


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
class Action(Declared):
    """Checked for one sort of arguments. Within it, `you` is whoever does it."""

    parameters: tuple[Binder, ...]
    steps: Steps


@frozen
class Effect(Declared):
    """Its `name` is its text, which one or more cards have."""

    steps: Steps


@frozen
class CardEffects(Declared):
    """What `do card.effect` can lead to. `this` stands for the card."""

    kind: str
    attribute: str
    this: Binder
    effects: tuple[Effect, ...]


@frozen
class Score:
    """Unless it is `stated`, it is the number that an ending ranks by, or 0 where that fails."""

    player: Binder
    value: Expr
    low_is_good: bool
    stated: bool


@frozen
class Ending(Declared):
    when: Expr | None
    outcome: str  # winner, loser or draw
    who: Expr | None
    when_text: str
    who_text: str
    score: Score | None = None


@frozen
class Match(Declared):
    """It is over after so many `games`, or once `until` holds. `values` are those that it keeps."""

    games: Expr | None
    until: Expr | None
    ending: Ending
    values: tuple[str, ...]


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
    effort: int = 1000  # Playouts for each decision of the `smart` bot.
    aim: str = ""  # `win` or `score`, if it overrules the ruleset's `play_for`.


@frozen
class Pace:
    """The seconds that people take for each."""

    roll: int = 4
    decision: int = 5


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
    pace: Pace
    actions: dict[str, Action]  # By name; with ` 2` and so on for further sorts of arguments.
    effects: dict[str, CardEffects]  # By `kind.attribute`.
    teams: dict[str, tuple[int, ...]]  # Seats count from 1.
    homes: dict[str, str]  # The zone to which `new deal` brings each kind of piece back.
    match: Match | None
    play_for: str  # win or score
    lists: dict[str, tuple[Atom, ...]]  # Those under `define`.
    words: Words = field(default_factory=Words)

    @property
    def game_score(self) -> Score | None:
        """Of a single game. An ending without a score of its own has this one."""
        scores = [ending.score for ending in self.endings.values() if ending.score]
        return max(scores, key=lambda score: score.stated, default=None)

    @property
    def score(self) -> Score | None:
        """The one that results give."""
        return self.match.ending.score if self.match else self.game_score

    def callee(self, step: Perform | DoEffect) -> Action | CardEffects:
        if isinstance(step, Perform):
            return self.actions[step.action]
        return self.effects[step.effects]
