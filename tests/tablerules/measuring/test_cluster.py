"""A real Dask scheduler and two worker processes, on loopback."""

import json
import socket
import subprocess
import sys
import time
from importlib.metadata import PackageNotFoundError

import pytest
from distributed import Client

from tablerules import ClusterError, GameError, balance, load, simulate, tune
from tablerules.measuring import cluster
from tablerules.measuring.cluster_versions import Software, Versions
from tablerules.measuring.simulate import Simulation
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict
from tests import searching
from tests.cli.reporting.process import RULES
from tests.language.playing import ruleset

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(tmp_path):
    """Starts `dask ...` in an empty folder."""
    started = []

    def start(*words):
        line = [sys.executable, "-m", "dask", *words, *LOOPBACK]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        started.append(subprocess.Popen(line, cwd=tmp_path, env=RULES.env, **quiet))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def scheduler(dask, tmp_path):
    process = dask("scheduler", "--port", "0", "--scheduler-file", "found.json")
    with Client(scheduler_file=tmp_path / "found.json", timeout=90, set_as_default=False) as client:
        client.process = process
        yield client


def workers(dask, scheduler, count):
    words = ("worker", scheduler.scheduler.address, "--nthreads", "1", "--no-nanny")
    started = [dask(*words) for _ in range(count)]
    scheduler.wait_for_workers(count, timeout=90)
    return started


def comparable(result):
    return json.dumps({**result.to_dict(), "seconds": 0})


def test_the_totals_equal_a_local_run_though_a_worker_is_killed(dask, scheduler, tmp_path):
    first, _ = workers(dask, scheduler, 2)
    address, table, killed_at = scheduler.scheduler.address, Table(load("hiyaloo")), []

    def kill_one(done, of):
        if done > 50_000 and not killed_at:
            first.kill()
            killed_at.append(done)

    remote = Simulation(table, 400_000, seed=3, scheduler=address).run(kill_one)
    assert killed_at[0] < 200_000
    assert comparable(remote) == comparable(simulate("hiyaloo", games=400_000, seed=3))

    asked = {"precision": 0.01, "seed": 3}
    assert comparable(simulate("pig", **asked, scheduler=address)) == comparable(
        simulate("pig", **asked)
    )
    asked = {"until": "length = 30", "games": 400, "seed": 3, "exact": False}
    there = tune("pig", {"goal": [40, 45]}, **asked, scheduler=address)
    assert comparable(there.best) == comparable(tune("pig", {"goal": [40, 45]}, **asked).best)
    with pytest.raises(GameError, match="divides by zero"):
        simulate(ruleset("set total to 1 / (roll die - 1)"), scheduler=address)

    nim = from_dict({**searching.NIM, "values": {"heap": 20}}, "nim")
    asked = {"bot": "smart,effort=5", "games": 30, "seed": 3}
    scheduler.run(searching.quick_for_good, tmp_path / "there")
    with searching.quick(tmp_path / "here"):
        remote = simulate(nim, **asked, scheduler=address)
        assert comparable(remote) == comparable(simulate(nim, **asked))
        scramble, asked = from_dict(searching.SCRAMBLE, "scramble"), {"games": 1300, "seed": 3}
        remote = balance(scramble, **asked, scheduler=address)
        assert remote.pieces and remote.ladder[2:]
        assert comparable(remote) == comparable(balance(scramble, **asked))


def test_a_scheduler_that_dies_leaves_the_games_so_far(dask, scheduler):
    workers(dask, scheduler, 1)
    simulation = Simulation(Table(load("pig")), 10**12, scheduler=scheduler.scheduler.address)
    scheduler.close()
    with pytest.raises(ClusterError, match="was lost"):
        simulation.run(lambda done, of: done > 1000 and scheduler.process.kill())
    assert simulation.result().games > 1000


def test_a_scheduler_without_workers_is_an_error(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "_WITHOUT_WORKERS", 1)
    with pytest.raises(ClusterError, match="has no workers"):
        simulate("pig", scheduler=scheduler.scheduler.address)


# Stand-ins for another release: this Dask, made to report one and to fail as such a one does.
OTHER_RELEASE = """
import pytest
import distributed.versions

pytestmark = pytest.mark.slow

def reported(names, known=distributed.versions.get_package_info):
    return known(names) | {"distributed": "1999.1.0"}

distributed.versions.get_package_info = reported

def unknown_argument(*given, **named):
    raise TypeError("got an unexpected keyword argument")

def dask_setup(server):
    %s
"""
NAMED = "has Dask 1999.1.0, but this machine has Dask 20"


@pytest.fixture
def stand_in(dask, tmp_path):
    """Starts a scheduler, or a worker of one, that has run a statement on its `server`."""

    def start(statement, *worker_of):
        (tmp_path / "other.py").write_text(OTHER_RELEASE % statement)
        found = tmp_path / "other.json"
        if worker_of:
            return dask("worker", *worker_of, "--no-nanny", "--preload", "other.py")
        dask("scheduler", "--port", "0", "--scheduler-file", found, "--preload", "other.py")
        for _ in range(900):
            if found.exists() and found.read_text().endswith("}"):
                break
            time.sleep(0.1)
        return json.loads(found.read_text())["address"]

    return start


@pytest.mark.parametrize(
    "statement",
    [
        'server.handlers["identity"] = unknown_argument',
        'server.stream_handlers["update-graph"] = unknown_argument',
    ],
    ids=["on connecting", "at the first task"],
)
def test_a_scheduler_of_another_version_is_named(stand_in, rules, statement):
    status, out, err = rules(f"simulate craps --scheduler {stand_in(statement)}")
    assert (status, out, err.count("\n")) == (3, "", 1)
    assert f"The scheduler {NAMED}" in err


def test_a_worker_of_another_version_is_named_only_if_it_fails(stand_in, scheduler, recwarn):
    address = scheduler.scheduler.address
    stand_in("pass", address)
    scheduler.wait_for_workers(1, timeout=90)
    assert simulate("craps", games=100, scheduler=address).games == 100
    assert not [warning for warning in recwarn if "Mismatch" in str(warning.message)]

    def end_at_the_next_task(dask_worker):
        dask_worker.stream_handlers["compute-task"] = lambda **task: __import__("os")._exit(1)

    scheduler.run(end_at_the_next_task)
    with pytest.raises(ClusterError, match=f"stopped before .* The worker at `tcp.*` {NAMED}"):
        simulate("craps", scheduler=address)


def test_workers_with_another_release_or_none_are_named():
    versions = Versions()
    here, report = versions.here, {"packages": {"python": "3.3.7.final.0"}}
    bare = Software.of(report, PackageNotFoundError("tablerules"))
    versions.workers = {"a": here, "b": bare, "c": bare, "d": here._replace(tablerules="0.0.1")}
    assert [versions.cannot_play(address) for address in "abd"] == [False, True, True]
    assert "`b`, like 1 more, has Python 3.3 and no tablerules, but" in versions.mismatch()
    assert "`d` has tablerules 0.0.1, but" in versions.mismatch()
    assert "`a`" not in versions.mismatch()


def test_an_unreachable_scheduler_gets_a_clear_error(rules):
    with socket.socket() as held:  # Bound, so that the port is ours, but not listening.
        held.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        status, out, err = rules(f"simulate aces --scheduler {address}")
    assert (status, out) == (3, "")
    assert err.startswith(f"Error: No Dask scheduler answers at `{address}`.")
