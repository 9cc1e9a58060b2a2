"""The raw messages hold no secret.

Two games that differ only in what a player may not see must send that player the very same bytes.
"""

import json
import re
from itertools import cycle
from random import Random

import pytest

from interpreter.machine import nodes
from tests.cli.web.serving import Client, in_step, monsters, play

pytestmark = pytest.mark.usefixtures("unhurried")


@pytest.fixture
def rigged(serve, monkeypatch):
    """A table with a fresh seed, given rolls, and a deck put in order from the top down."""
    served = serve()

    def rigged(name, arrange=list, rolls=()):
        due = cycle(rolls)

        def chance(game, stream):
            if isinstance(game.node, nodes.Shuffle):
                game.shuffle(arrange(sorted(game.to_shuffle()))[::-1])
            elif isinstance(game.node, nodes.Draw):
                game.draw(min(game.weights))
            else:
                kinds = [kind for kind, count in game.to_roll() for _ in range(count)]
                game.roll([kind.first + next(due) for kind in kinds])

        monkeypatch.setattr("tablerules.playing.live_game.take_chance", chance)
        ana, bo = served.seated(name)
        return ana, bo, Client(served, ana.table)

    return rigged


def heard(clients):
    """All that each was sent, and is sent on coming back, but for the clock and own token."""
    in_step(clients)
    texts = ["\n".join([*client.raw, client.again().raw[0]]) for client in clients]
    return [re.sub(r'"(seconds_left|token)":[^,}]+', "", text) for text in texts]


def only_bo_can_tell(one, other):
    return [this == that for this, that in zip(one, other, strict=True)] == [True, False, True]


def test_liars_dice_hides_another_cup_until_the_call(rigged):
    before, after = [], []
    for bos in ([1, 1, 1, 1, 1], [6, 5, 4, 3, 3]):
        ana, bo, _ = table = rigged("liars-dice", rolls=[1, 2, 3, 4, 5, *bos])
        play(table, lambda game: game["moves"][0], steps=5)
        before.append(heard(table))
        assert bo.move("call")["verdict"] == "right"
        ana.ask("ping")
        after.append([e["pieces"] for e in ana.game["events"] if e["event"] == "reveal"])
    assert only_bo_can_tell(*before)
    assert after[0] != after[1]


def test_goofspiel_hides_a_bid_and_the_prizes_to_come(rigged):
    before, after = [], []
    for bid, arrange in ((3, list), (9, lambda deck: deck[:1] + deck[:0:-1])):
        ana, bo, _ = table = rigged("goofspiel", arrange)
        assert bo.move("bid", {"kind": "card", "value": bid})["verdict"] == "right"
        before.append(heard(table))
        play(table, steps=1)
        after.append(ana.game["zones"]["2.played"][0]["value"])
    assert only_bo_can_tell(*before)
    assert after == [3, 9]


def test_crazy_eights_hides_another_hand_its_draws_and_the_deck(rigged):
    def dealing(bos, rest):
        def arrange(deck):
            # Ana has clubs, and Bo nothing to put on her ace.
            clubs, *others = (deck[suit::4] for suit in range(4))
            top = [*clubs[:7], *others[bos][1:7], others[bos][8], clubs[12]]
            return top + rest([card for card in deck if card not in top])

        return arrange

    transcripts = []
    for arrange in (dealing(0, list), dealing(1, lambda cards: cards[::-1])):
        ana, bo, _ = table = rigged("crazy-eights", arrange)
        assert (
            ana.move("play", {"kind": "card", "rank": "A", "suit": "clubs"})["verdict"] == "right"
        )
        in_step(table)
        assert bo.move("draw")["verdict"] == "right"
        transcripts.append(heard(table))
    assert only_bo_can_tell(*transcripts)


def test_hiyaloo_hides_the_order_of_the_deck_until_cards_are_dealt(rigged):
    before, after = [], []
    for arrange in (list, lambda deck: deck[:10] + deck[:9:-1]):
        ana, *_ = table = rigged("hiyaloo", arrange, rolls=[5, 1, 2, 2, 4, 3])
        play(table, lambda game: game["moves"][0], steps=3)
        before.append(heard(table))
        while len(ana.game["zones"]["deck"]) > 40:
            play(table, _right_move, steps=1)
        after.append(ana.game["zones"]["table"])
    assert before[0] == before[1]
    assert after[0] != after[1]


def _right_move(game):
    if game["awaited"] != [1, 2]:
        return {"move": "pass", "picks": []}
    cards = monsters(game)
    return {"move": "grab" if cards else "zilch", "picks": cards[:1]}


def pieces_in(data):
    if isinstance(data, dict) and "kind" in data and "count" not in data:
        return [data] * (len(data) > 1)
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return [piece for one in inner for piece in pieces_in(one)]


def test_through_a_whole_game_no_card_is_named_that_its_reader_has_not_seen(serve):
    served, rng = serve(seed=5), Random(1)
    players = served.seated("crazy-eights", "ABC", options={"reshuffles": 0})
    clients = [*players, Client(served, players[0].table)]
    while "result" not in players[0].game:
        play(clients, lambda game: rng.choice(game["moves"]), steps=1)
        moved = [e for e in served.logged(players[0].table) if e["event"] == "move"]
        for seat, client in enumerate(clients, 1):
            known = [
                p for e in moved if e["to"] in ("discard", f"{seat}.hand") for p in e["pieces"]
            ]
            labels = {f"{card['rank']} {card['suit']}" for card in known}
            for message in (json.loads(text) | {"look": None} for text in client.raw):
                assert all(piece in known for piece in pieces_in(message))
                told = re.findall(
                    r"\b(?:\d+|[AJQK]) (?:clubs|diamonds|hearts|spades)", str(message)
                )
                assert set(told) <= labels
            client.raw.clear()
    assert len(moved) > 15


@pytest.mark.parametrize("game", ["liars-dice", "goofspiel", "crazy-eights", "hiyaloo"])
def test_neither_the_seed_nor_another_token_nor_the_log_is_given_out(serve, game):
    served = serve()
    ana, bo = players = served.seated(game)
    play(players, steps=8)
    seed = served.logged(ana.table)[0]["seed"]
    assert seed.bit_length() > 32  # Too long to find by trying each against one's own cards.
    pages = [served.http(f"/t/{ana.table}{path}").body.decode() for path in ("", "/rules")]
    sent = "".join([*bo.raw, *bo.again().raw, *pages])
    assert str(seed) not in sent and '"seed"' not in sent and ana.token not in sent
    assert served.http(f"/t/{ana.table}/game-1.jsonl").status == 403
