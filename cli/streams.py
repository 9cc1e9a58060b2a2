"""Standard streams that are closed, full or no longer read, none of which is worth a traceback."""

import errno
import io
import os
import stat
import sys

from tablerules import shell


def prepare() -> None:
    """A stream that was closed from the start, as by `>&-`, acts like the null device."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # In this order each takes its own number, which a saved game could otherwise be given.
            null = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(null, True)
            setattr(sys, name, os.fdopen(null, mode, encoding="utf-8", closefd=False))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets UTF-8 everywhere; a terminal shows what it can.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def is_closed_pipe(error: OSError) -> bool:
    if isinstance(error, BrokenPipeError):
        return True
    # Windows says EINVAL for it, and also for a bad file name and much else.
    if not shell.on_windows() or error.errno != errno.EINVAL or error.filename is not None:
        return False
    return any(stat.S_ISFIFO(os.fstat(number).st_mode) for number in (1, 2))


def drop_unwritable() -> None:
    """Sends what cannot be written to the null device, or Python would try it again at exit."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
