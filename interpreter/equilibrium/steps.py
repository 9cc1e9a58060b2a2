"""Every way in which a game can go on from a position, to the next place where it waits.

Whatever is not the choice of a seat that is solved for is chance: dice, draws, unseen cards, blind
picks, who is first in a race, and the moves of the other bots.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations_with_replacement, product
from operator import add, sub
from typing import NamedTuple, TypeVar

from dsl.model.ruleset import BotSpec
from interpreter.equilibrium import unseen
from interpreter.equilibrium.closing import Closes, Closing
from interpreter.equilibrium.histories import is_orderless, orders
from interpreter.machine import nodes as n
from interpreter.machine.storage import Kind
from interpreter.play import events as e
from interpreter.play.bots import preferred
from interpreter.play.errors import GameError
from interpreter.play.game import Game
from interpreter.play.knowledge import Knowledge
from interpreter.play.moves import Choice
from interpreter.play.offered import OfferedMove
from interpreter.play.program import Program
from interpreter.solver.budget import Budget

T = TypeVar("T")
Run = Callable[[Game], None]


# In the solver's units of work: one run of the interpreter, and each cell of the state in it.
_RUN_WORK, _CELL_WORK = 50_000, 20


class Position(NamedTuple):
    game: Game
    pools: unseen.Pools = ()
    chosen: frozenset[tuple[int, n.Offer | None, tuple[e.Picked, ...]]] = frozenset()  # In secret.
    started: bool = True

    def key(self) -> Hashable:
        """Counters are left out, since only measures read them."""
        game = self.game
        state = tuple(game.state[: game.machine.size])
        return self.started, game.at, game.starter, self.pools, self.chosen, state


class Move(NamedTuple):
    """Move `number` of a seat's `menu`, which lists them as that seat sees them."""

    seat: int
    menu: tuple[str, ...]
    number: int


class Step(NamedTuple):
    move: Move | None
    chance: float  # Given the move.
    to: Position
    events: list[e.Event]  # Those of the close are left out.
    gains: tuple[int, ...]  # Phases, and then each counter.


class Branching:
    """Says which branches are followed: here, all."""

    def among(self, branches: Sequence[T]) -> Sequence[T]:
        return branches


ALL = Branching()


def menu_of(moves: Sequence[OfferedMove]) -> tuple[str, ...]:
    return tuple(move.text for move in moves)


