"""The tables that `rules compare` sets side by side: every combination of its alternatives."""

from collections.abc import Sequence
from itertools import product
from math import prod
from pathlib import Path
from typing import NamedTuple

from cli import flags
from dsl.atoms import atom
from dsl.diagnostics import UsageError
from tablerules.measuring.tuning.ranges import listed
from tablerules.playing.table import Table

MAX_CASES = 100


class Alternative(NamedTuple):
    flag: str
    values: list[str]
    name: str


def cases(
    files: Sequence[str],
    variants: Sequence[str],
    always: Sequence[str],
    settings: Sequence[str],
    players: Sequence[str],
    bots: Sequence[str],
    max_steps: int,
) -> dict[str, Table]:
    stems = [Path(file).stem for file in files]
    names = stems if len(set(stems)) == len(set(files)) else files
    axes = [
        [Alternative("file", [file], name) for file, name in zip(files, names, strict=True)],
        [Alternative("variants", v.split("+") if v else [], v or "plain") for v in ("", *variants)],
        [Alternative("players", [n], _seated(n)) for text in players for n in _counts(text)],
        *_grouped("settings", [(name, f"{name}={v}") for s in settings for name, v in _values(s)]),
        *_grouped("bots", [("".join(map(str, flags.read_bots([bot])[1])), bot) for bot in bots]),
    ]
    axes = [list({one.name: one for one in axis}.values()) for axis in axes if axis]
    if (count := prod(map(len, axes))) > MAX_CASES:
        raise UsageError(f"This makes {count:,} cases, more than the limit of {MAX_CASES}.")
    if count < 2:
        hint = "Give two files, a variant, a sweep such as `-p 3..6`, or two bots."
        raise UsageError(f"There is only one case here, and nothing to compare it with. {hint}")
    found = {}
    for chosen in product(*axes):
        given = {flag: list[str]() for flag in ("file", "variants", "players", "settings", "bots")}
        for one in chosen:
            given[one.flag] += one.values
        name = ", ".join(one.name for one, axis in zip(chosen, axes, strict=True) if len(axis) > 1)
        found[name] = flags.table(
            given["file"][0],
            [*always, *given["variants"]],
            given["settings"],
            next(iter(given["players"]), None),
            given["bots"],
            max_steps,
        )
    return found


def _grouped(flag: str, values: list[tuple[str, str]]) -> list[list[Alternative]]:
    """Values for the same option, or bots for the same seats, are alternatives."""
    axes: dict[str, list[Alternative]] = {}
    for key, value in values:
        axes.setdefault(key, []).append(Alternative(flag, [value], value))
    return list(axes.values())


def _counts(text: str) -> list[str]:
    counts = listed(text, MAX_CASES)
    return counts if all(isinstance(atom(count), int) for count in counts) else [text]


def _seated(players: str) -> str:
    return f"{players} player{'s' * (players != '1')}" if players.isdecimal() else players


def _values(setting: str) -> list[tuple[str, str]]:
    ((name, values),) = flags.read_settings([setting]).items()
    return [(name, value) for value in listed(str(values), MAX_CASES)]
