"""What `balance` finds. A gain is in shares of a win, or in the score if play is for that."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tablerules.results import Distribution, Figure, Result


@dataclass(frozen=True, kw_only=True)
class Edge:
    """What taking a card or making a move gains, against the other choices at those moments.

    `offered` and `taken` count decisions with more than one legal move. The verdict is `strong`,
    `weak`, `fair` or `unknown`, by where the edge lies against the band `fair`.
    """

    name: str
    offered: int
    taken: int
    edge: Figure
    verdict: str
    move: str
    kind: str  # Of the piece, if it is about one.
    numbers: dict[str, int]  # Those on the piece, such as its cost.
    trials: int
    fair: tuple[float, float]
    dead: bool  # It is taken less than once in a hundred times, and something else is better.
    games_needed: int | None  # In all, to settle an `unknown`, if any number would.


@dataclass(frozen=True)
class Team:
    name: str
    seats: list[int]
    win: Figure


@dataclass(frozen=True, kw_only=True)
class Rung:
    """One side that plays as `bot`, among rivals that play as `against`, in each seat in turn.

    Without rivals, each of the two plays the game alone. The verdict on the `gain` is `better`,
    `worse`, `level` or `unknown`.
    """

    bot: str
    against: str
    games: int
    win: Figure
    rival_win: float
    gain: Figure
    verdict: str
    games_needed: int | None


@dataclass(frozen=True)
class Choices:
    """`forced` is the share of decisions with one legal move. `slight` is the share of the others
    in which the choice hardly matters, among those `tried`.
    """

    decisions: float  # In a game.
    forced: Figure
    slight: Figure | None
    tried: int


@dataclass(frozen=True)
class Stage:
    """How often those in first and last place go on to win, when `part` of a game is over."""

    part: float
    leader: Figure
    last: Figure


@dataclass(frozen=True, kw_only=True)
class Course:
    """Places go `by` the `score`, or by the `chance` of winning. `even` is anyone's chance."""

    by: str
    sees_secrets: bool  # The chance is that of someone who sees what the rules hide.
    games: int
    even: float
    stages: list[Stage]
    lead_changes: Figure


@dataclass(frozen=True)
class Spread:
    mean: Figure
    distribution: Distribution


@dataclass(frozen=True)
class Idle:
    """A move, effect, action, penalty, phase, ending or tiebreak that never came up."""

    kind: str
    name: str  # A card's effect has the name of the card, and as its kind that of the column.
    why: str
    text: str  # Such as "the effect of Runner".


@dataclass(frozen=True)
class Finding:
    """`concern` says whether a designer may want to act on it."""

    topic: str
    text: str
    concern: bool


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """The games that were watched and played on from, and by whom. `aim` is `win` or `score`."""

    games: int
    bots: list[str]
    aim: str
    line: float  # The gain from which a choice counts as mattering.
    playouts: int
    failed: int  # Games and playouts that met a run-time error.


@dataclass(frozen=True, kw_only=True)
class Balance(Result):
    """The parts that do not apply to a game are empty or `None`."""

    findings: list[Finding] = field(default_factory=list)
    pieces: list[Edge] = field(default_factory=list)
    moves: list[Edge] = field(default_factory=list)
    teams: list[Team] = field(default_factory=list)
    ladder: list[Rung] = field(default_factory=list)
    choices: Choices | None = None
    course: Course | None = None
    turns: Spread | None = None
    duration: Spread | None = None  # In seconds.
    minutes: Figure | None = None
    pace: dict[str, int] = field(default_factory=dict)
    scores: Spread | None = None  # Of each side.
    winning_scores: Spread | None = None
    margin: Spread | None = None  # Between the best two scores.
    idle: list[Idle] = field(default_factory=list)
    experiment: Experiment | None = None
    more_games: int = 0  # To settle the pieces that are `unknown`.

    def rows(self) -> list[dict[str, Any]]:
        rows = super().rows()
        table = {name: rows[0][name] for name in ("game", "players")}

        def add(figure: str, of: str, found: Figure | None, **more: object) -> None:
            if found:
                rows.append({**table, "figure": figure, "of": of, **found.to_dict(), **more})

        for figure, edges in (("piece edge", self.pieces), ("move edge", self.moves)):
            for one in edges:
                told = ("move", "offered", "taken", "trials", "verdict", "games_needed")
                add(figure, one.name, one.edge, **{name: vars(one)[name] for name in told})
        for team in self.teams:
            add("win", f"team {team.name}", team.win)
        for rung in self.ladder:
            pair = f"{rung.bot} against {rung.against}"
            add("ladder win", pair, rung.win, trials=rung.games)
            add("ladder gain", pair, rung.gain, trials=rung.games, verdict=rung.verdict)
        if self.choices:
            add("forced decisions", "", self.choices.forced)
            add("slight decisions", "", self.choices.slight, trials=self.choices.tried)
        for stage in self.course.stages if self.course else ():
            add("leader wins", f"stage {stage.part}", stage.leader)
            add("last wins", f"stage {stage.part}", stage.last)
        add("lead changes", "", self.course.lead_changes if self.course else None)
        add("minutes", "", self.minutes)
        for name, spread in (("turns", self.turns), ("margin", self.margin)):
            add(name, "", spread.mean if spread else None)
        return rows + [{**table, "figure": f"idle {one.kind}", "of": one.name} for one in self.idle]


def cost_of(pieces: Sequence[Edge]) -> str | None:
    """What the cards call their cost, if they have one."""
    found = (name for name in ("cost", "price") if any(name in one.numbers for one in pieces))
    return next(found, None)
