"""The flags that say how games are simulated or solved, and where the results go."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import click

from cli import flags
from cli.reporting.sheet import say_csv
from cli.terminal import say_json
from dsl.diagnostics import UsageError
from tablerules.measuring import Limits
from tablerules.output_files import check_output, read_start

REPORT_START = '<!doctype html>\n<html lang="en">\n<meta name="generator" content="tablerules">\n'


class Amount(click.ParamType):  # type: ignore[type-arg]
    """A whole number as people type large ones: 1000000, 1,000,000, 1e6 or 1M."""

    name = "number"

    def __init__(self, units: dict[str, int], example: str) -> None:
        self.units, self.example = units, example

    def convert(self, value: Any, param: Any, ctx: Any) -> int:
        text = re.sub(r"[\s_]|,(?=\d{3}(\D|$))", "", str(value)).upper()
        found = re.fullmatch(r"(\d{1,30}(?:\.\d+)?(?:E\d{1,2})?)([A-Z]*)", text)
        if not found or found[2] not in self.units or float(found[1]) * self.units[found[2]] < 1:
            self.fail(f"Give an amount such as {self.example}, not `{value}`.", param, ctx)
        return round(float(found[1]) * self.units[found[2]])


COUNT = Amount({"": 1, "K": 10**3, "M": 10**6, "G": 10**9}, "100000 or 2M")
_BYTES = Amount({"M": 2**20, "MB": 2**20, "G": 2**30, "GB": 2**30}, "500MB or 8GB")


def for_playing(games_help: str) -> Callable[[Any], Any]:
    return flags.together(
        click.option(
            "-n",
            "--games",
            type=COUNT,
            metavar="N",
            help=games_help,
        ),
        click.option(
            "--precision",
            type=float,
            metavar="P",
            help="Play until every 95% interval is within ±P, or --games are played.",
        ),
        flags.seed,
        click.option(
            "--engine",
            type=click.Choice(["native", "python"]),
            default="native",
            help="`python` is the interpreter: the same games, far more slowly.",
        ),
        click.option(
            "--workers", type=int, metavar="N", help="Threads. Default: one for each core."
        ),
        click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
    )


for_simulating = for_playing("How many. Default: 100,000, or fewer with bots that search.")
for_solving = flags.together(
    click.option(
        "--max-states",
        type=COUNT,
        default=Limits.states,
        metavar="N",
        help=f"A limit on solving. Default: {Limits.states // 10**6}M.",
    ),
    click.option(
        "--max-memory",
        type=_BYTES,
        default=f"{Limits.memory // 2**30}GB",
        metavar="SIZE",
        help=f"A limit on solving. Default: {Limits.memory // 2**30}GB.",
    ),
    click.option(
        "--max-work",
        type=COUNT,
        default=Limits.work,
        metavar="N",
        help=f"A limit on solving. Default: {Limits.work // 10**9}G, which takes a minute or two.",
    ),
)
distribution = click.option(
    "--distribution", metavar="MEASURE", help="Give the chance of each value of it, or of `length`."
)
as_data = flags.together(
    flags.as_json, click.option("--csv", "as_csv", is_flag=True, help="Print data alone, as CSV.")
)
report = flags.together(
    click.option("--report", metavar="FILE.html", help="Also write a page with plots."), flags.force
)


def take_limits(given: dict[str, Any]) -> Limits:
    """Removes the values of `for_solving`."""
    return Limits(given.pop("max_states"), given.pop("max_memory"), given.pop("max_work"))


def take_simulating(given: dict[str, Any]) -> dict[str, Any]:
    """Removes the values of `for_simulating`."""
    names = ("games", "precision", "seed", "engine", "workers", "scheduler")
    return {name: given.pop(name) for name in names}


class Findings(Protocol):
    def rows(self) -> list[dict[str, Any]]: ...

    def to_dict(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Outputs:
    """Checked before the work starts, so that none of it is lost to a slip in a flag."""

    as_json: bool
    as_csv: bool
    report: str | None = None
    force: bool = False

    def __post_init__(self) -> None:
        if self.as_json and self.as_csv:
            raise UsageError("Choose `--json` or `--csv`, not both.")
        if self.report is not None:
            check_output(self.report, "a report", _is_report, self.force)

    def say_data(self, findings: Findings) -> bool:
        """Whether data was asked for in place of text."""
        if self.as_json:
            say_json(findings.to_dict())
        elif self.as_csv:
            say_csv(findings.rows())
        return self.as_json or self.as_csv

    def write_report(self, page: str) -> None:
        assert self.report
        Path(self.report).write_text(REPORT_START + page, encoding="utf-8")


def _is_report(path: Path) -> bool:
    return read_start(path, len(REPORT_START)) == REPORT_START
