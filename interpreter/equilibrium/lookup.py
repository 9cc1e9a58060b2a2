"""A solved strategy at a real table: from what a seat has been told to its information set."""

import threading
from collections import defaultdict
from collections.abc import Iterator

from interpreter.equilibrium.sequences import InformationSet
from interpreter.equilibrium.solve import Equilibrium
from interpreter.equilibrium.steps import Move, menu_of
from interpreter.play import events as e
from interpreter.play.game import Game
from interpreter.play.moves import Choice
from interpreter.play.values import Piece


class Lookup:
    def __init__(self, solved: Equilibrium) -> None:
        self.solved, self._knowledge = solved, solved.histories.knowledge
        self._sets = defaultdict[tuple[int, int, tuple[str, ...]], list[InformationSet]](list)
        self._set_of: dict[int, list[InformationSet]] = {}  # For each sequence but number 0.
        for seat, sequences in zip(solved.goal.seats, solved.tree.sequences, strict=True):
            self._set_of[seat] = [one for one in sequences.sets for _ in one.menu]
            for one in sequences.sets:
                self._sets[seat, one.history, one.menu].append(one)
        self._asking = threading.Lock()  # `Knowledge` keeps its latest menus.

    def mix(self, game: Game, seat: int) -> dict[Choice, int]:
        """The weight of each option. They are even where the other bots would never have led."""
        with self._asking:
            moves = self._knowledge.moves(game, seat)
            history = self.solved.histories.history(game.history(), seat)
            found = self._sets.get((seat, history, menu_of(moves)), [])
            if found[1:]:
                made = list(self._moves_made(game, seat))
                found = [one for one in found if self._leading_to(one, seat)[: len(made)] == made]
        if not found:
            return {move.choice: 1 for move in moves}
        weights = self.solved.weights[self.solved.goal.seats.index(seat)][found[0].moves]
        return dict(zip((move.choice for move in moves), weights.tolist(), strict=True))

    def _leading_to(self, one: InformationSet, seat: int) -> list[Move]:
        moves = []
        while sequence := one.parent:
            one = self._set_of[seat][sequence - 1]
            moves.append(Move(seat, one.menu, sequence - one.first))
        return moves[::-1]

    def _moves_made(self, game: Game, seat: int) -> Iterator[Move]:
        """A menu can tell a secret, and no event holds it. So the game is played over.

        An imagined game lacks the secrets of its past, and is followed only up to the first.
        """
        again = Game(game.program, game.max_steps)
        again.advance()
        for event in game.history():
            if not isinstance(event, e.Rolled | e.Shuffled | e.Drew | e.Chose):
                continue
            match event if event.node is again.node else None:
                case e.Rolled(dice=dice) if len(faces := _varieties(dice)) == len(dice):
                    again.roll(faces)
                case e.Shuffled(pieces=pieces) if pieces:
                    again.shuffle(_varieties(pieces)[::-1])
                case e.Drew(outcome=outcome):
                    again.draw(list(again.weights)[outcome])
                case e.Chose(player=player) as chose if choice := _choice_of(again, chose):
                    if player == seat:
                        moves = self._knowledge.moves(again, seat)
                        stand_for = [choice in again.alike(seat, move.choice) for move in moves]
                        yield Move(seat, menu_of(moves), stand_for.index(True))
                    again.make(player, choice)
                case _:
                    return


def _varieties(pieces: tuple[Piece, ...]) -> list[int]:
    return [piece.variety for piece in pieces if piece.variety is not None]


def _choice_of(game: Game, chose: e.Chose) -> Choice | None:
    def fits(choice: Choice) -> bool:
        menu = game.menus[choice.offer]
        return (
            menu.offer is chose.offer
            and menu.picked(game.trial_state(chose.player), choice) == chose.picks
            and game.twins(chose.player, choice).index(choice.looks) == chose.twin
        )

    return next(filter(fits, game.legal(chose.player)), None)
