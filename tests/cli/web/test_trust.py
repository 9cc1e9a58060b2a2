"""Tokens, Origin and Host, pictures, and the limits, each while another table plays on."""

import json
import re
import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from cli.web import limits
from cli.web.catalogue import Entry
from cli.web.guard import is_own_host
from tests.cli.web.serving import Client, eventually, play


@pytest.fixture
def neighbours(served):
    """A table that must be none the worse for what the test does."""
    players = served.seated("snakes-and-ladders")
    yield players
    play(players, steps=2)
    assert players[0].game["values"]["2.square"] > 0


def test_tables_and_seats_have_long_random_tokens_even_with_a_fixed_seed(served):
    tables = [served.seated("pig", start=False) for _ in range(2)]
    tokens = [token for ana, bo in tables for token in (ana.table, ana.token, bo.token)]
    assert len(set(tokens)) == 6
    assert all(re.fullmatch("[0-9a-f]{32}", token) for token in tokens)


def test_no_one_can_move_for_another(served, neighbours):
    ana, bo = served.seated("pig")
    before = served.logged(ana.table)
    assert bo.move("roll")["reason"] == "It is not your move."
    assert bo.move("roll", seat=1)["verdict"] == "refused"
    bo.ask("hello", token=ana.token[:-1])
    assert bo.move("roll")["verdict"] == "refused"
    for token in ("", ana.token[:-1], ana.table, neighbours[0].token, "é\ud800"):
        assert "no seat" in Client(served, ana.table, token).move("roll")["reason"]
    assert ana.move("hold")["reason"] == "That is not a legal move."
    assert neighbours[1].roll()["reason"] == "It is not your roll."
    assert served.logged(ana.table) == before


def test_a_wrong_guess_at_a_hidden_card_is_answered_like_any_other(served):
    ana, bo = served.seated("crazy-eights")
    cards = [bo.game["zones"]["2.hand"][0], {"kind": "card", "rank": 99, "suit": "cups"}]
    assert ana.move("play", cards[0]) == ana.move("play", cards[1])


@pytest.mark.parametrize("table", ["0" * 32, "nothing", "..", "%2e%2e%2fpictures"])
def test_an_unknown_table_is_not_found(served, table):
    for path in ("", "/rules", "/game-1.jsonl"):
        assert served.http(f"/t/{table}{path}").status == 404
    assert served.http(f"/pictures/{table}").status == 404


def test_a_socket_to_an_unknown_table_is_told_so(served):
    assert "no such table" in Client(served, "0" * 32).about["reason"]


@pytest.mark.parametrize("origin", ["http://example.com", "null", "http://127.0.0.1:1", ""])
def test_another_origin_is_refused(served, origin):
    opened = served.order("pig")
    response = served.http("/tables", {"game": "pig", "name": "Eve"}, Origin=origin)
    assert (response.status, b"Origin" in response.body) == (403, True)
    with pytest.raises(InvalidStatus, match="403"):
        served.socket(opened["table"], additional_headers={"Origin": origin})
    assert served.http("/tables", {"game": "pig", "name": "Bo"}, Origin=served.url).status == 201


