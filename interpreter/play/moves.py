"""The legal moves at a decision, in the fixed order that all engines follow."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain
from typing import NamedTuple

from dsl.limits import MAX_MOVES
from dsl.model.types import Sort
from interpreter.machine.folding import known
from interpreter.machine.nodes import BLIND, Choosing, Offer, Picking
from interpreter.play import sets
from interpreter.play.errors import too_many_picks
from interpreter.play.evaluate import Evaluator, Reader
from interpreter.play.events import Picked
from interpreter.play.zones import State

Coded = int | tuple[int, ...]  # One thing, or the varieties of a set with their repeats.


class Choice(NamedTuple):
    """A move with its picks. Those of an offer with the same `looks` are one to their player."""

    offer: int
    picks: tuple[Coded, ...] = ()
    looks: tuple[int, ...] = ()  # Only where a pick may be blind.
    weight: int = 1


Candidate = tuple[Coded, int, int]  # With its look and its weight.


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
        self.look = terms.reader(picking.look) if picking.look else None
        self.weight = terms.reader(picking.weight)
        place = picking.place if picking.is_of_pieces else None
        self.zone = place.zone if place and place.zone.declared else None
        self.zone_at = terms.address(place) if place else None
        self.first = picking.place.zone.first if picking.place else 0
        self.width = picking.cell.variable.width
        if bounds := picking.bounds:
            self.least, self.most = terms.reader(bounds.least), terms.reader(bounds.most)
            self.viable = None if known(bounds.viable) == 1 else terms.reader(bounds.viable)

    def candidates(self, state: State, tried: Callable[[int], None]) -> Iterable[Candidate]:
        if self.copies:
            return self._sets(state, self.copies, tried)
        found, look = list[Candidate](), self.look
        for member in self.members(state):
            state[self.slot] = member
            if self.test(state):
                value = self.value(state)
                found.append((value, look(state), self.weight(state)) if look else (value, 0, 1))
        tried(len(found))
        return found

    def _sets(
        self, state: State, copies: Reader, tried: Callable[[int], None]
    ) -> Iterable[Candidate]:
        """They count up from one of the first variety, whose number changes fastest."""
        pool = {}
        for member in self.members(state):
            state[self.slot] = member
            if self.test(state):
                pool[self.value(state)] = copies(state)
        if not pool:
            return ()
        least, most, holds = self.least(state), self.most(state), self.viable
        if holds is None:
            tried(sets.count_multisets(list(pool.values()), least, most, MAX_MOVES))

        def viable(pieces: tuple[int, ...]) -> int:
            if holds is None:
                return True
            self.store(state, pieces)
            tried(passes := holds(state))
            return passes

        found = sets.multisets(list(pool.items()), least, most, viable)
        if not (self.look and self.look(state) >= BLIND):
            return ((pieces, number, 1) for number, pieces in enumerate(found, 1))

        def ways(pieces: tuple[int, ...]) -> int:
            return math.prod(math.comb(pool[piece], n) for piece, n in Counter(pieces).items())

        return ((pieces, BLIND + len(pieces), ways(pieces)) for pieces in found)

    def start(self, state: State) -> int:
        state[self.slot] = self.first
        return self.address(state)

    def store(self, state: State, picked: Coded) -> None:
        if isinstance(picked, int):
            state[self.address(state)] = picked
            return
        at = self.start(state)
        state[at : at + self.width] = [0] * self.width
        for variety in picked:
            state[at + variety - self.first] += 1


class Menu:
    """One offer, ready to run."""

    def __init__(self, offer: Offer, terms: Evaluator) -> None:
        self.offer, self.move, self.may_be_blind = offer, offer.move, offer.may_be_blind
        self.wording = terms.wording
        self.legal = terms.reader(offer.legal)
        self.wish = terms.reader(offer.wish) if offer.wish else None
        self.picks = [Pick(picking, terms) for picking in offer.picks]
        self.picks_one_piece = [picking.type.sort for picking in offer.picks] == [Sort.PIECE]

    def choices(self, state: State, node: Choosing, number: int) -> list[Choice]:
        """`number` is that of the offer. It leaves trial picks in the state, so give it a copy."""
        if not self.legal(state):
            return []
        found: list[Choice] = []
        tried, best, blind = 0, 0, self.may_be_blind

        def count(more: int) -> None:
            nonlocal tried
            if (tried := tried + more) > MAX_MOVES:
                raise too_many_picks(node.origin.span, self.move)

        def extend(picks: tuple[Coded, ...], looks: tuple[int, ...], weight: int) -> None:
            nonlocal best
            if len(picks) == len(self.picks):
                if (wish := self.wish(state) if self.wish else 0) > best:
                    best = wish
                    found.clear()
                if wish == best:
                    found.append(Choice(number, picks, looks, weight))
                return
            pick = self.picks[len(picks)]
            for coded, look, ways in pick.candidates(state, count):
                pick.store(state, coded)
                if pick.accept(state):
                    extend((*picks, coded), (*looks, look) if blind else (), weight * ways)

        extend((), (), 1)
        return found

    def store(self, state: State, picks: tuple[Coded, ...]) -> None:
        for pick, picked in zip(self.picks, picks, strict=True):
            pick.store(state, picked)

    def picked(self, state: State, choice: Choice) -> tuple[Picked, ...]:
        """It stores them too, since the zone of one pick may depend on those before it."""
        found, wording = [], self.wording
        looks = choice.looks or [0] * len(self.picks)
        for pick, coded, look in zip(self.picks, choice.picks, looks, strict=True):
            lies_at = pick.zone_at
            zone = wording.address(pick.zone, lies_at(state)) if pick.zone and lies_at else None
            if isinstance(coded, int):
                value = wording.value(coded, pick.picking.type)
            else:
                value = tuple(wording.pieces[variety] for variety in coded)
            found.append(Picked(pick.picking.name, value, zone, look >= BLIND))
            pick.store(state, coded)
        return tuple(found)

    def labels(self, picks: tuple[Coded, ...]) -> list[list[str]]:
        """For each pick, what a person would type: one label, or one for each piece of a set."""
        return [
            [self.wording.label(coded, pick.picking.type)]
            if isinstance(coded, int)
            else [self.wording.typed[piece] for piece in coded]
            for pick, coded in zip(self.picks, picks, strict=True)
        ]

    def text(self, picks: tuple[Coded, ...]) -> str:
        """Such as `bid 3 4`."""
        return " ".join(chain([self.move], *self.labels(picks)))
