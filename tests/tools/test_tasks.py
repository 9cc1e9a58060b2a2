"""The README's commands to run and to test, with a stand-in for the programs that they start."""

import os
import subprocess
from pathlib import Path

import pytest

from tools import tasks


@pytest.fixture
def started(folder, monkeypatch):
    lines = []

    def run(command, **options):
        if command[1:3] == ["-m", "venv"]:
            (folder / ".venv/bin").mkdir(parents=True)
            (folder / ".venv/bin/pip").touch()
            command = ["python", "-m", "venv"]
        program = Path(command[0]).as_posix().removeprefix(f"{folder.as_posix()}/")
        lines.append(" ".join([program, *command[1:]]))

    (folder / "pyproject.toml").touch()
    monkeypatch.setattr(tasks, "ROOT", folder)
    monkeypatch.setattr(subprocess, "run", run)
    return lines


@pytest.mark.parametrize(("system", "programs"), [("darwin", "bin"), ("win32", "Scripts")])
def test_it_installs_once_and_again_when_the_dependencies_change(
    started, folder, monkeypatch, system, programs
):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", system)
        assert [tasks.main([task]) for task in ("test", "run", "test")] == [0, 0, 0]
        os.utime(folder / ".venv/.run", (0, 0))
        assert tasks.main(["run"]) == 0
    python = f".venv/{programs}/python"
    assert [line for line in started if " install " in line or "-m venv" in line] == [
        "python -m venv",
        f"{python} -m pip install -q -e .[test]",
        f"{python} -m pip install -q -e .",
    ]
    assert started[-1] == f".venv/{programs}/rules run aces.yaml"


def test_a_failed_install_stops_it_and_is_tried_again(started, folder, monkeypatch):
    def fail(line):
        raise subprocess.CalledProcessError(7, line)

    monkeypatch.setattr(tasks, "call", fail)
    assert [tasks.main(["test"]), tasks.main(["run"])] == [7, 7]


def test_an_old_python_is_named(started, monkeypatch, capsys):
    monkeypatch.setattr(tasks, "OLDEST_PYTHON", (99, 1))
    assert (tasks.main(["run"]), started) == (2, [])
    assert "needs 99.1 or later" in capsys.readouterr().err
