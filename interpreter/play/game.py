"""One game in progress. It runs to the next chance or decision, and waits to be told the outcome.

Nothing here is random, and nothing knows who is a bot. Seats count from 0, except in events.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any

from dsl.model.types import Sort
from interpreter.machine import nodes as n
from interpreter.machine.access import always_has_a_move
from interpreter.machine.storage import Kind
from interpreter.play.errors import GameError, IllegalMove, TooLate, no_move
from interpreter.play.moves import Choice, Menu
from interpreter.play.program import Program, pick_up
from interpreter.play.wording import Event
from interpreter.play.zones import Cells, State

DEFAULT_MAX_STEPS = 100_000


class Game:
    def __init__(
        self, program: Program, max_steps: int = DEFAULT_MAX_STEPS, told: bool = True
    ) -> None:
        self.program = program
        self.machine = program.machine
        self.terms = program.terms
        self.max_steps = max_steps
        self.log: list[Event] | None = [] if told else None
        self.state: State = [0] * program.terms.length
        self.at = 0
        self.steps = 0
        self.phase = ""
        self.starter = 0
        self.result: Event | None = None  # The `end` event.
        self.pause_after_setup = False
        self.deciders: list[int] = []  # Who may move now.
        self.weights: dict[int, int] = {}  # What may be drawn now.
        self._picked_up: list[tuple[int, list[int]]] = []
        self._roller = 0
        self._legal: dict[int, list[Choice]] = {}

    @property
    def node(self) -> n.Node:
        return self.machine.nodes[self.at]

    def copy(self) -> "Game":
        twin = copy(self)
        twin.state, twin.log, twin._legal = list(self.state), copy(self.log), dict(self._legal)
        return twin

    def take_events(self) -> list[Event]:
        events = list(self.log or ())
        if self.log:
            self.log.clear()
        return events

    def tell(self, event: str, **fields: Any) -> None:
        if self.log is not None:
            self.log.append({"event": event, **fields, "line": self.node.origin.span.line})

    @contextmanager
    def placing_errors(self) -> Iterator[None]:
        try:
            yield
        except GameError as error:
            you = self.state[self.machine.you.base] + 1
            table = self.program.wording.position(self.state)
            error.position = {"phase": self.phase or "setup", "you": you, **table}
            raise

    def advance(self, to: int | None = None) -> None:
        """Run from node `to`, or from here, until an outcome is needed or the game is over."""
        self.at = self.at if to is None else to
        self.deciders, self._legal = [], {}
        nodes, state, reader, action = (
            self.machine.nodes,
            self.state,
            self.terms.reader,
            self.program.action,
        )
        with self.placing_errors():
            while True:
                node = nodes[self.at]
                if isinstance(node, n.Branch):
                    self.at = node.exits[not reader(node.test)(state)]
                    continue
                if isinstance(node, n.Effect) and not isinstance(node, n.Enter | n.Begin):
                    action(node)(state, self.log)
                elif self._halts(node):
                    return
                self.at = node.exits[-1]

    def _halts(self, node: n.Node) -> bool:
        state = self.state
        match node:
            case n.Enter() if self.steps >= self.max_steps:
                self._end({"winners": [], "losers": [], "unfinished": True})
            case n.Enter():
                self.steps, self.phase, state[self.terms.work] = self.steps + 1, node.phase, 0
                self.tell("phase", name=node.phase, player=state[self.machine.you.base] + 1)
                return False
            case n.Begin():
                self.starter = state[self.machine.you.base]
                return self.pause_after_setup
            case n.Roll():
                self._picked_up = pick_up(self.program.throws(node), state)
                self._roller = self.terms.reader(node.player)(state)
                return any(dice for _, dice in self._picked_up)
            case n.Shuffle():
                return len(self.to_shuffle()) > 1
            case n.Draw():
                return self._prepare_draw(node)
            case n.Decision():
                self.deciders = [self.terms.reader(node.player)(state)]
                if not self.legal(self.deciders[0]):
                    raise no_move(node.origin.span, self.deciders[0])
            case n.Race():
                waiting = [s for s in range(self.machine.players) if state[node.waiting.base + s]]
                self.deciders = (
                    waiting if always_has_a_move(node) else list(filter(self._moves, waiting))
                )
                if not self.deciders:
                    self._legal = {}  # Play goes on, and what was found here holds no longer.
                return bool(self.deciders)
            case n.End():
                self._finish(node)
            case n.Stuck():
                self.terms.fail(node.failure, state)
        return True

    def _finish(self, node: n.End) -> None:
        seats, state = range(1, self.machine.players + 1), self.state
        named = [seat for seat in seats if state[node.named.base + seat - 1]]
        others = [seat for seat in seats if seat not in named and node.outcome != "draw"]
        winners, losers = (others, named) if node.outcome == "loser" else (named, others)
        measures = {
            name: self.program.wording.value(self.terms.reader(shown.term)(state), shown.type)
            for name, shown in self.machine.measures.items()
        }
        self._end(
            {"winners": winners, "losers": losers, "ending": node.ending, "measures": measures}
        )

    def _end(self, fields: Event) -> None:
        self.result = {"event": "end", **fields}
        if self.log is not None:
            self.log.append(self.result)

    # Chance

    def to_roll(self) -> list[tuple[Kind, int]]:
        """The dice that wait to be rolled, as runs of one kind."""
        runs = []
        for _, dice in self._picked_up:
            kinds = [self.machine.varieties[die].kind for die in dice]
            runs += [(self.machine.kinds[kind], kinds.count(kind)) for kind in dict.fromkeys(kinds)]
        return runs

    def roll(self, faces: Sequence[int]) -> None:
        """`faces` are varieties, one for each die of `to_roll`."""
        node, varieties = self.node, self.machine.varieties
        assert isinstance(node, n.Roll)
        zones, done = [], 0
        for throw, (at, dice) in zip(self.program.throws(node), self._picked_up, strict=True):
            landed, done = faces[done : done + len(dice)], done + len(dice)
            zone = throw.throw.place.zone if isinstance(throw.throw, n.Reroll) else None
            if zone:
                throw.cells.take(self.state, at, dice)
                throw.cells.add(self.state, at, landed)
            else:
                self.state[at] = landed[0]
            if self.log is not None:
                zones += [
                    self.program.wording.name(zone, at) if zone and zone.declared else None
                ] * len(dice)
        if self.log is not None:
            shown = [varieties[face].attributes["face"] for face in faces]
            kinds = [varieties[face].kind for face in faces]
            self.tell("roll", player=self._roller + 1, faces=shown, kinds=kinds, zones=zones)
        self.advance(node.exits[0])

    def to_shuffle(self) -> list[int]:
        """The stack that waits to be shuffled, from the bottom up."""
        node = self.node
        assert isinstance(node, n.Shuffle)
        return Cells(node.place.zone).contents(
            self.state, self.terms.address(node.place)(self.state)
        )[::-1]

    def shuffle(self, order: Sequence[int]) -> None:
        node, wording = self.node, self.program.wording
        assert isinstance(node, n.Shuffle)
        if sorted(order) != sorted(self.to_shuffle()):
            raise IllegalMove("These are not the pieces that lie in the stack.")
        at = self.terms.address(node.place)(self.state)
        self.state[at + 1 : at + 1 + len(order)] = order
        if self.log is not None:
            pieces = [wording.piece(piece) for piece in reversed(order)]
            self.tell("shuffle", zone=wording.name(node.place.zone, at), pieces=pieces)
        self.advance(node.exits[0])

    def _prepare_draw(self, node: n.Draw) -> bool:
        state, slot, weight = (
            self.state,
            self.terms.slot(node.local),
            self.terms.reader(node.weight),
        )
        self.weights = {}
        for member in self.terms.members(node.domain)(state):
            state[slot] = member
            if (share := weight(state)) > 0:
                self.weights[member] = share
        if len(self.weights) == 1:
            state[self.terms.address(node.cell)(state)] = next(iter(self.weights))
        return len(self.weights) > 1

    def draw(self, member: int) -> None:
        node = self.node
        assert isinstance(node, n.Draw)
        self.state[self.terms.address(node.cell)(self.state)] = member
        self.tell("draw", outcome=list(self.weights).index(member) + 1, of=len(self.weights))
        self.advance(node.exits[0])

    # Decisions

    @property
    def menus(self) -> list[Menu]:
        node = self.node
        assert isinstance(node, n.Choosing)
        return self.program.menus(node)

    def trial_state(self, player: int) -> State:
        """A copy of the state to try things in, with the player as `you` if this is a race."""
        state = list(self.state)
        if isinstance(self.node, n.Race):
            state[self.machine.you.base] = player
        return state

    def legal(self, player: int) -> list[Choice]:
        return self._moves(player) if player in self.deciders else []

    def _moves(self, player: int) -> list[Choice]:
        node = self.node
        assert isinstance(node, n.Choosing)
        if player not in self._legal:
            state, found = self.trial_state(player), list[Choice]()
            with self.placing_errors():
                for number, menu in enumerate(self.menus):
                    if found and node.offers[number].fallback:
                        break
                    found += [Choice(number, picks) for picks in menu.options(state, node)]
            self._legal[player] = found
        return self._legal[player]

    def decide(self, player: int, choice: Choice) -> None:
        if player not in self.deciders:
            raise IllegalMove(f"The player in seat {player + 1} has no move to make now.")
        if choice not in self.legal(player):
            if self.is_too_late(player, choice):
                raise TooLate("That piece has gone.")
            raise IllegalMove("That is not a legal move.")
        self.make(player, choice)

    def make(self, player: int, choice: Choice) -> None:
        """A move that is known to be legal."""
        node = self.node
        menu, secret = self.menus[choice.offer], isinstance(node, n.Race) and node.secret
        if isinstance(node, n.Race):
            self.state[self.machine.you.base], self.state[node.waiting.base + player] = player, 0
        menu.store(self.state, choice.picks)
        if self.log is not None:
            hidden = {"secret": True} if secret else {}
            self.tell(
                "choice",
                player=player + 1,
                move=menu.move,
                value=menu.value(choice.picks),
                **hidden,
            )
        self.advance(node.exits[choice.offer])

    def is_too_late(self, player: int, choice: Choice) -> bool:
        """Whether this is a claim, in a race, on a piece that is no longer there."""
        node = self.node
        if not isinstance(node, n.Race) or node.secret or not 0 <= choice.offer < len(self.menus):
            return False
        state = self.trial_state(player)
        for pick, picked in zip(self.menus[choice.offer].picks, choice.picks, strict=False):
            place = pick.picking.place
            if place and pick.picking.type.sort is Sort.PIECE:
                return picked not in Cells(place.zone).contents(
                    state, self.terms.address(place)(state)
                )
        return False
