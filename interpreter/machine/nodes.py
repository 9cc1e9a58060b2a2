"""The nodes of the state machine. `exits` are the numbers of the nodes that may follow."""

from dsl.frozen import frozen
from dsl.model.types import Sort, Type
from dsl.source import Span
from interpreter.machine.storage import Kind, Variable, Zone
from interpreter.machine.terms import ONE, Cell, Domain, Fail, Local, Place, Show, Term

BLIND = 2**40  # A look from here up is of something hidden. It is above every member.


@frozen
class Origin:
    """The rule that a node came from, and the phase (or `setup`, or ending) that it is part of."""

    span: Span
    text: str
    part: str
    guards: tuple[Term, ...] = ()  # The tests of the `if` and `while` blocks that it stands in.


@frozen
class Node:
    origin: Origin
    exits: tuple[int, ...]


class Effect(Node):
    """Changes or reports something, and goes on by its one exit."""


@frozen
class Store(Effect):
    cell: Cell
    value: Term


@frozen
class Fill(Effect):
    """Sets every cell of a variable in turn; `local` counts them from 0."""

    variable: Variable
    local: Local
    value: Term


@frozen
class Put(Effect):
    """Adds `count` dice or tokens, or whole sets of cards. Loose dice replace the last throw."""

    place: Place
    kind: Kind
    count: Term


@frozen
class Alike:
    """Up to `count` pieces of one variety; from a stack, the topmost one alone."""

    variety: Term
    count: Term
    missing: Fail | None = None  # Raised if there is none.


@frozen
class Ends:
    """Up to `count` pieces from the top of a stack, or one from its bottom."""

    count: Term
    bottom: bool = False


@frozen
class Matching:
    """`count` of each variety in a heap, or 0 or 1 at each depth of a stack, named by `local`."""

    local: Local
    count: Term


@frozen
class Transfer(Effect):
    """Places pieces one at a time. Those `Matching` in a stack keep their order."""

    source: Place
    target: Place
    pieces: Alike | Ends | Matching
    to_bottom: bool


@frozen
class Change(Effect):
    """One piece becomes another variety where it lies: in a stack the topmost such, or the lowest.

    If `old` is no piece, nothing happens and `new` is not worked out.
    """

    place: Place
    old: Term
    new: Term
    lowest: bool
    missing: Fail


@frozen
class Empty(Effect):
    """Every piece of a zone, of any owner and key, leaves the game without an event."""

    zone: Zone


@frozen
class Begin(Effect):
    """The setup is over, and whoever has the turn has started the game."""


@frozen
class Enter(Effect):
    """A phase begins: one more step, and a fresh allowance of work."""

    phase: str


@frozen
class Spend(Effect):
    """A loop goes round, which counts as work."""


@frozen
class Tally(Effect):
    """Adds 1 or 0 to a counter. Counters lie outside the state, since only measures read them."""

    counter: int
    amount: Term


@frozen
class PickParts:
    """The parts of a pick's `test`: the filter, and that no earlier member is alike."""

    test: Term
    is_first: Term
    copies: Term  # How many pieces the member stands for.


@frozen
class SetBounds:
    """Which sets a pick tries, as for `Subsets`. `viable` reads the set as it is stored.

    Each viable set counts towards `MAX_MOVES`; if all are viable, each of an allowed size does.
    """

    least: Term
    most: Term
    viable: Term


@frozen
class Picking:
    """One pick of a move: each member of `domain` that passes `test` puts `value` in the cell.

    With `copies` it is a set instead: each variety's cell gets from 0 up to that many, within
    `bounds`. `accept` then judges the pick as stored.

    The last four fields are set by `rewrites.knowledge`. Every pick of an offer that may be blind
    has a `look`: the member if its player sees it, and else `BLIND` or more. For a set, add its
    size to a blind look, and its place among the sets to any other.
    """

    name: str
    type: Type
    cell: Cell
    local: Local
    domain: Domain
    test: Term
    value: Term
    copies: Term | None
    accept: Term
    place: Place | None
    members: PickParts
    bounds: SetBounds | None = None
    private: bool = False  # Other players do not see it.
    may_be_blind: bool = False
    look: Term | None = None
    weight: Term = ONE

    @property
    def is_of_pieces(self) -> bool:
        return self.type.sort in (Sort.PIECE, Sort.GROUP)


@frozen
class Offer:
    move: str
    legal: Term
    picks: tuple[Picking, ...]
    on_timeout: bool = False
    fallback: bool = False  # This offer and those after it count only if no earlier one is legal.
    wish: Term | None = None  # From 0 up. Of the accepted picks, those where it is highest count.

    @property
    def may_be_blind(self) -> bool:
        return any(pick.may_be_blind for pick in self.picks)


@frozen
class Contents:
    place: Place


Told = str | Show | Cell | Place | Contents | Variable


@frozen
class Tell(Effect):
    """Gives an event and changes nothing. A variable is told as the seats that it flags."""

    event: str
    fields: tuple[tuple[str, Told], ...]


@frozen
class ShowChoice(Effect):
    """Tells the move that `you` has made in a secret choice."""


@frozen
class Branch(Node):
    """Leaves by the first exit if the test holds. `ending` is set where it watches for one."""

    test: Term
    ending: str = ""


@frozen
class Switch(Node):
    """Leaves by exit number `key`, which is in range."""

    key: Term


class Chance(Node):
    """Waits to be told an outcome, and goes on by its one exit."""


@frozen
class Toss:
    """One loose die, whose variety goes in the cell."""

    cell: Cell
    kind: Kind


@frozen
class Reroll:
    """The dice of a heap: all, or those matching."""

    place: Place
    dice: Matching | None


@frozen
class Roll(Chance):
    throws: tuple[Toss | Reroll, ...]
    player: Term


@frozen
class Shuffle(Chance):
    place: Place


@frozen
class Draw(Chance):
    """Stores a member of the domain, drawn in proportion to `weight`. Some weight is positive."""

    cell: Cell
    local: Local
    domain: Domain
    weight: Term


@frozen
class Preference:
    """A line of a strategy: if `test` holds, the best legal picks that pass `where`."""

    offer: int
    test: Term
    where: Term
    score: Term | None
    span: Span
    chance: tuple[Term, Term] | None = None  # It is followed so many times in so many.


@frozen
class Choosing(Node):
    """Waits for a move. Offer number k leaves by exit k, with its picks stored."""

    offers: tuple[Offer, ...]
    strategies: dict[str, tuple[Preference, ...]]


@frozen
class Decision(Choosing):
    player: Term


@frozen
class Race(Choosing):
    """Any player flagged in `waiting` who has a legal move may make it, and becomes `you`.

    The flag is cleared, and the move's nodes lead back here. With no such player it leaves by the
    last exit. If `secret`, those nodes only note the move, so the order does not matter.
    """

    waiting: Variable
    secret: bool


@frozen
class Scoring:
    """The score of the player in `seat`."""

    seat: Local
    value: Term


@frozen
class End(Node):
    """`named` flags the winners or the losers, as `outcome` says; in a draw it flags no one."""

    ending: str
    outcome: str
    named: Variable
    scoring: Scoring | None = None  # Every ending has one, or none has.


@frozen
class Stuck(Node):
    """The rules do not say how to go on."""

    failure: Fail
