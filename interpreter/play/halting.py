"""Break off long work on another thread, which Ctrl-C does not reach."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_unwanted = ContextVar[Callable[[], object]]("is_unwanted", default=lambda: False)


class Halted(Exception):
    """The work was broken off because no one waits for it any more."""


@contextmanager
def halted_when(is_unwanted: Callable[[], object]) -> Iterator[None]:
    """For the work of this thread."""
    token = _is_unwanted.set(is_unwanted)
    try:
        yield
    finally:
        _is_unwanted.reset(token)


def halt_if_unwanted() -> None:
    """Long work calls this between its parts."""
    if _is_unwanted.get()():
        raise Halted
