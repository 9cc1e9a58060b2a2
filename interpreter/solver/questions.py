"""Each figure as a worth in the final states, and a gain on the way there."""

import numpy as np

from interpreter.analysis.sides import sides
from interpreter.solver.answers import Question
from interpreter.solver.budget import Numbers
from interpreter.solver.graph import Labels
from interpreter.solver.measures import factors
from interpreter.solver.model import Model
from interpreter.solver.state_reader import StateReader


def finals(reader: StateReader, ends: Numbers, winners: Numbers) -> dict[Question, Numbers]:
    """For every question but those about seats, and the measures that do not just add up."""
    machine, nothing = reader.machine, np.zeros(len(ends), np.int64)
    at = reader.states.words(ends, slice(0, 1))[:, 0]
    found: dict[Question, Numbers] = {
        ("ends", ""): nothing + 1,
        ("shared", ""): nothing + (winners[:, sides(machine)].sum(axis=1) > 1),
        ("drawn", ""): nothing,
        ("length", ""): nothing,
    }
    for node, end in reader.ends.items():
        for question in [("ending", end.ending)] + [("drawn", "")] * (end.outcome == "draw"):
            found[question] = found.get(question, nothing) + (at == node)
    found |= {("tiebreak", counter): nothing for counter in machine.tiebreaks}
    for name, shown in machine.measures.items():
        if factors(shown.term) is not None:
            found["measure", name] = reader.measure(name, ends, [0] * len(machine.counters))
    return found


def gains(model: Model, labels: Labels) -> dict[Question, Numbers]:
    """By label, for those of the questions that can have any."""
    machine, counts = model.machine, labels.counts
    found: dict[Question, Numbers] = {("length", ""): counts[:, 0]}
    found |= {("tiebreak", counter): counts[:, 1 + counter] for counter in machine.tiebreaks}
    for number, (name, shown) in enumerate(machine.measures.items()):
        if (added := factors(shown.term)) is not None:
            weights = [added[counter] for counter in range(len(machine.counters))]
            weights += [cell.measures[number] for cell in model.points.cells]
            found["measure", name] = counts[:, 1:] @ np.array(weights, np.int64)
    return found


def is_a_mean(question: Question) -> bool:
    """Rather than a chance."""
    return question[0] in ("length", "measure")
