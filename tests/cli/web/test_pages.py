"""The pages around the table, in real Chromium on a small phone."""

import json

import pytest
from playwright.sync_api import expect, sync_playwright

from cli.web.catalogue import Entry
from tests import browser as chromium
from tests.cli.web.serving import PATIENCE, Client, eventually, in_step, monsters, play, slow_disk
from tests.cli.web.test_company import ONE_ROLL_EACH, QUICK

pytestmark = pytest.mark.usefixtures("unhurried")

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LONG_NAME = "محمدرضا شجریان خراسانیان"
# The page does not pause over each event when it believes that no one is looking.
HASTY = "Object.defineProperty(document, 'hidden', {value: true, configurable: true})"
# On a busy machine two taps are further apart than any person's.
SLOW_DOUBLE_TAP = "localStorage.doubleTap = 20000"

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if not (path := chromium.find(playwright)):
            (pytest.fail if chromium.is_required() else pytest.skip)(chromium.MISSING)
        yield chromium.launch(playwright, path)


@pytest.fixture
def served(serve, write, monkeypatch):
    monkeypatch.setattr("cli.web.catalogue.bundled_games", lambda: ["hiyaloo", "liars-dice"])
    return serve(Entry(write(ONE_ROLL_EACH), bot=QUICK), seed=3)


@pytest.fixture
def phone(browser, served):
    """Opens the first page or a table's, or takes over the seat of a client."""
    contexts, faults = [], []

    def phone(where="", locale="en", script=f"{HASTY}; localStorage.doubleTap = 0"):
        contexts.append(browser.new_context(**PHONE, locale=locale, reduced_motion="reduce"))
        contexts[-1].add_init_script(script)
        if isinstance(where, Client):
            seats = json.dumps({where.table: {"token": where.token, "title": "", "at": 0}})
            contexts[-1].add_init_script(f"localStorage.tables ??= {seats!r}")
            where.socket.close()
            where = where.table
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(served.url + f"/t/{where}" * bool(where))
        return page

    yield phone
    for context in contexts:
        context.close()
    assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).last


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def overflowing(page):
    """What sticks out at either side of the window."""
    return page.locator("main *, dialog *").evaluate_all(
        """all => all.filter((one) => {
            const { left, right, width } = one.getBoundingClientRect();
            return width && !one.closest("bdi, .lid") && (left < 0 || right > 360);
        }).map((one) => one.outerHTML)"""
    )


def choices(served, table):
    return [(e["player"], e["move"]) for e in served.logged(table) if e["event"] == "choice"]


def test_an_author_sees_errors_until_they_are_mended_and_opens_one_table(served, phone, write):
    page = phone(script=SLOW_DOUBLE_TAP)
    page.get_by_label("Your name").fill("Ana")
    write(ONE_ROLL_EACH.replace("score to die", "scoer to die"))
    expect(page.get_by_role("alert")).to_contain_text("Did you mean `score`?")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_role("button", name="Hiyaloo")).to_be_visible()
    assert overflowing(page) == []

    write(ONE_ROLL_EACH.replace("One roll each", "Solo").replace("{min: 2, max: 3}", "1"))
    expect(page.get_by_role("dialog").get_by_role("heading")).to_have_text("Solo")
    expect(page.locator(".faults")).to_be_hidden()
    with slow_disk() as waiting:
        page.get_by_label("Your name").press("Enter")
        assert waiting.wait(PATIENCE)
        page.get_by_label("Your name").press("Enter")
    button(page, "Start the game").wait_for()
    assert len(list((served.data / "tables").iterdir())) == 1
    expect(page.get_by_text("Ana", exact=True)).to_be_visible()
    assert page.get_by_label("Link to this table").count() == 0


def test_a_persian_browser_gets_its_language_and_digits_and_can_choose_another(served, phone):
    page = phone(locale="fa-IR")
    page.get_by_label("نام شما").fill(LONG_NAME)
    seats = page.get_by_label("تعداد بازیکنان")
    expect(seats).to_have_value("۲")
    assert (page.locator("html").get_attribute("dir"), overflowing(page)) == ("rtl", [])
    seats.fill("۴")
    assert seats.evaluate("one => one.validationMessage") == "عددی صحیح از ۲ تا ۳ بنویسید."
    seats.fill("۳")
    button(page, "باز کردن میز").tap()
    expect(page.locator(".company li")).to_contain_text([LONG_NAME, "ربات ۱", "ربات ۲"])

    page.get_by_label("زبان").select_option("ro")
    expect(button(page, "Începe jocul")).to_be_visible()
    assert (page.locator("html").get_attribute("dir"), overflowing(page)) == ("ltr", [])
    shows_its_first_letter = """(name) => {
        name.style.width = "80px";
        const [range, box] = [new Range(), name.getBoundingClientRect()];
        range.setStart(name.firstChild, 0);
        range.setEnd(name.firstChild, 1);
        const { left, right } = range.getBoundingClientRect();
        return name.scrollWidth > 80 && box.left <= left && right <= box.right + 1;
    }"""
    assert page.get_by_text(LONG_NAME).evaluate(shows_its_first_letter)


