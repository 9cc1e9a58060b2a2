"""What Windows and macOS need of the source, the tests and the list of dependencies."""

import ast
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
FOLDERS = ("cli", "dsl", "interpreter", "tablerules", "tests", "tools")
POSIX_ONLY = {"fcntl", "grp", "pexpect", "pty", "pwd", "resource", "termios", "tty", "uvloop"}


def imported_always(source):
    """The packages that a module imports outside any `if`, `try` or function."""
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def test_no_module_needs_posix_to_be_imported():
    sample = "import os, fcntl\nfrom pexpect.run import run\nif posix:\n    import pty\n"
    assert POSIX_ONLY.intersection(imported_always(sample)) == {"fcntl", "pexpect"}
    files = [file for folder in FOLDERS for file in (ROOT / folder).rglob("*.py")]
    assert len(files) > 300
    assert not [
        file for file in files if POSIX_ONLY.intersection(imported_always(file.read_bytes()))
    ]


def asked_for(name, **system):
    listed = map(Requirement, [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["test"]])
    return [r for r in listed if r.name == name and (not r.marker or r.marker.evaluate(system))]


@pytest.mark.parametrize(
    ("system", "machine", "newest"),
    [("darwin", "x86_64", "0.45.1"), ("darwin", "arm64", "0.50"), ("linux", "x86_64", "0.50")],
)
def test_an_intel_mac_gets_the_last_llvmlite_with_a_wheel(system, machine, newest):
    limits = asked_for("llvmlite", sys_platform=system, platform_machine=machine)
    allowed = [v for v in ("0.45.1", "0.46", "0.50") if all(v in r.specifier for r in limits)]
    assert allowed[-1] == newest


def test_windows_gets_a_numpy_whose_whole_numbers_have_64_bits():
    limits = asked_for("numpy", sys_platform="win32")
    assert [v for v in ("1.26.4", "2.0") if all(v in r.specifier for r in limits)] == ["2.0"]


@pytest.mark.parametrize("name", ["pexpect", "uvloop"])
def test_windows_is_not_given_what_cannot_run_there(name):
    assert asked_for(name, sys_platform="linux")
    assert not asked_for(name, sys_platform="win32")