def test_another_host_is_refused_even_with_an_origin_to_match(served):
    response = served.http("/", Host="example.com", Origin="http://example.com")
    assert (response.status, b"Host" in response.body) == (403, True)
    table = served.order("pig")["table"]
    with socket.create_connection(("127.0.0.1", served.port)) as link:
        link.sendall(
            f"GET /t/{table}/socket HTTP/1.1\r\nHost: example.com\r\nOrigin: http://example.com\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        assert link.recv(100).startswith(b"HTTP/1.1 403")


@pytest.mark.parametrize(
    ("host", "alone", "on_lan"),
    [
        ("localhost:8642", True, True),
        ("127.0.0.1", True, True),
        ("[::1]:80", True, True),
        ("192.168.1.20:8642", False, True),
        ("attic.local:8642", False, True),
        ("attic.example.com", False, False),
        ("localhost.example.com", False, False),
        ("127.0.0.1.example.com", False, False),
        ("localhost:80; script-src *", False, False),
        ("", False, False),
    ],
)
def test_the_names_that_the_server_goes_by(monkeypatch, host, alone, on_lan):
    monkeypatch.setattr("socket.gethostname", lambda: "Attic")
    assert (is_own_host(host, lan=False), is_own_host(host, lan=True)) == (alone, on_lan)


def test_the_page_may_load_nothing_from_elsewhere(served):
    policy = served.http("/").getheader("content-security-policy")
    assert "default-src 'none'" in policy and "script-src 'self';" in policy
    assert "frame-ancestors 'none'" in policy


def test_a_picture_is_served_in_a_sandbox_and_outlives_its_file(serve, write, folder):
    write("<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>", "art/1.svg")
    served = serve(Entry(write("{extends: pig, dice: {die: {faces: 1..6, pictures: art}}}")))
    ana, _ = served.seated("own")
    (folder / "art/1.svg").unlink()
    (address,) = filter(None, (entry["picture"] for entry in ana.again().about["look"]["pieces"]))
    response = served.http(address)
    assert (response.status, response.getheader("content-type")) == (200, "image/svg+xml")
    assert "sandbox" in response.getheader("content-security-policy")
    assert response.getheader("x-content-type-options") == "nosniff"


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("{", "one JSON object"),
        (b"{}", "not binary"),
        ('{"type": "cheat"}', "`type` is one of"),
        ('{"type": "move", "round": 1, "move": "x", "picks": []}', "`round` should be a text"),
        ('{"type": "replace", "seat": -1}', "who has left"),
        ("[" * 9000, "limit of 600"),
        ('{"type": "ping"}'.ljust(limits.MAX_MESSAGE + 1), "limit of 16 KB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_message_is_refused_and_the_connection_lives(neighbours, message, reason):
    ana, _ = neighbours
    ana.socket.send(message)
    assert reason in ana.answer()["reason"]


def test_a_message_of_the_largest_size_is_read(neighbours):
    neighbours[0].socket.send('{"type": "ping"}'.ljust(limits.MAX_MESSAGE))
    assert neighbours[0].answer()["verdict"] == "done"


def test_a_huge_message_closes_its_connection_as_too_big(served, neighbours):
    eve = Client(served, neighbours[0].table)
    with pytest.raises(ConnectionClosed) as closed:
        eve.socket.send(" " * (4 * limits.MAX_MESSAGE + 1))
        eve.answer()
    assert closed.value.rcvd.code == 1009
    assert served.http("/tables", " " * (limits.MAX_MESSAGE + 1)).status == 413


def test_messages_that_come_too_fast_are_refused_and_then_cut_off(served, neighbours, monkeypatch):
    monkeypatch.setattr("cli.web.messages.MESSAGES_A_SECOND", 0.001)
    eve = Client(served, neighbours[0].table)
    answers = [eve.ask("ping") for _ in range(limits.BURST + limits.MAX_REFUSED)]
    assert [answer["verdict"] for answer in answers].count("done") == limits.BURST
    assert "Too many messages" in answers[limits.BURST]["reason"]
    eve.send("ping")
    assert eve.receive()["type"] == "dismissed"
    with pytest.raises(ConnectionClosed):
        eve.receive()


def test_a_connection_must_greet_first_and_soon(served, neighbours, monkeypatch):
    monkeypatch.setattr("cli.web.connection.SECONDS_TO_GREET", 0.2)
    rude, silent = (served.socket(neighbours[0].table) for _ in range(2))
    rude.send('{"type": "start"}')
    assert "hello" in rude.recv(30) and "hello" in silent.recv(30)


def test_too_many_tables_are_refused_until_one_is_long_empty(served, neighbours, monkeypatch):
    monkeypatch.setattr("cli.web.rooms.MAX_TABLES", 2)
    empty = served.order("pig")
    response = served.http("/tables", {"game": "pig", "name": "Eve"})
    assert response.status == 503
    assert "limit of 2 open tables" in json.loads(response.body)["reason"]
    served.rooms.by_token[empty["table"]].empty_since -= limits.SECONDS_TO_CLOSE + 1
    served.order("pig")
    assert Client(served, **empty).company["you"] == 1
    assert len(served.rooms.by_token) == 2


def test_onlookers_cannot_crowd_out_a_player(served, neighbours, monkeypatch):
    monkeypatch.setattr("cli.web.room.MAX_ONLOOKERS", 2)
    ana, _ = neighbours
    kinds = [Client(served, ana.table).about["type"] for _ in range(3)]
    assert kinds == ["table", "table", "dismissed"]
    assert ana.again().game["seat"] == 1


def test_a_seat_in_too_many_windows_loses_the_oldest(served):
    ana, _ = served.seated("pig")
    windows = [ana.again() for _ in range(limits.MAX_DEVICES)]
    while (message := ana.receive())["type"] != "dismissed":
        pass
    assert "4 other windows" in message["reason"]
    assert windows[0].move("roll")["verdict"] == "right"
    eventually(lambda: len(served.rooms.by_token[ana.table].clients) == limits.MAX_DEVICES + 1)
