"""Set up .venv, and run a game, the tests or the linters in it, the same way in every shell."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
OLDEST_PYTHON = (3, 11)
PYTEST = "pytest -q -n auto --dist worksteal"
TASKS = {
    "run": ["rules run aces.yaml"],
    "test": ["python tests/browser.py", f"{PYTEST} -m 'not slow'"],
    "slow": ["python tests/browser.py", f"{PYTEST} -m slow"],
    "lint": [
        "ruff check .",
        "ruff format --check .",
        "mypy --strict",
        "mypy --strict --platform win32 --cache-dir .mypy_cache/win32",
        "lint-imports",
    ],
}


def call(line: str) -> None:
    """Runs one of .venv's programs."""
    program, *arguments = shlex.split(line)
    folder = ROOT / ".venv" / ("Scripts" if sys.platform == "win32" else "bin")
    # Without it, Windows would read the tests' own files in a local code page.
    env = {**os.environ, "PYTHONUTF8": "1"}
    subprocess.run([str(folder / program), *arguments], cwd=ROOT, env=env, check=True)


def install(task: str) -> None:
    """Installs what a task needs, unless that was done since pyproject.toml last changed."""
    venv = ROOT / ".venv"
    done = venv / f".{task}"
    if done.exists() and done.stat().st_mtime >= (ROOT / "pyproject.toml").stat().st_mtime:
        return
    print("Installing into .venv, which may take a minute.", file=sys.stderr, flush=True)
    if not any(venv.glob("*/pip*")):
        subprocess.run([sys.executable, "-m", "venv", str(venv)], check=True)
    call("python -m pip install -q -e " + ("." if task == "run" else f".[{task}]"))
    call("python -m compileall -q cli dsl interpreter tablerules")
    done.touch()
    (venv / ".run").touch()


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0] not in TASKS:
        print(f"Name one task: {', '.join(TASKS)}.", file=sys.stderr)
        return 2
    if sys.version_info < OLDEST_PYTHON:  # macOS comes with an older one.
        needed, found = (".".join(map(str, v[:2])) for v in (OLDEST_PYTHON, sys.version_info))
        print(f"This is Python {found}, and tablerules needs {needed} or later.", file=sys.stderr)
        return 2
    try:
        install("test" if arguments[0] == "slow" else arguments[0])
        for line in TASKS[arguments[0]]:
            call(line)
    except subprocess.CalledProcessError as error:
        return error.returncode
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
