"""Teams: partners, what a team keeps, and winning together."""

import pytest

from dsl.diagnostics import RulesetError
from tablerules.ruleset import from_dict
from tests.language.playing import BASE, members, scores
from tests.language.playing import play as play_alone

TEAMS = {
    "teams": {"us": [1, 3, 5], "them": [2, 4, 6]},
    "values": {"points": {"per": "team"}},
    "zones": {"won": {"holds": "card", "per": "team"}},
}


def play(*steps, players=4, **sections):
    return play_alone(*steps, players=players, table_sizes={"min": 2, "max": 6}, **TEAMS | sections)


def test_partners_and_teams():
    steps = ["reveal partner", "reveal left.partner", "reveal right.team", "reveal team == us"]
    assert play(*steps).shown == [3, 4, "them", True]
    assert play("reveal seat(5).partner", "reveal partner", players=6).shown == [1, 3]


def test_what_a_team_keeps_is_reached_from_each_of_its_players():
    steps = ["add 1 to points", "add 2 to partner.points", "add 5 to points for left"]
    steps += ["deal 1 from deck to won for each player", "reveal 0 + (highest seat).points"]
    game = play(*steps, "reveal points[us]")
    assert (game["points[us]"], game["points[them]"], game.shown) == (3, 5, [5, 3])
    assert game["won[them]"] == ["1 blue", "2 blue"]


def test_a_team_wins_or_loses_together():
    assert play(end={"winner": "left"}).result["winners"] == [2, 4]
    assert play(end={"loser": "left"}).result["losers"] == [2, 4]


def test_partners_are_not_tied_with_each_other():
    rules = {"end": {"winner": "highest points"}, "tiebreaks": "highest score"}
    assert play("add 1 to points", *scores(1, 9, 2), **rules).events("tiebreak") == []
    assert play(*scores(1, 9, 2), **rules).result["winners"] == [2, 4]


def test_without_teams_the_words_are_free():
    assert members("roles", define={"roles": ["partner", "team"]}) == ["partner", "team"]
    assert play_alone("reveal partner", define={"roles": ["partner"]}).shown == ["partner"]


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"teams": [[1, 3], [2]]}, "Seat 4 has no team"),
        ({"teams": [[1, 3], [2, 3, 4]]}, "Seat 3 is in a team already"),
        ({"values": {"points": {"per": "team"}}}, "This game has no teams"),
        ({"measures": {"far": "partner.seat"}}, "Declare the teams"),
        ({**TEAMS, "values": {"n": {"per": "team", "index": "1..2"}}}, "cannot have an `index`"),
    ],
)
def test_mistakes(sections, message):
    data = BASE | {"players": 4, "phases": {"turn": {"next": "end"}}} | sections
    data["zones"] = BASE["zones"]
    with pytest.raises(RulesetError) as caught:
        from_dict(data, "trial")
    (found,) = caught.value.diagnostics
    assert message in f"{found.message} {found.hint}"
