"""Pools of dice that are only sorted and compared in pairs are rolled face by face.

Such a roll only notes that the pool is due. At the first comparison both pools are rolled together,
from the highest face down: how many of the dice that are left show this face? Whichever pool is
first to have `n` dice down has the higher `n`th die, so no face has to be remembered. If the rules
only count the pairs, their order is not kept either.

Where play compares pools that were not rolled for each other, there is a run-time error, and the
game has to be solved without this rewrite.
"""

from collections import Counter
from dataclasses import replace
from math import comb, prod

from interpreter.analysis.bounds import bounds
from interpreter.analysis.comparisons import Comparison, Die, pool_comparisons
from interpreter.analysis.facts import form
from interpreter.analysis.looks import index_of, is_settled, looks_of, worked_out
from interpreter.machine import nodes as n
from interpreter.machine import terms as t
from interpreter.machine.access import parts, writes
from interpreter.machine.derived_nodes import RollFace
from interpreter.machine.folding import all_of, any_of, calc, either, known, lookup, negation
from interpreter.machine.machine import Machine
from interpreter.machine.storage import Variable, Zone
from interpreter.rewrites.editor import BOUNDED, Editor, cannot_go_on, rebuilt

FEW_OUTCOMES = 20_000  # Of two pools. So few are quicker as one roll.
_MOST_IN_ORDER = 24  # Pairs whose order is kept. Each doubles the states.
_DUE, _FIRST = 1, 2  # A pool is to be rolled, or was first in the last pair, or (3) second.


def with_pools_swept(machine: Machine, seen_at_choices: bool) -> Machine:
    """With `seen_at_choices`, no pool may still be due when a player chooses."""
    for comparisons in pool_comparisons(machine):
        if (sweep := _Sweep(machine, comparisons)).is_worth_it():
            machine = sweep.machine(seen_at_choices) or machine
    return machine


def _whole(variable: Variable, key: t.Term = t.ZERO) -> t.Cell:
    return t.Cell(variable, t.ZERO, key)


