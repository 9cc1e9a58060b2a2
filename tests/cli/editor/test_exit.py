"""How `rules lsp` ends."""

import json
import signal
import subprocess

import pytest

from cli.editor.server import Server
from tests.cli.reporting.process import RULES
from tests.programs import posix_only

INITIALIZE = {"id": 1, "method": "initialize", "params": {"capabilities": {}}}
SHUTDOWN, EXIT = {"id": 2, "method": "shutdown"}, {"method": "exit"}


@pytest.fixture
def server():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*RULES, "lsp"], env=RULES.env, **pipes) as process:
        yield process
        process.kill()


def send(server, *messages):
    for message in messages:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


@pytest.mark.parametrize(("last", "status"), [([SHUTDOWN, EXIT], 0), ([EXIT], 1)])
def test_exit_gives_the_status_that_the_protocol_asks_for(server, last, status):
    send(server, INITIALIZE, *last)
    assert (server.wait(60), server.stderr.read()) == (status, b"")
    assert server.stdout.read().count(b'"result"') == len(last)


def test_a_check_that_reports_just_after_exit_does_no_harm(monkeypatch, capsys):
    def start_io(self, stdout):
        stdout.close()
        stdout.write(b"late")
        stdout.flush()

    monkeypatch.setattr(Server, "start_io", start_io)
    assert (Server().serve(), capsys.readouterr().out) == (0, "late")


def test_an_editor_that_has_crashed_is_a_closed_pipe(server):
    server.stdout.close()
    send(server, INITIALIZE)
    server.stdin.close()
    assert (server.wait(60), server.stderr.read()) == (141, b"")


@posix_only
def test_ctrl_c_stops_it_while_it_waits(server):
    send(server, INITIALIZE)
    server.stdout.readline()
    server.send_signal(signal.SIGINT)
    assert (server.wait(60), server.stderr.read()) == (-signal.SIGINT, b"")
