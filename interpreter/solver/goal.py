"""What `optimal` bots play for, and the games in which best play is not defined that way."""

from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from dsl.diagnostics import UsageError
from dsl.model.ruleset import BotSpec, Score
from interpreter.analysis.liveness import Liveness
from interpreter.analysis.secret_flow import SecretFlow
from interpreter.analysis.sides import is_cooperative, side_of_each, sides
from interpreter.analysis.sight import Sight
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Zone
from interpreter.rewrites.races import without_races


class Goal(NamedTuple):
    """The highest mean of the seats' wins, or else their scores, each times its weight.

    In a duel that is the lead of the first seat's side, and the other side wants it lowest.
    """

    weights: tuple[int, ...]
    for_score: bool
    rivals: tuple[int, ...]  # In a duel, the seats of the other side.
    open: frozenset[Zone]  # What those who play for it can see.
    seats: tuple[int, ...]  # Those who play for it, with the rivals last.
    secret: bool  # Whether they may not know the whole position, so that it takes a mixed strategy.

    @property
    def duel(self) -> bool:
        return bool(self.rivals)


def goal_of(
    machine: Machine, bots: Sequence[BotSpec], seats: frozenset[int], aim: Score | None
) -> Goal:
    """`aim` is the score, if play is for that."""
    if any(bots[seat].slip for seat in seats):
        raise UsageError("The `optimal` bot makes no slips. Leave out `slip`.")
    sight = Sight(machine)
    secret = sight.unknown_to_players() or _unseen_luck(sight, bots)
    side, rivals = side_of_each(machine), tuple[int, ...]()
    if len({side[seat] for seat in seats}) == 1 or is_cooperative(machine):
        counted = seats if aim else {min(seats)}  # They win together, but may score apart.
        weights = [int(seat in counted) for seat in range(machine.players)]
    elif (count := len(sides(machine))) == 2:
        rivals = tuple(seat for seat, first in enumerate(side) if first)
        counted = set(range(machine.players) if aim else sides(machine))
        # Each side counts alike, however many it is made of.
        own, other = (machine.players - len(rivals), len(rivals)) if aim else (1, 1)
        weights = [(-own if first else other) * (s in counted) for s, first in enumerate(side)]
    else:
        one = f"`--bot {min(seats) + 1}=optimal` gives one seat's best play against the other bots"
        _refuse(f"among {count} rivals it depends on who sides with whom", one)
    if secret and len(seats) > (2 if rivals else 1):
        one = "Seat one `optimal` bot on a side"
        _refuse(f"{secret}, so seats of one side may have secrets from each other", one)
    sign, seen = -1 if aim and aim.low_is_good else 1, set(machine.zones).difference(sight.closed)
    signed, in_order = tuple(sign * w for w in weights), sorted(seats, key=lambda s: s in rivals)
    return Goal(signed, bool(aim), rivals, frozenset(seen), tuple(in_order), bool(secret))


def _refuse(reason: str, instead: str) -> NoReturn:
    smart = "`--bot smart` plays well in any game"
    raise UsageError(f"Best play is not defined here: {reason}. {instead}. {smart}.")


def _unseen_luck(sight: Sight, bots: Sequence[BotSpec]) -> str:
    """A piece that was taken blind and not shown, if a later step still reads it."""
    if not (unseen := SecretFlow(sight).unseen_luck()):
        return ""
    needs = Liveness(without_races(sight.machine, [bot.speed for bot in bots])).needs
    held = any(storage in names for at, names in unseen.items() for storage, _ in needs[at])
    return "a piece is taken unseen and counts later" * held