class _Sweep:
    def __init__(self, machine: Machine, comparisons: dict[t.Term, Comparison]) -> None:
        self.given, self.comparisons, self.edit = machine, comparisons, Editor(machine)
        one = next(iter(comparisons.values()))
        self.pools = (one.first, one.second)
        self.zones = list(dict.fromkeys(pool.place.zone for pool in self.pools))
        self.margins = sorted({m for found in comparisons.values() for m in found.margins})
        self.sizes = [t.Size(pool.place) for pool in self.pools]
        found = [list(parts(worked_out(node, machine))) for node in machine.nodes]
        self.comparing = [at for at, own in enumerate(found) if comparisons.keys() & own]
        self.counted = self._counted([part for at in self.comparing for part in found[at]])
        self.width = max(min(*map(self._most, self.zones), _MOST_IN_ORDER), 1)
        edit, flags = self.edit, 1 if self.counted else self.width
        self.roles = {zone: edit.beside(zone, BOUNDED) for zone in self.zones}
        # For each margin, the pairs that reach it: their number, or a flag for each.
        self.reach = {m: edit.variable("pairs", BOUNDED, width=flags) for m in self.margins}
        # Of `pairs` in all, so many are `settled`, and of each pool so many dice are `down`.
        self.pairs, self.level, self.shown, self.settled, *self.down = (
            _whole(edit.variable("pool", BOUNDED)) for _ in range(6)
        )

    def _counted(self, found: list[object]) -> t.Term | None:
        """The number of pairs, if the rules only count which of so many pass some test."""
        highs, locals_, compared = {}, set[t.Term](), self.comparisons
        for fold in (part for part in found if isinstance(part, t.Fold)):
            inside = set(parts(body := (fold.test, fold.value)))
            if {one.first.rank for term, one in compared.items() if term in inside} != {fold.local}:
                continue
            rest = rebuilt(
                body, lambda p: t.ZERO if isinstance(p, t.Calc) and p in compared else None
            )
            if fold.local in parts(rest) or (fold.how == "first" and known(fold.value) is None):
                return None
            if not isinstance(fold.domain, t.Range) or known(fold.domain.low) != 1:
                return None
            highs[form(fold.domain.high)] = fold.domain.high
            locals_.add(fold.local)
        if len(highs) != 1 or any(one.first.rank not in locals_ for one in compared.values()):
            return None
        (high,), sizes, given = highs.values(), set(map(form, self.sizes)), self.given
        fixed = rebuilt(
            high, lambda p: t.ZERO if isinstance(p, t.Size) and form(p) in sizes else None
        )
        settled = all(is_settled(fixed, given.nodes[at], given) for at in self.comparing)
        return high if settled else None

    def _most(self, zone: Zone) -> int:
        puts = (p for p in self.given.nodes if isinstance(p, n.Put) and p.place.zone is zone)
        most = max((bounds(put.count)[1] for put in puts), default=0)
        return zone.capacity if zone.declared else max(min(most, zone.capacity), 0)

    def _faces(self, pool: Die) -> Counter[int]:
        """The sides that show each value."""
        (kind,), sides = pool.place.zone.kinds, Counter[int]()
        for variety, weight in enumerate(kind.weights, kind.first):
            sides[pool.values.get(variety, 0)] += weight
        return +sides

    def is_worth_it(self) -> bool:
        for pool in self.pools:
            kind, *others = pool.place.zone.kinds
            faces = (face for face, sides in enumerate(kind.weights, kind.first) if sides)
            if others or kind.family != "dice" or not set(faces) <= set(pool.values):
                return False
        sizes = ((self._most(pool.place.zone), len(self._faces(pool))) for pool in self.pools)
        outcomes = prod(comb(dice + faces - 1, dice) for dice, faces in sizes)
        return outcomes > FEW_OUTCOMES and self.margins[-1] - self.margins[0] <= 1

    def machine(self, seen_at_choices: bool) -> Machine | None:
        """None if the dice are read or moved in any other way."""
        edit, comparing = self.edit, self.comparing
        edit.change(lambda part: self._read(part) if isinstance(part, t.Calc) else None)
        changed = edit.machine()
        for at, node in enumerate(changed.nodes):
            if not self._leaves_alone(node, changed, at in comparing):
                return None
        for at, node in enumerate(changed.nodes):
            self._follow(at, node)
            if seen_at_choices and isinstance(node, n.Choosing):
                edit.nodes[at] = edit.check(node.origin, negation(self._any_due()), edit.add(node))
            if at in comparing:
                self._sweep_before(at)
        return edit.machine()

    def _leaves_alone(self, node: n.Node, machine: Machine, compares: bool) -> bool:
        places = [pool.place for pool in self.pools] * compares
        if writes(node, machine.you).intersection(self.zones):
            if not isinstance(node, n.Put | n.Roll | n.Empty):
                return False
            places += [
                part.place for part in (node, *parts(node)) if isinstance(part, n.Put | n.Reroll)
            ]
        settled = all(is_settled(index_of(place), node, machine) for place in places)
        return settled and not any(
            look.place.zone in self.zones for look in looks_of(node, machine)
        )

    def _read(self, term: t.Term) -> t.Term | None:
        if not (found := self.comparisons.get(term)):
            return None
        rank, (margin, *above) = self.edit.local(), sorted(found.margins)

        def reaches(margin: int) -> t.Term:
            if self.counted:
                return calc(rank, "<=", _whole(self.reach[margin]))
            return calc(_whole(self.reach[margin], calc(rank, "-", 1)), "==", 1)

        holds = all_of(reaches(margin), *(negation(reaches(more)) for more in above))
        holds = negation(holds) if found.operator in ("<", "<=", "!=") else holds
        is_there = all_of(calc(rank, ">=", 1), calc(rank, "<=", self.pairs))
        fail = cannot_go_on(self.given.nodes[0].origin)
        return t.Let(rank, found.first.rank, either(is_there, holds, fail))

    def _role(self, place: t.Place) -> t.Cell:
        return t.Cell(self.roles[place.zone], place.owner, place.key)

    def _is_due(self, roles: Variable, index: t.Term) -> t.Term:
        cell = t.Cell(roles, calc(index, "/", roles.width), calc(index, "%", roles.width))
        return calc(cell, "==", _DUE)

    def _any_due(self) -> t.Term:
        index, found = self.edit.local(), []
        for roles in self.roles.values():
            cells = t.Range(t.ZERO, t.Const(len(roles.cells(self.given.players)) - 1))
            due = self._is_due(roles, index)
            found.append(t.Fold("first", index, cells, due, t.ONE, t.ZERO, None))
        return any_of(*found)

    def _forgotten(self, origin: n.Origin) -> list[n.Node]:
        """Steps that leave no trace of the last pair of pools."""
        index = self.edit.local()
        return [
            *(n.Fill(origin, (), r, index, self._is_due(r, index)) for r in self.roles.values()),
            *(n.Fill(origin, (), reach, index, t.ZERO) for reach in self.reach.values()),
            n.Store(origin, (), self.pairs, t.ZERO),
        ]

    def _follow(self, at: int, node: n.Node) -> None:
        edit, origin = self.edit, node.origin
        if isinstance(node, n.Put) and node.place.zone in self.zones:
            edit.after(at, [n.Store(origin, (), self._role(node.place), t.ZERO)])
        elif isinstance(node, n.Empty) and node.zone in self.zones:
            edit.after(at, [n.Fill(origin, (), self.roles[node.zone], edit.local(), t.ZERO)])
        elif isinstance(node, n.Roll):
            due = [x for x in node.throws if isinstance(x, n.Reroll) and x.place.zone in self.zones]
            notes = [n.Store(origin, (), self._role(one.place), t.Const(_DUE)) for one in due]
            rest = replace(node, throws=tuple(one for one in node.throws if one not in due))
            if due:  # Even with no dice left it is a wait, as no move wins at once across a roll.
                edit.put(at, [*self._forgotten(origin), rest, *notes], node.exits[0])

    def _levels(self) -> list[tuple[int, int, int, bool]]:
        """In turn: the pool, the sides of a face, its sides left, and whether pairs are settled.

        The second pool is raised by the lowest margin. Where equal values need not be told from
        higher ones, the first pool simply comes first.
        """
        faces = [self._faces(pool) for pool in self.pools]
        order = sorted(
            (-value - self.margins[0] * side, side, sides)
            for side in (0, 1)
            for value, sides in faces[side].items()
        )
        left, levels = [sum(own.values()) for own in faces], []
        for (height, side, sides), following in zip(order, [*order[1:], None], strict=True):
            may_tie = len(self.margins) > 1 and following is not None and following[0] == height
            levels.append((side, sides, left[side], not may_tie))
            left[side] -= sides
        return levels

    def _sweep_before(self, at: int) -> None:
        edit, origin, level, down = self.edit, self.edit.nodes[at].origin, self.level, self.down
        roles = [self._role(pool.place) for pool in self.pools]
        side, sides, among, settles = (
            lookup(level, dict(enumerate(map(int, column))), t.ZERO)
            for column in zip(*self._levels(), strict=True)
        )

        def store(cell: t.Cell, value: t.Term | int) -> n.Node:
            return n.Store(origin, (), cell, t.Const(value) if isinstance(value, int) else value)

        pairs = calc(self.sizes[0], "min", self.sizes[1])
        wanted = calc(self.counted, "max", 0) if self.counted else pairs
        fits = calc(wanted, "==", self.pairs) if self.counted else t.ONE
        are_paired = (calc(role, "==", number) for number, role in enumerate(roles, _FIRST))
        done = edit.add(edit.check(origin, all_of(*are_paired, fits), edit.add(edit.nodes[at])))
        loops = edit.add(edit.nodes[at])
        goes_on = edit.row([store(level, calc(level, "+", 1))], loops)
        notes = edit.add(
            n.Branch(origin, (edit.row(self._noted(origin), goes_on), goes_on), settles)
        )
        # Dice past the last pair change nothing, so a pool that has got there is left as it is.
        own = either(side, down[1], down[0])
        dice = calc(either(side, self.sizes[1], self.sizes[0]), "-", own)
        rolls = [
            RollFace(origin, (), self.shown, dice, sides, among),
            store(down[0], calc(down[0], "+", either(side, 0, self.shown))),
            store(down[1], calc(down[1], "+", either(side, self.shown, 0))),
        ]
        asks = edit.add(
            n.Branch(origin, (edit.row(rolls, notes), notes), calc(own, "<", self.pairs))
        )
        edit.nodes[loops] = n.Branch(origin, (asks, done), calc(self.settled, "<", self.pairs))
        starts = [
            *self._forgotten(origin),
            *(store(role, number) for number, role in enumerate(roles, _FIRST)),
            *(store(cell, 0) for cell in (level, self.settled, *down)),
            store(self.pairs, calc(pairs, "min", wanted)),
        ]
        has_room = t.ONE if self.counted else calc(pairs, "<=", self.width)
        begins = edit.add(edit.check(origin, has_room, edit.row(starts, loops)))
        are_due = all_of(*(calc(role, "==", _DUE) for role in roles))
        edit.nodes[at] = n.Branch(origin, (begins, done), are_due)

    def _noted(self, origin: n.Origin) -> list[n.Node]:
        """The pairs after those `settled` reach the lowest margin if the first pool has their die
        down, and the other margin if the second pool has not."""
        first, second = (calc(down, "min", self.pairs) for down in self.down)
        steps: list[n.Node] = []
        for margin, reach in self.reach.items():
            low = self.settled if margin == self.margins[0] else calc(self.settled, "max", second)
            if self.counted:
                more = calc(calc(first, "-", low), "max", 0)
                steps.append(n.Store(origin, (), _whole(reach), calc(_whole(reach), "+", more)))
            else:
                index = self.edit.local()
                is_new = all_of(calc(index, ">=", low), calc(index, "<", first))
                steps.append(
                    n.Fill(origin, (), reach, index, either(is_new, 1, _whole(reach, index)))
                )
        return [*steps, n.Store(origin, (), self.settled, calc(first, "max", second))]
