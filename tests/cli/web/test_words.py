"""The author's words reach each client as its seat may know them, and holds keep the table."""

import json

import pytest

from cli.web.catalogue import Entry
from tests.cli.web.serving import Client, in_step, play
from tests.cli.web.test_languages import plain, texts

pytestmark = pytest.mark.usefixtures("unhurried")

# Each has a 2 and a 5 in hand, and the deck holds a 9.
BIDS = """
    game: Bids
    players: {min: 2, max: 3}
    options: {stake: {default: 1, help: What a bid pays}}
    cards:
      card: {list: [{name: Two, pips: 2}, {name: Five, pips: 5}]}
      prize: {list: [{name: Nine}]}
    zones:
      deck: {holds: prize, stack: true, seen_by: nobody}
      hand: {holds: card, per: player, seen_by: owner}
      pile: {holds: card, per: player}
    values: {best: -1, helper: 0}
    setup:
      - put card in hand for each player
      - put prize in deck
    phases:
      turn:
        do: choose bid or call or peek or guess
        next: [end if no hand, turn for next player]
    moves:
      bid:
        pick: card in hand where pips > best
        do: [move card to pile, set best to card.pips * stake]
      call: {do: [reveal left.hand, move left.hand to pile, set best to -1]}
      peek: {do: reveal top of deck to you}
      guess: {pick: card in hand, right: card.pips == 5, do: move card to pile}
    end: {winner: highest sum(pile.pips)}
    variants:
      dear: {help: Bids pay double, options: {stake: {default: 2}}}
    words:
      labels: {pile: winnings}
      how to play:
        - example: "{Five} beats {Two}."
      moves:
        bid:
          ask: Can you beat {best}?
          note: "{card.pips} points"
          choice: [{if: card.pips == 5, say: Go high}]
          refused: "{card} is too low."
        guess: {wrong: "{card} has {card.pips} pips, not 5."}
      lines:
        count: {after: reveal left.hand, say: "{left} holds {sum(left.hand.pips)}.", hold: true}
        aside: {after: peek, to: you, say: "It is {top of deck}.", hold: true}
      endings: {end: "{you} has no cards left."}
      show:
        totals: {held: sum(hand.pips), won: sum(pile.pips)}
        hide: [helper]
        sheet: {entries: [{before: set best to card.pips, add: card.pips}]}
"""
ROMANIAN = """
    words:
      game: Licitații
      labels: {pile: câștiguri, stake: miză, dear: scump, Two: Doi}
      help: {dear: Totul e dublu}
      moves:
        guess: {wrong: "{card} are {card.pips} puncte, nu 5."}
"""
TWO, FIVE = {"kind": "card", "name": "Two", "pips": 2}, {"kind": "card", "name": "Five", "pips": 5}
NINE = {"kind": "prize", "name": "Nine"}
HOLDS = {"holds": True}


@pytest.fixture
def served(serve, write, monkeypatch):
    monkeypatch.setattr("cli.web.catalogue.bundled_games", list)
    write(ROMANIAN, "game.ro.yaml")
    return serve(Entry(write(BIDS), bot="random,speed=1000"), seed=3)


def said(client, role):
    return next(event for event in client.game["events"] if event.get("role") == role)


def test_a_choice_has_its_question_names_and_worth_and_what_is_barred_says_why(served):
    ana, bo = players = served.seated("own")
    ana.move("bid", TWO)
    in_step(players)
    assert bo.game["prompt"] == "Can you beat 2?"
    (bid,) = (move for move in bo.game["moves"] if move["move"] == "bid")
    assert (bid["picks"], bid["label"], bid["note"]) == ([FIVE], "Go high", "5 points")
    assert bo.game["barred"] == [
        {"move": "bid", "piece": TWO, "zone": "2.hand", "reason": "Two is too low."}
    ]
    assert bo.again().game["barred"] == bo.game["barred"]
    assert "too low" not in "".join(ana.raw)


def test_totals_and_the_sheet_are_kept_up_for_those_who_can_work_them_out(served):
    ana, bo = players = served.seated("own")
    values = {value["name"]: value for value in ana.again().about["look"]["values"]}
    assert (values["best"]["empty"], values["helper"]["hidden"]) == (-1, True)
    assert values["total:won"]["per_player"] and "sheet:" in values
    ana.move("bid", TWO)
    in_step(players)
    shared = {"best": 2, "helper": 0, "1.total:won": 2, "2.total:won": 0, "1.sheet:[1]": 2}
    assert ana.game["values"] == ana.again().game["values"] == shared | {"1.total:held": 5}
    assert bo.game["values"] == shared | {"2.total:held": 7}


