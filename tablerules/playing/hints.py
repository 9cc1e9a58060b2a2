"""The search's best few moves for one seat, for a person or a program that asks."""

from typing import TYPE_CHECKING, NamedTuple

from dsl.bots import SMART, read_bot
from dsl.diagnostics import UsageError
from dsl.model.ruleset import BotSpec
from interpreter.play.offered import OfferedMove

if TYPE_CHECKING:
    from interpreter.search.smart import Advice

# More than a bot's, since the figures are read, and those of the runners-up rest on a few in ten.
HINT_EFFORT = 4000
MOST_HINTED = 3


class HintedMove(NamedTuple):
    """In `win` a shared win counts as its part. There is a `score` if play is for that."""

    move: OfferedMove
    win: float
    score: float | None
    playouts: int


def hinting_bot(effort: int = HINT_EFFORT) -> BotSpec:
    if not isinstance(effort, int):
        raise UsageError(f"`effort` is a whole number, not `{effort!r}`.")
    return read_bot(f"{SMART},effort={effort}", (), (SMART,))


def best_few(advice: "list[Advice]", offered: list[OfferedMove]) -> list[HintedMove]:
    moves = {move.choice: move for move in offered}
    tried = [one for one in advice if one.playouts] or advice[:1]
    return [
        HintedMove(moves[one.choice], one.win, one.score, one.playouts)
        for one in tried[:MOST_HINTED]
    ]
