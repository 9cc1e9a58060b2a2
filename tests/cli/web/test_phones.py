"""The table on a phone: all that a decision needs is in view, and a race holds still."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cli.web.catalogue import Entry
from cli.web.reports import moves
from tablerules import load
from tests.bundled import GAMES
from tests.cli.web.crowded import COMPLAINTS, PHONES, crowded_decisions
from tests.cli.web.serving import Client, InThread, eventually, monsters
from tests.cli.web.test_browser import (  # noqa: F401
    browsers,
    labels,
    make_a_move,
    phone,
    press,
    take_seat,
    zone,
)

pytestmark = pytest.mark.usefixtures("unhurried")

OTHER_GAMES = sorted((Path(__file__).parents[2] / "games").glob("*.yaml"))
STILL = {"bot": "random,speed=0.001", "seconds": 600}
LONG_NAME = "محمدرضا حسین‌زاده تبریزی"
TWENTY = """
    extends: hiyaloo
    setup: [put monster in deck, shuffle deck, deal 20 from deck to table]
"""
PLACES = """all => Object.fromEntries(all.map(one => {
    const { x, y, width } = one.getBoundingClientRect();
    return [one.ariaLabel, [x, y, width].map(Math.round)];
}))"""


@pytest.fixture(scope="module")
def served(tmp_path_factory, phone):  # noqa: F811
    """One server for all, so that the browser keeps its scripts."""
    served = InThread(tmp_path_factory.mktemp("data"), seed=4)
    yield served
    phone[0].goto(f"{served.url}/static/icon.svg")  # Or it would reconnect.
    served.stop()


@pytest.fixture
def page(phone):  # noqa: F811
    page, faults = phone
    faults.clear()
    yield page
    assert faults == []


@pytest.fixture
def sit(served, page, write):
    """Seats the page at a new game, and gives its room. The bots are too slow to move."""

    def sit(game, name="Ana", **order):
        served.rooms.catalogue.entries[key := f"game{len(served.rooms.by_token)}"] = Entry(
            write(game) if "\n" in game else game
        )
        opened = served.order(key, name=name, **STILL | order)
        host = Client(served, **opened)
        assert host.ask("start")["verdict"] == "done"
        take_seat(page, served, host.table, host.token)
        host.socket.close()
        return served.rooms.by_token[host.table]

    return sit


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")


def show(page, room, match):
    room.match = match
    page.evaluate("document.querySelector('.play').remove()")
    page.evaluate("socket.send(JSON.stringify({type: 'look'}))")
    page.wait_for_selector(".play[data-yours]")


def complaints(page, phones=PHONES):
    found = {}
    now = tuple(page.viewport_size.values())
    for size in sorted(phones, key=lambda size: size != now):
        if size != now:
            resize(page, *size)
        found[size] = page.evaluate(COMPLAINTS)
    return {size: lines for size, lines in found.items() if lines}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_the_most_crowded_decisions_of_a_full_table_are_in_view(page, sit, game):
    room = sit(game, players=min(8, load(game).players[-1]))
    decisions = crowded_decisions(room.match, 120)[:3]
    assert decisions
    for match in decisions:
        show(page, room, match)
        assert complaints(page) == {}
    assert all(labels(page.locator(".felt")))
    make_a_move(page)
    eventually(lambda: room.match is not match)


@pytest.mark.parametrize("game", OTHER_GAMES, ids=lambda game: game.stem)
@pytest.mark.slow
def test_any_other_game_opens_and_takes_a_move(page, sit, game):
    room = sit(str(game), bot="random,speed=1000")
    if room.match.game.is_over:
        expect(page.locator(".result h2")).to_be_visible()
        return
    page.wait_for_selector(".play[data-yours]")
    assert complaints(page, PHONES[:1]) == {}
    before = len(room.match.game.log())
    make_a_move(page)
    eventually(lambda: len(room.match.game.log()) > before)


def test_twenty_monsters_for_six_are_large_enough_to_count_their_eyes(page, sit):
    sit(TWENTY, players=6)
    press(page, "Roll")
    cards = zone(page, "table").locator(".card[role=button]")
    expect(cards).to_have_count(20)
    for size in PHONES:
        assert complaints(page, [size]) == {}
        assert cards.first.bounding_box()["width"] >= 48


def test_thirteen_cards_are_in_view_with_their_trick(page, sit):
    room = sit("hearts")
    match = room.match
    while not (match.awaited == [0] and "play" in {move.name for move in match.moves[0]}):
        match = match.by_bot(match.awaited[-1])
    show(page, room, match)
    assert [len(labels(zone(page, name))) for name in ("1.hand", "trick")] == [13, 3]
    assert complaints(page) == {}


def test_a_screen_that_is_too_small_is_complained_of(page, sit):
    sit(TWENTY, players=6)
    assert any("out of view" in line for line in complaints(page, [(240, 320)])[240, 320])


def test_cards_stay_put_through_a_race_whoever_moves_drops_or_reloads(served, page):
    names = ["Ana", "Bo", "Cy", "Di"]
    ana, bo, cy, di = served.seated("hiyaloo", names, variants=["monster-match"], seconds=600)
    resize(page, *PHONES[0])
    take_seat(page, served, ana.table, ana.token)

    def race(roller):
        roller.until(lambda game: game.get("for") == "roll" and roller.is_awaited)
        roller.roll()
        page.wait_for_selector('.play[data-for="race"]')
        for client in (ana, bo, cy, di):
            client.ask("ping")
        return monsters(bo.game), monsters(bo.game, matching=False)

    def places():
        return zone(page, "table").locator(".card").evaluate_all(PLACES)

    right, _ = race(ana)
    first = places()
    bo.move("grab", right[0])
    for client in (ana, cy, di):
        client.move("pass")
    right, wrong = race(bo)
    before = places()
    assert before.items() < first.items()
    bo.move("grab", wrong[0])  # His card comes back to the table.
    cy.move("grab", right[0])
    di.socket.close()
    expect(page.locator('[data-seat="4"] .tag')).to_have_text("away")
    after = places()
    assert (len(before.keys() - after.keys()), len(after.keys() - before.keys())) == (1, 1)
    assert {name: after[name] for name in before if name in after}.items() <= before.items()
    assert page.evaluate(COMPLAINTS) == []
    page.reload()
    page.wait_for_selector(".play")
    assert places() == after
    press(page, "Pass")
    expect(page.get_by_role("button", name="Let a bot play for Di")).to_be_visible()
    assert places() == after


def test_pieces_in_motion_do_not_shrink_the_table(page, sit):
    sit("hiyaloo")
    resize(page, *PHONES[0])
    card = zone(page, "table").locator(".card").first
    width = card.bounding_box()["width"]
    zone(page, "table").locator(".card").last.evaluate("card => card.style.translate = '900px'")
    resize(page, *PHONES[1])
    resize(page, *PHONES[0])
    assert card.bounding_box()["width"] == width > 50


def test_neighbours_are_marked_and_a_long_persian_name_keeps_its_beginning(page, sit):
    sit("aces", name=LONG_NAME)
    first_and_last = """name => {
        const { left, right } = name.getBoundingClientRect(), letter = new Range();
        return [0, name.textContent.length - 1].map(at => {
            letter.setStart(name.firstChild, at);
            letter.setEnd(name.firstChild, at + 1);
            const box = letter.getBoundingClientRect();
            return box.left >= left - 1 && box.right <= right + 1;
        });
    }"""
    tags = [page.locator(f'[data-seat="{seat}"] .tag').text_content() for seat in (2, 3, 4)]
    assert tags == ["on your left", "", "on your right"]
    assert page.locator(".mine .plate strong").evaluate(first_and_last) == [True, False]


STALL = """
    game: Stall
    players: 2
    cards:
      card:
        list:
          - {name: Gold, type: treasure, cost: 6, coins: 3, weight: 2, victory_points: 1, text: ""}
          - {name: Harbour Master, type: crew, cost: 5, coins: 1, weight: 1, victory_points: 2,
             text: "Draw two cards. If your deck is empty, shuffle your discard pile first."}
    zones: {market: {holds: card}, bought: {holds: card, per: player}}
    setup: put 3 card in market
    phases: {turn: {do: choose buy, next: [end if count(bought) == 2, turn]}}
    moves: {buy: {pick: card in market, do: move card to bought}}
    end: {winner: highest sum(bought.victory_points)}
