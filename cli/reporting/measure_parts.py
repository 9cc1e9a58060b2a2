"""The figures of a measure that is per player, key or card, gathered under its name."""

from collections import defaultdict

from cli.prose.english import spaced
from dsl.atoms import spelled
from tablerules import Result

Rows = dict[str, dict[int | None, str]]  # By key and then by seat, the name of each figure.


def gathered(result: Result) -> dict[str, Rows]:
    """Without keys the one row is called "", and without seats the one column is None."""
    found: dict[str, Rows] = defaultdict(lambda: defaultdict(dict))
    for name, part in (result.measure_parts or {}).items():
        if name in result.measures:
            found[part.measure][", ".join(map(spelled, part.keys))][part.seat] = name
    return found


def title(measure: str) -> str:
    return f"Mean {spaced(measure)}"
