"""The page itself, in real Chromium."""

import json
import re
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from cli.web.catalogue import Entry
from tests import browser as chromium
from tests.cli.web.serving import PATIENCE, Client, InProcess, eventually, slow_disk
from tests.searching import NIM, written

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unhurried")]

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
# The page does not pause over each event when it believes that no one is looking.
HASTY = "Object.defineProperty(document, 'hidden', {value: true})"
# Or a second click on one spot would not count. A picture has no storage.
QUICK_FINGERS = "try { localStorage.doubleTap ??= 0 } catch {}"
# Painting takes most of the time, and layout and taps are the same without it.
UNPAINTED = "addEventListener('DOMContentLoaded', () => document.documentElement.style.opacity = 0)"
COUNTING = """
    window.moves = 0;
    WebSocket.prototype.send = new Proxy(WebSocket.prototype.send, {
        apply(send, socket, [text]) {
            window.socket = socket;
            moves += "round" in JSON.parse(text);
            send.call(socket, text);
        },
    });
"""
MARKUP = "<img src=x onerror=f()>"

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def browsers():
    """Gives the browser of a number, which is started when it is first asked for."""
    with sync_playwright() as playwright:
        if not (path := chromium.find(playwright)):
            (pytest.fail if chromium.is_required() else pytest.skip)(chromium.MISSING)
        yield cache(lambda _: chromium.launch(playwright, path))


def new_page(browser, faults, device, hasty=True):
    """It lists in `faults` where it errs or looks elsewhere."""
    context = browser.new_context(**device, reduced_motion="reduce" if hasty else "no-preference")
    context.add_init_script(COUNTING)
    if hasty:
        context.add_init_script(HASTY)
        context.add_init_script(QUICK_FINGERS)
        context.add_init_script(UNPAINTED)
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
    page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
    return page


@pytest.fixture
def visit(browsers, serve):
    """Opens an address in each browser in turn."""
    pages, faults = [], []

    def visit(address, device=LAPTOP, hasty=True):
        pages.append(page := new_page(browsers(len(pages) % 2), faults, device, hasty))
        page.goto(address)
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert faults == []


@pytest.fixture(scope="module")
def phone(browsers):
    faults = []
    return new_page(browsers(0), faults, PHONE), faults


@pytest.fixture
def visit_by_phone(phone, serve):
    """As `visit`, always in the same page, since a new one costs more than a short test."""
    page, faults = phone
    faults.clear()
    page.set_viewport_size(PHONE["viewport"])

    def visit(address, *_):
        page.goto(address)
        return page

    yield visit
    page.goto(page.url.partition("/t/")[0] + "/static/icon.svg")  # Or it would reconnect.
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def host(page, title=None, name="Ana", variants=(), **fields):
    """Fills in the form, which is open already if the server was given a file."""
    if title:
        page.get_by_role("button", name=re.compile(f"^{re.escape(title)} [A-Z]")).first.click()
    page.get_by_label("Your name").fill(name)
    for variant in variants:
        with page.expect_response("**/games/*") as form:
            page.get_by_label(variant).check()
        form.value.finished()
    for label, value in fields.items():
        page.get_by_label(re.compile(f"^{label.replace('_', ' ')}", re.I)).fill(str(value))
    press(page, "Open the table")
    return page.get_by_label("Link to this table")


