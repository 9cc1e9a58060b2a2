"""What `simulate` and `odds` find. The two share one shape."""

from dataclasses import dataclass, field, is_dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from dsl.atoms import Atom
from interpreter.machine.machine import MeasurePart

PERCENTILES = (5, 25, 50, 75, 95, 99)
MEANS = ("score", "length", "measure")  # The other figures are shares.
OF_SEATS = ("win", "lose", "score")
# The data leaves these out for a game without a score, best play among secrets, or such measures.
_OPTIONAL = (
    "score",
    "good_score",
    "play_for",
    "information_sets",
    "exploitability",
    "measure_parts",
)


@dataclass(frozen=True)
class Figure:
    """A 95% interval when simulated, and an error bound when solved.

    The mean of a single game has no interval, so `low` and `high` are then `None`.
    `rests_on` is set if only a handful of games make up a mean's spread: so many, or 0 if all were
    alike. `unseen` is then an amount that the rules name for it, if no game came near that.
    """

    value: float
    low: float | None
    high: float | None
    fraction: Fraction | None = None
    rests_on: int | None = None
    unseen: int | None = None

    @property
    def margin(self) -> float:
        """How far the truth may lie from `value`."""
        if self.low is None or self.high is None:
            return float("inf")
        return max(self.high - self.value, self.value - self.low)

    def to_dict(self) -> dict[str, Any]:
        data = {"value": self.value, "low": self.low, "high": self.high}
        fraction = None if self.fraction is None else _spelled(self.fraction)
        more = {"fraction": fraction, "rests_on": self.rests_on, "unseen": self.unseen}
        return data | {name: given for name, given in more.items() if given is not None}


def _spelled(fraction: Fraction) -> str:
    from flint import fmpq  # Python itself refuses to print very long integers.

    return str(fmpq(fraction.numerator, fraction.denominator))


@dataclass(frozen=True)
class Seat:
    """`win` includes shared wins. `score` is its mean, in a game that has one."""

    seat: int
    win: Figure
    lose: Figure
    score: Figure | None = None


@dataclass(frozen=True)
class Distribution:
    """Of the games that end, the share that has each value, in rising order of the values."""

    name: str
    shares: dict[int, float]

    def percentile(self, percent: float) -> int:
        """The least value that so many of the games do not exceed."""
        totals = zip(self.shares, accumulate(self.shares.values()), strict=True)
        enough = (value for value, total in totals if total >= percent / 100 - 1e-12)
        return next(enough, max(self.shares))

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "percentiles": {str(percent): self.percentile(percent) for percent in PERCENTILES},
            "shares": [{"value": value, "share": share} for value, share in self.shares.items()],
        }


@dataclass(frozen=True)
class Replay:
    """The shortest or the longest game, and the command that plays it again."""

    length: int
    game: int
    command: str


class Subject(NamedTuple):
    """What a figure is about, such as `("win", "seat 1")` or `("measure", "rolls")`."""

    figure: str
    of: str = ""


@dataclass(frozen=True, kw_only=True)
class Result:
    """Shares are of all games. Scores, length and measures are means over those that end."""

    game: str
    variants: list[str]
    options: dict[str, Atom]
    players: list[str]
    bots: list[str]
    command: str
    engine: str  # native, python or exact
    seconds: float
    games: int | None = None
    seed: int | None = None
    states: int | None = None
    information_sets: int | None = None  # Of the `optimal` seats, in a game with secrets.
    exploitability: float | None = None  # And then how far they are from an equilibrium.
    stopped: str = ""  # Why there are fewer games than were asked for: endless or interrupted.
    unfinished: float  # A number of games when simulated, and a chance when solved.
    endless: Figure  # The same as a share.
    seats: list[Seat]
    order: list[Seat]  # Counted from whoever started.
    good_score: str | None = None  # high or low, if the game has a score.
    play_for: str | None = None  # And then win or score.
    shared: Figure  # Several players win, or several teams.
    drawn: Figure
    endings: dict[str, Figure]
    tiebreaks: dict[str, Figure]
    measures: dict[str, Figure]
    measure_parts: dict[str, MeasurePart] | None = None  # What those per seat or key are of.
    unsolved: list[str] = field(default_factory=list)  # Measures that were too much work.
    length: Figure | None  # In phases entered.
    distribution: Distribution | None = None
    shortest: Replay | None = None
    longest: Replay | None = None

    def figures(self) -> dict[Subject, Figure]:
        found: dict[Subject, Figure] = {}
        for counted, seats in (("seat", self.seats), ("order", self.order)):
            found |= {Subject("win", f"{counted} {seat.seat}"): seat.win for seat in seats}
            found |= {Subject("lose", f"{counted} {seat.seat}"): seat.lose for seat in seats}
            found |= {Subject("score", f"{counted} {s.seat}"): s.score for s in seats if s.score}
        found[Subject("shared")], found[Subject("drawn")] = self.shared, self.drawn
        found[Subject("endless")] = self.endless
        found |= {Subject("ending", name): share for name, share in self.endings.items()}
        found |= {Subject("tiebreak", rule): share for rule, share in self.tiebreaks.items()}
        found |= {Subject("length"): self.length} if self.length else {}
        return found | {Subject("measure", name): mean for name, mean in self.measures.items()}

    def rows(self) -> list[dict[str, Any]]:
        """One flat row for each figure, as `pandas.DataFrame(result.rows())` takes them."""
        table = {"game": " + ".join([self.game, *self.variants]), "players": len(self.players)}
        return [
            {**table, **subject._asdict(), **figure.to_dict()}
            for subject, figure in self.figures().items()
        ]

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return _fields(self)


def _fields(whole: object) -> dict[str, Any]:
    given = vars(whole).items()
    return {key: _plain(one) for key, one in given if one is not None or key not in _OPTIONAL}


def _plain(value: Any) -> Any:
    match value:
        case Figure() | Distribution():
            return value.to_dict()
        case MeasurePart():
            return value._asdict() | {"keys": list(value.keys)}
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
    return _fields(value) if is_dataclass(value) else value
