"""The legal moves at a decision, in the fixed order that all engines follow."""

import math
from collections.abc import Iterator
from itertools import islice, product
from typing import Any, NamedTuple

from dsl.limits import MAX_MOVES
from dsl.model.types import Sort
from interpreter.machine.nodes import Choosing, Offer, Picking
from interpreter.play.errors import too_many_picks
from interpreter.play.evaluate import Evaluator
from interpreter.play.zones import State

Picked = int | tuple[int, ...]  # One thing, or the varieties of a set with their repeats.


class Choice(NamedTuple):
    offer: int
    picks: tuple[Picked, ...] = ()


class Pick:
    """One pick of an offer, ready to run."""

    def __init__(self, picking: Picking, terms: Evaluator) -> None:
        self.picking = picking
        self.slot = terms.slot(picking.local)
        self.members = terms.members(picking.domain)
        self.test = terms.reader(picking.test)
        self.value = terms.reader(picking.value)
        self.copies = terms.reader(picking.copies) if picking.copies else None
        self.accept = terms.reader(picking.accept)
        self.address = terms.address(picking.cell)
        self.first = picking.place.zone.first if picking.place else 0
        self.width = picking.cell.variable.width

    def candidates(self, state: State) -> tuple[int, Iterator[Picked]]:
        found, copies = [], []
        for member in self.members(state):
            state[self.slot] = member
            if self.test(state):
                found.append(self.value(state))
                copies += [self.copies(state)] if self.copies else []
        if not self.copies:
            return len(found), iter(found)
        # Like an odometer whose first wheel turns fastest, past the empty set.
        wheels = [
            [(piece,) * n for n in range(most + 1)]
            for piece, most in zip(found, copies, strict=True)
        ]
        sets = (sum(reversed(parts), ()) for parts in product(*reversed(wheels)))
        return math.prod(map(len, wheels)) - 1, islice(sets, 1, None)

    def start(self, state: State) -> int:
        state[self.slot] = self.first
        return self.address(state)

    def store(self, state: State, picked: Picked) -> None:
        if isinstance(picked, int):
            state[self.address(state)] = picked
            return
        at = self.start(state)
        state[at : at + self.width] = [0] * self.width
        for variety in picked:
            state[at + variety - self.first] += 1

    def stored(self, state: State) -> Picked:
        if not self.copies:
            return state[self.address(state)]
        at = self.start(state)
        return tuple(self.first + n for n in range(self.width) for _ in range(state[at + n]))


class Menu:
    """One offer, ready to run."""

    def __init__(self, offer: Offer, terms: Evaluator) -> None:
        self.move = offer.move
        self.wording = terms.wording
        self.legal = terms.reader(offer.legal)
        self.picks = [Pick(picking, terms) for picking in offer.picks]
        self.picks_one_piece = [picking.type.sort for picking in offer.picks] == [Sort.PIECE]

    def options(self, state: State, node: Choosing) -> list[tuple[Picked, ...]]:
        """Leaves trial picks in the state, so it is given a copy."""
        if not self.legal(state):
            return []
        found: list[tuple[Picked, ...]] = []
        tried = 0

        def extend(so_far: tuple[Picked, ...]) -> None:
            nonlocal tried
            if len(so_far) == len(self.picks):
                found.append(so_far)
                return
            pick = self.picks[len(so_far)]
            count, candidates = pick.candidates(state)
            if (tried := tried + count) > MAX_MOVES:
                raise too_many_picks(node.origin.span, self.move)
            for candidate in candidates:
                pick.store(state, candidate)
                if pick.accept(state):
                    extend((*so_far, candidate))

        extend(())
        return found

    def store(self, state: State, picks: tuple[Picked, ...]) -> None:
        for pick, picked in zip(self.picks, picks, strict=True):
            pick.store(state, picked)

    def value(self, picks: tuple[Picked, ...]) -> Any:
        """For the log: nothing, the one pick, or several by name."""
        values = {
            pick.picking.name: self.wording.value(picked, pick.picking.type)
            if isinstance(picked, int)
            else [self.wording.piece(variety) for variety in picked]
            for pick, picked in zip(self.picks, picks, strict=True)
        }
        return values if len(values) > 1 else next(iter(values.values()), None)

    def text(self, picks: tuple[Picked, ...]) -> str:
        """As a person would type it, such as `bid 3 4`."""
        return " ".join([self.move, *self.labels(picks)])

    def labels(self, picks: tuple[Picked, ...]) -> Iterator[str]:
        for pick, picked in zip(self.picks, picks, strict=True):
            kind, each = pick.picking.type, (picked,) if isinstance(picked, int) else picked
            kind = kind.member if kind.sort is Sort.GROUP else kind
            yield " ".join(self.wording.label(one, kind) for one in each)
