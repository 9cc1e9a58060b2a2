"""Mark a PDF or a PNG as ours, with a record of the game's cards and of how they were printed.

The mark holds a checksum of the rest of the file. So a file that someone has drawn or written on is
no longer ours, and is kept. It lies where readers pass over it: in comments before a PDF's last
lines, and in a text chunk before a PNG's end.
"""

import base64
import hashlib
import json
import re
import textwrap
import zlib
from pathlib import Path
from typing import Any

_KEY = b"tablerules print"
_PDF_END = b"startxref"
_PNG_END = 12  # Bytes of the last chunk.
_MARK = re.compile(rb"%tablerules print ([0-9a-f]{64})\n((?:%[\w+/=]+\n)*)")
_MAX_FILE = 2**30  # Bytes. Above anything that the typesetter can make within its memory.
_MAX_LIST = 2**25


def sealed(data: bytes, record: object) -> bytes:
    listed = base64.b64encode(zlib.compress(json.dumps(record).encode())).decode()
    lines = "".join(f"%{line}\n" for line in textwrap.wrap(listed, 200)).encode()
    mark = b"%%%s %s\n%s" % (_KEY, hashlib.sha256(data).hexdigest().encode(), lines)
    return _with_mark(data, mark)


def _with_mark(data: bytes, mark: bytes) -> bytes:
    if data.startswith(b"%PDF"):
        place = data.rindex(_PDF_END)
        return data[:place] + mark + data[place:]
    chunk = b"tEXt" + _KEY + b"\0" + mark
    whole = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    return data[:-_PNG_END] + whole + data[-_PNG_END:]


def _find(path: Path) -> tuple[bytes, re.Match[bytes] | None]:
    data = path.read_bytes() if path.stat().st_size <= _MAX_FILE else b""
    return data, _MARK.match(data, max(data.rfind(b"%" + _KEY), 0))


def is_untouched(path: Path) -> bool:
    """Whether `rules print` wrote it, and nothing has changed it since."""
    data, mark = _find(path)
    if not mark:
        return False
    start, end = mark.span()
    if not data.startswith(b"%PDF"):
        start, end = start - len(_KEY) - 9, end + 4  # The chunk's length, type, key and checksum.
    return hashlib.sha256(data[:start] + data[end:]).hexdigest().encode() == mark[1]


def record_in(path: Path) -> Any:
    """What it was sealed with, or None."""
    _, mark = _find(path)
    try:
        packed = base64.b64decode(mark[2]) if mark else b""
        return json.loads(zlib.decompressobj().decompress(packed, _MAX_LIST))
    except (ValueError, zlib.error, RecursionError):
        return None
