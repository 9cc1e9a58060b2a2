"""The `smart` bot in small games whose best moves can be worked out by hand."""

import numpy as np
import pytest

import tablerules
from dsl.diagnostics import UsageError
from dsl.limits import MAX_EFFORT
from interpreter.search import cache, learning
from tablerules.playing.table import Table
from tests.interpreter.search.tables import advised, begun, result, table_of, wins

GUESS = """
    game: Guess
    players: 1
    cards: {card: {each: {rank: 1..4, suit: [red, blue]}}}
    dice: {die: 1..4}
    zones:
      deck: {holds: card, stack: true, seen_by: nobody}
      box: {holds: card, seen_by: nobody}
      cup: {holds: die, seen_by: nobody}
    values: {code: {seen_by: nobody}, said: 0}
    setup: [put card in deck, shuffle deck, put 1 die in cup]
    phases: {turn: {next: end}}
    moves: {guess: {pick: n in 1..4, do: set said to n}}
    end: {winner: you}
"""
SECRETS = {  # How it is hidden, what it is, and how it is shown.
    "top card": ([], "top of deck.rank", "reveal top of deck to you"),
    "rank alone": ([], "top of deck.rank", "reveal top of deck.rank to you"),
    "boxed card": (["deal 1 from deck to box"], "sum(box.rank)", "reveal box to you"),
    "die": (["roll cup"], "sum(cup)", "reveal cup to you"),
    "value": (["set code to random 1..4"], "code", "reveal code to you"),
    "let": (["let lot = top of deck.rank", "shuffle deck"], "lot", "reveal lot to you"),
}


def guessing(steps, secret, **more):
    phases = {"turn": {"do": [*steps, "choose guess"], "next": "end"}}
    end = {"winner": f"player where said == {secret}"}
    return table_of(GUESS, "smart,effort=64", phases=phases, end=end, **more)


@pytest.mark.parametrize("name", SECRETS)
def test_it_guesses_a_secret_no_better_than_chance_and_always_once_it_has_peeked(name):
    hide, secret, show = SECRETS[name]
    assert 14 <= wins(guessing(hide, secret), 100) <= 37  # 99% of fair runs.
    assert wins(guessing([*hide, show], secret), 25) == 25


def test_a_peek_counts_no_longer_once_the_secret_may_have_changed():
    hide, secret, show = SECRETS["value"]
    table = guessing([*hide, show, *hide], secret)
    assert max(advised(table, begun(table)[0]).values()) < 0.6


def test_it_counts_cards():
    table = guessing(["deal 7 from deck to box", "reveal box"], "top of deck.rank")
    assert wins(table, 20) == 20


NIM = """
    game: Nim
    players: 2
    values: {left_over: 10}
    phases: {turn: {do: choose take, next: turn for next player}}
    moves: {take: {pick: n in 1..3 where n <= left_over, do: subtract n from left_over}}
    end: {when: left_over == 0, winner: you}
    strategies: {perfect: take where (left_over - n) % 4 == 0}
"""


def test_it_finds_the_only_win_against_perfect_play():
    assert wins(table_of(NIM, "smart", {2: "perfect"}), 10) == 10


def test_more_effort_is_stronger():
    weak = table_of(NIM, "smart,effort=1", {2: "perfect"}, values={"left_over": 14})
    strong = table_of(NIM, "smart,effort=5000", {2: "perfect"}, values={"left_over": 14})
    assert wins(weak, 5) < wins(strong, 5) == 5


BETS = """
    game: Bets
    players: 2
    dice: {die: 1..4}
    values: {score: {per: player}}
    setup: set left.score to 2
    phases: {turn: {do: choose safe or bold, next: end}}
    moves:
      safe: {do: add 3 to score}
      bold: {do: add 40 to score if roll die == 4}
    end: {winner: highest score}
"""


