"""The interpreter. A game runs to the next chance or decision, and waits to be told the outcome.

Nothing here is random, and nothing knows who is a bot. Seats count from 0.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy

from dsl.limits import MAX_WAYS
from dsl.model.types import Sort
from interpreter.machine import nodes as n
from interpreter.machine.access import always_has_a_move
from interpreter.machine.script import START, Cue
from interpreter.machine.storage import Kind
from interpreter.play import events as e
from interpreter.play.errors import GameError, IllegalMove, TooLate, no_move, too_many_ways
from interpreter.play.moves import Choice, Menu
from interpreter.play.program import Program, pick_up
from interpreter.play.speaker import Remembered
from interpreter.play.values import Address
from interpreter.play.zones import Cells, State

DEFAULT_MAX_STEPS = 100_000

_OWN = (n.Enter, n.Begin, n.ShowChoice)  # Effects on more than the state.


class Game:
    def __init__(
        self, program: Program, max_steps: int = DEFAULT_MAX_STEPS, told: bool = True
    ) -> None:
        self.program = program
        self.machine = program.machine
        self.terms = program.terms
        self.max_steps = max_steps
        self.log: list[e.Event] | None = [] if told else None
        self.past: list[e.Event] | None = None  # If it is a list, the events taken so far.
        self.state: State = [0] * program.terms.length
        self.at = 0
        self.steps = 0
        self.phase = ""
        self.starter = 0
        self.result: e.Ended | None = None
        self.pause_after_setup = False
        self.deciders: list[int] = []  # Who may move now.
        self.weights: dict[int, int] = {}  # What may be drawn now.
        self._picked_up: list[tuple[int, list[int]]] = []
        self.roller = 0  # Of the roll that waits.
        self._secret_choices: dict[int, e.Chose] = {}  # Replaced, not changed: copies share it.
        self._legal: dict[int, list[Choice]] = {}
        self.cues: Mapping[tuple[int, int], tuple[Cue, ...]] = {}  # None, unless it speaks.
        self.remembered: Remembered = {}

    def speak(self) -> None:
        """From now on its log also has what is said. A copy is silent until it is told to speak."""
        self.cues = self.program.speaker.cues

    def _say(self, way: tuple[int, int]) -> None:
        if self.log is not None:
            due, say = self.cues[way], self.program.speaker.say
            self.remembered = say(due, self.node, self.state, self.remembered, self.log)

    @property
    def node(self) -> n.Node:
        return self.machine.nodes[self.at]

    def copy(self) -> "Game":
        twin = copy(self)
        twin.state, twin.log, twin._legal = list(self.state), copy(self.log), dict(self._legal)
        twin.past, twin.cues = copy(self.past), {}
        return twin

    def with_state(self, state: State) -> "Game":
        """A copy that is to `advance` from the same node on another table."""
        twin, chosen = self.copy(), self._secret_choices.items()
        twin.state[: len(state)] = state
        twin.state[self.terms.work :] = [0] * (self.terms.length - self.terms.work)
        twin._picked_up, twin.weights = [], {}
        if isinstance(self.node, n.Race):  # Some may have to choose again.
            twin._secret_choices = {seat: c for seat, c in chosen if seat not in twin.waiting}
        return twin

    def take_events(self) -> list[e.Event]:
        events = list(self.log or ())
        if self.log:
            self.log.clear()
        if self.past is not None:
            self.past += e.played(events) if self.cues else events
        return events

    def history(self, start: int = 0) -> list[e.Event]:
        """The events from that number on, of a game that keeps its past."""
        assert self.past is not None and self.log is not None
        return self.past[start:] + self.log[max(start - len(self.past), 0) :]

    def tell(self, event: e.Event) -> None:
        if self.log is not None:
            self.log.append(event)

    @contextmanager
    def placing_errors(self) -> Iterator[None]:
        try:
            yield
        except GameError as error:
            error.phase, error.turn = self.phase or "setup", self.state[self.machine.you.base]
            error.table = self.program.wording.position(self.state)
            raise

    def advance(self, to: int | None = None, legal: dict[int, list[Choice]] | None = None) -> None:
        """Run from node `to`, or from here, until an outcome is needed or the game is over."""
        if to is None and self.at == 0 and START in self.cues:
            self._say(START)
        self.at = self.at if to is None else to
        self.deciders, self._legal = [], legal or {}
        nodes, state, reader, action = (
            self.machine.nodes,
            self.state,
            self.terms.reader,
            self.program.action,
        )
        cues = self.cues
        with self.placing_errors():
            while True:
                node, way = nodes[self.at], -1
                if isinstance(node, n.Branch):
                    way = not reader(node.test)(state)
                elif isinstance(node, n.Effect) and not isinstance(node, _OWN):
                    action(node)(state, self.log)
                elif isinstance(node, n.Switch):
                    way = reader(node.key)(state)
                elif self._halts(node):
                    return
                if cues and (leaving := (self.at, way % len(node.exits))) in cues:
                    self._say(leaving)
                self.at = node.exits[way]

    def _leave(self, way: int = 0, legal: dict[int, list[Choice]] | None = None) -> None:
        """Go on from the node that has been told its outcome."""
        if (self.at, way) in self.cues:
            self._say((self.at, way))
        self.advance(self.node.exits[way], legal)

    def _halts(self, node: n.Node) -> bool:
        state = self.state
        match node:
            case n.Enter() if self.steps >= self.max_steps:
                self._end(e.Ended(node))
            case n.Enter():
                self.steps, self.phase, state[self.terms.work] = self.steps + 1, node.phase, 0
                self.tell(e.PhaseBegan(node, state[self.machine.you.base], node.phase))
                return False
            case n.Begin():
                self.starter = state[self.machine.you.base]
                return self.pause_after_setup
            case n.ShowChoice():
                self._secret_choices = dict(self._secret_choices)
                chose = self._secret_choices.pop(state[self.machine.you.base], None)
                if chose and chose.offer:
                    self.tell(e.ChoiceShown(node, chose.player, chose.offer, chose.picks))
                return False
            case n.Roll():
                self._picked_up = pick_up(self.program.throws(node), state)
                self.roller = self.terms.reader(node.player)(state)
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
                waiting = self.waiting
                self.deciders = (
                    waiting if always_has_a_move(node) else list(filter(self._listed, waiting))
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
        seats, state = range(self.machine.players), self.state
        named = tuple(seat for seat in seats if state[node.named.base + seat])
        others = tuple(seat for seat in seats if seat not in named and node.outcome != "draw")
        winners, losers = (others, named) if node.outcome == "loser" else (named, others)
        measures = {
            name: (bool if shown.type.sort is Sort.TRUTH else int)(
                self.terms.reader(shown.term)(state)
            )
            for name, shown in self.machine.measures.items()
        }
        scores = []
        if scoring := node.scoring:
            for state[self.terms.slot(scoring.seat)] in seats:
                scores.append(int(self.terms.reader(scoring.value)(state)))
        self._end(e.Ended(node, winners, losers, node.ending, measures, tuple(scores)))

    def _end(self, result: e.Ended) -> None:
        self.result = result
        self.tell(result)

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
        node, wording = self.node, self.program.wording
        assert isinstance(node, n.Roll)
        zones: list[Address | None] = []
        for throw, (at, dice) in zip(self.program.throws(node), self._picked_up, strict=True):
            landed = faces[len(zones) : len(zones) + len(dice)]
            if isinstance(throw.throw, n.Reroll):
                throw.cells.take(self.state, at, dice)
                throw.cells.add(self.state, at, landed)
            else:
                self.state[at] = landed[0]
            zones += [wording.address(throw.zone, at) if throw.zone else None] * len(dice)
        if self.log is not None:
            shown = tuple(wording.pieces[face] for face in faces)
            self.tell(e.Rolled(node, self.roller, shown, tuple(zones)))
        self._leave()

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
            zone = wording.address(node.place.zone, at)
            pieces, tops = wording.contents(self.state, zone), wording.tops(self.state, zone)
            self.tell(e.Shuffled(node, zone, pieces, tops))
        self._leave()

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
        self.tell(e.Drew(node, list(self.weights).index(member), len(self.weights)))
        self._leave()

    # Decisions

    @property
    def menus(self) -> list[Menu]:
        node = self.node
        assert isinstance(node, n.Choosing)
        return self.program.menus(node)

    @property
    def waiting(self) -> list[int]:
        """Who has yet to move in this race, with or without a legal move."""
        node = self.node
        assert isinstance(node, n.Race)
        return [
            seat for seat in range(self.machine.players) if self.state[node.waiting.base + seat]
        ]

    def trial_state(self, player: int) -> State:
        """A copy of the state to try things in, with the player as `you` if this is a race."""
        state = list(self.state)
        if isinstance(self.node, n.Race):
            state[self.machine.you.base] = player
        return state

    def legal(self, player: int) -> list[Choice]:
        """With each piece that a blind pick could turn out to be."""
        return self._listed(player) if player in self.deciders else []

    def options(self, player: int) -> list[Choice]:
        """What the player can choose between: the first of the legal moves that look alike."""
        legal = self.legal(player)
        if not any(menu.may_be_blind for menu in self.menus):
            return legal
        firsts: dict[tuple[int, tuple[int, ...]], Choice] = {}
        for place, choice in enumerate(legal):
            firsts.setdefault((choice.offer, choice.looks or (place,)), choice)
        return [firsts[key] for key in sorted(firsts)]

    def alike(self, player: int, option: Choice) -> list[Choice]:
        """The legal moves that an option stands for. Chance settles which of them is made."""
        if not option.looks:
            return [option]
        found = [
            c for c in self.legal(player) if (c.offer, c.looks) == (option.offer, option.looks)
        ]
        with self.placing_errors():
            if any(choice.weight > MAX_WAYS for choice in found):
                raise too_many_ways(self.node.origin.span, self.menus[option.offer].move)
        return found

    def twins(self, player: int, choice: Choice) -> list[tuple[int, ...]]:
        """The looks of the legal moves that a log would tell as it tells this one."""
        if not choice.looks:
            return [()]
        same = (c for c in self.legal(player) if (c.offer, c.picks) == (choice.offer, choice.picks))
        return list(dict.fromkeys(c.looks for c in same))

    def _listed(self, player: int) -> list[Choice]:
        node = self.node
        assert isinstance(node, n.Choosing)
        if player not in self._legal:
            state, found = self.trial_state(player), list[Choice]()
            with self.placing_errors():
                for number, menu in enumerate(self.menus):
                    if found and node.offers[number].fallback:
                        break
                    found += menu.choices(state, node, number)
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
        assert isinstance(node, n.Choosing)
        menu, secret = self.menus[choice.offer], isinstance(node, n.Race) and node.secret
        if isinstance(node, n.Race):
            self.state[self.machine.you.base], self.state[node.waiting.base + player] = player, 0
        if self.log is None:
            menu.store(self.state, choice.picks)
        else:
            twin = self.twins(player, choice).index(choice.looks)
            before = self.program.open_inputs(node, self.state)
            picks = menu.picked(self.state, choice)
            chose = e.Chose(node, player, menu.offer, picks, secret, twin, before)
            if secret:
                self._secret_choices = {**self._secret_choices, player: chose}
            self.tell(chose)
        # A secret move changes nothing yet, so the others' moves need not be listed again.
        self._leave(choice.offer, self._legal if secret else None)

    def is_too_late(self, player: int, choice: Choice) -> bool:
        """Whether this is a claim, in a race, on a piece that is no longer there."""
        node = self.node
        if not isinstance(node, n.Race) or node.secret or not 0 <= choice.offer < len(self.menus):
            return False
        state = self.trial_state(player)
        for pick, picked in zip(self.menus[choice.offer].picks, choice.picks, strict=False):
            place = pick.picking.place
            if place and pick.picking.type.sort is Sort.PIECE:
                return not pick.picking.may_be_blind and picked not in Cells(place.zone).contents(
                    state, self.terms.address(place)(state)
                )
        return False