class Steps:
    """`seats` are those that are solved for."""

    def __init__(
        self,
        program: Program,
        knowledge: Knowledge,
        bots: Sequence[BotSpec],
        seats: Sequence[int],
        budget: Budget,
    ) -> None:
        self.program, self.knowledge, self.budget = program, knowledge, budget
        self.bots, self.seats = bots, seats
        self._closes, self._closed = Closes(program.machine), dict[Hashable, list[Step]]()
        self.work_of_a_run = _RUN_WORK + _CELL_WORK * program.terms.length

    def start(self) -> Position:
        game = Game(self.program)
        game.machine = self._closes.machine
        return Position(game, started=False)

    def following(self, position: Position, branching: Branching) -> Iterator[Step]:
        game, node = position.game, position.game.node
        ways: Iterator[tuple[Move | None, float, Run]]
        if not position.started:
            ways = iter([(None, 1.0, Game.advance)])
        elif game.deciders:
            ways = self._moves(game, branching)
        elif isinstance(node, n.Shuffle):
            at, pieces = game.terms.address(node.place)(game.state), game.to_shuffle()
            shows = (
                node.place.zone.seen_by != "nobody" or self.knowledge.sight.face_up.keys() & pieces
            )
            position = position._replace(pools=unseen.shuffled(game.state, position.pools, at))
            ways = iter([(None, 1.0, partial(_shuffle, shows=bool(shows)))])
        elif isinstance(node, n.Roll):
            ways = self._rolls(game, is_orderless(node), branching)
        else:
            whole = sum(game.weights.values())
            drawn = branching.among(list(game.weights.items()))
            ways = ((None, part / whole, partial(Game.draw, member=one)) for one, part in drawn)
        for move, chance, run in ways:
            for step in self._to_a_wait(position, run, branching):
                yield Step(move, chance * step.chance, *step[2:])

    def _to_a_wait(self, position: Position, run: Run, branching: Branching) -> Iterator[Step]:
        for step in self._run(position, run, branching):
            if not isinstance(step.to.game.node, Closing):
                yield step
                continue
            for rest in self._close(step.to, branching):
                gains = tuple(map(add, step.gains, rest.gains))
                yield Step(None, step.chance * rest.chance, rest.to, step.events, gains)

    def _close(self, position: Position, branching: Branching) -> Iterable[Step]:
        ends = self._to_a_wait(position, _go_on, branching)
        if branching is not ALL:
            return ends
        if (key := self._closes.key(position.game, position.pools)) not in self._closed:
            self._closed[key] = list(ends)
        return self._closed[key]

    def _run(self, position: Position, run: Run, branching: Branching) -> Iterator[Step]:
        """Once for each way in which the unseen pieces that it looks at can lie."""
        waiting = [(1.0, position.game.state, position.pools)]
        while waiting:
            chance, state, pools = waiting.pop()
            self.budget.spend(self.work_of_a_run)
            game = position.game.copy()
            game.state, game.steps = unseen.covered(state, pools), 0
            try:
                run(game)
                for seat in game.deciders:
                    game.legal(seat)
            except unseen.Needed as needed:
                if isinstance(needed.__context__, GameError):  # An error shows the whole table.
                    waiting.append((chance, state, ()))
                    continue
                found = branching.among(unseen.draws(state, pools, needed.cell))
                waiting += [(chance * share, settled, rest) for share, settled, rest in found[::-1]]
                continue
            events, chosen = game.take_events(), position.chosen
            if events and isinstance(first := events[0], e.Chose) and first.secret:
                others = (one for one in chosen if one[0] != first.player)
                chosen = frozenset([*others, (first.player, first.offer, first.picks)])
            counters = slice(game.terms.counters, game.terms.work)
            gains = (game.steps, *map(sub, game.state[counters], state[counters]))
            left = unseen.uncover(game.state, state, pools)
            yield Step(None, chance, Position(game, left, chosen), events, gains)

    def _moves(self, game: Game, branching: Branching) -> Iterator[tuple[Move | None, float, Run]]:
        races = isinstance(game.node, n.Race) and not game.node.secret
        able = game.deciders if races else game.deciders[:1]
        speeds = sum(self.bots[seat].speed for seat in able)
        for seat in branching.among(able):
            options: list[tuple[Move | None, float, Choice]]
            if seat in self.seats:
                menu = menu_of(moves := self.knowledge.moves(game, seat))
                options = [(Move(seat, menu, k), 1.0, one.choice) for k, one in enumerate(moves)]
            else:
                options = [(None, *pair) for pair in _mix(game, seat, self.bots[seat])]
            for move, chance, option in branching.among(options):
                alike = game.alike(seat, option)
                share = chance * self.bots[seat].speed / speeds / sum(one.weight for one in alike)
                for one in branching.among(alike):
                    yield move, share * one.weight, partial(Game.make, player=seat, choice=one)

    def _rolls(
        self, game: Game, orderless: bool, branching: Branching
    ) -> Iterator[tuple[None, float, Run]]:
        runs = game.to_roll()
        if not orderless:
            runs = [(kind, 1) for kind, dice in runs for _ in range(dice)]
        for kind, dice in runs:
            ways = math.comb(dice + sum(map(bool, kind.weights)) - 1, dice)
            self.budget.count(ways)
            self.budget.spend(0, ahead=ways * self.work_of_a_run)
        for throws in product(*(branching.among(_throws(*run)) for run in runs)):
            faces = [face for _, throw in throws for face in throw]
            yield None, math.prod(chance for chance, _ in throws), partial(Game.roll, faces=faces)


@lru_cache(64)
def _throws(kind: Kind, dice: int) -> list[tuple[float, tuple[int, ...]]]:
    """Each throw, in no order of the dice, after its chance."""
    weights = {face: weight for face, weight in enumerate(kind.weights, kind.first) if weight}
    whole = sum(weights.values()) ** dice
    return [
        (orders(throw) * math.prod(weights[face] for face in throw) / whole, throw)
        for throw in combinations_with_replacement(weights, dice)
    ]


def _go_on(game: Game) -> None:
    """It keeps its log, since telling of a move is what keeps an unseen piece in its stack."""
    game.advance(game.node.exits[0])


def _shuffle(game: Game, shows: bool) -> None:
    """The stack is unseen already. If it `shows` its order to anyone, that is a look at it all."""
    node, wording = game.node, game.program.wording
    assert isinstance(node, n.Shuffle)
    zone = wording.address(node.place.zone, game.terms.address(node.place)(game.state))
    pieces = wording.contents(game.state, zone) if shows else ()
    game.tell(e.Shuffled(node, zone, pieces, wording.tops(game.state, zone)))
    game.advance(node.exits[0])


def _mix(game: Game, seat: int, bot: BotSpec) -> list[tuple[float, Choice]]:
    """The options that `bots.choose` may make, each after its chance."""
    chances, left = dict.fromkeys(game.options(seat), 0.0), 1.0
    if bot.strategy != "random":
        left, slip = 1 - bot.slip / 2**32, bot.slip / 2**32
        for best, times, out_of in preferred(game, seat, bot.strategy):
            taken = left if times >= out_of else left * times / out_of
            for option in best:
                chances[option] += taken / len(best)
            if not (left := left - taken):
                break
        left += slip
    spread = ((chance + left / len(chances), option) for option, chance in chances.items())
    return [pair for pair in spread if pair[0]]
