"""The `rules` command in a real pseudo-terminal, and what a person would see there."""

import os
import re
import shlex
import sys
import time

import pyte

from tests.programs import pexpect

RULES = [sys.executable, "-c", "from cli.main import main; main()"]
PATIENCE = 60  # Seconds. Only a failing test waits this long.


class Terminal:
    def __init__(self, line, term="xterm", rows=60):
        env = {**os.environ, "TERM": term, "COLUMNS": "", "LINES": ""}
        arguments = [*RULES[1:], *shlex.split(line)]
        self.child = pexpect.spawn(
            RULES[0], arguments, env=env, dimensions=(rows, 100), encoding="utf-8"
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(100, rows)
        self.stream = pyte.Stream(self.screen)
        self.sent = ""  # All that the program has written, control codes included.

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def read(self):
        """False once the program has ended."""
        try:
            more = self.child.read_nonblocking(65536, 0.05)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.sent += more
        self.stream.feed(more)
        return True

    def see(self, pattern):
        """Waits until the screen ends like this."""
        limit = time.monotonic() + PATIENCE
        while not re.search(f"(?s)(?:{pattern})\\Z", self.text):
            assert self.read() and time.monotonic() < limit, f"No {pattern!r} in\n{self.text}"
        return self.text

    def answer(self, prompt, text=""):
        """Gives the screen as it was when asked."""
        shown = self.see(prompt)
        self.child.send(f"{text}\r")
        return shown

    def status(self):
        limit = time.monotonic() + PATIENCE
        while self.read():
            assert time.monotonic() < limit, self.text
        self.child.close()
        return self.child.exitstatus
