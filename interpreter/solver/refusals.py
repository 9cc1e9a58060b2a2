"""Say what makes a game too large, and whether a higher limit could help."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager

import numpy as np

from dsl.diagnostics import joined
from dsl.limits import MAX_NUMBER
from interpreter.machine.access import parts
from interpreter.machine.storage import Storage, Variable, Zone
from interpreter.machine.terms import Const, Lookup
from interpreter.solver.budget import Numbers
from interpreter.solver.cutoff import growing
from interpreter.solver.key_table import HEAD, USED, KeyTable
from interpreter.solver.limits import TooLarge
from interpreter.solver.stepper import Stepper
from interpreter.solver.survey import hashed, survey

_SAMPLED_WORDS = 2**21
_MOST_NAMED = 3
_LEAST_WORK, _MOST_WORK = 10**8, 10**9  # The survey does as much as went before, within these.
_BESIDE_A_KEY = 64  # Bytes for each state, at the very least.
_FAR_PAST = 1_000  # Times any number that the rules name.


@contextmanager
def explained(
    stepper: Stepper, states: KeyTable, stops: Collection[int] | None = None
) -> Iterator[None]:
    """Around the work of finding `states`. Any `stops` are the only ones at which they are kept."""
    try:
        yield
    except TooLarge as error:
        budget = states.budget
        most = budget.most_states(int(states.header[USED]) * 8 // len(states) + _BESIDE_A_KEY)
        work = min(max(budget.work, _LEAST_WORK), _MOST_WORK)
        found = survey(stepper, most, work, stops or stepper.words)
        held = _contents(stepper, np.concatenate([_sample(states), found.sample]))
        if endless := _endless(stepper, held):
            error.message += f" {_listed(endless)} {_seem(endless)} to grow without end."
            error.can_be_raised = False
        elif varied := _most_varied(stepper, held):
            error.message += f" The states differ most in {varied}."
        if found.states >= most:
            error.rule_out_any_limit()
        raise


def no_fractions(endless: Collection[Variable], error: TooLarge) -> TooLarge:
    """For a game that can be solved if these are cut off."""
    refusal = TooLarge(
        error.limit,
        f"{_listed(endless)} {_seem(endless)} to grow without end, and a fraction leaves no chance "
        "out. Without `--fractions` the game can be solved, within a bound.",
    )
    refusal.can_be_raised = False
    return refusal


def _sample(states: KeyTable) -> Numbers:
    """Rows of keys, in which anything may follow a key's end."""
    longest = states.longest - HEAD
    numbers = np.linspace(0, len(states) - 1, min(len(states), _SAMPLED_WORDS // longest + 2))
    places = states.starts[numbers.astype(np.int64), None] + HEAD + np.arange(longest)
    rows: Numbers = states.records.take(places, mode="clip")
    return rows


def _contents(stepper: Stepper, keys: Numbers) -> dict[Storage, Numbers]:
    """Rows of what each zone and value holds in those of the keys that have it."""
    found = defaultdict[Storage, list[Numbers]](list)
    for stop in np.unique(keys[:, 0]).tolist():
        here = keys[keys[:, 0] == stop]
        for storage, words in stepper.words.get(stop, {}).items():
            found[storage].append(here[:, words])
    return {storage: np.concatenate(rows) for storage, rows in found.items()}


def _endless(stepper: Stepper, held: dict[Storage, Numbers]) -> list[Variable]:
    machine, numbers = stepper.model.machine, [1]
    for part in parts(machine.nodes):
        numbers += [part.value] if isinstance(part, Const) else []
        numbers += part.table.values() if isinstance(part, Lookup) else []
    far = _FAR_PAST * max(abs(number) for number in numbers if abs(number) < MAX_NUMBER)
    return [v for v in growing(machine) if v in held and np.abs(held[v]).max() > far]


def _most_varied(stepper: Stepper, held: dict[Storage, Numbers]) -> str:
    """Only of what the author has named."""
    machine = stepper.model.machine
    named = {variable for variable in machine.variables if variable.declared} | machine.lets
    counts = {
        storage: len(np.unique(hashed(rows)))
        for storage, rows in held.items()
        if isinstance(storage, Zone) or storage in named
    }
    ranked = sorted(counts, key=lambda storage: -counts[storage])[:_MOST_NAMED]
    return joined(_named(one) for one in ranked if counts[one] ** 2 > counts[ranked[0]])


def _named(storage: Storage) -> str:
    if isinstance(storage, Zone):
        return f"the {'zone' if storage.declared else 'throw of'} `{storage.name}`"
    return f"the value `{storage.name}`"


def _listed(variables: Collection[Variable]) -> str:
    return f"The value{'s' * (len(variables) > 1)} {joined(f'`{v.name}`' for v in variables)}"


def _seem(variables: Collection[Variable]) -> str:
    return "seem" if len(variables) > 1 else "seems"
