"""Quote the commands that we print, so that they can be pasted into the user's shell."""

import re
import shlex
import sys
from collections.abc import Callable, Iterable
from functools import cache

_NEEDS_NO_QUOTES = re.compile(r"-[\w-]*|[\w+=:./][\w+=:./-]*", re.ASCII)
# What some shell on Windows reads even between double quotes.
_SPECIAL_IN_QUOTES = re.compile(r'["“”„$`%!]|\\\\|\\$|^$')


def join(words: Iterable[str]) -> str:
    return " ".join(map(quote, words))


def quote(word: str) -> str:
    if not on_windows():
        return shlex.quote(word)
    if _NEEDS_NO_QUOTES.fullmatch(word):
        return word
    if not _SPECIAL_IN_QUOTES.search(word):
        return f'"{word}"'  # This suits cmd.exe, PowerShell and Git Bash alike.
    return _QUOTERS[_windows_shell()](word)


def on_windows() -> bool:
    return sys.platform == "win32"


@cache
def _windows_shell() -> str:
    """The nearest shell among our parents. No variable tells, since each inherits the others'."""
    import psutil

    try:
        names = (one.name().lower().removesuffix(".exe") for one in psutil.Process().parents())
        return next((name for name in names if name in _QUOTERS), "cmd")
    except (psutil.Error, OSError):
        return "cmd"


def _for_cmd(word: str) -> str:
    """cmd.exe fills in %NAME% even between quotes, so each % is escaped outside them."""
    parts = (re.sub(r'(\\+)(?="|$)', r"\1\1", part).replace('"', '""') for part in word.split("%"))
    return "^%".join(part and f'"{part}"' for part in parts) or '""'


def _for_powershell_7(word: str) -> str:
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"


def _for_powershell_5(word: str) -> str:
    """It puts double quotes around a word with a space, but escapes nothing within them."""
    escaped = re.sub(r'(\\*)"', r'\1\1\\"', word)
    if re.search(r"\s", word):
        escaped = re.sub(r"\\+$", r"\g<0>\g<0>", escaped)
    return _for_powershell_7(escaped or '""')


_QUOTERS: dict[str, Callable[[str], str]] = {
    "cmd": _for_cmd,
    "powershell": _for_powershell_5,
    "pwsh": _for_powershell_7,
    **dict.fromkeys(("bash", "sh", "zsh"), shlex.quote),
}
