"""Terms: the machine's expressions. Each gives one integer and changes nothing.

Every owner, key and position that reaches a term is in range, because the compiler guards those
that might not be with a `Fail`. Back ends therefore need no bounds checks of their own.
"""

from dsl.frozen import frozen
from dsl.model.types import Type
from dsl.source import Span
from interpreter.machine.storage import Variable, Zone


class Term:
    pass


@frozen
class Const(Term):
    value: int


@frozen
class Local(Term):
    """The value that a `Let`, a `Fold` or a node has at hand. It is not part of the state."""

    number: int


@frozen
class Cell(Term):
    variable: Variable
    owner: Term
    key: Term


@frozen
class Place:
    zone: Zone
    owner: Term
    key: Term


@frozen
class Size(Term):
    place: Place


@frozen
class Copies(Term):
    """How many of one variety lie in a heap."""

    place: Place
    variety: Term


@frozen
class At(Term):
    """The piece of a stack that has `depth` others above it."""

    place: Place
    depth: Term


@frozen
class Counted(Term):
    counter: int


@frozen
class Calc(Term):
    """Operands joined left to right by + - * / % min max == != < <=. Division rounds down.

    With a `span` it is the author's own arithmetic, and overflow or a zero divisor is an error.
    """

    operands: tuple[Term, ...]
    operators: tuple[str, ...]
    span: Span | None = None


@frozen
class Logic(Term):
    """Whether all, or else any, of the truths hold. It stops as soon as that is known."""

    all: bool
    truths: tuple[Term, ...]


@frozen
class If(Term):
    test: Term
    then: Term
    otherwise: Term


@frozen
class Lookup(Term):
    key: Term
    table: dict[int, int]
    otherwise: Term


@frozen
class Let(Term):
    local: Local
    value: Term
    body: Term


@frozen
class Attempt(Term):
    """The term, or `otherwise` where it would fail. It adds nothing to the work of the phase."""

    term: Term
    otherwise: int


@frozen
class OfBits(Term):
    """Of a number from 0 up: the `count` of its set bits, or the longest `run` of them."""

    how: str
    bits: Term


@frozen
class Pooled(Term):
    """The piece at a place in the pool that has this `first`."""

    first: Local
    place: Term


@frozen
class Show:
    """A term with the type that turns its integer back into a word, a player or a piece."""

    term: Term
    type: Type


@frozen
class Fail(Term):
    """A run-time error. `culprit` fills the `{}` of the message."""

    span: Span
    message: str
    culprit: Show | None = None


@frozen
class Range:
    low: Term
    high: Term  # Included.


@frozen
class Present:
    """The varieties of which a heap has at least one, in their order."""

    place: Place


@frozen
class Seats:
    """Every seat, in steps of 1 or -1 from `origin`, which comes first or else last."""

    origin: Term
    step: Term
    origin_last: bool = False


@frozen
class Joined:
    """The members of each domain in turn, plus its offset. A last offset lies above them all."""

    domains: tuple["Domain", ...]
    offsets: tuple[int, ...]


@frozen
class Bits:
    """The places of the set bits of a number, from the lowest."""

    bits: Term


@frozen
class Pool:
    """Pieces listed one by one: `copies` of `item` for each member of the domain.

    The list takes up `most` locals from `first` on. A longer one is the error `too_many`.
    """

    first: Local
    most: int
    local: Local
    domain: "Domain"
    copies: Term
    item: Term
    too_many: Fail


@frozen
class Subsets:
    """The sets of `least` to `most` pieces of a pool, in rising order, each as a bit per place.

    The sizes are worked out only if the pool has a piece, and no set is empty. A search adds ever
    lower places to a set. It tries a set only if that is not too large and can still grow large
    enough, and passes over one for which `viable` does not hold, with all that would grow from it.
    `viable` reads the set from `trial` and never fails. Each viable set costs `LOOP_WORK`.
    """

    pool: Pool
    least: Term
    most: Term
    trial: Local
    viable: Term
    span: Span


Domain = Range | Present | Seats | Joined | Bits | Subsets


@frozen
class Fold(Term):
    """The sum, min, max, first or bitwise `union` of `value` over the members that pass `test`.

    A fold that may be long has a `meter`, and adds its domain's size to the work of the phase.
    `Subsets` count their own work instead. Over them a fold may also be a `split`: the greatest
    total over sets that share no piece. That lists the sets with a value above 0, and tries them
    depth first: each look along the rest of the list costs its length in work.
    """

    how: str
    local: Local
    domain: Domain
    test: Term
    value: Term
    otherwise: Term  # The min, max or first of nothing.
    meter: Span | None


ZERO, ONE = Const(0), Const(1)
