"""The measures that a table has, for those who ask for one by name."""

from dsl.diagnostics import UsageError, suggest
from tablerules.playing.table import Table


def single_measures(table: Table) -> list[str]:
    """Those that are not per player, key or card."""
    return [name for name in table.machine.measures if name not in table.machine.measure_parts]


def check_distribution(table: Table, name: str | None) -> None:
    known = [*table.machine.measures, "length"]
    if name is None or name in known:
        return
    for part in table.machine.measure_parts.values():
        if part.measure == name:
            raise UsageError(f"`{name}` has several figures.", f"Name one, such as `{part.name}`.")
    raise UsageError(f"There is no measure called `{name}`. {suggest(name, known)}")
