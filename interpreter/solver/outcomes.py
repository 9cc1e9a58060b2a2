"""Native code that follows one outcome from a state to the next.

It is the simulator's code with another source of luck. Where the simulator would draw one of
several possibilities, this code reads which to take from a trail: a list of the choice made at each
such fork, and of how many there were. A fork past the trail's end takes its first choice, and is
added. `next_trail` then moves on to the next choice at the last fork that has one left, and drops
the forks after it. Running the code again after each such move visits every outcome exactly once.
"""

from fractions import Fraction

from interpreter.machine import nodes as n
from interpreter.machine.derived_nodes import Conceal, Reveal, RollFace, TurnUp
from interpreter.machine.storage import Kind
from interpreter.native.body import Body
from interpreter.native.effects import PieceRuns, matching
from interpreter.native.values import Array, Number, Value
from interpreter.native.writer import Function
from interpreter.native.zones import Heap, Stack
from interpreter.solver.keys import KeyPacker
from interpreter.solver.model import Model
from interpreter.solver.scoring import TakeScores

ARRIVED, WON, OVER, FAILED = range(4)  # WON: the `optimal` bot that chose can do no better.

# A report's cells. From TURN on it is the outcome's label: then come the counters, the points,
# and factors (n, k, w, all), each the chance that k of n dice show a face that has w of all sides.
# Where scores are taken, one for each seat follows, and last the mark SCORED.
KEY_LENGTH, LABEL_LENGTH, EFFORT, FAILURE, CULPRIT, TURN, CHOOSER, PHASES, COUNTERS = range(9)
FACTOR = 4
SCORED = -1


def next_trail(code: Function, trail: Array) -> Value:
    """A trail is its length, then for each fork the way taken and how many there are."""
    with code.loop() as done:
        code.jump_unless(trail[0], done)
        last = trail.at(trail[0] * 2 - 1)
        last[0] += 1
        code.jump_if(last[0] < last[1], done)
        trail[0] -= 1
    return trail[0] > 0


