"""The `rules` command: find a subcommand, and turn each kind of error into an exit status."""

import gc
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

import click

from cli import commands, streams
from cli.terminal import FAILED, INTERRUPTED, INVALID, PIPE_CLOSED, WRONG_USAGE, complain, remark
from dsl.diagnostics import closest
from tablerules import ClusterError, GameError, IllegalMove, RulesetError, TooLarge, UsageError
from tablerules.output_files import FileKept

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Commands(click.Group):
    """Imports a command only when it is asked for, so each starts as fast as it can."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        known = self.list_commands(ctx)
        if cmd_name not in known:
            near = f"run {cmd_name}" if cmd_name.endswith(".yaml") else closest(cmd_name, known)
            hint = f" Did you mean `rules {near}`?" if near else ""
            ctx.fail(f"There is no command `{cmd_name}`.{hint}")
        found: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return found

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _past_click():  # `--help` prints from here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _past_click():
            return super().invoke(ctx)


@contextmanager
def _past_click() -> Iterator[None]:
    """Click would turn a closed pipe into status 1, which means invalid rules."""
    try:
        yield
    except BrokenPipeError:
        raise BrokenPipeError from None  # Click knows one by its errno, and this has none.


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tablerules", message="%(package)s %(version)s")
def rules() -> None:
    """Check, play, measure, solve and host a dice or card game from one rule file.

    FILE is a path, or the name of a bundled game. `rules COMMAND --help` says more.

    \b
    Examples:
      rules list
      rules run aces.yaml
      rules run hiyaloo -p Ana,Bo,Cy -v kids
      rules validate aces.yaml
      rules simulate aces -v pub
      rules odds pig --bot optimal
      rules serve hiyaloo
    """


def run(arguments: list[str] | None = None) -> int:
    """Runs a command line, and gives its exit status."""
    try:
        status = _run_and_report(arguments)
        sys.stdout.flush()
        return status
    except OSError as error:  # Also from the report of another error.
        streams.drop_unwritable()
        if streams.is_closed_pipe(error):
            return PIPE_CLOSED
        with suppress(OSError):
            complain(f"{error.filename or 'Writing failed'}: {error.strerror or error}.")
        streams.drop_unwritable()
        return FAILED


def _run_and_report(arguments: list[str] | None) -> int:
    try:
        status = rules.main(arguments, "rules", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except FileKept as error:
        complain(f"{error} Choose another name, or replace it with `--force`.")
        return WRONG_USAGE
    except (UsageError, IllegalMove) as error:
        complain(str(error))
        return WRONG_USAGE
    except (RulesetError, GameError) as error:
        from cli import diagnostics

        diagnostics.show_error(error)
        return INVALID if isinstance(error, RulesetError) else FAILED
    except TooLarge as error:
        more = f" `--max-{error.limit}` raises the limit." * error.can_be_raised
        complain(f"Too large to solve. {error}{more}")
        if error.command:
            remark(f"For close estimates instead: {error.command}", "hint")
        return FAILED
    except ClusterError as error:
        complain(str(error))
        return FAILED
    except (KeyboardInterrupt, click.Abort):
        return INTERRUPTED
    return status or 0


def main() -> None:
    # Starting makes many objects and hardly any garbage, and at the end none needs collecting.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    streams.prepare()
    status = run()
    gc.freeze()
    sys.exit(status)