def test_a_latecomer_is_in_the_rematch_which_closes_no_result(served, phone):
    ana, bo = served.seated("own", hello={"holds": True})
    cy = phone(ana.table)
    cy.get_by_label("Your name").fill("Cy")
    button(cy, "Join").tap()
    expect(cy.locator(".stand-in")).to_have_text("You are in the next game.")
    play(in_step([ana, bo]))
    expect(cy.locator(".rematch")).to_contain_text("Next game: Ana, Bo and Cy.")
    bo.socket.close()
    expect(cy.locator(".rematch")).to_contain_text("Ana and Cy. Away, and left out: Bo.")

    ana.ask("start")
    assert ana.held == [2]
    expect(cy.locator(".rematch")).to_contain_text("Ana has started the next game.")
    with cy.expect_download() as download:
        cy.get_by_role("link", name="Download").tap()
    assert download.value.suggested_filename == "one-roll-each-1.jsonl"
    button(cy, "Go to it").tap()
    ana.until(lambda _: not ana.held)
    ana.roll()
    expect(button(cy, "Roll")).to_be_visible()


def test_the_host_calls_a_bot_for_an_idler_removes_a_player_and_leaves(served, phone, monkeypatch):
    monkeypatch.setattr("cli.web.telling.SECONDS_IDLE", 0.2)
    host, bo = served.seated("own")
    ana = phone(host)
    button(ana, "Roll").tap()
    cy = Client(served, bo.table)
    cy.ask("join", name="Cy")
    expect(ana.locator("#notice")).to_have_text("Cy has joined, and is in the next game.")
    button(ana, "Let a bot play for Bo").tap()
    bo.until(lambda game: "result" in game)

    button(ana, "Menu").tap()
    button(ana, "Remove Bo").tap()
    button(ana, "Remove").tap()
    expect(ana.locator(".company li")).to_have_count(2)
    assert overflowing(ana) == []
    button(ana, "Leave the table").tap()
    button(ana, "Leave").tap()
    expect(ana.get_by_role("heading", name="What shall we play?")).to_be_visible()
    assert ana.evaluate("localStorage.tables") == "{}"
    assert in_step([cy])[0].company["seats"] == ["Cy", "Bot 1"]


def test_a_double_tap_makes_one_pick_of_a_bid(served, phone):
    host, _ = players = served.seated("liars-dice")
    play(players, steps=2)
    page = phone(host, script=f"{HASTY}; {SLOW_DOUBLE_TAP}")
    spot = middle(page.locator(".actions .option").nth(2))
    page.touchscreen.tap(*spot)
    expect(button(page, "Back")).to_be_visible()
    second = middle(page.locator(".actions .option").first)
    page.evaluate(  # The next pick's button is to lie under the finger, wherever the page puts it.
        "([x, y]) => (document.querySelector('.actions').style.translate = `${x}px ${y}px`)",
        [spot[0] - second[0], spot[1] - second[1]],
    )
    page.touchscreen.tap(*spot)
    expect(button(page, "Back")).to_be_visible()
    assert choices(served, host.table) == []
    page.locator(".actions .option").last.press("Enter")
    eventually(lambda: choices(served, host.table) == [(1, "bid")])


def test_a_tap_on_a_card_that_has_just_gone_is_too_late(served, phone):
    host, bo = players = served.seated("hiyaloo", seconds=600)
    play(players, steps=1)
    card = monsters(bo.game)[0]
    page = phone(host)
    tapped = page.get_by_role("button", name=card["name"])
    spot = middle(tapped)
    page.evaluate("{ const now = performance.now(); performance.now = () => now; }")
    bo.move("grab", card)
    expect(page.locator('[data-zone="table"]').get_by_label(card["name"])).to_have_count(0)
    page.touchscreen.tap(*spot)
    expect(page.locator("#notice")).to_contain_text("Too late!")
    assert choices(served, host.table) == [(2, "grab")]


def test_a_fault_in_the_rules_is_shown_with_its_reason_and_line(served, phone, write):
    write(ONE_ROLL_EACH.replace("score to die", "score to die / rolls"))
    host, _ = served.seated("own")
    page = phone(host)
    button(page, "Roll").tap()
    result = page.get_by_role("region", name="Result")
    expect(result).to_contain_text("This divides by zero.")
    expect(result).to_contain_text("game.yaml:7")
    expect(result).to_contain_text("set score to die / rolls")
