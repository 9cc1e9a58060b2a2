"""What each seat sees of the table, of its moves and of the log."""

import pytest

from interpreter.play.errors import GameError
from interpreter.play.random import Stream
from interpreter.play.runner import take_chance
from tablerules import load, run
from tablerules.playing import as_json, as_record, offered_value
from tablerules.playing import events as e
from tablerules.playing.table import Table
from tests.bundled import each_game

BACK = {"kind": "card"}
RULES = """
game: Secrets
players: 2
cards:
  card: {each: {n: 1..6}}
  joker: {list: [{name: Fool}]}
dice:
  die: 1..6
zones:
  deck: {holds: card, stack: true, seen_by: nobody}
  discard: {holds: card, stack: true, shows: top}
  hand: {per: player, holds: card, seen_by: owner}
  bag: {holds: [card, joker], seen_by: owner, per: player}
  cup: {per: player, holds: die, seen_by: owner}
  table: {holds: card}
values:
  guess: {per: player, seen_by: owner}
  code: {seen_by: nobody}
  total: 0
setup:
  - put card in deck
  - deal 2 from deck to hand for each player
  - put joker in bag
  - put 2 die in cup
phases:
  turn:
    do:
      - STEPS
    next: end
moves:
  steal: {pick: card in left.hand, do: move card to hand}
  bury: {pick: card in hand, do: move card to deck}
  hide: {pick: some cards in hand, do: move cards to deck}
  lay: {pick: card in hand, do: move card to discard}
  spread: {pick: some cards in hand, do: move cards to table}
  sift: {pick: some cards in hand, do: move cards where n > 9 to table}
  maybe: {pick: card in hand, do: move card to table if total > 9}
  think: {pick: number in 1..3, do: set guess to number}
  ask:
    pick: [wanted in hand.n, card in hand]
    do: set total to wanted
end:
  winner: highest sum(hand.n)
measures:
  spent: code
"""


def card(n):
    return {"kind": "card", "n": n}


class Scene:
    """Seat 1 holds cards 1 and 2, seat 2 holds 3 and 4, and 5 lies on 6 in the deck."""

    def __init__(self, file):
        self.seated = Table(load(file))
        self.game, self.knowledge = self.seated.new_game(), self.seated.knowledge
        self.game.advance()

    def finish(self):
        game, stream = self.game, Stream(1)
        while game.result is None:
            if game.deciders:
                game.decide(game.deciders[0], game.legal(game.deciders[0])[0])
            else:
                take_chance(game, stream)
        return self

    def seen(self, kind, field):
        """That field of the turn's events of one kind, for seat 1, seat 2 and an onlooker."""
        log = self.game.log[list(map(type, self.game.log)).index(e.PhaseBegan) :]
        told = (map(as_record, self.knowledge.events(log, seat)) for seat in (0, 1, None))
        return [[one.get(field) for one in events if one["event"] == kind] for events in told]

    def table(self, seat):
        view = self.knowledge.table(self.game, seat)._asdict()
        return {part: {a.name: as_json(held) for a, held in view[part].items()} for part in view}


@pytest.fixture
def scene(write):
    return lambda *steps: Scene(write(RULES.replace("STEPS", "\n      - ".join(steps))))


def test_the_table_shows_sizes_own_hands_and_tops(scene):
    now = scene("deal 2 from deck to discard", "set guess to 3", "set code to 4").finish()
    mine, theirs, nobodys = (now.table(seat) for seat in (0, 1, None))
    assert mine["zones"]["1.hand"] == [card(1), card(2)]
    assert theirs["zones"]["1.hand"] == nobodys["zones"]["1.hand"] == [BACK, BACK]
    assert nobodys["zones"]["discard"] == [card(6), BACK]
    assert theirs["zones"]["1.bag"] == [{"kind": "piece"}]
    assert mine["values"] == {"1.guess": 3, "total": 0}
    assert nobodys["values"] == {"total": 0}


@pytest.mark.parametrize(
    ("steps", "first", "second", "onlooker"),
    [
        (["deal 1 from deck to hand"], [card(5)], [BACK], [BACK]),
        (["move hand to left.hand"], [card(1), card(2)], [card(1), card(2)], [BACK, BACK]),
        (["deal 1 from deck to table", "move table to deck"], *[[card(5)]] * 3),
        (["deal 2 from deck to discard"], *[[BACK, card(6)]] * 3),
        (["deal 1 from deck to discard", "move top of deck to bottom of discard"], *[[BACK]] * 3),
        (["deal 2 from deck to discard", "deal 2 from discard to deck"], *[[card(6), BACK]] * 3),
        (["deal 2 from deck to discard", "move bottom of discard to deck"], *[[BACK]] * 3),
        (["deal 2 from deck to discard", "move discard where n == 5 to deck"], *[[BACK]] * 3),
        (["move bag to left.bag"], *[[{"kind": "joker", "name": "Fool"}]] * 2, [{"kind": "piece"}]),
    ],
)
def test_a_moved_piece_is_seen_if_it_was_or_is_in_view(scene, steps, first, second, onlooker):
    assert [moves[-1] for moves in scene(*steps).finish().seen("move", "pieces")] == [
        first,
        second,
        onlooker,
    ]


def test_a_roll_is_hidden_by_the_zone_that_it_lands_in(scene):
    now = scene("roll cup", "roll die").finish()
    (own, loose), *others = now.seen("roll", "faces")
    assert None not in own + loose
    assert others == [[[None, None], loose]] * 2
    assert [*map(as_json, now.knowledge.dice(now.game))] == [{"kind": "die", "face": loose[0]}]


