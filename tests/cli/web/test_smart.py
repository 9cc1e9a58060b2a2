"""Smart bots and hints at the web table, whose searches run beside the server's loop."""

import json
import queue
import threading
from contextlib import contextmanager

import pytest

from cli.web.catalogue import Entry
from interpreter.play.halting import halt_if_unwanted
from interpreter.search import learning
from interpreter.search.smart import Smart
from tests.cli.web.serving import PATIENCE, eventually, in_step, play
from tests.searching import NIM, SCRAMBLE, written

pytestmark = pytest.mark.usefixtures("quick_search", "unhurried")

QUICK = "smart,effort=50,speed=1000"


@pytest.fixture
def hosting(serve, tmp_path):
    return lambda rules, **given: serve(Entry(written(rules, tmp_path), **given), seed=1)


@contextmanager
def held(owner, name):
    """Calls of that function wait until the block ends. Gives a queue of their arguments."""
    calls, released, real = queue.Queue(), threading.Event(), getattr(owner, name)

    def waiting(*given):
        calls.put(given)
        while not released.wait(0.01):
            halt_if_unwanted()
        return real(*given)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, waiting)
        try:
            yield calls
        finally:
            released.set()


def told(client, kind):
    while not (found := [m for m in map(json.loads, client.raw) if m["type"] == kind]):
        client.receive()
    return found[-1]


def test_the_form_offers_three_levels_beside_the_games_own_bot(served):
    pig, craps = (json.loads(served.http(f"/games/{game}").body) for game in ("pig", "craps"))
    assert (list(pig["levels"]), pig["bot"]) == (["easy", "normal", "hard"], "hold-at-20")
    assert (craps["levels"], craps["has_choices"]) == ({}, False)
    for bot in pig["levels"].values():
        served.order("pig", bot=bot)


def test_a_host_cannot_ask_for_more_effort_than_the_server_offers(hosting):
    served = hosting(NIM, bot="smart,effort=20000")
    served.order("own")
    for game, effort, limit in (("own", 20_001, b"20,000"), ("pig", 10_001, b"10,000")):
        order = {"game": game, "name": "Ana", "bot": f"smart,effort={effort}"}
        assert b"has a limit of " + limit in served.http("/tables", order).body


def test_it_punishes_a_mistake_also_after_a_restart(hosting):
    served = hosting(NIM)
    (ana,) = served.seated("own", ["Ana"], players=2, bot=QUICK, hints=True)
    ana.move("take", 2)
    ana.until(lambda game: game["values"]["heap"] == 3)
    served.stop()
    ana = ana.again(hosting(NIM))
    assert ana.about["hints"]
    ana.move("take", 1)
    ana.until(lambda game: "result" in game)
    assert ana.game["result"]["winners"] == [2]


def test_while_one_game_is_learnt_other_tables_think_and_play(hosting):
    served = hosting({**NIM, "players": {"min": 2, "max": 3}})
    (ready,) = served.seated("own", ["Ana"], players=2, bot=QUICK)
    ready.move("take", 2)
    ready.until(lambda game: game["values"]["heap"] == 3)
    with held(learning, "learn") as calls:
        waiting = [served.seated("own", ["Bo"], players=3, bot=QUICK)[0] for _ in range(3)]
        calls.get(timeout=PATIENCE)
        assert [told(one, "learning")["share"] for one in waiting] == [0, 0, 0]
        assert waiting[0].move("take", 1)["verdict"] == "right"
        ready.move("take", 1)
        ready.until(lambda game: "result" in game)
        play(served.seated("pig"), steps=3)
    waiting[0].until(lambda game: game["values"]["heap"] < 6)
    assert calls.empty()
    eventually(lambda: waiting[0].ask("ping") and told(waiting[0], "learning")["share"] is None)


def test_a_move_for_a_position_that_has_changed_is_thought_out_again(hosting, monkeypatch):
    served, options, real = hosting(SCRAMBLE), [], Smart.advice

    def advice(smart, game, seat, *rest):
        options.append(len(game.options(seat)))
        return real(smart, game, seat, *rest)

    monkeypatch.setattr(Smart, "advice", advice)
    with held(Smart, "advice") as calls:
        (ana,) = served.seated("own", ["Ana"], players=2, bot=QUICK)
        calls.get(timeout=PATIENCE)
        assert ana.move("claim", {"kind": "prize", "worth": 3})["verdict"] == "right"
    ana.until(lambda game: "result" in game)
    assert options == [3, 2]


def test_a_player_who_comes_back_while_the_bot_thinks_keeps_the_move(hosting):
    ana, bo = hosting(NIM).seated("own", bot=QUICK)
    ana.move("take", 1)
    bo.socket.close()
    with held(Smart, "advice") as calls:
        eventually(lambda: ana.ask("replace", seat=2)["verdict"] == "done")
        calls.get(timeout=PATIENCE)
        (bo,) = in_step([bo.again()])
    assert bo.move("take", 2)["verdict"] == "right"
    assert in_step([ana])[0].game["values"]["heap"] == 4


def test_a_search_that_fails_does_not_stop_the_table(hosting, monkeypatch, caplog):
    def fail(*given):
        raise MemoryError

    monkeypatch.setattr(Smart, "advice", fail)
    (ana,) = hosting(NIM).seated("own", ["Ana"], players=2, bot=QUICK, hints=True)
    ana.ask("hint", round=ana.game["round"])
    assert told(ana, "hint")["moves"] == []
    ana.move("take", 1)
    ana.until(lambda game: game["values"]["heap"] < 6)
    assert "A search in Nim failed" in caplog.text
    caplog.clear()


def test_hints_are_off_unless_the_host_allows_them(hosting):
    ana, _ = hosting(NIM).seated("own")
    assert "not allowed" in ana.ask("hint", round=ana.game["round"])["reason"]


def test_a_hint_is_searched_for_once_and_told_to_its_seat_alone(hosting):
    ana, bo = hosting(NIM).seated("own", hints=True)
    now, heard = ana.game["round"], len(bo.raw)
    with held(Smart, "advice") as calls:
        assert {ana.ask("hint", round=now)["verdict"] for _ in range(10)} == {"done"}
        calls.get(timeout=PATIENCE)
    best, other = told(ana, "hint")["moves"]
    assert (best["picks"], other["picks"], best["prospect"][:5]) == ([1], [2], "wins ")
    assert calls.empty()
    assert "nothing to choose" in bo.ask("hint", round=now)["reason"]
    assert {json.loads(text)["type"] for text in bo.raw[heard:]} <= {"answer", "learning"}
    ana.move("take", 1)
    assert ana.ask("hint", round=now)["verdict"] == "too late"
