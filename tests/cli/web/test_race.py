"""Races among people: arrival decides, every claim is answered, and silence has its limit."""

import statistics
from random import Random

import pytest

from cli.reaction import reaction_time
from cli.web.catalogue import Entry
from dsl.bots import read_bot
from tests.cli.web.serving import in_step, monsters, play

pytestmark = pytest.mark.usefixtures("unhurried")


def race_with_a_match(players):
    """Rolls and passes until some card matches, and gives that card."""
    while True:
        play(players, steps=1)
        if found := monsters(players[0].game):
            return found[0]
        play(players, steps=len(players))


def test_the_first_claim_to_arrive_wins_and_the_second_costs_nothing(served):
    ana, bo = players = served.seated("hiyaloo")
    card = race_with_a_match(players)
    assert bo.move("grab", card)["verdict"] == "right"
    late = ana.move("grab", card)
    assert (late["verdict"], late["reason"]) == ("too late", "Someone was quicker.")
    assert ana.game["zones"]["2.pile"] == [card]
    assert ana.game["awaited"] == [1]
    assert ana.move("pass")["verdict"] == "right"


def test_of_claims_sent_at_once_exactly_one_counts(served):
    players = served.seated("hiyaloo", "ABCDEF")
    card = race_with_a_match(players)
    for number, player in enumerate(players):
        player.send("move", id=number, round=player.game["round"], move="grab", picks=[card])
    answers = [player.answer() for player in players]
    assert [answer["id"] for answer in answers] == list(range(6))
    assert sorted(answer["verdict"] for answer in answers) == ["right"] + ["too late"] * 5
    grabs = [e["player"] for e in served.logged(players[0].table) if e.get("move") == "grab"]
    assert [answers[seat - 1]["verdict"] for seat in grabs] == ["right"]


def test_a_wrong_claim_is_told_so_and_uses_up_the_move(served):
    ana, _ = players = served.seated("hiyaloo")
    card = race_with_a_match(players)
    assert ana.move("grab", monsters(ana.game, matching=False)[0])["verdict"] == "wrong"
    second = ana.move("grab", card)
    assert (second["verdict"], second["reason"]) == ("too late", "You have had your move.")
    assert card in ana.game["zones"]["table"]


def test_a_claim_meant_for_an_earlier_round_never_counts(served):
    ana, _ = players = served.seated("hiyaloo")
    play(players, steps=1)
    earlier = ana.game["round"]
    play(players, steps=2)
    card = race_with_a_match(players)
    before = served.logged(ana.table)
    assert ana.move("grab", card, round=earlier)["verdict"] == "too late"
    assert served.logged(ana.table) == before
    assert ana.move("grab", card)["verdict"] == "right"


def test_races_in_a_loop_within_one_phase_are_different_rounds(serve, write):
    file = write("""
        game: Snap
        players: 2
        values: {snaps: 0}
        phases:
          play:
            do:
              - while: snaps < 5
                do: race snap
            next: end
        moves:
          snap:
            do:
              - add 1 to snaps
              - stop race
        end: {winner: you}
    """)
    ana, bo = serve(Entry(file)).seated("own")
    assert ana.move("snap")["verdict"] == "right"
    assert bo.move("snap")["verdict"] == "too late"
    assert bo.move("snap")["verdict"] == "right"


def test_a_claim_from_the_last_game_does_not_count_in_the_rematch(served):
    ana, _ = players = served.seated("goofspiel", options={"highest_card": 1})
    earlier, card = ana.game["round"], ana.game["moves"][0]["picks"][0]
    play(players)
    ana.ask("start")
    assert ana.move("bid", card, round=earlier)["verdict"] == "too late"


def test_after_the_time_limit_silence_is_the_move_that_the_rules_name(served):
    ana, bo, cy = players = served.seated("hiyaloo", ("Ana", "Bo", "Cy"), seconds=1)
    assert ana.game["seconds_left"] is None
    ana.roll()
    in_step(players)
    assert 0 < bo.game["seconds_left"] <= 1
    cy.until(lambda game: game["for"] == "roll")
    choices = [(e["player"], e["move"]) for e in served.logged(ana.table) if e["event"] == "choice"]
    assert choices == [(1, "pass"), (2, "pass"), (3, "pass")]


def test_where_the_rules_name_no_move_for_silence_there_is_no_limit(served):
    ana, _ = served.seated("goofspiel", seconds=1)
    assert ana.game["seconds_left"] is None


def test_bots_wait_for_their_reaction_time(served, monkeypatch):
    asked = []

    def reaction(bot, race):
        asked.append((bot.speed, race))
        return 3600 if len(asked) == 1 else 0

    monkeypatch.setattr("cli.web.clock.reaction_time", reaction)
    (ana,) = served.seated("hiyaloo", ["Ana"], players=3, bot="sharp,speed=2")
    ana.roll()
    ana.until(lambda game: game["awaited"] == [1, 2])
    assert asked == [(2000, True), (2000, True)]


def test_reaction_times_are_human_and_follow_speed():
    def times(speed):
        bot, rng = read_bot(f"random,speed={speed}", []), Random(1)
        return [reaction_time(bot, True, rng) for _ in range(500)]

    assert min(times(1)) > 1 and 2 < statistics.median(times(1)) < 5
    assert len(set(times(1))) == 500
    assert times(2) == pytest.approx([time / 2 for time in times(1)])