"""


def test_a_game_without_words_shows_its_figures_scores_and_rules(page, sit):
    sit(STALL)
    gold = zone(page, "market").get_by_label("Gold").first
    assert complaints(page) == {}
    resize(page, *PHONES[0])
    expect(gold.locator(".fact b, .terms")).to_have_text(["6", "3", "2", "1", "treasure"])
    press(page, "Rules")
    expect(page.locator(".book .stacked td").last).to_be_visible()
    assert page.locator(".scrolls").evaluate("box => box.scrollWidth <= box.clientWidth")
    page.keyboard.press("Escape")
    for score in "01":
        expect(page.locator(".mine .value")).to_have_text(f"score{score}")
        gold.tap()  # It has no text, and is read first like those that have.
        expect(page.locator(".reading")).to_contain_text("victory points 1")
        press(page, "Buy")
    expect(page.locator(".result .scores")).to_have_text("Scores: 2 for Ana, 0 for Bot 1.")


def test_hints_take_the_place_of_the_news_and_give_back_any_more_room(page, sit):
    room = sit("market-town")
    room.record = replace(room.record, hints=True)
    show(page, room, crowded_decisions(room.match, 4)[0])
    room.record = replace(room.record, hints=False)  # Or the game would be learnt.
    resize(page, *PHONES[0])
    cards, controls = zone(page, "market").locator(".card"), page.locator(".controls")
    places, room_before = cards.evaluate_all(PLACES), controls.bounding_box()
    move = moves(room.match.moves[0])[0]
    for prospect, stays in (("wins 50%", True), (" ".join(["wins 50%"] * 7), False)):
        hinted = [move | {"prospect": prospect}] * 3
        message = json.dumps({"type": "hint", "round": room.match.round, "moves": hinted})
        page.evaluate("data => socket.onmessage({data})", message)
        expect(page.locator(".hinted b").first).to_have_text(prospect)
        assert complaints(page, PHONES[:1]) == {}
        assert (cards.evaluate_all(PLACES) == places) == stays
    page.locator(".hinted").first.tap()
    expect(page.get_by_role("button", name="Go home")).to_be_visible()
    expect(page.locator(".hinted")).to_have_count(0)
    assert controls.bounding_box() == room_before


BLIND = """
    game: Old Maid
    players: 4
    cards: {card: {each: {rank: [2..10, J, Q, K, A], suit: [clubs, hearts, spades]}}}
    zones:
      deck: {holds: card, stack: true, seen_by: nobody}
      hand: {holds: card, per: player, seen_by: owner}
    setup: [put card in deck, shuffle deck, deal 9 from deck to hand for each player]
    phases: {turn: {do: choose steal, next: [end if no left.hand, turn for next player]}}
    moves: {steal: {pick: card in left.hand, do: move card to hand}}
    end: {winner: you}
