"""Saving a game loses nothing: no other file, no unfinished game, and none to a second writer."""

import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import tablerules
from tablerules.locks import InUse, Lock
from tablerules.playing.logs import SavedGame
from tests.cli.reporting.process import RULES


@pytest.mark.parametrize("command", ["run pig -q", "play pig"])
def test_a_game_that_people_have_yet_to_finish_is_kept_without_force(play, rules, folder, command):
    play("pig --seed 3 --save log")
    kept = (folder / "log").read_bytes()
    status, _, err = rules(f"{command} --save log")
    assert (status, (folder / "log").read_bytes()) == (2, kept)
    assert "`rules play --resume log`" in err
    assert "--force" in err
    assert rules(f"{command} --save log --force --seed 4").status == 0
    assert (folder / "log").read_bytes() != kept


@pytest.mark.parametrize("command", ["run pig -q", "play pig"])
def test_another_file_is_kept_without_force(play, rules, write, folder, command):
    play("")
    assert rules(f"{command} --save {write('My notes', 'notes.txt')}").status == 2
    assert (folder / "notes.txt").read_text() == "My notes"
    assert rules(f"{command} --save notes.txt --force").status == 0
    assert rules("replay notes.txt").status == 0


def test_run_replaces_its_own_log_even_if_cut_off_and_leaves_no_other_file(rules, folder):
    rules("run pig --save log")
    (folder / "log").write_text("".join((folder / "log").read_text().splitlines(True)[:5]))
    assert rules("run pig --save log").status == 0
    assert [path.name for path in folder.iterdir()] == ["log"]


def test_a_program_may_save_a_game_over_and_over(folder):
    game = tablerules.Game("pig", bots={1: lambda view: view.moves[0]})
    for _ in range(2):
        game.step()
        game.save("log")
    assert len((folder / "log").read_text().splitlines()) == len(game.log)


def test_one_process_at_a_time_writes_a_saved_game(play, rules, folder):
    play("pig --seed 3 --save log")
    command = [sys.executable, "-m", "tablerules", "play", "--resume", "log"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": RULES.env}
    with subprocess.Popen(command, **pipes) as first:
        first.stdout.readline()
        kept = (folder / "log").read_bytes()
        for line in (
            "play --resume log",
            "play pig --save log --force",
            "run pig --save log --force",
        ):
            status, _, err = rules(line)
            assert (status, "`log` is in use by another game" in err) == (2, True)
        assert (folder / "log").read_bytes() == kept
        assert rules("replay log").status == 0
        first.kill()  # A crash leaves no lock behind.
    assert play("--resume log", "roll").status == 0


def test_a_lock_on_a_file_that_its_last_holder_deleted_is_taken_again(folder, monkeypatch):
    from filelock import FileLock

    acquire, deleted = FileLock.acquire, []

    def acquire_as_it_is_deleted(lock):
        acquire(lock)
        if not deleted:
            deleted.append((folder / "lock").unlink())

    monkeypatch.setattr(FileLock, "acquire", acquire_as_it_is_deleted)
    held = Lock(folder / "lock")
    with pytest.raises(InUse):
        Lock(folder / "lock")
    held.close()


def test_a_drive_without_locks_still_saves(play, monkeypatch, folder):
    def unsupported(lock):
        raise NotImplementedError

    monkeypatch.setattr("filelock.FileLock.acquire", unsupported)
    assert play("pig --save log").status == 0
    assert [path.name for path in folder.iterdir()] == ["log"]


def test_no_log_is_open_when_it_is_replaced(play, rules, monkeypatch):
    """Windows refuses that. Without the collector, only a file that is closed on purpose is."""
    replace, replaced, readers = Path.replace, [], []

    def as_on_windows(draft, target):
        if str(target) in [file.path for file in psutil.Process().open_files()]:
            raise PermissionError(13, "Access denied")
        replaced.append(replace(draft, target))

    start = SavedGame.__init__
    monkeypatch.setattr(SavedGame, "__init__", lambda *a: readers.append(a[0]) or start(*a))
    monkeypatch.setattr(Path, "replace", as_on_windows)
    rules("run shut-the-box --save log")
    outcome = play("liars-dice -p 2 --human all --seed 1 --save log", "", "", "", "bid 1 2", "undo")
    assert (outcome.status, "Undone" in outcome.out, len(replaced)) == (0, True, 1)
    assert readers