def test_shuffles_draws_and_hidden_values_are_not_told(scene):
    now = scene(
        "shuffle deck", "deal 1 from hand to deck", "set code to 7", "set guess to 2"
    ).finish()
    assert {e.Shuffled, e.Drew} <= set(map(type, now.game.log))
    assert now.seen("shuffle", "pieces") == [[None]] * 3
    assert now.seen("draw", "outcome") == [[]] * 3
    assert now.seen("set", "value") == [[2], [], []]
    assert now.seen("end", "measures") == [[None]] * 3


@pytest.mark.parametrize(
    ("step", "own", "others"),
    [
        ("choose bury", card(1), BACK),
        ("choose hide", [card(1)], [BACK]),
        ("choose steal", BACK, BACK),
        ("choose think", 1, None),
        ("set guess to choose number in 4..5", 4, None),
        ("set total to choose number in 4..5", 4, 4),
        ("choose ask", {"wanted": 1, "card": card(1)}, {"wanted": 1, "card": BACK}),
    ],
)
def test_a_pick_is_hidden_if_it_comes_from_a_secret_or_becomes_one(scene, step, own, others):
    assert scene(step).finish().seen("choice", "value") == [[own], [others], [others]]


def test_secret_moves_are_hidden_until_they_are_revealed_together(scene):
    now = scene("secretly choose bury").finish()
    assert now.seen("choice", "move") == [["bury", None], [None, "bury"], [None, None]]
    assert now.seen("reveal", "move") == [["bury", "bury"]] * 3


def test_a_secret_choice_shows_only_what_the_zones_show(scene):
    now = scene("secretly choose bury").finish()
    assert now.seen("reveal", "value") == [[card(1), BACK], [BACK, card(3)], [BACK, BACK]]
    assert scene("secretly choose think").finish().seen("reveal", "value")[2] == [None, None]


@pytest.mark.parametrize(
    ("move", "shown"),
    [("lay", card(3)), ("spread", [card(3)]), ("sift", [BACK]), ("maybe", BACK)],
)
def test_a_secret_pick_is_shown_if_its_move_is_sure_to_lay_it_open(scene, move, shown):
    assert scene(f"secretly choose {move}").finish().seen("reveal", "value")[0][1] == shown


def test_the_rules_reveal_to_all_or_to_one(scene):
    hand = [card(1), card(2)]
    assert scene("reveal hand").finish().seen("reveal", "pieces") == [[hand]] * 3
    assert scene("reveal hand to left").finish().seen("reveal", "pieces") == [
        [hand],
        [hand],
        [[BACK] * 2],
    ]
    assert scene("reveal top of deck to left").finish().seen("reveal", "value") == [
        [],
        [card(5)],
        [],
    ]


def test_cards_that_a_player_cannot_see_are_offered_as_one_move(scene):
    now = scene("choose steal or bury")
    moves = now.knowledge.moves(now.game, 0)
    assert [(m.text, offered_value(m.picks[0]), m.picks[0].zone.name) for m in moves] == [
        ("bury 1", card(1), "1.hand"),
        ("bury 2", card(2), "1.hand"),
        ("steal ?", BACK, "2.hand"),
    ]
    assert now.knowledge.moves(now.game, 1) == []


def test_a_score_from_secrets_is_told_only_in_the_final_count(write):
    now = Scene(
        write(
            RULES.replace("STEPS", "set total to 1").replace(
                "  - put joker", "  - start with lowest max(hand.n)\n  - put joker"
            )
        )
    ).finish()
    scores = [event for event in now.game.log if isinstance(event, e.Scored)]
    told = [seen.value for seen in now.knowledge.events(scores, 1)]
    assert (len(scores), told) == (4, [3, 7])


def test_an_error_quotes_no_secret(scene):
    now = scene(
        "choose bury",
        "let top_card = top of deck",
        "move top_card to table",
        "move top_card to hand",
    )
    with pytest.raises(GameError) as caught:
        now.finish()
    assert "`1`" in str(caught.value)
    seen = now.knowledge.error(caught.value, 1)
    assert seen.message.startswith("`?` is not in `deck`.")
    assert (seen.position["1.hand"], seen.position["2.hand"]) == ([BACK], [card(3), card(4)])
    assert "code" in set(caught.value.position) - set(seen.position)


def test_an_event_of_an_unknown_kind_is_withheld_where_there_are_secrets(scene):
    now = scene("set total to 1")
    assert now.knowledge.event(e.Event(now.game.node), 0) is None


@each_game
def test_no_view_has_the_seed_or_a_line_and_alike_views_are_alike(game):
    played = run(game, seed=7, max_steps=40)
    seen = [played.events(seat) for seat in (None, 1)]
    assert not any({"seed", "rules", "line"} & set(event) for events in seen for event in events)
    assert Table(load(game)).knowledge.sight.differs_by_seat or seen[0] == seen[1]


@each_game
def test_moves_that_are_remembered_are_the_legal_ones(game):
    table = Table(load(game), bot="random", max_steps=40)
    knowledge, played = table.knowledge, table.new_game()
    for _ in table.play(played, 7):
        for seat in range(len(table.names)):
            offered = [move.choice for move in knowledge.moves(played, seat)]
            assert sorted(offered) == sorted(played.legal(seat))
