"""The bundled games: their examples, what examples cannot say, and their pages of the manual."""

import re
from collections import Counter
from pathlib import Path

import pytest

from dsl.load import RuleFile
from dsl.reading.files import BUNDLED
from tablerules import load, simulate
from tablerules.authoring.examples import play_examples
from tablerules.playing.table import Table
from tests.bundled import GAMES, each_game
from tests.contract import log_of

SECTIONS = {
    game: section
    for page in (Path(__file__).parents[2] / "docs").glob("*games.md")
    for game, section in re.findall(
        r"(?ms)^## [^\n]*\(`([\w-]+)`\)\n(.*?)(?=^## |\Z)", page.read_text(encoding="utf-8")
    )
}
# These have more rules than a folk game, and so may take more lines.
LARGER = {
    "banquet",
    "cribbage",
    "euchre",
    "gin-rummy",
    "hearts",
    "holdem",
    "leduc",
    "market-town",
    "yahtzee",
}


def text(game):
    return (BUNDLED / f"{game}.yaml").read_text(encoding="utf-8")


def logs(table, count):
    return (list(log_of(table, 1, number)) for number in range(1, count + 1))


@each_game
def test_its_examples_pass_and_each_variant_has_one_of_its_own(game):
    results = play_examples(game)
    assert [(one.key.text, one.variants) for one in results if not one.passed] == []
    assert len(results) >= 3
    for variant in RuleFile.read(BUNDLED / f"{game}.yaml").variants:
        own = [one for one in results if not one.edition.is_carried_over(one.key.text)]
        assert (variant,) in [one.variants for one in own]


@each_game
def test_it_is_short_and_can_be_measured(game):
    rules = load(game).checked.rules
    assert max(map(len, text(game).splitlines())) <= 100
    without_words = re.sub(r"(?m)^( *)words:\n(\1 .*\n)+", "", text(game))
    lines = re.findall(r"(?m)^ *[^\s#]", without_words.partition("\nexamples:")[0])
    assert len(lines) <= (130 if game in LARGER else 70)
    assert rules.measures
    assert rules.strategies or not rules.moves


def test_the_manual_has_every_game():
    assert sorted(SECTIONS) == GAMES


@each_game
def test_the_manual_agrees_with_the_file(game):
    file, section = RuleFile.read(BUNDLED / f"{game}.yaml"), SECTIONS[game]
    rules = file.check().rules
    rulings = [found[0].upper() + found[1:] for found in re.findall("# Ruling: (.*)", text(game))]
    assert re.findall(r"(?m)^- Ruling: (.*)", section) == rulings
    assert rules.summary in section
    if "\nextends:" in text(game):
        return
    strategies = [name for v in file.variants for name in file.check([v]).rules.strategies]
    options = [f"{name}={str(one.value).lower()}" for name, one in rules.options.items()]
    assert sorted(re.findall(r"(?m)^\| (\w+) \| `(.*?)` \|", section)) == sorted(
        {
            *(("Option", option) for option in options),
            *(("Variant", name) for name in file.variants),
            *(("Strategy", name) for name in (*rules.strategies, *strategies)),
            *(("Measure", name) for name in rules.measures),
        }
    )
    least, most = rules.min_players, rules.max_players
    count = f"{least} or more" if most == 100 else f"{least} to {most}" if least < most else least
    assert f"Players: {count}. Default bot: `{rules.bot.text}`." in section


def test_hiyaloo_has_the_printed_dice_and_an_even_deck():
    kinds = load("hiyaloo").checked.rules.kinds
    faces = {name: {v.label: v.weight for v in kinds[name].varieties} for name in kinds}
    assert faces["number"] == dict.fromkeys("012345", 1)
    assert faces["part"] == {"eyes": 2, "arms": 2, "legs": 2}
    cards = [card.attributes for card in kinds["monster"].varieties]
    matches = Counter((part, card[part]) for card in cards for part in faces["part"])
    assert (len(cards), len(matches), set(matches.values())) == (55, 18, {9, 10})
    assert {card["donuts"] for card in cards} == {1, 2, 3}


def test_without_mistakes_hiyaloo_has_five_zilches():
    for log in logs(Table(load("hiyaloo"), bot="sharp"), 10):
        assert sum(event.get("move") == "zilch" for event in log) == 5
        assert log[-1]["measures"]["mistakes"] == 0


def test_a_random_three_goes_to_any_seat_and_a_shrewd_one_across():
    def distances(bot):
        events = (e for log in logs(Table(load("aces", "pass-threes"), bot=bot), 5) for e in log)
        return {(e["value"] - e["player"]) % 4 for e in events if e["event"] == "choice"}

    assert distances("random") == {0, 1, 2, 3}
    assert distances("shrewd") == {2}


@pytest.mark.parametrize(
    ("game", "strategy", "options", "count"),
    [
        ("pig", "hold-at-20", {}, 40),
        ("farkle", "steady", {"goal": 2000}, 40),
        ("liars-dice", "cautious", {"dice_each": 2}, 40),
        ("goofspiel", "match", {}, 40),
        ("goofspiel", "one-up", {}, 40),
        ("crazy-eights", "thrifty", {}, 400),
    ],
)
def test_a_strategy_beats_random_play(game, strategy, options, count):
    table = Table(load(game, options=options), 2, "random", {2: strategy})
    wins = sum(log[-1]["winners"] == [2] for log in logs(table, count))
    assert wins > count / 2 + count**0.5  # Two standard deviations above an even share.


@pytest.mark.usefixtures("unoptimised")
@pytest.mark.parametrize("game", ["gin-rummy", "cribbage", "holdem", "yahtzee"])
def test_the_strategy_beats_random_play(game):
    result = simulate(game, players=2, bots={1: "random"}, games=200, seed=1, engine="native")
    assert result.seats[1].win.low > 0.6
