"""How each player chooses within a playout: by the tree where it is known, and else by the policy.

The tree is a hash table. A position's key is what its mover sees of it, so all imagined games that
look the same to that player share their statistics, and none can act on a secret. Where players
have secrets from each other, only the searcher's side uses the tree: the searcher's own cards are
the same in every imagined game, and a rival who learnt from those games would be told them.
"""

import math
from collections.abc import Iterator, Sequence

from interpreter.analysis.sides import side_of_each
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Variable, Zone
from interpreter.native.state import State
from interpreter.native.stream import mix
from interpreter.native.terms import Terms
from interpreter.native.values import Array, Number, Value
from interpreter.native.vectors import Vector, exponential, quotient, root
from interpreter.native.writer import Function
from interpreter.native.zones import Stack
from interpreter.play.random import GAMMA, MIXERS
from interpreter.search.desk import MOST_IN_TREE, MOST_TRACED, Desk, Fields
from interpreter.search.features import MEAN, SCALE, Features

KEY, VISITS, SUM, ENTRY_WORDS = 0, 1, 2, 3  # Of an entry of the tree.
_KNOWN = 12  # Visits from which a position's own results count for more than the policy.
_EXPLORING = 1.5
_MOST_DEVIATIONS = 4.0
# The best of logits with this noise added is drawn by their softmax, without an exponential.
NOISE = [round(-1024 * math.log(-math.log((n + 0.5) / 1024))) for n in range(1024)]


def position(terms: Terms, features: Features, weights: Array, seat: Value, desk: Fields) -> Vector:
    """Centred and scaled. While measuring, its lanes are added up too."""
    code = terms.code
    terms.locals[features.seat] = seat
    numbers = [terms.value(term) for term in features.position]
    with code.when(desk["measuring"], rarely=True):
        desk["lane_count"].add(1.0)
        for lane, number in enumerate(numbers):
            desk.array("lane_sum")[lane] += number
            desk.array("lane_squares")[lane] += number * 1.0 * number
    return standardised(code, numbers, weights)


def standardised(code: Function, numbers: Sequence[Value], weights: Array) -> Vector:
    mean, scale = (Vector.load(code, weights, row, len(numbers)) for row in (MEAN, SCALE))
    return ((Vector.of(code, numbers) - mean) * scale).clipped(_MOST_DEVIATIONS)


