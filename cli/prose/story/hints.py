"""What a hint says of a move, in the terminal and on the page."""

from tablerules.playing.hints import HintedMove


def prospect(hinted: HintedMove) -> str:
    if not hinted.playouts:  # No game could be imagined in which the seat has these moves.
        return "a guess"
    if hinted.score is not None:
        return f"scores {round(hinted.score, 1) + 0:,.1f}"  # The 0 makes -0.0 into 0.0.
    return f"wins {hinted.win:.0%}"
