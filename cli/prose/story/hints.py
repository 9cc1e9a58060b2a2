"""What a hint says of a move, in the terminal and on the page."""

from cli.prose.language import ENGLISH, Language
from tablerules.playing.hints import HintedMove


def prospect(hinted: HintedMove, lang: Language = ENGLISH) -> str:
    if not hinted.playouts:  # No game could be imagined in which the seat has these moves.
        return lang.text("a guess")
    if hinted.score is not None:
        return lang.text("scores {score}", score=lang.number(hinted.score, 1))
    return lang.text("wins {percent}%", percent=round(100 * hinted.win))
