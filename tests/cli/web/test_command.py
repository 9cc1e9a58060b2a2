"""`rules serve` itself. With `--lan` the network is a mock, and nothing listens beyond loopback."""

import json
import signal
import socket
from types import SimpleNamespace
from unittest import mock
from urllib.parse import urlsplit

import pytest
import segno

from cli.web import network, routing_table
from cli.web.app import application
from tests.cli.web.serving import Client, InProcess
from tests.programs import posix_only


@pytest.fixture
def started(monkeypatch, folder):
    """Stops the command short of serving, and records what it had asked for."""
    asked, create = SimpleNamespace(), socket.create_server

    def on_loopback(address, **options):
        asked.addresses = [*getattr(asked, "addresses", []), address]
        return create(("127.0.0.1", 0), **options)

    monkeypatch.setattr("socket.create_server", on_loopback)
    monkeypatch.setattr("cli.web.app.application", lambda rooms, lan: (rooms, lan))
    monkeypatch.setattr(
        "cli.web.server.serve", lambda app, *_: vars(asked).update(rooms=app[0], lan=app[1])
    )
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: folder / "home" / name)
    return asked


def interfaces(monkeypatch, table="", **addresses):
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in addresses.items()}
    stats = {name: SimpleNamespace(isup=name != "down") for name in addresses}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
    monkeypatch.setattr("psutil.net_if_stats", lambda: stats)
    monkeypatch.setattr(routing_table, "_routing_table", lambda system: table)


def test_it_listens_on_loopback_and_keeps_tables_in_the_data_folder(started, rules, folder):
    outcome = rules("serve")
    assert (outcome.status, started.addresses, started.lan) == (0, [("127.0.0.1", 8642)], False)
    assert "Open http://127.0.0.1:" in outcome.out
    assert started.rooms.store.tables == folder / "home/tablerules/tables"


def test_lan_prints_a_link_and_its_qr_code(started, rules, monkeypatch, capsys):
    interfaces(monkeypatch, lo="127.0.0.1", wlan0="192.168.1.20")
    outcome = rules("serve --lan")
    assert (started.addresses, started.lan) == ([("0.0.0.0", 8642)], True)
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
    assert [found.name for found in network.interfaces()] == ["wlan0", "eth0", "docker0"]


@pytest.mark.parametrize(
    "name",
    ["VMware Network Adapter VMnet8", "vEthernet (WSL)", "bridge100", "vnic0", "utun3", "NordVPN"],
)
def test_without_a_default_route_a_virtual_adapter_is_known_by_its_name(monkeypatch, name):
    interfaces(monkeypatch, **{name: "192.168.2.1", "Ethernet 2": "192.168.56.1"}, en0="10.0.0.5")
    assert network.interfaces()[0].name == "en0"


LINUX = """\
Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
tun0\t00000000\t0100080A\t0003\t0\t0\t50\t00000000\t0\t0\t0
other\t00000000\t0102A8C0\t0003\t0\t0\t0\t00000080\t0\t0\t0
wire\t00000000\t0101A8C0\t0003\t0\t0\t20100\t00000000\t0\t0\t0
air\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
other\t00000000\t00000000\t0001\t0\t0\t0\t00000000\t0\t0\t0
other\t0002A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
"""
WINDOWS = """\
IPv4-Routentabelle\r
Aktive Routen:\r
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik\r
          0.0.0.0          0.0.0.0      192.168.1.1     192.168.1.20    281\r
          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.5     35\r
          0.0.0.0          0.0.0.0   Auf Verbindung       192.168.2.1      0\r
          0.0.0.0        128.0.0.0      192.168.2.9      192.168.2.1      1\r
Ständige Routen:\r
          0.0.0.0          0.0.0.0      192.168.2.9  Standard\r
"""
MACOS = """\
Internet:
Destination        Gateway            Flags               Netif Expire
default            link#18            UCSg                 tun0
default            10.0.0.1           UGScg                 air
default            192.168.1.1        UGScIg       3   0   wire
default            link#20            UCSIg               other      !
192.168.2          link#20            UC                  other      !
"""


