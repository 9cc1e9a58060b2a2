"""Deals within a game, a match of games, and scores."""

from fractions import Fraction

import pytest

import tablerules
from tablerules.ruleset import from_dict
from tests.language.playing import Played, play, refusal, ruleset, scores

DEALT = {
    "zones": {
        "hand": {"holds": "card", "per": "player", "lasts": "deal"},
        "row": {"holds": ["card", "chip"], "per": "player", "index": "1..2", "lasts": "deal"},
    },
    "values": {"bid": {"per": "player", "start": "seat * 10", "lasts": "deal"}},
}


def test_a_new_deal_takes_back_what_lasts_a_deal_and_nothing_else():
    steps = ["deal 1 from deck to hand for each player", "deal 1 from deck to table"]
    steps += ["deal 1 from deck to right.row[2]", "deal 2 from pot to left.row[1]"]
    steps += [*scores(1, 2, 3), "set bid to 0 for each player", "new deal"]
    game = play(*steps, **DEALT)
    assert (len(game["deck"]), len(game["table"]), len(game["pot"])) == (5, 1, 5)
    assert game.each("hand") == game.each("row[1]") == game.each("row[2]") == [[], [], []]
    assert (game.each("score"), game.each("bid")) == ([1, 2, 3], [10, 20, 30])


def test_pieces_go_back_to_their_own_players_zone():
    zones = {"kept": {"holds": "chip", "per": "player", "lasts": "deal"}}
    data = {"zones": zones | {"pot": {"holds": "chip", "per": "player"}}}
    game = play("deal 2 from pot to left.kept", "new deal", **data)
    assert list(map(len, game.each("pot"))) == [3, 2, 0]


def test_pieces_need_one_place_to_go_back_to():
    message = refusal(
        "new deal",
        setup=["put card in pile"],
        **DEALT | {"zones": {"hand": DEALT["zones"]["hand"]}},
    )
    assert "the setup puts them in `deck` and `pile`" in message


def test_out_until_the_next_deal():
    steps = [
        "eliminate [left, right] until next deal",
        "reveal count(players)",
        "eliminate seat(3)",
    ]
    game = play(*steps, "new deal", "reveal count(players)", "reveal seat(3).out")
    assert game.shown == [1, 2, True]
    assert [told.get("until") for told in game.events("out")] == ["deal", "deal", None]
    assert game.events("back", "player") == [2]


def test_an_ending_ranks_those_who_sit_the_deal_out():
    end = {"winner": "highest score"}
    assert play(*scores(1, 5, 2), "eliminate left until next deal", end=end).result["winners"] == [
        2
    ]


def duel(**sections):
    """Whoever starts draws the top card, and wins on a roll of 5 or 6."""
    return from_dict(
        {
            "game": "Duel",
            "players": 2,
            "dice": {"die": "1..6"},
            "cards": {"card": {"each": {"n": "1..3"}}},
            "zones": {"deck": {"holds": "card", "stack": True}, "table": {"holds": "card"}},
            "values": {"points": {"per": "player", "start": 1}, "kept": {"lasts": "match"}},
            "setup": ["put card in deck", "shuffle deck"],
            "phases": {
                "turn": {
                    "do": [
                        "deal 1 from deck to table",
                        "add count(deck) + count(table) to kept",
                        "add (if roll die > 4 then 2 else -1) to points",
                        "eliminate lowest points",
                    ],
                    "next": "end",
                }
            },
            "end": {"winner": "highest points"},
            "measures": {"games": "games_played", "pieces": "kept"},
        }
        | sections,
        "duel",
    )


def chance(result, seat):
    return Fraction(result.to_dict()["seats"][seat]["win"]["fraction"])


def test_a_match_starts_each_game_afresh_from_the_next_seat():
    game = Played(duel(match={"games": 3}), 2, "6 6 1", (), 1)
    assert (game.result["winners"], game.result["measures"]) == ([2], {"games": 3, "pieces": 9})
    assert game.events("game over", "winners") == [[1], [2], [2]]


def test_a_match_until_someone_leads():
    match = {"until": "any player where games_won == 2", "loser": "highest total_score"}
    result = Played(duel(match=match), 2, "6 1", (), 1).result
    assert (result["losers"], result["measures"]["games"]) == ([1], 2)


def test_the_odds_of_a_match_by_hand():
    # Seat 1 wins games 1 and 3 with 1/3 each, and game 2 with 2/3.
    a, b = Fraction(1, 3), Fraction(2, 3)
    expected = a * b * a + 2 * a * b * (1 - a) + a * (1 - b) * a
    assert chance(tablerules.odds(duel(match={"games": 3}), fractions=True), 0) == expected


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"match": {}}, "Nothing says when this match is over"),
        ({"match": {"until": "total_score > 3"}}, "This game has no score"),
        ({"match": {"games": 2}, "values": {"games_won": 0}}, "A match keeps `games_won` itself"),
        ({"play_for": "score"}, "This game has no score"),
    ],
)
def test_mistakes(sections, message):
    assert message in refusal("reverse", **sections)


@pytest.mark.parametrize(
    ("end", "expected", "low_is_good"),
    [
        ({"winner": "lowest score"}, (4, 0, 2), True),
        ({"loser": "highest score, then seat"}, (4, 0, 2), True),
        ({"loser": "first lowest score"}, (4, 0, 2), False),
        ({"winner": "you", "score": "score - 1"}, (3, -1, 1), False),
        ({"winner": "highest 8 / score where score > 0"}, (2, 0, 4), False),
        ({"draw": True, "won": {"when": "total > 0", "winner": "highest score"}}, (4, 0, 2), False),
        ({"winner": "highest roll die"}, (), None),
        ({"winner": "you"}, (), None),
    ],
)
def test_scores(end, expected, low_is_good):
    played = play(*scores(4, 0, 2), end=end)
    score = ruleset(end=end).checked.rules.score
    assert (played.game.result.scores, score and score.low_is_good) == (expected, low_is_good)


def test_an_ending_may_still_be_called_score():
    end = {"winner": "you", "score": {"when": "total > 0", "winner": "left"}}
    assert play("set total to 1", end=end).result["ending"] == "score"
