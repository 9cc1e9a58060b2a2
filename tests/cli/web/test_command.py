"""`rules serve` itself. With `--lan` the network is a mock, and nothing listens beyond loopback."""

import json
import signal
import socket
from types import SimpleNamespace

import pytest
import segno

from cli.web import network
from tests.cli.web.serving import Client, InProcess


@pytest.fixture
def started(monkeypatch, folder):
    """Stops the command short of serving, and records what it had asked for."""
    asked, create = SimpleNamespace(), socket.create_server

    def on_loopback(address, **options):
        asked.address = address
        return create(("127.0.0.1", 0), **options)

    monkeypatch.setattr("socket.create_server", on_loopback)
    monkeypatch.setattr("cli.web.app.application", lambda rooms, lan: (rooms, lan))
    monkeypatch.setattr(
        "cli.web.server.serve", lambda app, _: vars(asked).update(rooms=app[0], lan=app[1])
    )
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: folder / "home" / name)
    return asked


def interfaces(monkeypatch, **addresses):
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in addresses.items()}
    stats = {name: SimpleNamespace(isup=name != "down") for name in addresses}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
    monkeypatch.setattr("psutil.net_if_stats", lambda: stats)


def test_it_listens_on_loopback_and_keeps_tables_in_the_data_folder(started, rules, folder):
    outcome = rules("serve")
    assert (outcome.status, started.address, started.lan) == (0, ("127.0.0.1", 8642), False)
    assert "Open http://127.0.0.1:" in outcome.out
    assert started.rooms.store.tables == folder / "home/tablerules/tables"


def test_lan_prints_a_link_and_its_qr_code(started, rules, monkeypatch, capsys):
    interfaces(monkeypatch, lo="127.0.0.1", wlan0="192.168.1.20")
    outcome = rules("serve --lan")
    assert (started.address[0], started.lan) == ("0.0.0.0", True)
    assert started.rooms.link.startswith("http://192.168.1.20:")
    segno.make_qr(f"{started.rooms.link}/").terminal(compact=True)
    assert capsys.readouterr().out in outcome.out
    assert f"{started.rooms.link}/" in outcome.out


def test_lan_without_a_network_says_so(started, rules, monkeypatch):
    interfaces(monkeypatch, lo="127.0.0.1")
    assert "on no network" in rules("serve --lan").err


def test_the_home_network_comes_before_virtual_ones(monkeypatch):
    addresses = {"docker0": "172.17.0.1", "eth0": "10.0.0.5", "wlan0": "192.168.1.20"}
    interfaces(monkeypatch, **addresses, down="192.168.9.9", unset="169.254.3.3")
    assert network.lan_addresses() == ["192.168.1.20", "10.0.0.5", "172.17.0.1"]


def test_an_invitation_names_the_address_on_the_network(serve):
    served = serve(link="http://192.168.1.20:8642")
    opened = served.order("pig")
    invitation = Client(served, **opened).about["invitation"]
    assert invitation == f"http://192.168.1.20:8642/t/{opened['table']}"
    assert b"<svg" in served.http(f"/t/{opened['table']}/qr.svg").body


def test_the_flags_set_up_the_form_of_the_file(started, rules):
    rules("serve aces -v pub --set roll_off=no -p 5 --bot random,speed=2")
    form = started.rooms.catalogue.form("own", None)
    assert [variant["name"] for variant in form["variants"] if variant["chosen"]] == ["pub"]
    assert [option["default"] for option in form["options"]] == [1, False]
    assert (form["default_players"], form["bot"]) == (5, "random,speed=2")
    assert "aces" not in started.rooms.catalogue.entries


@pytest.mark.parametrize(
    ("line", "message"),
    [("acez", "Did you mean `aces`"), ("-v pub", "Name the game"), ("aces -p 1", "3 to 100")],
)
def test_a_mistake_is_reported_before_anything_is_served(started, rules, line, message):
    outcome = rules(f"serve {line}")
    assert (outcome.status, message in outcome.err, vars(started)) == (2, True, {})


def test_a_port_in_use_is_named(served, rules):
    outcome = rules(f"serve --port {served.port} --data other")
    assert (outcome.status, f"Port {served.port} is in use" in outcome.err) == (2, True)


def test_ctrl_c_stops_it_with_players_still_connected(serve, capfd):
    served = serve("pig", kind=InProcess)
    assert json.loads(served.http("/games/own").body)["title"] == "Pig"
    served.seated("own")
    served.process.send_signal(signal.SIGINT)
    assert served.process.wait(30) == 130
    assert "Traceback" not in capfd.readouterr().err