@pytest.mark.parametrize("table", [LINUX, WINDOWS, MACOS], ids=["Linux", "Windows", "macOS"])
def test_lan_takes_the_default_route_and_lists_the_others(started, rules, monkeypatch, table):
    addresses = {"other": "192.168.2.1", "wire": "192.168.1.20", "tun0": "10.8.0.2"}
    interfaces(monkeypatch, table, **addresses, air="10.0.0.5")
    lines = rules("serve --lan").out.splitlines()
    assert started.rooms.link.startswith("http://10.0.0.5:")
    assert f"On this network: {started.rooms.link}/ (air)" in lines
    assert [line.split() for line in lines if "--host" in line] == [
        ["--host", "192.168.1.20", "wire"],
        ["--host", "192.168.2.1", "other"],
        ["--host", "10.8.0.2", "tun0"],
    ]


@pytest.mark.parametrize(("system", "program"), [("win32", "route"), ("darwin", "netstat")])
def test_each_system_is_asked_for_its_table_and_may_fail(monkeypatch, system, program):
    def run(command, **options):
        return SimpleNamespace(stdout=command[0].encode() + b"\x84")

    monkeypatch.setattr("subprocess.run", run)
    assert routing_table._routing_table(system) == f"{program}\ufffd"
    monkeypatch.setattr("subprocess.run", mock.Mock(side_effect=FileNotFoundError))
    assert routing_table._routing_table(system) == ""


@pytest.mark.parametrize(
    ("flags", "listening", "invited"),
    [
        ("--host 10.0.0.5", ["127.0.0.1", "10.0.0.5"], "10.0.0.5"),
        ("--host 0.0.0.0", ["0.0.0.0"], "192.168.1.20"),
        ("--host localhost", ["127.0.0.1"], None),
        ("--lan --host 10.0.0.5", ["0.0.0.0"], "10.0.0.5"),
        ("--lan --host Games.example", ["0.0.0.0"], "games.example"),
    ],
)
def test_host_says_where_to_listen_and_what_the_links_name(
    started, rules, monkeypatch, flags, listening, invited
):
    interfaces(monkeypatch, eth0="10.0.0.5", wlan0="192.168.1.20")
    assert rules(f"serve {flags}").status == 0
    assert [address for address, _ in started.addresses] == listening
    assert (urlsplit(started.rooms.link).hostname, started.lan) == (invited, bool(invited))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--host 10.0.0.6", "not an address of this computer, which has 10.0.0.5 (eth0)."),
        ("--host games.example", "add `--lan`"),
        ("--lan --host 127.0.0.1", "No other computer can reach"),
        ("--lan --host 10.0.0.256", "takes an IPv4 address"),
        ("--lan --host http://10.0.0.5:80", "takes an IPv4 address"),
        ("--host ''", "takes an IPv4 address"),
    ],
)
def test_a_host_that_cannot_work_is_refused(started, rules, monkeypatch, flags, message):
    interfaces(monkeypatch, eth0="10.0.0.5")
    outcome = rules(f"serve {flags}")
    assert (outcome.status, message in outcome.err, vars(started)) == (2, True, {})


def test_the_server_goes_by_the_name_in_its_links():
    guard = application(SimpleNamespace(link="http://games.example:8642"), lan=True)
    assert not guard.objection("games.example:8642", "http://games.example:8642")
    assert guard.objection("other.example:8642", None)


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


@posix_only
def test_ctrl_c_stops_it_with_players_still_connected(serve, capfd):
    served = serve("pig", kind=InProcess)
    assert json.loads(served.http("/games/own").body)["title"] == "Pig"
    served.seated("own")
    served.process.send_signal(signal.SIGINT)
    assert served.process.wait(30) == 130
    assert "Traceback" not in capfd.readouterr().err
