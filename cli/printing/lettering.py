"""The texts within a job's data: finding them, and making them safe to typeset."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from cli.prose.english import counted
from cli.terminal import safe

_NOT_PRINTED = ("picture", "colour", "layout", "type")  # Keys whose values only steer the drawing.
_LONG_WORD = re.compile(r"[^\s\u200b]{24}(?=\w{2})")


def printable(data: Any, key: str = "") -> Any:
    """Without control characters, and with places to break a word that no line could hold."""
    if isinstance(data, dict):
        return {name: printable(value, name) for name, value in data.items()}
    if isinstance(data, list | tuple):
        return [printable(one) for one in data]
    if not isinstance(data, str) or key in _NOT_PRINTED:
        return data
    lines = (safe(re.sub("[\u2068\u2069]", "", line)) for line in data.split("\n"))
    return _LONG_WORD.sub("\\g<0>\u200b", "\n".join(lines))


def texts_in(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from texts_in([value for key, value in data.items() if key not in _NOT_PRINTED])
    elif isinstance(data, list):
        for one in data:
            yield from texts_in(one)


def font_warning(lacking: set[str], texts: list[str]) -> Iterator[str]:
    if lacking:
        text = next(text for text in texts if not lacking.isdisjoint(text))
        first = next(one for one in text if one in lacking)
        start = max(text.index(first) - 20, 0)
        name = f"U+{ord(first):04X} {unicodedata.name(first, '').lower()}".strip()
        others = f", nor {counted(len(lacking) - 1, 'other character')}" * (len(lacking) > 1)
        yield (
            f"No font on this computer has {first} ({name}) in `{text[start : start + 40]}`"
            f"{others}. A box is printed instead. Install a font that has it, such as one of Noto, "
            "or name its file with `--font`."
        )
