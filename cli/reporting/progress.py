"""A progress bar on standard error, if that is a terminal and the work takes a while."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from cli.terminal import console, safe

_DELAY = 0.3  # Seconds.

Update = Callable[[str, int, int], None]


@contextmanager
def progress_bar(delay: float = _DELAY) -> Iterator[Update]:
    """Gives a function of a stage, how much is done, and of how much (0 if that is unknown)."""
    start = time.monotonic()
    in_terminal = sys.stderr.isatty()  # Under a bar, older versions of rich would deny it.
    with ExitStack() as shown:

        @cache
        def bar() -> Update:
            from rich import progress

            columns = (
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.TextColumn("{task.fields[count]}"),
                progress.TimeElapsedColumn(),
            )
            live = progress.Progress(*columns, console=console(stderr=True), transient=True)
            task = shown.enter_context(live).add_task("", total=None, count="")
            return lambda stage, done, of: live.update(
                task,
                description=safe(stage),
                completed=done,
                total=of or None,
                count=f"{done:,} of {of:,}" if of else f"{done:,}" * bool(done),
            )

        def update(stage: str, done: int, of: int) -> None:
            if time.monotonic() - start >= delay and in_terminal:
                bar()(stage, done, of)

        yield update
