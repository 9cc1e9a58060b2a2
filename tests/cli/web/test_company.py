"""Who is at a table: leaving, removal, a bot for an idler, and who plays the rematch."""

import json

import pytest

from cli.web.catalogue import Entry
from tests.cli.web.serving import Client, in_step, play

pytestmark = pytest.mark.usefixtures("unhurried")

QUICK = "random,speed=1000"
OTHERS = ["pig", "snakes-and-ladders", "crazy-eights"]  # The whole shelf takes a second to read.
ONE_ROLL_EACH = """
    game: One roll each
    players: {min: 2, max: 3}
    dice: {die: [1, 2, 3, 4, 5, 6]}
    values: {score: {per: player}, rolls: 0}
    phases:
      turn:
        do: [roll die, set score to die, add 1 to rolls]
        next: [end if rolls == players, turn for next player]
    end: {winner: highest score}
"""


@pytest.fixture
def served(serve, write, monkeypatch):
    monkeypatch.setattr("cli.web.catalogue.bundled_games", lambda: OTHERS)
    return serve(Entry(write(ONE_ROLL_EACH), bot=QUICK), seed=3)


def goes_away(client, watcher):
    number = client.company["you"]
    client.socket.close()
    watcher.until(lambda _: not watcher.company["people"][number - 1]["here"])


def joins(served, table, name):
    client = Client(served, table)
    client.token = client.ask("join", name=name)["token"]
    return client


def dismissal(client):
    while (message := client.receive())["type"] != "dismissed":
        pass
    return message["reason"]


def test_one_who_leaves_the_lobby_frees_their_seat_and_their_name(served):
    ana, bo, cy = served.seated("own", ["Ana", "Bo", "Cy"], start=False)
    other_window = ana.again()
    assert ana.ask("leave")["verdict"] == "done"
    assert dismissal(other_window) == "You have left."
    in_step([bo, cy])
    assert (cy.company["seats"], cy.company["you"]) == (["Bo", "Cy", "Bot 1"], 2)
    assert ana.again().company["you"] is None
    joins(served, ana.table, "Ana")
    assert cy.ask("start")["reason"] == "The host starts the game."
    bo.ask("start")
    assert (bo.game["players"], bo.game["seat"]) == (["Bo", "Cy", "Ana"], 1)


def test_a_bot_plays_out_the_game_of_one_who_has_left_even_after_a_restart(served, serve):
    ana, bo = served.seated("own")
    bo.ask("leave")
    assert bo.roll()["reason"] == "You have no seat in a game here."
    served.stop()
    served = serve()
    ana = ana.again(served)
    assert bo.again(served).game["seat"] is Client(served, ana.table).game["seat"] is None
    ana.roll()
    ana.until(lambda game: "result" in game)
    ana.ask("start")
    assert ana.game["players"] == ["Ana", "Bot 1"]
    assert [person["name"] for person in ana.company["people"]] == ["Ana"]


def test_one_who_has_left_is_sent_their_hand_no_more(served):
    ana, bo = served.seated("crazy-eights", bot="random,speed=0.001")
    bo.ask("leave")
    bo.ask("look")
    assert bo.game["zones"] == Client(served, ana.table).game["zones"]
    assert {len(card) for card in bo.game["zones"]["2.hand"]} == {1}  # Its kind alone.


def test_only_the_host_removes_a_player(served):
    ana, bo, cy = served.seated("own", ["Ana", "Bo", "Cy"])
    assert "Only the host" in cy.ask("remove", name="Bo")["reason"]
    assert "Join the table" in Client(served, ana.table).ask("remove", name="Bo")["reason"]
    assert ana.ask("remove", name="Bo")["verdict"] == "done"
    assert dismissal(bo) == "The host has removed you."
    assert ana.ask("remove", name="Bo")["reason"] == "No one here is called Bo."
    ana.roll()
    cy.until(lambda game: game["awaited"] == [3])
    assert cy.roll()["verdict"] == "right"


def test_the_next_who_is_here_is_host_while_the_host_is_away(served):
    ana, bo = served.seated("own", start=False)
    goes_away(ana, bo)
    assert bo.company["host"] == 2
    assert ana.again().company["host"] == 1


def test_the_host_lets_a_bot_roll_for_an_idler_who_can_take_over_again(served):
    ana, bo = served.seated("snakes-and-ladders", bot=QUICK)
    assert ana.ask("replace", seat=2)["verdict"] == "refused"  # No one waits for Bo yet.
    ana.roll()
    assert ana.ask("replace", seat=2)["verdict"] == "done"
    ana.until(lambda game: game["values"]["2.square"] > 0)
    assert bo.ask("resume")["verdict"] == "done"
    assert not bo.company["people"][1]["replaced"]
    ana.roll()
    assert in_step([bo])[0].roll()["verdict"] == "right"


