"""Every bundled game explains itself, and the first two do so in three languages."""

import re

import pytest

from cli.prose.language import LANGUAGES, language
from cli.prose.words import words_in
from tablerules import load
from tablerules.playing import events
from tablerules.playing.live_game import LiveGame
from tablerules.playing.table import Table
from tests.bundled import each_edition

FOREIGN = [code for code in LANGUAGES if code != "en"]


def how_to_play(rules, code="en"):
    return [paragraph.text for paragraph in words_in(rules, language(code)).how_to_play]


def said(rules, code="en", seed=1, **seating):
    table, words = Table(rules, **seating), words_in(rules, language(code))
    played = LiveGame.new(table, seed, speaks=True).play_out()
    return [words.line(one, table.names) for one in played if isinstance(one, events.Said)]


@each_edition
def test_how_to_play_is_short_and_true_of_the_variant(game, variants):
    text = " ".join(how_to_play(load(game, variants)))
    assert 150 < len(text) < 800
    assert "rules have been changed" not in text


@pytest.mark.parametrize("code", FOREIGN)
@pytest.mark.parametrize(
    ("game", "variants"),
    [
        ("aces", ["pass-threes", "pub"]),
        ("aces", ["last-ace-wins", "pub"]),
        ("hiyaloo", ["kids"]),
        ("hiyaloo", ["monster-match"]),
    ],
)
def test_a_translation_leaves_nothing_in_english(game, variants, code):
    rules = load(game, variants)
    english, theirs = ([*how_to_play(rules, one), *said(rules, one)] for one in ("en", code))
    assert len(english) == len(theirs) and not set(english) & set(theirs) - {""}
    if code == "fa":
        assert not re.search(r"[A-OQ-Za-z]", " ".join(theirs))


@pytest.mark.parametrize(
    ("game", "seeds", "lines"),
    [
        ("aces", 1, ["The first rolls decide who starts", r"P\d rolled the last 1, and buys"]),
        ("hiyaloo", 2, [r"This one has \d (eye|arm|leg)s?, not \d", r"Not zilch! \w+ has \d"]),
        ("liars-dice", 1, [r"cups hold (only )?\d+\. .* P\d loses a die"]),
        ("snakes-and-ladders", 5, ["A snake!", "A ladder!", "Too far!"]),
        ("shut-the-box", 1, [r"No open tiles make \d+, so the box cannot be shut"]),
        ("farkle", 1, [r"Farkle! Nothing scores, and P\d loses \d+"]),
        ("oh-hell", 1, [r"P\d takes the trick"]),
    ],
)
def test_what_matters_is_said(game, seeds, lines):
    rules = load(game)
    text = "\n".join(line for seed in range(1, seeds + 1) for line in said(rules, seed=seed))
    assert [line for line in lines if not re.search(line, text)] == []


@pytest.mark.parametrize(
    "edit",
    [
        "extends: aces\nrouting: {passing: {2: null, 6: centre}}\n"
        "setup: [put dice_each die in hand for each player]",
        "extends: pig\nmoves: {roll: {do: [roll die, add die to score]}}",
        "extends: hiyaloo\nmoves: {grab: {right: card.eyes == number or matches(card)}}",
        "extends: farkle\nvalues: {closer: null}\nstrategies: null\nbot: random\n"
        "phases: {handover: {do: [set total to 0, move aside to cup],\n"
        "  next: [end if score >= 500, throw for left]}}",
        "extends: liars-dice\nmoves: {call: {do: [let loser = you, eliminate you]}}",
    ],
    ids=lambda edit: edit.split()[1],
)
def test_an_edit_that_knows_nothing_of_words_still_plays(write, edit):
    rules = load(write(edit))
    assert rules.warnings == [] and said(rules)
    assert how_to_play(rules)[-1].startswith("Some rules have been changed")
