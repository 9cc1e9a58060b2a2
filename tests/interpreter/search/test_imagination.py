"""An imagined game keeps all that its seat knows, and nothing else of the real one."""

import os
from collections import Counter
from itertools import combinations, islice

import pytest

import tablerules
from interpreter.play.clues import Proofs
from interpreter.play.log_format import logged
from interpreter.play.random import Stream
from interpreter.play.zones import Cells
from interpreter.search import deals
from tablerules.playing.table import Table
from tablerules.ruleset import from_dict
from tests.bundled import GAMES
from tests.interpreter.search.tables import begun, decisions, held, make, table_of
from tests.knowledge.lookalikes import Luck, generated_rules, pairs


def imagined(table, game, times, seat=0):
    return [table.smart.imagination.game(game, seat, Stream(seed)) for seed in range(times)]


def allows(witness, game):
    """Whether the pieces can be matched to where they really lie, each in a place allowed to it."""
    machine, rest = game.machine, witness.whereabouts

    def plain(piece):
        return machine.kind_of(piece).forms(piece)[0]

    lying = Counter(
        (plain(piece), place)
        for place in witness.hidden
        for piece in Cells(place.zone).contents(game.state, place.at)
    )
    allowed = [(plain(n), places) for places, held in rest.pieces.items() for n in held.elements()]
    # Hall's condition, for each variety and each set of the places where it lies.
    for variety in {piece for piece, _ in lying}:
        places = [place for piece, place in lying if piece == variety]
        for some in (set(c) for n in range(len(places)) for c in combinations(places, n + 1)):
            room = sum(piece == variety and not some.isdisjoint(may) for piece, may in allowed)
            if room < sum(lying[variety, place] for place in some):
                return False
    return len(allowed) == lying.total() and not rest.is_lost


def test_the_truth_is_never_ruled_out():
    rulesets = [from_dict(generated_rules(seed), "generated") for seed in range(30)]
    rulesets += map(tablerules.load, [*GAMES, "tests/games/whist.yaml", "tests/games/go-fish.yaml"])
    narrowed = 0
    for table in (Table(rules, bot="random") for rules in rulesets):
        if not table.knowledge.sight.hidden:
            continue
        witness, told = deals.Witness(table.knowledge, Proofs(table.program), 0), 0
        for game in decisions(table, 3, 45):
            witness.follow(table.knowledge.events(game.history(told), 0))
            told = len(game.history())
            assert allows(witness, game), table.ruleset
            narrowed += len(witness.whereabouts.pieces) > 2
    assert narrowed > 100


TRICK = """
    game: Trick
    players: 3
    cards: {card: {each: {rank: 1..3, suit: [red, blue, green]}}}
    zones:
      deck: {holds: card, stack: true, seen_by: nobody}
      hand: {holds: card, per: player, seen_by: owner}
      trick: {holds: card, stack: true}
    setup:
      - put card in deck
      - move deck where rank == 1 to hand
      - shuffle deck
      - deal 3 from deck to hand for each player where player != you
    phases:
      turn: {do: choose play for each player, next: turn}
    moves:
      play: {pick: card in hand, do: move card to trick}
    define:
      follows(card): (no trick) or card.suit == bottom of trick.suit
    end: {when: count(trick) == 9, draw: true}
"""
PLAY = {"do": "move card to trick"}
WAYS_TO_FOLLOW = {
    "if possible": {
        "moves": {"play": PLAY | {"pick": "card in hand where follows(card) if possible"}}
    },
    "for lack of cards": {
        "moves": {
            "play": PLAY
            | {"pick": "card in hand where follows(card) or no c in hand where follows(c)"}
        }
    },
    "or else": {
        "phases": {"turn": {"do": "choose play or else shed for each player", "next": "turn"}},
        "moves": {
            "play": PLAY | {"pick": "card in hand where follows(card)"},
            "shed": PLAY | {"pick": "card in hand"},
        },
    },
}


def after_seat_2_has_not_followed(table):
    for seed in range(100):
        game, stream = begun(table, seed)
        if not any("red" in card for card in held(game, "2.hand")):
            make(game, stream, "play 1 red")
            game.make(1, game.options(1)[0])
            return game
    raise AssertionError


@pytest.mark.parametrize("way", WAYS_TO_FOLLOW)
def test_whoever_did_not_follow_suit_has_none(way):
    table = table_of(TRICK, **WAYS_TO_FOLLOW[way])
    game = after_seat_2_has_not_followed(table)
    hands = Counter(tuple(held(twin, "2.hand")) for twin in imagined(table, game, 150))
    # Two of the three cards that are left and not red, and each pair about as often.
    assert not any("red" in card for hand in hands for card in hand)
    assert len(hands) == 3 and min(hands.values()) > 33


def test_a_free_choice_proves_nothing():
    table = table_of(TRICK)
    twins = imagined(table, after_seat_2_has_not_followed(table), 150)
    assert len({tuple(held(twin, "2.hand")) for twin in twins}) == 10


def test_pieces_are_followed_through_hidden_places():
    steps = ["move first hand to left.hand", "move left.hand to deck", "shuffle deck"]
    steps += ["deal 2 from deck to left.hand", "reveal top of deck to you", "choose play"]
    table = table_of(TRICK, phases={"turn": {"do": steps, "next": "turn"}})
    game, _ = begun(table)
    twins = imagined(table, game, 60)
    assert {held(twin, "deck")[0] for twin in twins} == {held(game, "deck")[0]}
    assert not any("1 red" in held(twin, "3.hand") for twin in twins)
    assert len({tuple(held(twin, "3.hand")) for twin in twins}) > 5


def test_a_secret_choice_that_others_have_made_is_made_afresh():
    table = table_of(TRICK, phases={"turn": {"do": "secretly choose play", "next": "turn"}})
    game, stream = begun(table)
    for seat in (1, 2):
        game.make(seat, game.options(seat)[0])
    played = set()
    for twin in imagined(table, game, 40):
        assert twin.deciders == [0]
        make(twin, stream, "play 1 red")
        played.add(held(twin, "trick")[1])
    assert len(played) == 6


def test_games_that_look_the_same_are_imagined_and_played_alike():
    def play(table, seed, twist, asking):
        luck, game, got = Luck(seed, twist), table.new_game(), []
        game.advance()
        while game.result is None:
            if not game.deciders:
                luck.take_chance(game, None)
                continue
            if asking and 0 in game.deciders:
                found = table.smart.advice(game, 0, table.bots[0].spec, len(got))
                moves = {move.choice: move.text for move in table.knowledge.moves(game, 0)}
                got.append([(moves[one.choice], *one[1:]) for one in found])
                (twin,) = imagined(table, game, 1)
                got.append(table.program.wording.position(twin.state))
                assert table.knowledge.table(twin, 0) == table.knowledge.table(game, 0)
            seat = game.deciders[0]
            move = luck.move(seat + 1, table.knowledge.moves(game, seat))
            game.make(seat, luck.drawn(game, seat, move.choice, None))
        return [None, *map(logged, game.log)], got

    compared = 0
    for seed in range(int(os.environ.get("FUZZ", 22))):
        table = Table(from_dict(generated_rules(seed), "generated"), bot="smart,effort=24")
        alike = pairs(lambda twist, at=(table, seed): play(*at, twist, False), range(1, 13))
        twists = [twist for twist, _, _ in islice(alike, 2)]
        for twist, one, other in pairs(lambda t, at=(table, seed): play(*at, t, True), twists):
            assert one == other, f"seed {seed}, twist {twist}"
            compared += 1
    assert compared >= 12
