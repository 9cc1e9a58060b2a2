"""Choose how a model is solved: as one graph, as a graph that is cut off, or turn by turn."""

from contextlib import suppress

from interpreter.solver import cutoff
from interpreter.solver.budget import Budget
from interpreter.solver.cutoff import NEGLIGIBLE, Cut
from interpreter.solver.explorer import Explorer
from interpreter.solver.graph import Components
from interpreter.solver.limits import TooLarge
from interpreter.solver.measures import factors
from interpreter.solver.model import Model
from interpreter.solver.points import MustBeKept
from interpreter.solver.refusals import explained, no_fractions
from interpreter.solver.solve import Solver
from interpreter.solver.stepper import Stepper
from interpreter.solver.turns.solver import TurnSolver, by_turns
from interpreter.solver.turns.stretch import stretches

# A game of so few states and outcomes is done within a moment, and always as one whole graph.
FEW_STATES, FEW_EDGES = 200_000, 3_000_000


def solved(
    model: Model, budget: Budget, exact: bool = False, as_graph: bool = False
) -> Solver | TurnSolver:
    """`exact` is for fractions, and `as_graph` for whatever else needs every state at once."""
    try:
        return _solved(Stepper(model), budget, exact, as_graph)
    except MustBeKept:
        pass  # The traceback would hold on to the states.
    return _solved(Stepper(model.with_points_kept()), budget, exact, as_graph)


def _solved(stepper: Stepper, budget: Budget, exact: bool, as_graph: bool) -> Solver | TurnSolver:
    search = _Search(stepper, budget)
    if exact or as_graph:
        try:
            return search.whole() if exact else search.solver()
        except TooLarge as error:
            if stretches(stepper.model) and not search.is_endless:
                error.message += " Without fractions, a distribution or a policy it may need fewer."
            raise
    if search.is_small:
        return search.solver()
    if all(factors(shown.term) is not None for shown in stepper.model.machine.measures.values()):
        return by_turns(stepper, budget) or search.solver()
    try:  # Any other measure needs the graph, but the other figures are worth having without it.
        return search.solver()
    except TooLarge:
        if turns := by_turns(stepper, budget):
            return turns
        raise


class _Search:
    """Finds the states within caps, again and again until what is past them does not matter."""

    def __init__(self, stepper: Stepper, budget: Budget) -> None:
        self.stepper, self.budget, few = stepper, budget, min(FEW_STATES, budget.limits.states)
        self.caps = dict.fromkeys(cutoff.growing(stepper.model.machine), cutoff.FIRST_CAP)
        self.explorer, self.is_endless = cutoff.capped(stepper, self.caps, budget), False
        with explained(stepper, self.explorer.states):
            self.is_small = self.explorer.explore(few, FEW_EDGES)
        if self.is_small and len(self.explorer.left_out()):
            uncapped = Explorer(stepper, budget).start()
            with suppress(TooLarge):
                self.explorer = uncapped if uncapped.explore(few, FEW_EDGES) else self.explorer

    def whole(self) -> Solver:
        """With nothing cut off. Caps are tried first, as they show why that may be too large."""
        solver = self.solver()
        if not (endless := solver.cut.variables):
            return solver
        del solver
        self.is_endless = True
        self.explorer = Explorer(self.stepper, self.budget).start()
        try:
            return Solver(self.explorer, self.explorer.graph(), self.budget)
        except TooLarge as error:
            raise no_fractions(endless, error) from None

    def solver(self) -> Solver:
        with explained(self.stepper, self.explorer.states):
            if not self._fits():
                self._start_afresh()
        while not (solver := self._attempt()):
            self._start_afresh()
        return solver

    def _start_afresh(self) -> None:
        del self.explorer  # Its states have to go before the next are found.
        self.explorer = cutoff.capped(self.stepper, self.caps, self.budget)

    def _fits(self) -> bool:
        """If it does not, but lower caps could help, they are set."""
        try:
            return self.explorer.explore()
        except TooLarge as error:
            if error.limit == "work" or not (lower := cutoff.lowered(self.explorer, self.caps)):
                raise
        self.caps |= lower
        return False

    def _attempt(self) -> Solver | None:
        """None if caps have had to be raised."""
        explorer, caps, budget = self.explorer, self.caps, self.budget
        with explained(self.stepper, explorer.states):
            graph = explorer.graph()
            if not (past := cutoff.passed(explorer, left := explorer.left_out(), caps)):
                return Solver(explorer, graph, budget)
            parts = Components(graph, budget)
            chances = {v: cutoff.chance_of(past[v][0], graph, parts, budget) for v in past}
        if max(chances.values()) <= NEGLIGIBLE:
            cut = Cut(left, sum(chances.values()), tuple(past))
            return Solver(explorer, graph, budget, cut, parts)
        for variable in (variable for variable in past if chances[variable] > NEGLIGIBLE):
            caps[variable] = cutoff.raised(caps[variable], past[variable][1], chances[variable])
        return None
