"""Nothing is lost: not to a dropped connection, a full disk, or a server that is killed."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from tests.cli.web.serving import Client, InProcess, in_step, last_move, play, slow_disk

RELEASED = sorted((Path(__file__).parents[2] / "releases").glob("*/served"))
assert RELEASED
SHOWN = ("seat", "players", "zones", "values", "awaited", "moves", "for")


def shown(client):
    return {key: client.game[key] for key in SHOWN}


def test_no_one_hears_of_a_move_until_it_is_on_disk(served):
    ana, bo = served.seated("pig")
    with slow_disk() as waiting:
        ana.send("move", round=ana.game["round"], move="roll", picks=[])
        assert waiting.wait(30)
        assert "choice" in [event["event"] for event in served.logged(ana.table)]
        in_step([bo])
        assert bo.game["round"] == Client(served, ana.table).game["round"] == ana.game["round"]
        with pytest.raises(TimeoutError):
            ana.socket.recv(0.05)
    assert ana.answer()["verdict"] == "right"


def test_a_move_that_cannot_be_saved_is_refused_and_can_be_made_again(served, monkeypatch, rules):
    ana, _ = players = served.seated("pig")
    before = served.logged(ana.table)

    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "No space left" in ana.move("roll")["reason"]
        assert served.http("/tables", {"game": "pig", "name": "Cy"}).status == 507
    assert served.logged(ana.table) == before
    play(players, steps=4)
    assert rules(f"replay {served.data}/tables/{ana.table}/game-1.jsonl").status == 0


def test_a_bot_tries_again_once_the_disk_has_room(served, monkeypatch):
    (ana,) = served.seated("snakes-and-ladders", ["Ana"], players=2, bot="random,speed=1000")
    outcomes = iter([None, OSError(errno.ENOSPC, "No space left on device")])

    def fsync(file):
        if failure := next(outcomes, None):
            raise failure

    monkeypatch.setattr(os, "fsync", fsync)
    monkeypatch.setattr("cli.web.clock._RETRY", 0.01)
    ana.roll()
    ana.until(lambda game: game["values"]["2.square"] > 0)
    assert [e["player"] for e in served.logged(ana.table) if e["event"] == "roll"] == [1, 2]


def test_a_player_who_comes_back_is_in_their_seat(served):
    _, bo = players = served.seated("crazy-eights")
    play(players, steps=5)
    bo.socket.close()
    assert shown(bo.again()) == shown(bo)


def test_after_kill_9_every_table_carries_on(serve, rules):
    served = serve(kind=InProcess)
    racing, bidding, waiting = (
        served.seated("hiyaloo", seconds=600),
        served.seated("goofspiel", options={"highest_card": 3}),
        served.seated("aces", start=False, players=3, variants=["pub"]),
    )
    play(racing, steps=5)
    play(bidding, steps=3)  # One bid of the second round is in, and still secret.
    served.stop()
    with (served.data / "tables" / racing[0].table / "game-1.jsonl").open("a") as log:
        log.write('{"event":"choice","pla')

    served = serve(kind=InProcess, port=served.port)
    for players in (racing, bidding):
        back = [player.again(served) for player in players]
        assert list(map(shown, back)) == list(map(shown, players))
        play(back, steps=3)
        assert rules(f"replay {served.data}/tables/{back[0].table}/game-1.jsonl").status == 0
    assert "result" in back[0].game
    host = waiting[0].again(served)
    host.ask("start")
    assert host.game["players"] == ["Ana", "Bo", "Bot 1"]
    assert served.logged(host.table)[0]["variants"] == ["pub"]


def test_a_restart_changes_no_roll(serve):
    def rolls(served, table):
        return [event["faces"] for event in served.logged(table) if event["event"] == "roll"]

    served = serve(seed=8)
    steady, broken = (served.seated("snakes-and-ladders") for _ in range(2))
    play(steady, steps=8)
    play(broken, steps=3)
    served.stop()
    served = serve()
    play([player.again(served) for player in broken], steps=5)
    assert rolls(served, broken[0].table) == rolls(served, steady[0].table)


def test_a_finished_game_is_downloaded_and_replayed(served, folder, rules, unhurried):
    ana, _ = players = served.seated("liars-dice", ("Ana", "بهرام"), options={"dice_each": 2})
    play(players)
    response = served.http(f"/t/{ana.table}/game-1.jsonl")
    assert "attachment" in response.getheader("content-disposition")
    assert ana.token.encode() not in response.body
    (folder / "game.jsonl").write_bytes(response.body)
    replayed = rules("replay game.jsonl")
    assert (replayed.status, ana.game["result"]["text"] in replayed.out) == (0, True)
    assert json.loads(response.body.splitlines()[-1])["event"] == "end"
    assert served.http(f"/t/{ana.table}/game-2.jsonl").status == 404


def test_a_damaged_log_is_kept_and_its_table_can_begin_anew(serve, caplog):
    served = serve()
    ana, _ = players = served.seated("pig")
    play(players, steps=3)
    served.stop()
    log = served.data / "tables" / ana.table / "game-1.jsonl"
    log.write_text(damaged := log.read_text().replace('"event":"choice"', '"event":"nap"'))
    ana = ana.again(serve())
    assert (ana.game, ana.about["games"]) == (None, 1)
    assert "cannot be carried on" in caplog.text
    assert ana.ask("start")["verdict"] == "done"
    assert log.read_text() == damaged


def test_a_damaged_record_is_named(serve):
    served = serve()
    opened = served.order("pig")
    served.stop()
    (served.data / "tables" / opened["table"] / "table.json").write_text("{")
    assert "`table.json` is damaged" in Client(serve(), **opened).about["reason"]


@pytest.mark.parametrize("stored", RELEASED, ids=lambda stored: stored.parent.name)
def test_a_table_that_any_release_stored_carries_on(serve, tmp_path, stored, rules, unhurried):
    shutil.copytree(stored, tmp_path / "data")
    (table,) = (tmp_path / "data/tables").iterdir()
    (person,) = json.loads((table / "table.json").read_text())["people"]
    ana = Client(serve(), table.name, person["token"])
    assert ana.game["players"] == ["Ana", "Bot 1"]
    assert [card["value"] for card in ana.game["zones"]["1.played"]] == [4, 5]
    while "result" not in ana.game:
        assert ana.act(last_move)["verdict"] == "right"
        ana.ask("ping")
        ana.until(lambda game: ana.is_awaited or "result" in game)
    assert rules(f"replay {table}/game-1.jsonl").status == 0
    assert ana.ask("start")["verdict"] == "done"


def test_a_table_from_a_newer_release_is_refused(serve):
    served = serve()
    opened = served.order("pig")
    served.stop()
    record = served.data / "tables" / opened["table"] / "table.json"
    record.write_text(json.dumps({"format": 2, "seats": {}}))
    assert "Upgrade tablerules" in Client(serve(), **opened).about["reason"]


def test_two_servers_do_not_write_to_one_table(serve):
    opened = serve().order("pig")
    assert "another `rules serve`" in Client(serve(), **opened).about["reason"]