def join(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Join")
    expect(page.get_by_text("Waiting for")).to_be_visible()
    return page


def take_seat(page, served, table, token):
    if not page.url.startswith(served.url):
        page.goto(f"{served.url}/static/icon.svg")
    page.evaluate("saved => localStorage.tables = saved", json.dumps({table: {"token": token}}))
    page.goto(f"{served.url}/t/{table}")
    page.wait_for_selector(".play")
    return page


def seat(visit, served, game, device=LAPTOP, hasty=True, **order):
    """A page in the host's seat at a game that has begun."""
    opened = served.order(game, **order)
    page = visit(f"{served.url}/static/icon.svg", device, hasty)
    page.evaluate("saved => localStorage.tables = saved", json.dumps({opened["table"]: opened}))
    page.goto(f"{served.url}/t/{opened['table']}")
    press(page, "Start the game")
    page.wait_for_selector(".play")
    return page


def table_of(page):
    return page.url.rpartition("/")[2]


def zone(page, name):
    return page.locator(f'[data-zone="{name}"]')


def labels(pieces):
    return pieces.locator(".piece").evaluate_all("all => all.map(one => one.ariaLabel)")


def round_of(page):
    return page.locator(".play").get_attribute("data-round")


def wait_for_round_after(page, earlier):
    page.wait_for_selector(f'.play:not([data-round="{earlier}"])')


def make_a_move(page):
    """Taps pieces where it can, and else buttons, until the server has had a move."""
    page.wait_for_selector(".play[data-yours]")
    ways = (
        ".actions .primary:enabled",
        ".felt :is([role=button]:not([aria-pressed=true]), button.entry)",
        ".actions button:enabled",
    )
    before = page.evaluate("moves")
    while page.evaluate("moves") == before:
        next(found for way in ways if (found := page.locator(way)).count()).first.click()


def matching_cards(page):
    number, part = (label.split()[-1] for label in labels(page.get_by_role("group", name="Dice")))
    return zone(page, "table").get_by_role("button", name=re.compile(rf"\b{number} {part[:3]}"))


SHORT_HIYALOO = """
    extends: hiyaloo
    game: Short Hiyaloo
    summary: One zilch empties the deck.
    zones: {box: {holds: monster, seen_by: nobody}}
    setup:
      - put monster in deck
      - shuffle deck
      - deal 10 from deck to table
      - deal count(deck) - 11 from deck to box
"""


def test_two_browsers_play_hiyaloo_to_the_end_and_both_grab_one_card(
    serve, visit, folder, write, rules
):
    served = serve(Entry(write(SHORT_HIYALOO)), seed=3)
    ana = visit(served.url)
    link = host(ana, players=2, seconds=600).input_value()
    bo = join(visit(link, PHONE), "Bo")
    press(ana, "Start the game")
    room, contested, turn = served.rooms.by_token[table_of(ana)], False, 0
    while not (room.match and room.match.game.is_over):
        first, second = (ana, bo)[:: 1 - 2 * (turn % 2)]
        turn += 1
        first.locator('.play[data-for="roll"] .thrown [role=button]').first.click()
        for page in (first, second):
            page.wait_for_selector('.play[data-for="race"]')
        this_round, cards = round_of(first), matching_cards(first)
        if not cards.count():
            press(first, "Zilch")
        elif contested:
            cards.first.click()
            press(second, "Pass")
        else:
            contested, name = True, cards.first.get_attribute("aria-label")
            with slow_disk() as waiting:
                cards.first.click()
                assert waiting.wait(PATIENCE)
                second.get_by_role("button", name=name).click()
            expect(first.locator("#notice")).to_contain_text("Right!")
            expect(second.locator("#notice")).to_contain_text("Too late!")
            assert labels(zone(second, f"{2 - turn % 2}.pile"))[0] == name
            press(second, "Pass")
        wait_for_round_after(first, this_round)
    assert contested

    result = bo.get_by_role("region", name="Result")
    expect(ana.get_by_role("row")).to_have_count(3)
    expect(ana.get_by_role("columnheader", name="Donuts")).to_be_visible()
    with bo.expect_download() as download:
        result.get_by_role("link", name="Download").click()
    download.value.save_as(folder / "game.jsonl")
    replayed = rules("replay game.jsonl")
    assert (replayed.status, result.locator("h2").inner_text() in replayed.out) == (
        0,
        True,
    )
    result.get_by_role("button", name="Rematch").click()
    expect(ana.locator(".result")).to_contain_text("Bo has started the next game.")
    press(ana, "Go to it")
    expect(zone(ana, "table").locator(".card")).to_have_count(10)


def test_a_game_is_picked_from_the_shelf(served, visit):
    ana = visit(served.url)
    expect(host(ana, "Hiyaloo", players=2)).to_be_visible()
    press(ana, "Start the game")
    expect(zone(ana, "table").locator(".card")).to_have_count(10)


def test_aces_with_pass_threes(serve, visit):
    served = serve(Entry("aces", options={"roll_off": False}, bot="random,speed=0.001"), seed=3)
    ana = visit(served.url, PHONE)
    host(ana, variants=["Pass-threes"], dice_each=20, players=3)
    press(ana, "Start the game")
    zone(ana, "1.hand").get_by_role("button").first.tap()
    expect(ana.get_by_role("group", name="Choose player")).to_be_visible()
    threes = labels(zone(ana, "1.hand")).count("die showing 3")
    assert threes >= 2
    assert zone(ana, "1.hand").get_by_label("die showing 3").first.locator("i").count() == 3
    ana.locator('[data-seat="3"] .plate').tap()
    expect(zone(ana, "3.hand").get_by_label("die showing 3")).to_have_count(1)
    press(ana, "Bot 1")
    expect(zone(ana, "2.hand").get_by_label("die showing 3")).to_have_count(1)
    expect(zone(ana, "1.hand").get_by_label("die showing 3")).to_have_count(threes - 2)


def test_pieces_are_seen_flying_and_land_where_the_server_has_them(served, visit):
    page = seat(visit, served, "goofspiel", hasty=False, bot="random,speed=1000")
    expect(zone(page, "2.hand").get_by_label("hidden card").first).to_be_visible()
    zone(page, "1.hand").get_by_role("button", name="card 13").click()
    page.wait_for_selector(".flying")
    press(page, "Go on")
    expect(zone(page, "deck").locator(".caption b")).to_have_text("11")
    expect(page.locator(".flying")).to_have_count(0)
    shown = labels(page.locator(".felt"))
    page.reload()
    page.wait_for_selector(".play")
    assert labels(page.locator(".felt")) == shown
    assert labels(zone(page, "1.played")) == ["card 13"]


def test_a_game_is_played_by_keyboard_alone(served, visit):
    page = seat(visit, served, "shut-the-box")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(zone(page, "open").locator(":focus")).to_have_count(1)
    while page.get_by_role("button", name="Shut", exact=True).is_disabled():
        page.keyboard.press("Space")
        page.keyboard.press("ArrowRight")
    held = page.locator("[aria-pressed=true]").count()
    page.keyboard.press("ArrowLeft")
    while not page.locator(".actions :focus").count():
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(zone(page, "closed").locator(".piece")).to_have_count(held)


def test_after_a_kill_the_page_finds_its_seat_by_itself(serve, visit):
    served = serve("--seed", "3", kind=InProcess)
    page = seat(visit, served, "crazy-eights")
    hand = labels(zone(page, "1.hand"))
    served.stop()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    served = serve(kind=InProcess, port=served.port)
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    assert labels(zone(page, "1.hand")) == hand
    make_a_move(page)
    expect(page.get_by_role("log")).to_contain_text(re.compile("Ana (plays|cannot play)"))


def test_a_player_who_has_left_is_replaced_by_a_tap(serve, visit):
    served = serve(Entry("snakes-and-ladders", bot="random,speed=1000"))
    ana = visit(served.url)
    expect(host(ana)).to_be_visible()
    bo = Client(served, table_of(ana))
    bo.ask("join", name="Bo")
    press(ana, "Start the game")
    press(ana, "Roll")
    expect(ana.get_by_text(re.compile("Waiting for Bo to roll"))).to_be_visible()
    bo.socket.close()
    press(ana, "Let a bot play for Bo")
    expect(ana.get_by_role("log")).to_contain_text("Bo rolls")


def test_names_and_rules_stay_text_and_a_picture_runs_no_script(serve, visit, write):
    script = "<script>localStorage.ran = 1; document.documentElement.id = 'ran'</script>"
    write(
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>{script}</svg>", "art/plain.svg"
    )
    file = write(f"""
        game: {MARKUP}
        summary: {MARKUP}
        players: 2
        cards:
          card: {{pictures: art, list: [{{name: plain}}, {{name: {MARKUP}}}]}}
        zones:
          table: {{holds: card}}
          hand: {{per: player, holds: card}}
        setup: [put card in table]
        phases:
          turn: {{do: choose take, next: end}}
        moves:
          take: {{pick: card in table, do: move card to hand, help: {MARKUP}}}
        end: {{winner: you}}
    """)
    served = serve(Entry(file))
    page = visit(served.url)
    host(page, name=MARKUP)
    press(page, "Start the game")
    press(page, "Rules")
    expect(page.get_by_role("dialog").get_by_role("heading", name=MARKUP)).to_be_visible()
    assert page.locator('img[src="x"]').count() == 0
    press(page, "Close")
    picture = page.get_by_label("plain").locator("img").get_attribute("src")
    zone(page, "table").get_by_role("button", name=MARKUP).click()
    expect(page.locator(".result")).to_contain_text(f"{MARKUP} wins.")
    assert page.locator('img[src="x"]').count() == 0
    assert page.evaluate("localStorage.ran") is None
    page.goto(served.url + picture)
    assert page.evaluate("[document.documentElement.localName, document.documentElement.id]") == [
        "svg",
        "",
    ]


def test_a_link_to_no_table_says_so(served, visit):
    expect(visit(f"{served.url}/t/nothing").get_by_role("alert")).to_contain_text("no such table")


def test_a_host_picks_a_level_and_a_tap_on_a_hint_makes_the_move(
    serve, visit_by_phone, tmp_path, quick_search
):
    served = serve(Entry(written(NIM, tmp_path), bot="smart,effort=77,for=win,speed=1000"))
    page = visit_by_phone(served.url)
    expect(page.get_by_label("Bots play")).to_have_value("Smart: effort 77")
    page.get_by_label("Bots play").select_option("Smart: easy")
    page.get_by_label("Allow hints").check()
    host(page)
    press(page, "Start the game")
    for _ in range(2):
        press(page, "Hint")
        page.get_by_role("button", name=re.compile(r"^Take \d wins")).first.click()
    (room,) = served.rooms.by_token.values()
    assert room.record.bot == "smart,effort=20,for=win,speed=1000"
    eventually(lambda: sum(event.get("move") == "take" for event in room.match.game.log()) >= 4)