@pytest.mark.parametrize(
    ("bot", "rules", "best"),
    [
        ("smart", {}, "safe"),
        ("smart,for=score", {}, "bold"),
        ("smart", {"play_for": "score"}, "bold"),
        ("smart,for=win", {"play_for": "score"}, "safe"),
        ("smart,for=score", {"end": {"winner": "lowest score"}}, "safe"),
    ],
)
def test_it_plays_for_the_win_or_for_the_score(bot, rules, best):
    table = table_of(BETS, bot, **rules)
    assert next(iter(advised(table, begun(table)[0]))) == best


def test_its_advice_has_the_true_chances_and_scores():
    table = table_of(BETS, "smart,effort=8000,for=score")
    bold, safe = table.smart.advice(begun(table)[0], 0, table.bots[0].spec, 1)
    assert (bold.win, bold.score) == (pytest.approx(0.25, abs=0.03), pytest.approx(10, abs=1))
    assert (safe.win, safe.score) == (1, pytest.approx(3))
    assert bold.playouts + safe.playouts == 8000


def test_it_helps_its_partner():
    moves = {"safe": {"do": "add 1 to score"}, "bold": {"do": "add 5 to partner.score"}}
    table = table_of(BETS, players=4, teams=[[1, 3], [2, 4]], moves=moves)
    assert advised(table, begun(table)[0]) == {"bold": 1, "safe": 0}


def test_it_cannot_see_a_secret_choice_that_was_made_before_its_own():
    rules = {
        "values": {"said": {"per": "player", "seen_by": "owner"}},
        "setup": [],
        "phases": {"turn": {"do": "secretly choose say", "next": "end"}},
        "moves": {"say": {"pick": "n in 1..3", "do": "set said to n"}},
        "end": {"winner": "if said == left.said then left else you"},
    }
    assert 20 <= wins(table_of(BETS, "smart,effort=48", {1: "random"}, **rules), 100, 1) <= 46


def test_it_finds_the_best_of_many_sets(monkeypatch):
    monkeypatch.setattr(learning, "WORK", 60_000)
    rules = {
        "cards": {"card": {"each": {"rank": "1..13"}}},
        "zones": {"hand": {"holds": "card"}},
        "setup": "put card in hand",
        "phases": {"turn": {"do": "choose take", "next": "end"}},
        "moves": {"take": {"pick": "3 cards in hand", "do": "add sum(cards.rank) to score"}},
    }
    assert result(table_of(BETS, "smart,for=score", **rules), 1).scores[0] == 11 + 12 + 13


def test_it_ends_a_race_that_random_players_never_do():
    table = Table(tablerules.load("hiyaloo"), 2, "smart,effort=8", max_steps=200)
    assert result(table, 1).ending


def test_the_cache_changes_nothing(tmp_path, monkeypatch):
    def learnt(**rules):
        table, shares = table_of(NIM, **rules), []
        return table.smart.prepare(table.bots[0].spec, shares.append), shares

    (fresh, shares), (recalled, none) = learnt(), learnt()
    assert (shares[-1], none) == (pytest.approx(1), [])
    assert all(map(np.array_equal, fresh, recalled))
    (file,) = cache._folder().iterdir()
    file.write_bytes(file.read_bytes()[:-1] + b"?")
    again, shares = learnt()
    assert shares and all(map(np.array_equal, fresh, again))
    assert learnt(values={"left_over": 11})[1]
    (tmp_path / "file").touch()
    monkeypatch.setattr(cache, "_folder", lambda: tmp_path / "file" / "policies")
    assert all(map(np.array_equal, fresh, learnt()[0]))


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (f"smart,effort={MAX_EFFORT + 1}", "from 1 to the limit of 1,000,000"),
        ("smart,effort=0.5", "`effort` is a whole number"),
        ("smart,for=fun", "`for` is `win` or `score`"),
        ("smart,for=score", "has no score to play for"),
        ("perfect,effort=5", "A bot has no setting `effort`"),
    ],
)
def test_settings_that_are_refused(bot, message):
    with pytest.raises(UsageError, match=message):
        table_of(NIM, bot)


def test_the_greatest_effort_is_allowed_and_a_rulesets_own_smart_keeps_its_name():
    assert table_of(NIM, f"smart,effort={MAX_EFFORT}").has_smart
    assert not table_of(NIM, "smart", strategies={"smart": "take"}).has_smart
