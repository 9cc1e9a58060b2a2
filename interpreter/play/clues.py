"""The cards that a move proves its player not to hold, worked out from public things alone."""

from weakref import WeakKeyDictionary

from interpreter.analysis.clues import Clue
from interpreter.machine import nodes
from interpreter.machine.terms import Term
from interpreter.play import events as e
from interpreter.play.errors import GameError
from interpreter.play.program import Program

_MOST_KEPT = 20_000


class Proofs:
    def __init__(self, program: Program) -> None:
        self.program, self.machine = program, program.machine
        self._clues: WeakKeyDictionary[nodes.Offer, list[Clue]] = WeakKeyDictionary()
        self._found: dict[tuple[object, ...], frozenset[int]] = {}  # Every other seat asks too.

    def clues(self, chose: e.Chose) -> list[Clue]:
        if chose.offer is None or not isinstance(chose.node, nodes.Choosing):
            return []
        if chose.offer not in self._clues:
            self._clues[chose.offer] = self.program.clues.of(chose.node, chose.offer)
        return self._clues[chose.offer]

    def lacking(self, chose: e.Chose, clue: Clue, picked: int | None) -> frozenset[int]:
        """Varieties. `picked` is the piece of the clue's pick, if that has been seen."""
        key = (chose.offer, clue.zone, chose.player, chose.before, picked)
        if (found := self._found.get(key)) is None:
            if len(self._found) > _MOST_KEPT:
                self._found.clear()
            found = self._found[key] = _Trial(self.program, chose, clue).lacking(picked)
        return found


class _Trial:
    """The table as it was, but with a hand that is empty. Its size stays as everyone saw it."""

    def __init__(self, program: Program, chose: e.Chose, clue: Clue) -> None:
        self.terms, self.clue, self.offer = program.terms, clue, chose.offer
        self.state = [0] * program.terms.length
        for at, value in chose.before:
            self.state[at] = value
        if isinstance(chose.node, nodes.Race):
            self.state[program.machine.you.base] = chose.player
        zone = clue.zone
        self.counts = zone.base + chose.player * zone.stride + 1 - zone.first
        self.varieties = [n for kind in zone.kinds for n in range(kind.first, kind.stop)]

    def value(self, term: Term, pick: nodes.Picking | None, piece: int | None) -> int | None:
        if pick and piece is not None:
            self.state[self.terms.slot(pick.local)] = self.state[pick.cell.variable.base] = piece
        self.state[self.terms.work] = 0
        try:
            return self.terms.reader(term)(self.state)
        except GameError:
            return None

    def lacking(self, picked: int | None) -> frozenset[int]:
        clue, found = self.clue, set[int]()
        wish = self.offer.wish if self.offer and clue.rival and picked is not None else None
        granted = self.value(wish, clue.pick, picked) if wish else None
        needs = clue.needs if picked is not None or clue.pick is None else None
        if picked is not None:
            self.state[self.counts + picked] += 1
        for piece in self.varieties:
            self.state[self.counts + piece] += 1
            if needs and self.value(needs, clue.pick, picked) == 0:
                found.add(piece)
            if wish and clue.rival and granted is not None:
                better = (self.value(wish, clue.pick, piece) or 0) > granted
                found |= {piece} if better and self.value(clue.rival, clue.pick, piece) else set()
            if any(self.value(legal, pick, piece) for pick, legal in clue.earlier):
                found.add(piece)
            self.state[self.counts + piece] -= 1
        return frozenset(found)
