"""Deals, matches, teams, states and card texts at the web table."""

import pytest
from playwright.sync_api import expect

from cli.web.catalogue import Entry
from tests.cli.card_games import MATCH, PARTNERS, SHOP
from tests.cli.web.serving import play
from tests.cli.web.test_browser import (  # noqa: F401
    browsers,
    labels,
    phone,
    press,
    seat,
    visit_by_phone,
    zone,
)

pytestmark = pytest.mark.usefixtures("unhurried")


@pytest.fixture
def page_at(serve, write, visit_by_phone):  # noqa: F811
    def page_at(game, bot="random"):
        file = write(game) if "\n" in game else game
        return seat(visit_by_phone, serve(Entry(file, bot=f"{bot},speed=1000"), seed=3), "own")

    return page_at


@pytest.mark.parametrize(
    ("game", "moves"),
    [(PARTNERS, "show tire fold give show again tire"), (MATCH, "win resign")],
    ids=["partners", "match"],
)
def test_the_changes_add_up_to_what_a_newcomer_is_told(serve, write, game, moves):
    names = ["Ana", "Bo", "Cy", "Di"][: 4 if game is PARTNERS else 2]
    clients = serve(Entry(write(game))).seated("own", names)
    for name in moves.split():
        play(clients, lambda now, name=name: next(m for m in now["moves"] if m["move"] == name), 1)
        for client in clients[:2]:
            fresh = client.again()
            assert [client.game[part] == fresh.game[part] for part in ("zones", "values")] == [
                True,
                True,
            ]
            fresh.socket.close()
    assert fresh.game["out"] == []


def test_three_cards_of_thirteen_are_tapped(page_at):
    page = page_at("hearts")
    hand = zone(page, "1.hand")
    expect(page.get_by_role("status").first).to_contain_text("three cards")
    assert labels(hand)[:4] == ["3 of clubs", "7 of clubs", "ace of clubs", "king of diamonds"]
    assert hand.get_by_label("ace of clubs").locator(".corner").text_content() == "A♣\ufe0e"
    for card in ("ace of clubs", "10 of hearts", "4 of spades"):
        expect(page.get_by_role("button", name="Pass")).to_be_disabled()
        hand.get_by_label(card).tap()
    expect(hand.get_by_role("button")).to_have_count(3)
    press(page, "Pass")
    expect(page.get_by_role("log")).to_contain_text("(4 of spades, 10 of hearts, ace of clubs)")


def test_teams_and_states_are_shown(page_at):
    game = PARTNERS + "    strategies: {open: [show if seat == 2, give if seat == 3, fold]}\n"
    page = page_at(game, "open")
    zone(page, "1.hand").get_by_label("2 of clubs").tap()
    press(page, "Tire")
    expect(page.locator('[data-seat="4"] .tag > *')).to_have_text(["them", "sits out"])
    expect(page.locator('[data-seat="3"] .tag')).to_contain_text("partner")
    expect(page.locator('[data-seat="3"] [data-value="score[us]"] b')).to_have_text("1")
    expect(zone(page, "1.hand").locator(".marks")).to_have_text("tired wounds 2")
    assert [label[0] for label in labels(zone(page, "kitty[us]"))] == ["4", "4"]
    shown, *hidden = labels(zone(page, "2.hand"))
    assert (shown.endswith("face up"), hidden) == (True, ["hidden card"] * 3)
    press(page, "Again")
    expect(page.get_by_role("log")).to_contain_text("A new deal begins. Bot 3 is back in.")
    assert "to the deck" not in page.get_by_role("log").text_content().partition("new deal")[2]


def test_a_card_is_read_before_it_is_picked(page_at):
    page = page_at(SHOP)
    market = zone(page, "market")
    expect(market.locator(".piece")).to_have_count(2)
    expect(market.get_by_label("Penny")).to_have_attribute("data-copies", "9")
    market.get_by_label("Penny").tap()
    market.get_by_label("Mint").tap()
    expect(page.locator(".reading")).to_have_text("Mint · cost 3Gain five coins.")
    press(page, "Back")
    press(page, "Read the cards")
    expect(page.locator(".written span")).to_have_text(["Gain a coin.", "Gain five coins."])
    page.locator(".written", has_text="Mint").get_by_role("button").tap()
    expect(page.locator(".reading")).to_have_text("Mint · cost 3Gain five coins.")
    press(page, "Buy")
    expect(page.locator(".result")).to_contain_text("Ana wins.")


@pytest.mark.parametrize(
    ("end", "instead"),
    [
        ("{winner: you}", "The game is over."),
        ("{winner: highest score, score: score}", "Score: 31."),
        ("{winner: players where score > 30}", ""),
        ("{end: {winner: you}, lost: {when: score < 0, loser: you}}", ""),
    ],
)
def test_a_game_for_one_names_a_winner_only_if_it_can_be_lost(serve, write, end, instead):
    game = f"""
        game: Alone
        players: 1
        values: {{score: {{per: player}}}}
        phases: {{turn: {{do: add 31 to score, next: end}}}}
        end: {end}
    """
    (ana,) = serve(Entry(write(game))).seated("own", ["Ana"])
    assert [ana.game["result"][part] for part in ("winners", "instead")] == [[1], instead]


@pytest.mark.parametrize(
    ("ending", "known"),
    [
        ("winner: highest sum(pile.points)", {"1.total:score": 2, "2.total:score": 2}),
        ("winner: highest sum((pile + hand).points)", {"2.total:score": 4}),
        ("winner: highest sum((pile + deck).points)", {}),
        ("winner: highest count(pile)", {}),
        ("winner: you", {}),
    ],
)
def test_a_score_runs_unasked_for_those_who_can_work_it_out(serve, write, ending, known):
    game = f"""
        game: Piles
        players: 2
        cards: {{card: {{list: [{{name: Ring, points: 2}}, {{name: Crown, points: 5}}]}}}}
        zones:
          pile: {{holds: card, per: player}}
          hand: {{holds: card, per: player, seen_by: owner}}
          deck: {{holds: card, per: player, seen_by: nobody}}
        setup:
          - for each: players
            do: [put 2 card in deck, deal 1 from deck where points == 2 to pile,
                 move deck where points == 2 to hand]
        phases: {{turn: {{do: choose stop, next: end}}}}
        moves: {{stop: {{}}}}
        end: {{{ending}}}
    """
    _, bo = serve(Entry(write(game))).seated("own")
    assert bo.game["values"] == known


def test_a_match_goes_from_game_to_game(page_at):
    page = page_at(MATCH + "    strategies: {meek: resign}\n", "meek")
    press(page, "Win")
    expect(page.locator('[data-value="games_played"] b')).to_have_text("2")
    expect(page.locator('[data-value="stake"] b')).to_have_text("0")
    expect(zone(page, "pot").locator(".piece")).to_have_count(0)
    expect(page.locator("[data-out]")).to_have_count(0)
    press(page, "Resign")
    expect(page.locator(".result")).to_contain_text("Ana wins the match.")
