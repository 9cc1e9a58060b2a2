"""The two loops of playouts as native code: those of a search, and those of self-play."""

from typing import NamedTuple

from interpreter.native.stream import mix
from interpreter.native.values import Array, Number, Value
from interpreter.native.vectors import Vector
from interpreter.native.writer import Function
from interpreter.play.random import GAMMA
from interpreter.search.desk import CUT, ENDED, MOST_CHECKPOINTS, UNLIKE, Desk, Fields
from interpreter.search.features import BASELINE, LEAD, WIN, Features
from interpreter.search.policy import SUM, VISITS

OPTION, PLAYOUTS, WORTH, WINS, LEADS, RESULT_WORDS = range(6)  # Of an option at the root.
_FRESH = 3  # New positions that a playout adds to the tree.
_MOST_REDEALS = 20  # For one in which the searcher has the moves that it really has.
_LONGEST_GAME = 3000  # Decisions. Self-play gives up on a game after so many.
_CRITIC_RATE = 0.05


class Parts(NamedTuple):
    play: Function
    judge: Function
    redeal: Function
    desk: Desk
    words: int  # Of a state.
    players: int


def _start(desk: Fields, forced: Number) -> None:
    desk["forced"].set(forced)
    for name in ("decisions", "phases", "depth", "traced"):
        desk[name].set(0)


def write_search(code: Function, parts: Parts) -> None:
    """Takes the states to imagine from, the desk, the weights, the tree, the plan and the results;
    then how many states and results there are, the node, and how many games to imagine.

    Every option is tried in each imagined game with the same luck, so luck cancels between them.
    """
    templates, memory, weights, tree, plan, results = code.arrays
    template_count, options, at, worlds = code.numbers
    desk = Fields(parts.desk, memory)
    world, state = code.array(parts.words), code.array(parts.words)
    done, misses = code.slot(), code.slot()
    with code.loop() as finished:
        code.jump_if((done >= worlds) | (misses > (done + 1) * _MOST_REDEALS), finished)
        luck = mix(desk["dealer"] + GAMMA)
        desk["dealer"].set(mix(luck))
        world.copy(templates.at((luck >> 1).remainder(template_count) * parts.words), parts.words)
        code.call(parts.redeal, code.room, world, memory, plan, 1)
        with code.block() as next_world:
            for number in code.range(0, options):
                result = results.at(number * RESULT_WORDS)
                state.copy(world, parts.words)
                _start(desk, result[OPTION])
                desk["chance"].set(luck)
                desk["whim"].set(luck ^ GAMMA)
                desk["fresh"].set(_FRESH)
                status = code.call(parts.play, code.room, state, memory, weights, tree, at)
                with code.when(status.equals(UNLIKE), rarely=True):
                    misses.add(1)
                    code.jump(next_world)
                code.call(parts.judge, code.room, state, memory, weights, tree, status)
                _back_up(code, desk, tree, result)
            done.add(1)
    code.give(done)


def _back_up(code: Function, desk: Fields, tree: Array, result: Array) -> None:
    result[PLAYOUTS] += 1
    for field, name in ((WORTH, "worth"), (WINS, "win"), (LEADS, "lead")):
        result.of("double")[field] += desk.array(name)[desk["seat"]]
    for depth in code.range(0, desk["depth"]):
        step = desk.array("path").at(depth * 3)
        for entry in (tree.at(step[0]), tree.at(step[1])):
            entry[VISITS] += 1
            entry.of("double")[SUM] += desk.array("worth")[step[2]]


