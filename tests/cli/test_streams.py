"""Standard streams that are closed, full or no longer read."""

import errno
import io
import os
import shlex
import stat
import subprocess
from types import SimpleNamespace

import pytest

from cli.main import run
from tests.cli.reporting.process import RULES
from tests.programs import posix_only


def in_a_shell(line):
    command = f"exec {shlex.join(RULES)} {line}"
    done = subprocess.run(command, shell=True, env=RULES.env, capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


@posix_only
@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("run pig --json >&-", 0, ""),
        ("run nothing >&-", 2, "Error: There is no file"),
        ("run nothing 2>&-", 2, ""),
        ("replay - <&-", 1, "has no `start` event"),
        ("lsp <&- >&-", 0, ""),
        ("list 1</dev/null", 3, "Error: Writing failed: Bad file descriptor."),
        ("run nothing 2</dev/null", 3, ""),
    ],
)
def test_a_stream_that_cannot_be_used(line, status, said):
    ended, out, err = in_a_shell(line)
    assert (ended, out, err.count("\n")) == (status, "", bool(said))
    assert said in err


@posix_only
def test_a_game_is_saved_whole_with_every_stream_closed(rules):
    assert in_a_shell("run pig --seed 7 --save log <&- >&- 2>&-") == (0, "", "")
    assert rules("replay log -q")[:2] == (0, "P2 wins. (seed 7)\n")


@pytest.mark.parametrize("line", ["--help", "schema"])
def test_a_pipe_that_no_one_reads(line):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*RULES, line], env=RULES.env, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("windows", "kind", "file", "status"),
    [
        (True, stat.S_IFIFO, None, 141),
        (True, stat.S_IFIFO, "a?.md", 3),
        (True, stat.S_IFREG, None, 3),
        (False, stat.S_IFIFO, None, 3),
    ],
)
def test_on_windows_a_closed_pipe_is_einval(monkeypatch, capsys, windows, kind, file, status):
    class Failing(io.StringIO):
        def write(self, text):
            if text and isinstance(text, str):
                raise OSError(errno.EINVAL, "Invalid argument", file)
            return super().write(text)

    with monkeypatch.context() as patch:
        patch.setattr("tablerules.shell.on_windows", lambda: windows)
        patch.setattr("os.fstat", lambda number: SimpleNamespace(st_mode=kind))
        patch.setattr("sys.stdout", Failing())
        assert run(["schema"]) == status
    assert ("Invalid argument" in capsys.readouterr().err) == (status == 3)