class Choosing:
    """Takes the kernel's arrays, the node and the mover. Gives an option, or -1 to pause."""

    def __init__(self, code: Function, machine: Machine, features: Features, desk: Desk) -> None:
        self.code, self.machine, self.lanes = code, machine, features.lanes
        self.loose_dice, self.is_open = features.loose_dice, features.is_open
        memory, _, self.weights, self.tree = code.arrays
        self.desk = fields = Fields(desk, code.arrays[1])
        self.terms, (self.at, self.seat) = Terms(State(code, machine, memory)), code.numbers
        self.listed, self.logits = fields["listed"].now, fields.array("logit")
        self.position = position(self.terms, features, self.weights, self.seat, fields)
        chosen = code.slot(self._weigh())
        with code.when(fields["pause"], rarely=True):
            fields["mover"].set(self.seat)
            code.give(-1)
        with code.when(fields["learning"]):
            # A search tries moves that the policy would not make, so it must know what to do then.
            word = mix(fields["whim"].now)
            with code.when((word >> 40) * 2.0**-24 < fields["straying"]):
                code.give(fields.array("option")[(word & 2**32 - 1).remainder(self.listed)])
            self._trace(chosen.now)
        with code.when((fields["fresh"] > 0) & self._may_use_the_tree()):
            chosen.set(self._by_the_tree(chosen.now))
        code.give(fields.array("option")[chosen])
        code.mark(self.terms.failed)
        code.give(0)

    def _entries(self, listed: Value) -> Iterator[tuple[Value, Value]]:
        """The rows of an option, each with its scaled amount."""
        starts, entries = self.desk.array("start"), self.desk.array("entry")
        for entry in self.code.range(starts[listed], starts[listed + 1]):
            row = entries[entry * 2]
            yield row, self.desk.array("row_scale")[row] * entries[entry * 2 + 1]

    def _weigh(self) -> Value:
        """Works out the logits, and draws an option by them."""
        code, desk, noise = self.code, self.desk, self.code.table(NOISE)
        best, chosen, total = code.slot(-1e30), code.slot(), code.array(self.lanes // 2)
        word = code.slot(mix(desk["whim"] + GAMMA))
        desk["whim"].set(word)
        care = self._team(self.seat).equals(self._team(desk["seat"])).pick(1.0, desk["rivals"])
        for listed in code.range(0, self.listed):
            Vector(code, "zeroinitializer", self.lanes).store(total, 0)
            for row, amount in self._entries(listed):
                weights = Vector.load(code, self.weights, row, self.lanes)
                (Vector.load(code, total, 0, self.lanes) + weights * amount).store(total, 0)
            logit = (Vector.load(code, total, 0, self.lanes) * self.position).total()
            self.logits[listed] = logit
            word.set(word * MIXERS[0] + GAMMA)
            drawn = logit * care + noise[word >> 54] * (1 / 1024)
            chosen.set((drawn > best).pick(listed, chosen))
            best.set(best.max(drawn))
        return chosen.now

    def _shares(self) -> Array:
        code, shares = self.code, self.desk.array("share")
        top, total = code.slot(-1e30), code.slot(0.0)
        for listed in code.range(0, self.listed):
            top.set(top.max(self.logits[listed]))
        for listed in code.range(0, self.listed):
            shares[listed] = exponential(self.logits[listed] - top)
            total.add(shares[listed])
        scale = quotient(code, 1.0, total)
        for listed in code.range(0, self.listed):
            shares[listed] *= scale
        return shares

    def _trace(self, chosen: Value) -> None:
        """Notes for each row which way the choice pulls it, and which way lies more entropy."""
        code, desk, shares = self.code, self.desk, self._shares()
        steps, most, decisions = (desk.array(n) for n in ("row_step", "row_most", "trace_decision"))
        number = desk["traced"].now
        end = code.slot((number > 0).pick(decisions[(number * 2 - 1).max(0)], 0))
        fits = (end + desk.array("start")[self.listed] < MOST_TRACED) & (number < MOST_TRACED // 2)
        doubts, mean = desk.array("row_doubt"), code.slot(0.0)
        with code.when(fits):
            for listed in code.range(0, self.listed):
                mean.add(shares[listed] * self.logits[listed])
            for listed in code.range(0, self.listed):
                pull = listed.equals(chosen).pick(1.0, 0.0) - shares[listed]
                doubt = shares[listed] * (mean - self.logits[listed])
                for row, amount in self._entries(listed):
                    steps[row] += pull * amount
                    doubts[row] += doubt * amount
                    most[row] = most[row].max(amount.abs())
            for entry in code.range(0, desk.array("start")[self.listed]):
                row = desk.array("entry")[entry * 2]
                desk.array("trace_row")[end], desk.array("trace_step")[end] = row, steps[row]
                desk.array("trace_doubt")[end] = doubts[row]
                end.add(steps[row].abs() + doubts[row].abs() > 1e-4)
                steps[row] = doubts[row] = 0.0
            decisions[number * 2], decisions[number * 2 + 1] = self.seat, end
            self.position.store(desk.array("trace_position"), number)
            desk["traced"].add(1)

    # The tree

    def _team(self, seat: Number) -> Value:
        return self.code.entry(side_of_each(self.machine), seat)

    def _may_use_the_tree(self) -> Value:
        return self._team(self.seat).equals(self._team(self.desk["seat"])) | self.is_open

    def _view(self) -> Value:
        """A hash of the node, of how far the playout has come, and of all that the mover sees."""
        code, state = self.code, self.terms.state
        key = code.slot(mix((self.at * 4096 + self.desk["decisions"]) * 128 + self.seat))

        def take_in(word: Value) -> None:
            key.set((key ^ key >> 29 ^ word) * MIXERS[0])

        stored: list[Variable | Zone] = [*self.machine.variables, *self.machine.zones]
        for held in stored:
            if isinstance(held, Variable) and not (held.declared or held in self.loose_dice):
                continue
            for index in code.range(0, state.owners(held) * held.width):
                seen = self._sees(held, index) if held.declared else True
                if isinstance(held, Variable):
                    take_in(code.number(seen).pick(state.words[held][index], 0))
                    continue
                pieces = state.place(held, index)
                take_in(pieces.size())
                if isinstance(pieces, Stack):
                    shown = code.number(seen).pick(pieces.size(), pieces.size().min(held.shows_top))
                    for depth in code.range(0, shown):
                        take_in(pieces.at(depth))
                else:
                    for word in code.range(0, code.number(seen).pick(pieces.shape.words, 0)):
                        take_in(pieces.words[word])
        return mix(key.now)

    def _sees(self, held: Variable | Zone, index: Value) -> Value | bool:
        if held.seen_by in ("everyone", "nobody"):
            return held.seen_by == "everyone"
        owner = index.quotient(held.width)
        if held.seen_by == "owner":
            return owner.equals(self.seat)
        return (self.code.entry(held.teams, owner) if held.per_player else index).equals(
            self.code.entry(held.teams, self.seat)
        )

    def _find(self, key: Value) -> Value:
        """Where its entry is, or else the empty one that it would take."""
        code, mask = self.code, self.desk["mask"].now
        slot = code.slot(key >> 8 & mask)
        with code.loop() as found:
            held = self.tree[slot * ENTRY_WORDS + KEY]
            code.jump_if(held.equals(key) | held.equals(0), found)
            slot.set(slot + 1 & mask)
        return slot * ENTRY_WORDS

    def _edge(self, key: Value, listed: Value) -> Value:
        return mix(key + self.desk.array("option")[listed] * GAMMA + self.desk["total"]) | 1

    def _by_the_tree(self, drawn: Value) -> Value:
        code, desk, key = self.code, self.desk, self._view() | 1
        chosen, place = code.slot(drawn), self._find(key)
        node = self.tree.at(place)
        visits = node[VISITS]
        with code.when(visits >= _KNOWN):
            shares, best = self._shares(), code.slot(-1e30)
            mean = quotient(code, node.of("double")[SUM], visits)
            urge = root(code, visits) * desk["spread"] * _EXPLORING
            even = quotient(code, 0.25, self.listed)
            for listed in code.range(0, self.listed):
                edge = self.tree.at(self._find(self._edge(key, listed)))
                gain = edge.of("double")[SUM] + mean + urge * (shares[listed] * 0.75 + even)
                worth = quotient(code, gain, edge[VISITS] + 1)
                chosen.set((worth > best).pick(listed, chosen))
                best.set(best.max(worth))
        with code.when((desk["room"] > 1) & (desk["depth"] < MOST_IN_TREE)):
            desk["fresh"].add(node[KEY].equals(0) * -1)
            step = desk.array("path").at(desk["depth"] * 3)
            self._claim(node, key)
            taken = self._edge(key, chosen.now)
            step[0], step[1], step[2] = place, self._find(taken), self.seat
            self._claim(self.tree.at(step[1]), taken)
            desk["depth"].add(1)
        return chosen.now

    def _claim(self, entry: Array, key: Value) -> None:
        self.desk["room"].add(entry[KEY].equals(0) * -1)
        entry[KEY] = key
