"""What `validate` says of words and translations, as their author reads it."""

import pytest
from click import unstyle

import tablerules
from cli.diagnostics import rendered
from dsl.limits import MAX_LINES, MAX_TEXT
from tests.words.saying import DUEL, load

LINE = "lines: {one: {after: roll die, say: 'A {die}'}}"
MISTAKES = [
    "lines: {one: {after: roll die, say: 'Now {scroe} points'}}",
    "lines: {one: {after: roll die, say: 'Now {score points'}}",
    "lines: {one: {after: roll die, say: 'Now {score +}'}}",
    "lines: {one: {after: roll die, say: {die}}}",
    "lines: {one: {after: roll die, say: '{card}'}}",
    "lines: {one: {after: roll die, say: '{roll die}'}}",
    "lines: {one: {after: roll die, say: '{some cards in trick}'}}",
    "lines: {one: {after: roll die, say: '{routed}'}}",
    "lines: {one: {after: roll dice, say: Hello}}",
    "lines: {one: {after: roll die, in: play, say: Hello}}",
    "lines: {one: {after: guess, say: Hello}}",
    "lines: {one: Hello}",
    "lines: {one: {after: roll die}}",
    "lines: {one: {after: roll die, say: Hello, to: 3}}",
    "moves: {paly: {ask: Which one}}",
    "moves: {play: {ask: 'Play {card}?', wrong: Oh no, token: trick, picks: {crad: Which}}}",
    "endings: {over: Done}",
    "define: {score: 1}",
    "how to play: Take {7 of cups} or {die 7}.",
    "how to play: {one: {if: score > 1, about: paly, say: Go}, two: {about: end}}",
    "show: {hide: scroe, empty: {hand: 0}, totals: {all: sum(hand)}}",
    "labels: {scroe: points}",
    "lines: {one: {after: roll die, say: 'Next is {top of deck}, of {count(deck)}.'}}",
    "moves: {play: {say: 'Fine: {card}. Not: {hand.rank + 1}'}}",
    "lines: {one: {after: roll die, say: '{first trick}'}}",
    "lines: {one: {after: roll die, say: '{die > 5 || die < 2}'}}",
    "lines: {one: {after: roll die, say: [Well, well]}}",
    "labels: {card.name: '{rnak} of cups'}",
    "language: Romanian",
]
TRANSLATIONS = [
    "words: {lines: {one: 'Un {zar}'}}",
    "words: {lines: {one: 'Un {die'}}",
    "words: {lines: {onee: Unu}}",
    "words: {line: {one: Unu}}",
    "game: Duel\nwords: {lines: {one: Unu}}",
    "words: {lines: {one: Unu}}\nvariants: {kids: {}}",
    "words: {lines: {one: Unu}, how to play: '{zar 6}', labels: {mana: mână}}",
    "words: {game: Duel}",
    "words: {lines: {one: ''}}",
    "words:\n  lines:\n    one:\n  endings:",
    "words: {lines: {one: Unu}, labels: {card.name: '{rang} de cupă'}}",
    "words: {lines: {one: Unu}}\nvariants: [kids]",
]


def test_messages(write, snapshot):
    def answer(words, trials=False):
        found = tablerules.validate(write(f"{DUEL}words:\n  {words}\n"), trials=trials)
        assert found, words
        return unstyle("\n".join(line for one in found for line in rendered(one)))

    told = [f"=== {words}\n{answer(words, 'first' in words)}\n" for words in MISTAKES]
    for translation in TRANSLATIONS:
        write(translation, "game.ro.yaml")
        told.append(f"=== game.ro.yaml: {translation}\n{answer(LINE)}\n")
    snapshot("\n".join(told), "mistakes.txt")


def test_a_pick_that_stays_hidden_is_a_secret(write):
    rules = DUEL.replace("move card to trick", "move card to left.hand")
    (found,) = tablerules.validate(write(rules + "words: {moves: {play: {say: '{card}'}}}"))[-1:]
    assert "tells everyone about `hand`" in found.message


def test_what_only_words_read_is_in_use_but_prose_is_not(write):
    rules = DUEL.replace("values:", "define: {twice: die * 2, spare: 1}\nvalues:")
    words = "words: {lines: {one: {after: roll, say: 'A spare {twice}'}}}"
    found = tablerules.validate(write(rules + words), trials=False)
    assert [one.message for one in found] == ["Definition `spare` is never used."]


@pytest.mark.parametrize("more", [0, 1])
def test_limits(write, more):
    rules = DUEL.replace("- roll die", "- roll die" + "\n      - reverse" * 50)
    lines = ", ".join(f"l{n}: {{after: reverse, say: x}}" for n in range(MAX_LINES // 50))
    for words in (
        f"endings: {{end: {'x' * (MAX_TEXT + more)}}}",
        f"lines: {{{lines}{', last: {after: roll, say: x}' * more}}}",
    ):
        if more:
            with pytest.raises(tablerules.RulesetError, match="the limit of"):
                load(write, words, rules)
        else:
            assert load(write, words, rules).checked.rules.words.texts
