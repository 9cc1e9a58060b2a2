"""Printed commands are quoted for the shell that the user has."""

from types import SimpleNamespace
from unittest import mock

import psutil
import pytest

from tablerules import shell


@pytest.fixture
def started_from(monkeypatch):
    """A stand-in for Windows, with these programs above ours, the nearest first."""

    def started_from(*names):
        parents = [SimpleNamespace(name=lambda name=name: name) for name in names]
        monkeypatch.setattr(shell, "on_windows", lambda: True)
        monkeypatch.setattr(psutil.Process, "parents", lambda self: parents)
        shell._windows_shell.cache_clear()

    yield started_from
    shell._windows_shell.cache_clear()


def test_elsewhere_the_quotes_are_posix(monkeypatch):
    monkeypatch.setattr(shell, "on_windows", lambda: False)
    assert shell.join(["my game.yaml", "-p", "Ana,Bo", "$1"]) == "'my game.yaml' -p Ana,Bo '$1'"


@pytest.mark.parametrize("program", ["cmd.exe", "powershell.exe", "pwsh.exe", "bash.exe"])
def test_ordinary_words_are_quoted_alike_for_every_shellon_windows(program, started_from):
    started_from(program)
    words = ["--set", "goal=5", "my game.yaml", r"D:\games\a.yaml", "Ana,Bo", "O'Neil", "a&b", "@x"]
    quoted = r'''--set goal=5 "my game.yaml" "D:\games\a.yaml" "Ana,Bo" "O'Neil" "a&b" "@x"'''
    assert shell.join(words) == quoted


@pytest.mark.parametrize(
    ("word", "cmd", "powershell", "pwsh"),
    [
        ("", '""', """'""'""", "''"),
        ("$5 O'Neil", '"$5 O\'Neil"', "'$5 O''Neil'", "'$5 O''Neil'"),
        ("%PATH% 5%", '^%"PATH"^%" 5"^%', "'%PATH% 5%'", "'%PATH% 5%'"),
        ('a"&b', '"a""&b"', r"""'a\"&b'""", """'a"&b'"""),
        ("my dir\\", r'"my dir\\"', r"'my dir\\'", r"'my dir\'"),
        ("“Bo’s”", '"“Bo’s”"', "'“Bo’’s”'", "'“Bo’’s”'"),
    ],
)
def test_other_words_are_quoted_for_the_nearest_shell(word, cmd, powershell, pwsh, started_from):
    for program, quoted in {"CMD.EXE": cmd, "powershell.exe": powershell, "pwsh.exe": pwsh}.items():
        started_from("python.exe", "rules.exe", program, "bash.exe", "explorer.exe")
        assert shell.quote(word) == quoted


def test_with_no_shell_above_it_takes_cmd(started_from):
    started_from("explorer.exe")
    assert shell.quote("5%") == '"5"^%'


@pytest.mark.parametrize("error", [psutil.AccessDenied, OSError])
def test_if_the_system_will_not_say_it_takes_cmd(started_from, monkeypatch, error):
    started_from("pwsh.exe")
    monkeypatch.setattr(psutil.Process, "parents", mock.Mock(side_effect=error))
    assert shell.quote("5%") == '"5"^%'


def test_a_command_prints_such_quotes(started_from, rules):
    started_from("cmd.exe")
    assert 'rules run "my game.yaml"\n' in rules("new 'my game'").out
