"""A machine made ready to interpret. Games share it, and it builds each closure at first use."""

from collections import Counter
from functools import cached_property

from interpreter.analysis.clues import Clues
from interpreter.analysis.secret_flow import SecretFlow
from interpreter.analysis.sight import Sight
from interpreter.machine import nodes
from interpreter.machine.machine import Machine
from interpreter.play.effects import Action, action, selector
from interpreter.play.evaluate import Evaluator
from interpreter.play.moves import Menu
from interpreter.play.speaker import Speaker
from interpreter.play.zones import Cells, State


class Throw:
    """One part of a roll: a loose die, or some dice of a zone."""

    def __init__(self, throw: nodes.Toss | nodes.Reroll, terms: Evaluator) -> None:
        self.throw = throw
        zone = throw.place.zone if isinstance(throw, nodes.Reroll) else None
        self.zone = zone if zone and zone.declared else None  # Loose dice have none.
        if isinstance(throw, nodes.Toss):
            self.address = terms.address(throw.cell)
        else:
            self.address, self.cells = terms.address(throw.place), Cells(throw.place.zone)
            self.select = (
                selector(throw.dice, throw.place, terms) if throw.dice else self.cells.contents
            )

    def dice(self, state: State, at: int) -> list[int]:
        """The varieties that are to be picked up."""
        return (
            [self.throw.kind.first]
            if isinstance(self.throw, nodes.Toss)
            else self.select(state, at)
        )


def pick_up(throws: list[Throw], state: State) -> list[tuple[int, list[int]]]:
    """Where each throw's dice lie, and which they are. No die is picked up twice."""
    found: list[tuple[int, list[int]]] = []
    for throw in throws:
        at = throw.address(state)
        dice = throw.dice(state, at)
        earlier = [die for there, taken in found if there == at for die in taken]
        if earlier and isinstance(throw.throw, nodes.Reroll):
            left = Counter(throw.cells.contents(state, at)) - Counter(earlier)
            dice = sorted((Counter(dice) & left).elements())
        found.append((at, dice))
    return found


class Program:
    def __init__(self, machine: Machine, terms: Evaluator | None = None) -> None:
        self.machine = machine
        self.terms = terms or Evaluator(machine)
        self.wording = self.terms.wording
        self._actions: dict[nodes.Effect, Action] = {}
        self._menus: dict[nodes.Choosing, list[Menu]] = {}
        self._throws: dict[nodes.Roll, list[Throw]] = {}
        self._open_inputs: dict[nodes.Choosing, tuple[list[int], list[int]]] = {}

    def action(self, node: nodes.Effect) -> Action:
        if node not in self._actions:
            self._actions[node] = action(node, self.terms)
        return self._actions[node]

    def menus(self, node: nodes.Choosing) -> list[Menu]:
        if node not in self._menus:
            self._menus[node] = [Menu(offer, self.terms) for offer in node.offers]
        return self._menus[node]

    def throws(self, node: nodes.Roll) -> list[Throw]:
        if node not in self._throws:
            self._throws[node] = [Throw(throw, self.terms) for throw in node.throws]
        return self._throws[node]

    def open_inputs(self, node: nodes.Choosing, state: State) -> tuple[tuple[int, int], ...]:
        """If a move here can prove something, the public cells that this rests on, unless 0."""
        if node not in self._open_inputs:
            self._open_inputs[node] = self.clues.open_inputs(node)
        cells, showing = self._open_inputs[node]
        tops = [at + state[at] for at in showing]
        return tuple((at, state[at]) for at in (*cells, *tops) if state[at])

    @cached_property
    def speaker(self) -> Speaker:
        return Speaker(self.machine)

    @cached_property
    def clues(self) -> Clues:
        return Clues(SecretFlow(Sight(self.machine)))
