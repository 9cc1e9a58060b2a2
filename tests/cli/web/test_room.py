"""People at a table: hosting, joining, leaving, the end and the rematch."""

import json

import pytest

from cli.web.catalogue import Entry
from tests.bundled import each_game
from tests.cli.web.serving import Client, eventually, in_step, last_move, play

pytestmark = pytest.mark.usefixtures("unhurried")

TIED = """
    game: Dead heat
    players: 2
    values: {score: {per: player}, luck: {per: player}}
    phases:
      turn:
        do: choose go
        next: end
    moves:
      go: {do: add 1 to luck}
    end: {winner: highest score}
    tiebreaks: [highest luck]
"""


def test_the_host_picks_the_game_its_variants_and_its_options(served):
    form = json.loads(served.http("/games/aces?variant=pub").body)
    assert {"pub": True, "pass-threes": False}.items() <= {
        variant["name"]: variant["chosen"] for variant in form["variants"]
    }.items()
    assert {o["name"]: o["default"] for o in form["options"]}["dice_each"] == 1
    order = {"variants": ["pub"], "options": {"dice_each": 2, "roll_off": False}, "players": 5}
    ana, _ = served.seated("aces", **order)
    assert ana.about["variants"] == ["pub"]
    assert ana.game["players"] == ["Ana", "Bo", "Bot 1", "Bot 2", "Bot 3"]
    assert (len(ana.game["zones"]["5.hand"]), ana.game["turn"]) == (2, 1)


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ({"game": "../rulesets/aces"}, "no such game"),
        ({"variants": ["pubb"]}, "Did you mean `pub`"),
        ({"options": {"dice_each": 0}}, "dice_each"),
        ({"options": {"dice_each": [1]}}, "An option is"),
        ({"options": {"dice_each": 10**6}}, "limit"),
        ({"players": 2}, "3 to 100 players"),
        ({"bot": "optimal"}, "no strategy"),
        ({"seconds": 0}, "1 to 600 seconds"),
        ({"name": " "}, "give a name"),
    ],
)
def test_a_bad_order_is_refused_with_its_reason_and_leaves_nothing(served, order, reason):
    response = served.http("/tables", {"game": "aces", "name": "Ana", **order})
    assert response.status in (400, 404)
    assert reason in json.loads(response.body)["reason"]
    assert not list((served.data / "tables").iterdir())


def test_an_edit_to_the_file_shows_at_the_next_table_and_not_at_the_last(serve, write):
    served = serve(Entry(write(TIED)))
    first = served.order("own")
    write(TIED.replace("Dead heat", "Photo finish"))
    assert Client(served, **served.order("own")).about["title"] == "Photo finish"
    assert Client(served, **first).about["title"] == "Dead heat"


def test_friends_add_seats_up_to_the_most_that_the_game_takes(served):
    players = served.seated("hiyaloo", "ABCDEF", start=False, players=2)
    assert players[0].company["seats"] == list("ABCDEF")
    assert "Every seat is taken" in Client(served, players[0].table).ask("join", name="G")["reason"]


def test_no_two_players_share_a_name(served):
    (ana,) = served.seated("hiyaloo", ["Ana"], start=False, players=3)
    friend = Client(served, ana.table)
    assert "another name" in friend.ask("join", name=" ana ")["reason"]
    friend.ask("join", name="Bot 1")
    assert friend.company["seats"] == ["Ana", "Bot 1", "Bot 2"]


def test_the_host_starts_the_game_unless_the_host_has_gone(served):
    ana, bo = served.seated("pig", start=False)
    assert bo.ask("start")["reason"] == "The host starts the game."
    ana.socket.close()
    bo.until(lambda _: not bo.company["people"][0]["here"])
    assert bo.ask("start")["verdict"] == "done"
    assert bo.ask("start")["reason"] == "A game is under way."


@each_game
def test_every_game_is_played_against_bots(served, game):
    (ana,) = served.seated(game, ["Ana"], players=_default(served, game), bot="random,speed=1000")
    for _ in range(6):
        ana.until(lambda now: ana.is_awaited or "result" in now)
        if "result" not in ana.game:
            assert ana.act(last_move)["verdict"] != "refused"
            ana.ask("ping")
    assert any(
        e["event"] in ("roll", "choice") and e["player"] == 1 for e in served.logged(ana.table)
    )


