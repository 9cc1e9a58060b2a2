"""A phone that falls asleep closes nothing, and answers nothing."""

import json
import socket

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from tests.cli.web.serving import PATIENCE, eventually


def greet_and_fall_silent(client):
    """A bare socket, since a library would answer pings by itself."""
    link = socket.create_connection(("127.0.0.1", client.served.port), PATIENCE)
    address = f"ws://127.0.0.1:{client.served.port}/t/{client.table}/socket"
    protocol = ClientProtocol(parse_uri(address))
    protocol.send_request(protocol.connect())
    link.sendall(b"".join(protocol.data_to_send()))
    while not protocol.events_received():
        protocol.receive_data(link.recv(4096))
    protocol.send_text(json.dumps({"type": "hello", "token": client.token}).encode())
    link.sendall(b"".join(protocol.data_to_send()))
    return link


@pytest.mark.parametrize("unread", [0, 20_000_000], ids=["idle", "with more than a socket holds"])
def test_a_silent_player_can_be_replaced_and_one_who_answers_pings_stays(
    serve, monkeypatch, unread
):
    monkeypatch.setattr("cli.web.server.SECONDS_BETWEEN_PINGS", 0.05)
    served = serve()
    ana, bo = served.seated("pig")
    room = served.rooms.by_token[ana.table]
    bo.socket.close()
    ana.until(lambda _: not ana.company["people"][1]["here"])
    served.server.config.ws_ping_timeout = 1  # For the next connection alone.
    with greet_and_fall_silent(bo):
        ana.until(lambda _: ana.company["people"][1]["here"])
        asleep = room.clients[-1]
        asleep.writer.get_loop().call_soon_threadsafe(asleep.send, " " * unread)
        eventually(lambda: 1 not in room.company.here)
        assert ana.ask("replace", seat=2)["verdict"] == "done"
