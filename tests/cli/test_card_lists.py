"""What `rules validate` and `rules show --cards` say of a card list."""

import json

import pytest

from cli.printing.box import Box
from cli.prose.language import ENGLISH
from tablerules import load
from tests.dsl.reading.cards.lists import game


@pytest.fixture(autouse=True)
def farm(write):
    write("Cost,Beast,Qty\n3,Fox,2\n,Hen,5", "cards.csv")
    variants = "variants: {safe: {cards: {card: {change: {Fox: {copies: 0}}}}}, big: {players: 2}}"
    write(game("file: cards.csv, name: Beast", more=variants))


def test_validate_says_what_it_read_and_which_variants_change_that(rules):
    note = "  An empty cell, a dash or N/A under `Cost` is 0."
    columns = "names from `Beast`, quantities from `Qty`"
    status, out, _ = rules("validate game.yaml --strict --no-trials")
    assert status == 0
    assert out.splitlines() == [
        f"card (cards.csv): 7 cards, 2 different, {columns}",
        note,
        f"card (cards.csv) with variant `safe`: 5 cards, 1 different, {columns}",
        "game.yaml: valid",
    ]


def test_validate_gives_it_as_data(rules):
    plain, safe = json.loads(rules("validate game.yaml --json").out)["files"][0]["card_lists"]
    assert (plain["cards"], plain["different"], plain["quantities_from"]) == (7, 2, "Qty")
    assert (plain["variant"], safe["variant"], safe["cards"]) == (None, "safe", 5)


def test_show_prints_the_cards_as_a_table(rules):
    assert rules("show game.yaml --cards").out.splitlines()[-3:] == [
        "name  cost  copies",
        "Fox      3       2",
        "Hen      0       5",
    ]
    assert json.loads(rules("show game.yaml --cards --json -v safe").out) == {
        "card": [{"name": "Hen", "cost": 0, "copies": 5}]
    }


def test_cards_from_no_file_are_shown_too(rules):
    assert rules("show crazy-eights --cards").out.startswith("card: 52 cards, all different\n")
    assert rules("show pig --cards") == (0, "", "This game has no cards.\n")
    assert rules("show pig --cards --diff").status == 2


def test_a_cell_stays_text(rules, write):
    write("Beast,Note\x1b[2J\n[bold]Fox,a\x1b[31m", "cards.csv")
    out = rules("show game.yaml --cards").out
    assert "[bold]Fox" in out
    assert "\x1b" not in out


def test_a_name_that_was_guessed_is_told_once(rules, write):
    write("Card name,Cost\nFox,3\nHen,1", "cards.csv")
    moves = "moves: {show: {pick: card in deck}}"
    write(game(more=moves).replace("{next: end}", "{do: choose show, next: end}"))
    told = rules("run game.yaml --seed 1").out + rules("book game.yaml").out
    assert "(cost " in told
    assert "| Name | Cost |" in told
    assert "card name" not in told.lower()


def test_what_is_skipped_or_hidden_is_shown_nowhere(write, rules, play):
    write("Name,Cost,Weight,Notes\nFox,3,717,ask Dana\nHen,1,818,", "cards.csv")
    text = game("file: cards.csv, skip: Notes", "sum(deck.weight)")
    text = text.replace("{next: end}", "{do: choose take, next: end}")
    write(text + "moves: {take: {pick: card in deck}}\nwords: {show: {hide: card.weight}}")
    ruleset = load("game.yaml")
    printed = str([card.face for card in Box(ruleset, None, ENGLISH).cards])
    for shown in (play("game.yaml", "1").out, rules("book game.yaml").out, printed):
        assert ("cost" in shown.lower(), "717" in shown, "Dana" in shown) == (True, False, False)
    assert "Dana" not in str(ruleset.to_dict())


def test_what_the_cards_are_known_by_cannot_be_hidden(write, rules):
    write(game("file: cards.csv, name: false", more="words: {show: {hide: card.cost}}"))
    assert "`card.cost` cannot be hidden" in "".join(rules("validate game.yaml")[1:])
