"""The author's words in terminal play and in the story, and what stands in for them."""

import re

import pytest

from cli.keyboard import game_loop
from cli.keyboard.keyboard import Keyboard
from tests.cli.keyboard.worded_game import GAME

WHOLE_GAME = ("catch dot", "nap", "no one", "catch duo")
PEEK = """
    game: Peek
    players: 2
    cards: {card: {each: {rank: 1..4}}}
    zones:
      deck: {holds: card, stack: true, seen_by: nobody}
      hand: {holds: card, per: player, seen_by: owner}
      trick: {holds: card}
      taken: {holds: card, seen_by: nobody}
    values: {rounds: 0}
    setup: [put card in deck, deal 1 from deck to hand for each player]
    phases:
      round:
        do: [choose peek or spy or weigh, add 1 to rounds]
        next: [showdown if rounds == 2, round]
      showdown:
        do: [choose play for each player, move trick to taken]
        next: end
    moves:
      peek: {do: reveal top of deck to you}
      spy: {do: reveal left.hand to you}
      weigh: {do: reveal sum(deck.rank) * 2}
      play: {pick: card in hand, do: move card to trick}
    end: {winner: highest rounds + count(hand) * 2}
    tiebreaks: [highest seat * 3]
"""


@pytest.fixture
def bugs(play, write):
    write(GAME)
    return lambda *answers: play("game.yaml -p Ana,Bo --seed 1", *answers).out


@pytest.fixture
def live(rules, monkeypatch, capsys):
    """Plays as if at a terminal. Gives each prompt with what was shown before it, and each rest."""

    def live(line, *answers):
        asked, left = [], list(answers)

        class Person(Keyboard):
            is_live = True

            def ask(self, prompt, words=(), until=None):
                asked.append((capsys.readouterr().out, prompt))
                return left.pop(0)

            def pause(self, seconds):
                if seconds == game_loop.REST:
                    asked.append((capsys.readouterr().out, "rest"))

        monkeypatch.setattr(game_loop, "open_keyboard", Person)
        return asked, rules(f"play {line}")

    return live


def test_play_starts_with_how_to_play_but_a_resumed_game_does_not(play, write):
    how = "How to play\n  Catch them in order.\n  For example: [Dot] comes first.\n"
    assert how in play(f"{write(GAME)} --save log").out
    assert how not in play("--resume log").out
    assert how in play("--resume log", "help").out


def test_the_table_has_labels_totals_and_a_sheet_but_nothing_hidden(bugs):
    out = bugs("catch dot")
    assert "3 beetles go to the table." in out
    assert "Ana     jar: Dot; best: 1; spots: 1\n  Bo      jar: empty; best: –; spots: 0\n" in out
    assert "         Ana  Bo\n  early    1   –\n  late     –   –\n" in out
    assert "tries" not in out.lower()
    assert "-1" not in out


def test_the_sheet_is_shown_again_only_when_it_changes_or_is_asked_for(bugs):
    assert [bugs(*answers).count("  late ") for answers in (["nap"], ["1"], ["look"])] == [1, 2, 2]


def test_a_decision_has_its_question_choices_and_notes(bugs):
    out = bugs("nap")
    assert "  1  catch Dot  1 point; 1 spot\n  2  catch Duo  2 points; 2 spots\n" in out
    assert "  Who keeps watch?\n  1  No one else\n  2  Bo\n" in out


@pytest.mark.parametrize("typed", ["catch Trio", "grab trio", "trio"])
def test_a_move_that_is_not_allowed_gets_its_reason(bugs, typed):
    assert f"Ana> {typed}\nTrio is too quick.\nAna> " in bugs(typed)


def test_moves_are_also_understood_by_their_names_in_the_rules(bugs):
    assert bugs("grab Dot", "nap", "player Bo", "grab Duo").endswith("Ana wins.\n")


def test_lines_take_the_place_of_generated_sentences(bugs):
    out = bugs(*WHOLE_GAME)
    assert "Ana> catch dot\n  Ana nets Dot.\n  Look at Dot!\n" in out
    assert "  Bo keeps watch.\n" in out
    assert "Friend is now" not in out
    assert "  Ana nets Duo.\n  Ana is wrong. It has 2 spots, not 3.\n" in out


def test_the_end_has_the_sheet_the_totals_and_the_reason(bugs):
    assert bugs(*WHOLE_GAME).endswith(
        "       Ana  Bo\nearly    1   –\nlate     –   –\n\n"
        "Player  jar  best  spots  Result\n"
        "Ana       1     1      1  wins\n"
        "Bo        0     –      0  loses\n\n"
        "Night falls.\nAna wins.\n"
    )


def test_a_replay_says_the_lines_again_though_no_log_has_them(rules, write, folder):
    told = rules(f"run {write(GAME)} --seed 2 --save log").out
    assert "Night falls." in told
    assert rules("replay log").out == told
    assert rules("replay log --json").out == (folder / "log").read_text()
    assert '"event": "say"' not in rules("run game.yaml --seed 2 --json").out


def test_a_line_holds_the_table_as_it_lay_until_enter(live, write):
    asked, done = live(f"{write(GAME)} -p Ana,Bo --seed 1", "catch dot", "", "quit")
    (shown, prompt), (after, _) = asked[1:]
    assert prompt == "Press Enter to go on. "
    assert re.search(r"Look at Dot!\n\n  table +3 beetles", shown)
    assert after.startswith("  Dot goes from the table to Ana.\n")
    assert done.status == 0


def test_one_can_stop_at_a_hold(live, write):
    asked, done = live(f"{write(GAME)} -p Ana,Bo --seed 1", "catch dot", "quit")
    assert (len(asked), done.status) == (2, 0)
    assert "Stopped." in done.err


def test_without_words_a_reveal_and_a_full_trick_rest_and_what_is_shown_lies_open(live, write):
    asked, _ = live(f"{write(PEEK)} --seed 1", "peek", "spy", "1")
    assert [prompt for _, prompt in asked] == ["P1> ", "rest", "P1> ", "rest", "P1> ", "rest"]
    assert re.search(r"the top of the deck +\d\n", asked[2][0])
    assert re.search(r"P2 +hand: card \d; score: 4\n", asked[4][0])
    assert asked[5][0].endswith("to the trick.\n")


@pytest.mark.parametrize("lang", ["en", "fa", "ro"])
def test_no_source_text_reaches_a_player(play, write, lang):
    out = play(f"{write(PEEK)} --seed 1 --lang {lang}", "weigh", "peek", "1").out
    assert lang != "en" or out.endswith("leaves P2.\nP2 wins.\n")
    assert not re.search(r"\*|count\(|sum\(|\.rank|top of deck", out)
