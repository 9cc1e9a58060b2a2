"""Servers for the tests of the web table, each with a data folder of its own."""

import logging

import pytest

from tests.cli.web.serving import InThread


@pytest.fixture
def serve(tmp_path, caplog):
    """Starts a server, and at the end stops it and checks that it had no fault of its own."""
    running = []

    def serve(*arguments, kind=InThread, **options):
        running.append(kind(tmp_path / "data", *arguments, **options))
        return running[-1]

    yield serve
    for served in running:
        served.stop()
    records = [*caplog.get_records("call"), *caplog.records]
    assert not [r for r in records if r.exc_info and r.levelno >= logging.ERROR]


@pytest.fixture
def served(serve):
    return serve(seed=3)


@pytest.fixture
def unhurried(monkeypatch):
    """Lifts the limit on the rate of messages, for tests that play whole games at once."""
    monkeypatch.setattr("cli.web.messages.MESSAGES_A_SECOND", 10**6)