def test_a_wrong_move_and_the_ending_give_their_reasons_in_the_readers_language(served, serve):
    ana, bo = served.seated("own")
    served.stop()
    served = serve()  # Without the files: the table has kept its translation.
    ana, bo = ana.again(served, lang="ro"), bo.again(served)
    assert (ana.about["title"], bo.about["title"]) == ("Licitații", "Bids")
    assert ana.about["look"]["zones"][2]["label"] == "câștiguri"
    assert ana.move("guess", TWO)["reason"] == "Doi are 2 puncte, nu 5."
    in_step([ana, bo])
    assert said(bo, "wrong")["text"] == "Two has 2 pips, not 5."
    assert said(ana, "wrong")["pieces"] == [TWO]
    play([ana, bo], lambda game: game["moves"][0])
    assert bo.game["result"]["reason"].endswith(" has no cards left.")
    assert "say" not in {event["event"] for event in served.logged(ana.table)}


def test_the_shelf_the_form_and_the_rules_have_the_authors_translation(served):
    def fetched(path):
        return json.loads(served.http(path, **{"Accept-Language": "ro"}).body)

    form = fetched("/games/own")
    assert fetched("/games")[0]["title"] == form["title"] == "Licitații"
    assert [(one["label"], one["help"]) for one in form["variants"] + form["options"]] == [
        ("Scump", "Totul e dublu"),
        ("Miză", "What a bid pays"),
    ]
    (example,) = fetched(f"/t/{served.order('own')['table']}/rules")["how"]
    five, beats, two, _ = example["parts"]
    assert (five["piece"], beats, two["card"]["name"]) == (FIVE, " beats ", "Doi")


def test_a_holding_line_shows_the_table_as_it_was_until_all_have_gone_on(served):
    ana, bo = players = served.seated("own", hello=HOLDS)
    ana.move("call")
    in_step(players)
    line = said(ana, "line")
    assert (line["text"], line["hold"], ana.held) == ("Bo holds 7.", True, [1, 2])
    assert line["view"]["zones"]["2.hand"] == [TWO, FIVE]
    assert (line["view"]["zones"]["1.pile"], ana.game["zones"]["1.pile"]) == ([], [TWO, FIVE])
    assert (line["view"]["values"]["1.total:won"], ana.game["values"]["1.total:won"]) == (0, 7)
    assert "2.total:held" not in line["view"]["values"]
    assert said(bo, "line")["view"]["zones"]["1.hand"] == [{"kind": "card"}] * 2
    ana.ask("go on", round=ana.game["round"])
    assert in_step(players)[1].held == [2]
    bo.ask("go on", round=bo.game["round"])
    assert in_step(players)[0].held == []


@pytest.mark.parametrize("way", ["time", "goes away", "is replaced"])
def test_bots_wait_for_a_hold_but_no_one_keeps_it_for_ever(served, monkeypatch, way):
    ana, cy = served.seated("own", ["Ana", "Cy"], players=3, hello=HOLDS)
    ana.move("peek")
    in_step([cy])[0].move("call")
    clock = served.rooms.by_token[ana.table].clock
    assert (in_step([ana])[0].game["awaited"], ana.held, clock.timers) == ([3], [1, 2], {})
    monkeypatch.setattr("cli.web.hold.SECONDS_TO_FOLLOW", 0.01 if way == "time" else 1000)
    ana.ask("go on", round=ana.game["round"])
    if way == "goes away":
        cy.socket.close()
    elif way == "is replaced":
        assert ana.ask("replace", seat=2)["verdict"] == "done"
    ana.until(lambda game: game["awaited"] != [3])


def test_a_hold_waits_for_one_who_goes_out_at_it_and_not_afterwards(served, write):
    write(BIDS.replace("set best to -1]", "eliminate you]"))
    ana, bo, _ = players = served.seated("own", "ABC", hello=HOLDS)
    ana.move("call")
    assert in_step(players)[0].held == [1, 2, 3]
    assert bo.move("call")["verdict"] == "right"
    assert in_step(players)[0].held == [2, 3]


def test_a_client_of_the_first_release_is_never_waited_for(served):
    ana, bo = served.seated("own")
    ana.move("call")
    assert in_step([bo])[0].held == []
    assert {json.loads(text)["type"] for text in bo.raw} <= {"table", "company", "change", "answer"}


def test_a_private_line_and_a_peek_reach_one_seat_and_hold_up_no_one(served):
    ana, bo = players = served.seated("own", hello=HOLDS)
    onlooker = Client(served, ana.table)
    ana.move("peek")
    in_step([*players, onlooker])
    assert "It is Nine." in texts(ana)
    assert (
        ana.game["revealed"] == ana.again().game["revealed"] == [{"zone": None, "pieces": [NINE]}]
    )
    for other in (bo, onlooker, bo.again()):
        heard = [json.loads(text) | {"look": None} for text in other.raw]
        assert (other.held, "Nine" in plain(str(heard))) == ([], False)
