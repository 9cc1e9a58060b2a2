"""Keep two processes from writing the same saved game or web table, on every system."""

import os
from contextlib import suppress
from pathlib import Path


class InUse(Exception):
    """Another process holds the lock."""


class Lock:
    """Held until `close`, or until the process ends, however it ends.

    Where no lock can be had, as in a read-only folder or on some network drives, nothing is held.
    """

    def __init__(self, path: Path) -> None:
        from filelock import FileLock, Timeout

        self._path, self._lock = path, FileLock(path, timeout=0, thread_local=False)
        try:
            while not self._acquire():
                self._lock.release()
        except Timeout:
            raise InUse from None
        except NotImplementedError:
            path.unlink(missing_ok=True)
        except OSError:
            pass

    def _acquire(self) -> bool:
        """False if the last holder deleted the file meanwhile, so that its lock guards nothing."""
        self._path.touch()
        try:
            before = self._path.stat()
            self._lock.acquire()
            return os.path.samestat(before, self._path.stat())
        except FileNotFoundError:
            return False

    def close(self) -> None:
        if self._lock.is_locked:
            with suppress(OSError):  # Windows deletes no open file, and the library then tidies up.
                self._path.unlink()
            self._lock.release()