"""


def test_a_hand_is_sorted_and_the_backs_to_pick_from_lie_apart(page, sit):
    sit(BLIND)
    ranks = [*map(str, range(2, 11)), "J", "Q", "K", "A"]
    corners = zone(page, "1.hand").locator(".corner").all_text_contents()
    hand = [("♣♥♠".index(corner[-2]), ranks.index(corner[:-2])) for corner in corners]
    assert (len(hand), len(dict(hand)), hand) == (9, 3, sorted(hand))
    expect(zone(page, "2.hand").get_by_role("button")).to_have_count(9)
    assert complaints(page) == {}


def test_a_tap_on_a_player_shows_what_had_no_room(page, sit):
    room = sit("goofspiel", players=6)
    show(page, room, crowded_decisions(room.match, 120)[-1])
    resize(page, *PHONES[0])
    played = room.match.game.view(0).zones
    page.locator('[data-seat="2"] .plate').tap()
    lying = [len(pieces) for one, pieces in played.items() if one.name in ("2.played", "2.won")]
    assert len(labels(page.get_by_role("dialog"))) == sum(lying) > 1


def test_a_half_made_pick_is_taken_back(page, sit):
    room = sit("liars-dice", players=2)
    show(page, room, crowded_decisions(room.match, 4)[0])
    options = page.locator(".option")
    for take_back in (lambda: press(page, "Back"), lambda: page.keyboard.press("Escape")):
        expect(options).to_have_count(10)
        options.first.tap()
        expect(options.locator(".die")).to_have_count(6)
        take_back()
    expect(options).to_have_count(10)
    assert page.evaluate("moves") == 0