def test_any_player_can_do_so_after_a_while_for_the_host_may_be_the_idler(served, monkeypatch):
    _, bo = served.seated("own")
    assert "keeps the table waiting" in bo.ask("replace", seat=1)["reason"]
    monkeypatch.setattr("cli.web.seat_changes.SECONDS_IDLE", 0)
    assert bo.ask("replace", seat=1)["verdict"] == "done"
    bo.until(lambda game: game["awaited"] == [2])


def test_an_idler_who_moves_is_back(served):
    ana, bo = served.seated("own", bot="random,speed=0.001")
    ana.roll()
    ana.ask("replace", seat=2)
    in_step([bo])
    assert bo.company["people"][1]["replaced"]
    bo.roll()
    bo.until(lambda _: not bo.company["people"][1]["replaced"])


def test_an_absent_friend_shuts_no_newcomer_out_of_a_full_table(served):
    ana, bo, cy = players = served.seated("own", ["Ana", "Bo", "Cy"])
    play(players)
    assert "Every seat is taken" in Client(served, ana.table).ask("join", name="Di")["reason"]
    goes_away(bo, ana)
    di = joins(served, ana.table, "Di")
    for client in in_step([ana, di]):
        assert (client.company["seats"], client.company["lineup"]) == (
            ["Ana", "Cy", "Di"],
            [1, 3, 4],
        )
    cy.ask("start")
    in_step([ana, di])
    assert [client.game["seat"] for client in (ana, cy, di)] == [1, 2, 3]
    assert di.game["players"] == ["Ana", "Cy", "Di"]

    bo = bo.again()
    assert (bo.game["seat"], bo.company["you"], bo.company["lineup"]) == (None, 4, [1, 2, 3])
    cy.ask("leave")
    assert in_step([bo])[0].company["seats"] == ["Ana", "Di", "Bo"]


def test_before_the_first_game_an_absent_friend_keeps_a_seat_that_no_one_needs(served):
    ana, bo = served.seated("own", start=False)
    goes_away(bo, ana)
    assert joins(served, ana.table, "Cy").company["seats"] == ["Ana", "Bo", "Cy"]
    assert joins(served, ana.table, "Di").company["seats"] == ["Ana", "Cy", "Di"]


def test_the_list_of_those_who_are_away_has_a_limit(served, monkeypatch):
    monkeypatch.setattr("cli.web.company.MAX_ABSENT", 2)
    ana, bo = served.seated("own", start=False)
    goes_away(bo, ana)
    cy = joins(served, ana.table, "Cy")
    in_step([ana])
    goes_away(cy, ana)
    assert "limit of 2 people" in Client(served, ana.table).ask("join", name="Di")["reason"]


def test_a_rematch_stands_still_for_those_who_are_reading_the_result(served):
    ana, bo = players = served.seated("own", hello={"holds": True})
    play(players)
    bo.ask("start")
    assert (bo.held, json.loads(bo.raw[-2])["started_by"]) == ([1], "Bo")
    clock = served.rooms.by_token[ana.table].clock
    assert ana.ask("go on", round="1.2")["verdict"] == "done"
    assert (ana.held, clock.round) == ([1], "")
    ana.ask("go on", round=ana.game["round"])
    assert (in_step([bo])[0].held, clock.round) == ([], ana.game["round"])


def test_an_edit_shows_on_the_shelf_at_once_and_so_do_its_errors(served, write):
    def shelf():
        own, *others = json.loads(served.http("/games").body)
        assert "Pig" in [game["title"] for game in others]
        return own

    first = shelf()
    assert (first["title"], shelf()) == ("One roll each", first)
    write(ONE_ROLL_EACH.replace("score to die", "scoer to die"))
    assert shelf()["problems"] == [
        {
            "place": "game.yaml:7:24",
            "message": "Nothing is called `scoer`. Did you mean `score`?",
            "rule": "do: [roll die, set scoer to die, add 1 to rolls]",
        }
    ]
    write(ONE_ROLL_EACH.replace("One roll each", "Roll-off"))
    mended = shelf()
    assert (mended["title"], "problems" in mended) == ("Roll-off", False)
    assert mended["edition"] != first["edition"]


def test_a_file_that_has_gone_is_named_on_the_shelf(served, folder):
    (folder / "game.yaml").unlink()
    (problem,) = json.loads(served.http("/games").body)[0]["problems"]
    assert "no file or bundled game called `game.yaml`" in problem["message"]
