"""Native code runs without the GIL, so each thread needs working memory of its own."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

Kept = TypeVar("Kept")


class PerThread(threading.local, Generic[Kept]):
    _kept: Kept | None = None

    def get(self, make: Callable[[], Kept]) -> Kept:
        """`make` is not stored, since it would tie its owner into a cycle that outlives its use."""
        if self._kept is None:
            self._kept = make()
        return self._kept
