"""What `compare` and `tune` share on the command line."""

from collections.abc import Iterable
from typing import Any

import click
from click.core import ParameterSource

from dsl.diagnostics import UsageError
from tablerules import shell
from tablerules.playing.given import settled_seed


class KeepsArguments(click.Command):
    """Keeps the words that it was given, for the report."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["words"] = list(args)
        return super().parse_args(ctx, args)


def command_line(ctx: click.Context) -> str:
    return shell.join(["rules", ctx.info_name or "", *ctx.meta["words"]])


def settle_seed(ctx: click.Context, how: dict[str, Any]) -> None:
    """All the cases get one seed. A fresh one becomes part of the command line."""
    is_fresh, how["seed"] = how["seed"] is None, settled_seed(how["seed"])
    ctx.meta["words"] += ["--seed", str(how["seed"])] * is_fresh


def refuse_with_exact(ctx: click.Context, names: Iterable[str]) -> None:
    for name in names:
        if ctx.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            flag = name.replace("_", "-")
            raise UsageError(f"`--exact` plays no games, so it takes no `--{flag}`.")
