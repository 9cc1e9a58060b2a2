"""What a player sees of the author's words, and of the pauses that a game without words gets."""

import pytest
from playwright.sync_api import expect

from tests.cli.web.crowded import COMPLAINTS, PHONES
from tests.cli.web.serving import in_step, monsters
from tests.cli.web.test_browser import (  # noqa: F401
    browsers,
    labels,
    new_page,
    phone,
    press,
    take_seat,
    zone,
)
from tests.cli.web.test_phones import complaints, page, resize, served, show, sit  # noqa: F401

# ruff: noqa: F811

pytestmark = pytest.mark.usefixtures("unhurried")

PEEK = """
    game: Peek
    players: 2
    cards: {card: {each: {rank: 1..9, suit: [clubs]}}}
    zones:
      deck: {holds: card, stack: true, seen_by: nobody}
      hand: {holds: card, per: player, seen_by: owner}
    setup: [put card in deck, deal 2 from deck to hand for each player]
    phases: {turn: {do: choose spy or peek or stop, next: turn}}
    moves:
      spy: {do: reveal left.hand to you}
      peek: {do: reveal top of deck to you}
      stop: {next: end}
    end: {winner: you}
"""


def news(page):
    return page.locator(".news")


def until_mine(room, move):
    """The first position at which seat 1 can make this move."""
    match = room.match
    while move not in {one.name for one in match.moves.get(0, ())}:
        match = match.by_bot(match.awaited[-1])
    return match


def test_a_wrong_card_is_marked_and_a_wrong_token_points_to_the_match(served, page):
    ana, bo = served.seated("hiyaloo", seconds=600)
    take_seat(page, served, ana.table, ana.token)
    press(page, "Roll")
    bo.until(lambda game: game["for"] == "race")
    number, part = next(e["faces"] for e in bo.game["events"] if e["event"] == "roll")
    wrong = next(card for card in monsters(bo.game, matching=False) if card[part] != 1)
    zone(page, "table").get_by_label(wrong["name"]).tap()
    expect(news(page)).to_have_text(f"This one has {wrong[part]} {part}, not {number}.")
    assert page.locator("[data-mark=wrong]").get_attribute("aria-label").startswith(wrong["name"])

    bo.move("pass")
    in_step([bo])[0].roll()
    right = [card["name"] for card in monsters(in_step([bo])[0].game)]
    zone(page, "table").get_by_role("button", name="Zilch").tap()
    named = page.locator("[data-mark=right]").get_attribute("aria-label").split()[0]
    assert named in right
    expect(news(page)).to_contain_text(named)
    expect(page.locator("[data-mark=wrong]")).to_have_count(0)
    expect(page.locator(".mine .value")).to_have_text("donuts0")


def test_cups_stay_open_with_the_verdict_until_the_player_goes_on(served, page):
    ana, bo = served.seated("liars-dice", seconds=600)
    bo.socket.close()
    take_seat(page, served, ana.table, ana.token)
    bo = bo.again()
    press(page, "Roll")
    bo.until(lambda _: bo.is_awaited)
    bo.roll()
    press(page, "1")
    press(page, "2")
    bo.until(lambda game: game["for"] == "move" and bo.is_awaited)
    cup = sorted(f"die showing {die['face']}" for die in bo.game["zones"]["2.cup"])
    bo.move("call")
    expect(news(page)).to_contain_text("loses a die")
    assert (sorted(labels(zone(page, "2.cup"))), complaints(page)) == (cup, {})
    press(page, "Go on")
    expect(zone(page, "2.cup").get_by_label("showing")).to_have_count(0)
    expect(zone(page, "box").locator(".piece")).to_have_count(1)


def test_a_box_shows_what_it_would_score_and_is_filled_by_a_tap(page, sit):
    sit("yahtzee", players=1)
    press(page, "Roll")
    press(page, "Score now")
    chance = page.locator('button[data-row="chance"]')
    expect(chance).to_be_visible()
    total = sum(int(label[-1]) for label in labels(zone(page, "cup")))
    assert chance.locator("b").inner_text().split()[0] == str(total)
    chance.tap()
    expect(page.locator("[data-filled]")).to_have_text(f"chance{total}")


def test_a_trick_names_its_players_and_a_card_says_why_it_is_barred(page, sit):
    room = sit("hearts")
    show(page, room, until_mine(room, "play"))
    played_by = "all => all.map(card => card.dataset.by)"
    assert zone(page, "trick").locator(".card").evaluate_all(played_by) == [
        "Bot 1",
        "Bot 2",
        "Bot 3",
    ]
    zone(page, "1.hand").get_by_role("img").last.tap()
    expect(news(page)).to_contain_text("follow")


def test_without_words_what_is_revealed_lies_open_and_the_end_has_a_reason(page, sit):
    sit(PEEK)
    resize(page, *PHONES[0])
    press(page, "Spy")
    expect(zone(page, "2.hand").get_by_label("clubs")).to_have_count(2)
    press(page, "Peek")
    expect(page.get_by_role("group", name="Shown").get_by_label("clubs")).to_have_count(1)
    assert labels(zone(page, "2.hand")) == ["hidden card"] * 2
    press(page, "Stop")
    expect(page.locator(".result h2")).to_have_text("Ana wins.")
    felt, result = (page.locator(part).bounding_box() for part in (".felt", ".result"))
    assert felt["y"] + felt["height"] <= result["y"] <= PHONES[0][1] - result["height"]


def test_persian_runs_from_the_right_and_the_left_hand_player_stays_left(browsers, served):
    faults = []
    size = dict(zip(("width", "height"), PHONES[0], strict=True))
    page = new_page(browsers(0), faults, {"viewport": size, "locale": "fa"})
    host, *_ = served.seated("aces", ["Ana", "Bo", "Cy"])
    take_seat(page, served, host.table, host.token)
    left, right = (page.locator(f'[data-seat="{n}"]').bounding_box()["x"] for n in (2, 3))
    assert left < right
    assert zone(page, "1.hand").locator(".caption b").inner_text() == "۵"
    assert page.locator(".prompt").get_attribute("dir") == "rtl"
    assert page.evaluate(COMPLAINTS) == []
    press(page, "قوانین")
    how = page.locator(".how")
    expect(how.locator(".example .die")).not_to_have_count(0)
    assert how.bounding_box()["height"] < size["height"]
    page.context.close()
    assert faults == []