def _default(served, game):
    return json.loads(served.http(f"/games/{game}").body)["default_players"]


def test_choosing_to_roll_needs_no_second_tap(served):
    ana, _ = served.seated("pig")
    ana.move("roll")
    ana.ask("ping")
    assert [event["event"] for event in ana.game["events"]][:2] == ["choice", "roll"]


def test_a_bot_takes_over_from_a_player_who_has_left_until_they_are_back(served):
    ana, bo = served.seated("snakes-and-ladders", bot="random,speed=1000")
    assert "who has left" in ana.ask("replace", seat=2)["reason"]
    bo.socket.close()
    ana.until(lambda _: not ana.company["people"][1]["here"])
    assert "Only a player" in Client(served, ana.table).ask("replace", seat=2)["reason"]
    assert ana.ask("replace", seat=2)["verdict"] == "done"
    ana.roll()
    ana.until(lambda game: game["values"]["2.square"] > 0)
    bo = bo.again()
    ana.until(lambda _: not ana.company["people"][1]["replaced"])
    ana.roll()
    in_step([ana, bo])
    assert bo.roll()["verdict"] == "right"


def test_a_table_that_no_one_is_at_stands_still(served):
    (ana,) = served.seated("hiyaloo", ["Ana"], players=2)
    ana.roll()
    clock = served.rooms.by_token[ana.table].clock
    assert clock.timers
    ana.socket.close()
    eventually(lambda: not clock.timers)
    assert ana.again().game["seconds_left"] > 14


def test_the_end_has_the_standings_and_the_deciding_tiebreak(serve, write):
    ana, bo = players = serve(Entry(write(TIED))).seated("own")
    play(players)
    result = bo.game["result"]
    assert result == ana.again().game["result"]
    assert (result["text"], result["winners"]) == ("Ana wins.", [1])
    assert (
        result["decider"] == "A tiebreak decided: it goes to the tied player with the highest luck."
    )
    luck = result["headings"].index("luck")
    assert [(row[0], int(row[luck])) for row in result["rows"]] == [("Ana", 1), ("Bo", 0)]


def test_someone_who_joins_late_watches_and_has_a_seat_in_the_rematch(served):
    ana, bo = players = served.seated("goofspiel", options={"highest_card": 2})
    cy = Client(served, ana.table)
    cy.ask("join", name="Cy")
    assert cy.move("bid", ana.game["moves"][0]["picks"][0])["verdict"] == "refused"
    play(players)
    assert bo.ask("start")["verdict"] == "done"
    cy.until(lambda game: game["number"] == 2)
    assert (cy.game["seat"], cy.game["players"], len(cy.game["moves"])) == (
        3,
        ["Ana", "Bo", "Cy"],
        2,
    )
    assert served.http(f"/t/{ana.table}/game-1.jsonl").status == 200


def test_a_fault_in_the_rules_ends_the_game_with_its_place(serve, write):
    served = serve(Entry(write(TIED.replace("add 1 to luck", "add 1 / score to luck"))))
    ana, _ = players = served.seated("own")
    play(players)
    assert "game.yaml:9" in ana.game["result"]["text"]
    assert "divides by zero" in ana.game["result"]["text"]
    assert ana.ask("start")["verdict"] == "done"


def test_a_game_without_any_choice_ends_at_once(serve, write):
    endless = "{game: Idle, players: 1, values: {n: 0}, end: {when: n == 900, winner: you},"
    served = serve(Entry(write(endless + " phases: {turn: {do: add 1 to n, next: turn}}}")))
    (ana,) = served.seated("own", ["Ana"])
    assert (ana.game["values"], ana.game["result"]["winners"]) == ({"n": 900}, [1])


def test_the_rules_are_those_of_the_table(served):
    opened = served.order("aces", options={"dice_each": 7})
    book = json.loads(served.http(f"/t/{opened['table']}/rules").body)
    assert book["title"] == "Aces"
    assert "7" in json.dumps(book["sections"]) or "seven" in json.dumps(book["sections"])
