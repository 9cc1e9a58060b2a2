"""What worked with a release still works. Each folder here is one, and is never edited."""

import json
import runpy
import shutil
from pathlib import Path

import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/program.py"))
assert RELEASES


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request, folder, unoptimised):
    return shutil.copytree(request.param, folder, dirs_exist_ok=True)


def test_its_program_runs(release):
    assert runpy.run_path("program.py")["played"].over


def test_its_commands_succeed_on_its_rulesets(release, rules):
    for line in (release / "commands.txt").read_text().splitlines():
        status, out, err = rules(line)
        assert status == 0, f"{line}\n{out}{err}"


def test_its_saved_games_replay_whole(release, rules):
    logs = sorted(release.glob("*.jsonl"))
    assert logs
    for log in logs:
        status, out, _ = rules(f"replay {log.name} --json")
        saved = log.read_text(encoding="utf-8").splitlines()
        assert (status, len(out.splitlines()) >= len(saved)) == (0, True)
        assert json.loads(out.splitlines()[-1]).items() >= json.loads(saved[-1]).items()