class SelfPlay:
    """Takes the desk, the weights, a tree that it does not use, and how much work to do.

    It is a policy gradient: after each stretch of play, up to a checkpoint or the end, each choice
    is made likelier by how much better its seat did than was to be expected. Steps shrink for each
    weight as it is trained (AdaGrad); the second half of the weights keeps the sums for that.
    """

    def __init__(self, code: Function, parts: Parts, features: Features) -> None:
        self.code, self.parts, self.features = code, parts, features
        memory, self.weights, tree = code.arrays
        self.desk = desk = Fields(parts.desk, memory)
        state, work = code.array(parts.words), code.slot()
        with code.loop() as finished:
            code.jump_if(work >= code.numbers[0], finished)
            state.clear(parts.words)
            desk.array("worth_before").clear(parts.players)
            at, checkpoints, decisions = code.slot(-1), code.slot(), code.slot()
            with code.loop() as over:
                _start(desk, -1)
                status = code.call(parts.play, code.room, state, memory, self.weights, tree, at)
                code.call(parts.judge, code.room, state, memory, self.weights, tree, status)
                work.add(desk["decisions"] + (desk["phases"] >> 3) + (desk["effort"] >> 7) + 1)
                decisions.add(desk["decisions"])
                self._learn_choices()
                goes_on = (checkpoints < MOST_CHECKPOINTS) & (decisions < _LONGEST_GAME)
                code.jump_unless(status.equals(CUT) & goes_on, over)
                self._note_checkpoint(checkpoints.now)
                checkpoints.add(1)
                at.set(desk["at"])
            self._learn_outcome(checkpoints.now, status.equals(ENDED))
        code.give(work)

    def _row(self, array: Array, row: Number) -> Vector:
        return Vector.load(self.code, array, row, self.features.lanes)

    def _pull(self, row: Number, gradient: Vector, rate: Number) -> None:
        squares_at = self.code.number(row) + self.features.rows
        squares = self._row(self.weights, squares_at) + gradient * gradient
        squares.store(self.weights, squares_at)
        (self._row(self.weights, row) + gradient * rate / squares.root()).store(self.weights, row)

    def _fit(self, row: int, position: Vector, target: Value) -> Value:
        """Gives by how much the target was missed."""
        error = target - (self._row(self.weights, row) * position).total()
        self._pull(row, position * error, _CRITIC_RATE)
        return error

    def _learn_choices(self) -> None:
        code, desk = self.code, self.desk
        decisions, first = desk.array("trace_decision"), code.slot()
        for number in code.range(0, desk["traced"]):
            seat, end = decisions[number * 2], decisions[number * 2 + 1]
            position = self._row(desk.array("trace_position"), number)
            gain = desk.array("worth")[seat] - desk.array("worth_before")[seat]
            surprise = self._fit(BASELINE, position, gain)
            desk["errors"].add(surprise * surprise)
            desk["steps"].add(1.0)
            for entry in code.range(first, end):
                pull = desk.array("trace_step")[entry] * surprise
                pull += desk.array("trace_doubt")[entry] * desk["curiosity"]
                self._pull(desk.array("trace_row")[entry], position * pull, desk["rate"].now)
            first.set(end)

    def _note_checkpoint(self, number: Value) -> None:
        desk, players = self.desk, self.parts.players
        for seat in self.code.range(0, players):
            self._row(desk.array("position"), seat).store(
                desk.array("checkpoint"), number * players + seat
            )
            desk.array("checkpoint_lead")[number * players + seat] = desk.array("lead_now")[seat]
            desk.array("worth_before")[seat] = desk.array("worth")[seat]

    def _learn_outcome(self, checkpoints: Value, has_ended: Value) -> None:
        """A game that was given up counts as it stood, with no winner."""
        code, desk, players = self.code, self.desk, self.parts.players
        for seat in code.range(0, players):
            lead = has_ended.pick(desk.array("lead")[seat], desk.array("lead_now")[seat])
            win = has_ended.pick(desk.array("win")[seat], 0.0)
            desk["count"].add(1.0)
            desk["sum"].add(lead)
            desk["squares"].add(lead * lead)
            for number in code.range(0, checkpoints):
                position = self._row(desk.array("checkpoint"), number * players + seat)
                self._fit(WIN, position, win)
                self._fit(
                    LEAD, position, lead - desk.array("checkpoint_lead")[number * players + seat]
                )
