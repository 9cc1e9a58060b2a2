"""Checked expressions. Whatever the author left unsaid, such as whose `hand`, is spelled out."""

from dsl.atoms import Atom
from dsl.frozen import frozen
from dsl.model.types import Type
from dsl.source import Span


@frozen
class Binder:
    """A name for the member at hand in a filter, loop or pick, or for a parameter.

    The author did not name it if `named` is false: bare names then refer to it.
    """

    name: str
    type: Type
    named: bool = True


@frozen
class Expr:
    """Used as it is only for an expression with a mistake in it."""

    type: Type
    span: Span


@frozen
class Literal(Expr):
    value: Atom | None  # None is `nobody`.


@frozen
class Setting(Expr):
    option: str


@frozen
class Bound(Expr):
    binder: Binder


@frozen
class Stored(Expr):
    """A declared value, or a result that `let` has named."""

    name: str
    owner: Expr | None = None
    key: Expr | None = None


@frozen
class InZone(Expr):
    name: str
    owner: Expr | None = None
    key: Expr | None = None


@frozen
class Thrown(Expr):
    """The last throw of a die that lies in no zone: one die, or a group of them."""

    kind: str


@frozen
class Attribute(Expr):
    """A card's attribute, a die's `face` or any piece's `kind`, named by a word."""

    piece: Expr
    name: Expr


@frozen
class Arithmetic(Expr):
    """Operands joined left to right, kept flat so that a long sum is not a deep tree."""

    operands: tuple[Expr, ...]
    operators: tuple[str, ...]


@frozen
class Apply(Expr):
    """A built-in name, function or operator, such as `you`, `count` or `==`.

    `join` is `+` between groups of pieces. `team` and `partner` take a player.
    """

    name: str
    arguments: tuple[Expr, ...] = ()


@frozen
class Over(Expr):
    """An expression worked out for each member of a group.

    `where` keeps the members for which it holds, `highest` and `lowest` keep those tied for that
    place, and `each` gives the group of its results.
    """

    how: str
    binder: Binder
    group: Expr
    body: Expr


@frozen
class Sets(Expr):
    """`some NAME in GROUP`, or with a `size` `3 NAME in GROUP`: a group of groups of pieces."""

    group: Expr
    size: Expr | None


@frozen
class Ranking(Expr):
    """`A, then B`. The greater a key, the greater the whole, unless that key is `reversed`.

    A key is a number, a truth, a word in order, another ranking, or a group of numbers or words,
    whose different values are compared from the highest down.
    """

    keys: tuple[Expr, ...]
    reversed: tuple[bool, ...]


@frozen
class Definition:
    """An entry of `define`, checked for the types of one use. Its first parameter is a player."""

    name: str
    parameters: tuple[Binder, ...]
    body: Expr


@frozen
class Use(Expr):
    definition: Definition
    arguments: tuple[Expr, ...]


@frozen
class LookUp(Expr):
    table: str
    key: Expr


@frozen
class Times(Expr):
    """`test` is worked out each time that it comes up, and can read a move's picks."""

    name: str
    test: Expr | None = None


@frozen
class ForEach(Expr):
    """A measure with a figure for each player, team, piece or key, or each combination of them."""

    binders: tuple[Binder, ...]
    groups: tuple[Expr, ...]
    body: Expr


@frozen
class Throw:
    """Dice to roll: those of a zone, a loose die, or `count` loose dice."""

    dice: Expr
    count: Expr | None = None


@frozen
class Rolled(Expr):
    throw: Throw
    player: Expr


@frozen
class Pick:
    """One thing to pick from `group`; or, if the binder is a group, at least one of its pieces."""

    binder: Binder
    group: Expr
    test: Expr | None = None
    size: Expr | None = None  # Of a set.
    wishes: tuple[Expr, ...] = ()  # The tests that hold `if possible`, the most important first.


@frozen
class Chosen(Expr):
    pick: Pick
    player: Expr

    @property
    def move(self) -> str:
        """What strategies, examples and the log call this choice."""
        return f"choose {self.pick.binder.name}"
