"""Play an example until a roll or move is missing, and compare what followed."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from dsl.diagnostics import Diagnostic, RulesetError, listing
from dsl.source import Span
from interpreter.machine.nodes import Roll
from interpreter.play.errors import IllegalMove, TooLate
from interpreter.play.events import CameTooLate
from interpreter.play.game import Game
from interpreter.play.runner import take_chance
from interpreter.play.script import face_of, read_move, spellings
from tablerules.authoring.examples.reading import Example, ScriptedMove
from tablerules.authoring.examples.subjects import Written


class Difference(NamedTuple):
    name: str
    expected: Written
    actual: Written


class LeftOver(RulesetError):
    """The script has rolls or moves that the game did not ask for."""


def play(example: Example) -> None:
    """Raises `RulesetError` where the script and the game part ways, or `GameError`."""
    _Script(example).play()


def differences(example: Example) -> list[Difference]:
    """Under whichever meaning of `you` fits the whole example better: the turn, or who is asked."""

    def found(as_asked: bool) -> Iterator[Difference]:
        for subject, expected, _ in example.expect:
            actual = (subject.see_as_asked if as_asked else subject.see)(example.game, expected)
            if not subject.agree(actual, expected):
                yield Difference(subject.name, expected, actual)

    by_turn = list(found(as_asked=False))
    return by_turn and min(by_turn, list(found(as_asked=True)), key=len)


def waiting_for(game: Game) -> str:
    """Why play has stopped, as a clause."""
    if game.result:
        return "the game is over"
    if game.deciders:
        seats = listing([seat + 1 for seat in game.deciders], "or").replace("`", "")
        return f"the game waits for seat {seats} to move"
    dice = sum(count for _, count in game.to_roll())
    return f"the game waits for a roll of {dice} {'die' if dice == 1 else 'dice'}"


def _stuck(span: Span, message: str, hint: str = "") -> RulesetError:
    return RulesetError(Diagnostic(span, message, hint))


class _Script:
    def __init__(self, example: Example) -> None:
        self.example = example
        self.game = example.game
        self.rolls = deque(example.rolls)
        self.moves = deque(example.moves)
        self.earlier: list[Game] = []  # The game before each move of this phase.

    def play(self) -> None:
        game = self.game
        game.advance(self.example.start)
        while game.result is None and self.step():
            pass
        if game.result and game.result.unfinished:
            message = f"The game goes on for {game.max_steps:,} phases without a roll or a move."
            raise _stuck(game.node.origin.span, message)
        for what, left in (("roll", self.rolls), ("move", self.moves)):
            if left:
                which = (
                    f"The last {what} is" if len(left) == 1 else f"The last {len(left)} {what}s are"
                )
                raise LeftOver(Diagnostic(left[0].span, f"{which} left over: {waiting_for(game)}."))

    def step(self) -> bool:
        game = self.game
        if game.deciders:
            if not self.moves:
                return False
            self.move(self.moves.popleft())
        elif isinstance(game.node, Roll):
            dice = [kind for kind, count in game.to_roll() for _ in range(count)]
            if len(self.rolls) < len(dice):
                return False
            faces = []
            for kind in dice:
                roll = self.rolls.popleft()
                try:
                    faces.append(face_of(game, kind, roll.value))
                except IllegalMove as error:
                    raise _stuck(roll.span, str(error)) from None
            game.roll(faces)
        else:
            take_chance(game, self.example.stream)
        return True

    def move(self, move: ScriptedMove) -> None:
        game = self.game
        if move.seat is None and len(game.deciders) > 1:
            hint = f"Put the seat in front, as in `{game.deciders[0] + 1} {move.text}`."
            raise _stuck(move.span, "Several players could make this move.", hint)
        player = game.deciders[0] if move.seat is None else move.seat
        self.earlier = [then for then in self.earlier if then.steps == game.steps]
        try:
            choice = read_move(game, player, move.text, spellings(game, player))
        except TooLate:
            # Such a claim changes nothing, but one on a piece that was never there is a typo.
            if not any(_is_legal(then, player, move.text) for then in self.earlier):
                raise _stuck(move.span, f"`{move.text}` names a piece that is not there.") from None
            game.tell(CameTooLate(game.node, player, move.text))
        except IllegalMove as error:
            raise _stuck(move.span, str(error)) from None
        else:
            self.earlier += [game.copy()] if len(game.deciders) > 1 else []
            game.decide(player, choice)


def _is_legal(game: Game, player: int, text: str) -> bool:
    try:
        read_move(game, player, text, spellings(game, player))
    except IllegalMove:
        return False
    return True
