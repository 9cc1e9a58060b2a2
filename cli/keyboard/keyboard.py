"""The keyboard and the clock. Without a terminal there are lines to read, and no time passes."""

import asyncio
import io
import os
import sys
import time
import unicodedata
from collections.abc import Sequence
from itertools import takewhile

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.history import DummyHistory
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.utils import is_dumb_terminal

from cli.terminal import safe, say

_LONGEST_ANSWER = 1000  # Characters. The rest of a longer line from a pipe is dropped.
_LONGEST_PAUSE = 1.5  # Seconds. A bot that is slowed down for races should not hold up the rest.


def open_keyboard() -> "Keyboard":
    return (
        LiveKeyboard() if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() else Keyboard()
    )


def _with_marks_kept(prompt: str) -> FormattedText:
    """The screen has no cell for marks of direction at the start of a line, and would drop them."""
    marks = "".join(takewhile(lambda letter: unicodedata.category(letter) == "Cf", prompt))
    return FormattedText([("[ZeroWidthEscape]", marks), ("", prompt.removeprefix(marks))])


class Keyboard:
    """Answers from a pipe or a file."""

    is_live = False

    def __init__(self) -> None:
        if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")

    def ask(self, prompt: str, words: Sequence[str] = (), until: float | None = None) -> str | None:
        """A line, or None once `time.monotonic` passes `until`. Raises `EOFError` at the end."""
        click.echo(safe(prompt), nl=False)
        line = sys.stdin.readline() if sys.stdin else ""
        say(line.strip()[:_LONGEST_ANSWER])
        if not line:
            raise EOFError
        return line[:_LONGEST_ANSWER]

    def pause(self, seconds: float) -> None:
        """Gives people time to read."""

    def forget(self) -> None:
        """Drops what has been typed ahead, which was meant for something else."""

    def cover(self) -> None:
        """Starts a screen that `uncover` wipes."""

    def uncover(self) -> None:
        """Brings back what was shown before `cover`."""


class LiveKeyboard(Keyboard):
    is_live = True

    def __init__(self) -> None:
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")  # One line needs no cursor position.
        # A history would give one player's secret move to the next.
        self.session = PromptSession[str](
            history=DummyHistory(), complete_style=CompleteStyle.READLINE_LIKE
        )
        self.typed = ""  # Half an answer, kept while a bot's move is told.

    def ask(self, prompt: str, words: Sequence[str] = (), until: float | None = None) -> str | None:
        if until is not None and until <= time.monotonic():
            return None
        self.session.completer = WordCompleter([*map(safe, words)], ignore_case=True, sentence=True)
        try:
            answer = asyncio.run(self._read(safe(prompt), until))
        except TimeoutError:
            self.typed = self.session.default_buffer.text
            return None
        self.typed = ""
        return answer

    async def _read(self, prompt: str, until: float | None) -> str:
        def expire() -> None:
            if not (app := get_app()).future:  # The prompt is not up yet.
                asyncio.get_running_loop().call_later(0.01, expire)
            elif not app.is_done:
                app.erase_when_done = True
                app.exit(exception=TimeoutError())

        if until is not None:
            asyncio.get_running_loop().call_later(until - time.monotonic(), expire)
        self.session.app.erase_when_done = False
        return await self.session.prompt_async(_with_marks_kept(prompt), default=self.typed)

    def pause(self, seconds: float) -> None:
        time.sleep(min(seconds, _LONGEST_PAUSE))

    def forget(self) -> None:
        self.typed, source = "", self.session.input
        clear_typeahead(source)
        with source.raw_mode():
            while source.read_keys():
                pass
            source.flush_keys()

    def cover(self) -> None:
        # The alternate screen has no scrollback in which a hand could be found later.
        self.session.output.enter_alternate_screen()
        self._wipe()

    def uncover(self) -> None:
        self._wipe()
        self.session.output.quit_alternate_screen()
        self.session.output.flush()

    def _wipe(self) -> None:
        output = self.session.output
        if is_dumb_terminal():
            output.write("\n" * 2 * output.get_size().rows)
        output.erase_screen()
        output.cursor_goto(0, 0)
        output.flush()
