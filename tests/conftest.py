"""Settings and fixtures that all tests share."""

import gc
import io
import os
import shlex
import signal
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from cli.main import run
from dsl.limits import make_room_to_recurse
from tests import compiling, searching

make_room_to_recurse()  # Before Hypothesis notes the limit, which checking a ruleset raises.

# Hundreds of processes are started. Each would compile all of the source anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A job in the background ignores Ctrl-C, and so would the processes that are tested with it.
signal.signal(signal.SIGINT, signal.default_int_handler)
gc.set_threshold(50_000)  # The usual 700 has it walk the heap of the whole suite too often.

# Seeded and quick. FUZZ=20000 runs that many fresh examples of each property instead.
settings.register_profile(
    "project",
    max_examples=int(os.environ.get("FUZZ", 60)),
    derandomize="FUZZ" not in os.environ,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("project")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty folder to work in."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def write(folder):
    """Writes a file into the folder, and gives its name."""

    def write(text, name="game.yaml"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return name

    return write


@pytest.fixture
def rules(folder, capsys):
    """Runs a command line such as `rules("run aces --seed 1")` in this process."""

    def rules(line):
        return Outcome(run(shlex.split(line)), *capsys.readouterr())

    return rules


@pytest.fixture
def play(rules, monkeypatch):
    """Runs `rules play` with these answers, one a line, and then the end of input."""

    def play(line, *answers):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{text}\n" for text in answers)))
        return rules(f"play {line}")

    return play


@pytest.fixture
def unoptimised():
    """For tests that compile many small games, and are not about the native code itself."""
    with compiling.unoptimised():
        yield


@pytest.fixture(scope="module")
def quick_search(tmp_path_factory):
    """A module's tests share what `smart` compiles and learns, and leave none of it to others."""
    with searching.quick(tmp_path_factory.mktemp("policies")):
        yield


@pytest.fixture
def snapshot(request):
    """Compares a text with its file in `snapshots/` beside the test. SNAPSHOTS=update writes it."""

    def snapshot(text, name):
        path = Path(request.path).parent / "snapshots" / name
        if os.environ.get("SNAPSHOTS") == "update":
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        assert text == path.read_text(encoding="utf-8")

    return snapshot
