"""Checked steps. A suffix such as `if` or `for each` has become the block that it stands for."""

from dsl.frozen import frozen
from dsl.model.expressions import Binder, Expr, Stored, Throw
from dsl.source import Span


@frozen
class Step:
    span: Span
    text: str


Steps = tuple[Step, ...]


@frozen
class Put(Step):
    count: Expr
    kind: str
    target: Expr


@frozen
class Roll(Step):
    throws: tuple[Throw, ...]
    player: Expr


@frozen
class Shuffle(Step):
    zone: Expr


@frozen
class Transfer(Step):
    """`deal` if it has a count, else `move`. `origin` overrides where the pieces are looked for."""

    pieces: Expr
    target: Expr
    to_bottom: bool
    count: Expr | None = None
    origin: Expr | None = None
    follows: bool = (
        False  # In the later steps of its list, the card's name knows where it has gone.
    )


@frozen
class Route(Step):
    zone: Expr
    table: str
    dice: Expr | None
    player: Expr


@frozen
class Assign(Step):
    verb: str  # let, set, add or subtract
    target: Stored
    value: Expr


@frozen
class Change(Step):
    """Of a piece's state. `turn card face up` sets `face_up` to a literal."""

    verb: str  # set, add, subtract or turn
    piece: Expr
    attribute: str
    value: Expr


@frozen
class NewDeal(Step):
    pass


@frozen
class Perform(Step):
    action: str  # A key of the ruleset's `actions`.
    arguments: tuple[Expr, ...]
    player: Expr


@frozen
class DoEffect(Step):
    effects: str  # A key of the ruleset's `effects`.
    card: Expr
    player: Expr


@frozen
class Decide(Step):
    verb: str  # choose, secretly or race
    moves: tuple[str, ...]
    fallbacks: frozenset[str]  # After `or else`: from there on, only if no earlier move is legal.
    who: Expr


@frozen
class Penalise(Step):
    penalty: str
    player: Expr


@frozen
class Reveal(Step):
    what: Expr
    label: str
    audience: Expr | None


@frozen
class Order(Step):
    """A change to who plays when: start, eliminate, skip, bench, reverse, or stop (a race)."""

    verb: str
    who: Expr | None = None
    until_next_deal: bool = False  # Of `eliminate`.


@frozen
class If(Step):
    test: Expr
    then: Steps
    otherwise: Steps = ()


@frozen
class While(Step):
    test: Expr
    body: Steps


@frozen
class ForEach(Step):
    binder: Binder
    group: Expr
    body: Steps
    at_once: bool = False


@frozen
class ForPlayer(Step):
    binder: Binder
    player: Expr
    body: Steps
