"""Keep what has been learnt between runs. It is only ever what learning again would give."""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import platformdirs

from interpreter.search.learning import Learnt

_MOST_FILES = 500


def key_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _folder() -> Path:
    return platformdirs.user_cache_path("tablerules") / "policies"


def _checksum(key: str, data: bytes) -> bytes:
    return hashlib.sha256(key.encode() + data).digest()


def recalled(key: str, rows: int, lanes: int) -> Learnt | None:
    """None if there is no such file, or it has been damaged."""
    try:
        held = (_folder() / key).read_bytes()
    except OSError:
        return None
    checksum, data = held[:32], held[32:]
    if checksum != _checksum(key, data):
        return None
    numbers = np.frombuffer(data, "<f8")
    weights = numbers[3 + rows :].astype(np.float32).reshape(rows, lanes)
    return Learnt(weights, numbers[3 : 3 + rows].copy(), *numbers[:3].tolist())


def keep(key: str, learnt: Learnt) -> None:
    """The oldest go when there are too many. A folder that cannot be written is no error."""
    head = [learnt.centre, learnt.scale, learnt.spread]
    data = np.concatenate([head, learnt.row_scale, learnt.weights.ravel()]).astype("<f8").tobytes()
    with suppress(OSError):
        _folder().mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=_folder(), delete=False) as file:
            file.write(_checksum(key, data) + data)
        os.replace(file.name, _folder() / key)
        for old in sorted(_folder().iterdir(), key=os.path.getmtime)[:-_MOST_FILES]:
            old.unlink()