class Outcomes(Body):
    """Takes a key and a trail; fills the next key and a report."""

    def __init__(self, code: Function, model: Model) -> None:
        super().__init__(code, model.machine, model.bots)
        self.model = model
        self.key, self.trail, self.next_key, self.report = code.arrays
        self.keys = KeyPacker(self.state, model)
        self.longest_key = max(map(self.keys.length, model.stops), default=1)
        throws = (len(node.throws) for node in self.machine.nodes if isinstance(node, n.Roll))
        decisions = (node for node in self.machine.nodes if isinstance(node, n.Decision))
        lines = max((len(one) for d in decisions for one in d.strategies.values()), default=0)
        self.most_forks = 3 + lines + max(throws, default=0) * len(self.machine.varieties)
        self.factors = COUNTERS + len(self.machine.counters) + len(model.points.cells)
        self.forks, self.written = code.slot(), code.slot(self.factors)
        self.phases, self.chooser = code.slot(), code.slot(-1)
        self.terms.counters.clear(len(self.machine.counters))
        self.resume, self.arrived = {stop: code.label() for stop in model.stops}, code.label()
        self.status = code.slot(ARRIVED)
        code.switch(self.key[0], self.resume)
        self.state.clear()
        self.write()
        code.mark(self.terms.failed)
        self.report[FAILURE], self.report[CULPRIT] = self.terms.failure, self.terms.culprit
        code.give(FAILED)
        code.mark(self.arrived)
        self.report[LABEL_LENGTH], self.report[EFFORT] = self.written - TURN, self.terms.effort
        self.report[CHOOSER], self.report[PHASES] = self.chooser, self.phases
        self.report.at(COUNTERS).copy(self.terms.counters, len(self.machine.counters))
        code.give(self.status)

    def arrive(self, node: n.Node) -> None:
        code, number, model = self.code, self.at, self.model
        super().arrive(node)
        if number in model.liveness.needless:
            code.jump(self.labels[node.exits[0]])
        if number not in model.stops:
            return
        with code.block() as goes_on:
            if isinstance(node, n.Enter):
                code.jump_if(self.phases < 64, goes_on)
            turn = self.you.now if model.turns and number not in model.setup else code.number(0)
            self.keys.pack(number, self.next_key, turn)
            self.report[KEY_LENGTH], self.report[TURN] = self.keys.length(number), turn
            self._report_points(number)
            for_the_win = model.goal and not model.for_score
            if for_the_win and isinstance(node, n.End) and node.outcome != "draw":
                with code.when(self.chooser >= 0):
                    self.status.set(self._has_won(node).pick(WON, ARRIVED))
            code.jump(self.arrived)
            code.mark(self.resume[number])
            self.keys.unpack(number, self.key)

    def _has_won(self, end: n.End) -> Value:
        assert self.model.goal
        named, winning = self.state.words[end.named], end.outcome != "loser"
        if not (rivals := self.model.goal.rivals):
            return named[self.chooser].equals(winning)
        own, other = (self.code.entry((0, rivals[0]), self.chooser ^ which) for which in (0, 1))
        return named[own].equals(winning) & named[other].differs(winning)

    def _report_points(self, stop: int) -> None:
        points = self.model.points
        for at, cell in enumerate(points.cells, COUNTERS + len(self.machine.counters)):
            gained = stop in points.stops[cell.variable]
            self.report[at] = self.state.words[cell.variable][cell.at] if gained else 0

    def _fork(self, ways: Value) -> Value:
        trail, taken = self.trail, self.trail.at(self.forks * 2 + 1)
        self.forks.add(1)
        with self.code.when(self.forks > trail[0]):
            trail[0], taken[0], taken[1] = self.forks, 0, ways
        return taken[0]

    def _factor(self, dice: Number, showing: Number, sides: Number, of: Number) -> None:
        for index, number in enumerate((dice, showing, sides, of)):
            self.report[self.written + index] = number
        self.written.add(FACTOR)

    def below(self, limit: Value) -> Value:
        self._factor(1, 1, 1, limit)
        return self._fork(limit)

    def slips(self, player: Value) -> Value:
        code, chances = self.code, [_meant(bot.slip) for bot in self.bots]
        sides = code.entry([chance.numerator for chance in chances], player)
        of = code.entry([chance.denominator for chance in chances], player)
        slips = code.slot(sides)
        with code.when(of > 1):
            slips.set(self._fork(code.number(2)))
            self._factor(1, slips, sides, of)
        return slips.now

    def weighted(self, members: PieceRuns) -> Value:
        total, index = self.code.slot(), self._fork(members.length.now)
        for _, weight in members.runs():
            total.add(weight)
        self._factor(1, 1, members.counts[index], total)
        return index

    def toss(self, kind: Kind) -> Value:
        faces = [variety for variety, sides in enumerate(kind.weights) if sides]
        face = self.code.entry(faces, self._fork(self.code.number(len(faces))))
        self._factor(1, 1, self.code.entry(kind.weights, face), sum(kind.weights))
        return face + kind.first

    def throw(self, kind: Kind, count: Value, heap: Heap) -> None:
        """How many show each set of faces that later steps can tell apart."""
        code, liveness = self.code, self.model.liveness
        after = liveness.needs[self.machine.nodes[self.at].exits[0]]
        partition = liveness.of_anyone(after, heap.shape.zone) or liveness.equivalence.by_kind
        weights: dict[int, int] = {}
        for variety, sides in enumerate(kind.weights, kind.first):
            if sides:
                weights[partition.lowest[variety]] = (
                    weights.get(partition.lowest[variety], 0) + sides
                )
        left, sides_left = code.slot(count), code.slot(sum(kind.weights))
        for index in code.range(0, len(weights) - 1):
            with code.when(left):
                showing, sides_shown = self._fork(left + 1), code.entry([*weights.values()], index)
                self._factor(left, showing, sides_shown, sides_left)
                heap.add(code.entry([*weights], index), showing)
                left.set(left - showing)
                sides_left.set(sides_left - sides_shown)
        heap.add([*weights][-1], left.now)

    def best(self, player: Value, moves: Value) -> Value:
        rivals = self.model.goal.rivals if self.model.goal else ()
        sides = [int(seat in rivals) for seat in range(self.machine.players)]
        self.chooser.set(self.code.entry(sides, player) if rivals else player)
        return self._fork(moves)

    def special(self, node: n.Node) -> None:
        if isinstance(node, n.Enter):
            self.phases.add(1)
            self.terms.work.set(0)
        elif isinstance(node, n.End):
            self.code.give(OVER)
        elif isinstance(node, TurnUp):
            self._turn_up(node)
        elif isinstance(node, TakeScores):
            self._take_scores(node)
        elif isinstance(node, Conceal):
            self._conceal(node)
        elif isinstance(node, Reveal):
            self._reveal(node)
        elif isinstance(node, RollFace):
            self._roll_face(node)

    def _roll_face(self, node: RollFace) -> None:
        dice, sides, among = map(self.terms.value, (node.dice, node.sides, node.among))
        showing = self.code.slot(dice)
        with self.code.when(sides < among):
            showing.set(self._fork(dice + 1))
            self._factor(dice, showing, sides, among)
        self.terms.cell(node.cell)[0] = showing

    def _conceal(self, node: Conceal) -> None:
        code, stack, key = self.code, self.terms.place(node.place), self.terms.value(node.key)
        pool, back = self.state.place(node.backs.pool, key), key + node.backs.first
        own, backs = code.slot(), code.slot()
        for height in code.range(1, stack.size() + 1):
            own.add(stack.cells[height].equals(back))
            backs.add(stack.cells[height] >= node.backs.first)
        code.jump_if(own.differs(pool.size()) | own.differs(backs), self.labels[node.exits[0]])
        for height in code.range(1, stack.size() + 1):
            with code.when(stack.cells[height].differs(back)):
                pool.add(stack.cells[height], 1)
                stack.cells[height] = back

    def _reveal(self, node: Reveal) -> None:
        code, first, back = self.code, node.backs.first, self.code.slot()
        pieces, top = self.state.place(node.zone, self.terms.value(node.index)), code.slot()
        if isinstance(pieces, Heap):
            for variety in code.range(first, first + node.backs.pool.width):
                back.set(pieces.copies(variety).pick(variety, back))
        else:
            for height in code.range(1, pieces.size() + 1):
                top.set((pieces.cells[height] >= first).pick(height, top))
            back.set(pieces.cells[top])
        pool = self.state.place(node.backs.pool, back - first)
        assert isinstance(pool, Heap)
        runs = matching(None, pool, self.terms)
        piece = runs.varieties[self.weighted(runs)]
        pool.add(piece, -1)
        if isinstance(pieces, Stack):
            pieces.cells[top] = piece
        else:
            pieces.add(back.now, -1)
            pieces.add(piece, 1)

    def _take_scores(self, node: TakeScores) -> None:
        seats = self.machine.players
        for seat in self.code.range(0, seats):
            self.terms.locals[node.seat] = seat
            self.report[self.written + seat] = self.terms.value(node.value)
        self.report[self.written + seats] = SCORED
        self.written.add(seats + 1)

    def _turn_up(self, node: TurnUp) -> None:
        code, unseen, index = self.code, node.unseen, self.terms.value(node.index)
        cells = self.state.place(unseen.zone, index).cells.at(1)
        low, high = (self.state.words[end].at(index) for end in (unseen.low, unseen.high))
        runs, start = PieceRuns(self.terms, unseen.zone.capacity), code.slot(low[0])
        top = high[0] - 1
        for height in code.range(low[0], high[0]):
            with code.when(
                height.equals(top) | cells[(height + 1).min(top)].differs(cells[height])
            ):
                runs.add(height, height + 1 - start)
                start.set(height + 1)
        drawn = runs.varieties[self.weighted(runs)]
        piece = cells[drawn]
        cells.at(drawn).copy(cells.at(drawn + 1), top - drawn)
        cells[top] = piece
        low[0], high[0] = (top > low[0]).pick(low[0], 0), (top > low[0]).pick(top, 0)


def _meant(slip: int) -> Fraction:
    """A slip of 0.1 is one in ten, though a bot draws it as a threshold out of 2**32."""
    drawn = Fraction(slip, 2**32)
    meant = drawn.limit_denominator(10**4)
    return meant if round(meant * 2**32) == slip else drawn
