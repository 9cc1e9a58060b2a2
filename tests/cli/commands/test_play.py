import io
import json

import pytest

SNAP = """
    game: Snap
    players: 2
    cards: {card: {each: {colour: [red, blue], animal: [fox, owl]}}}
    zones:
      deck: {holds: card, stack: true, seen_by: nobody}
      hand: {per: player, holds: card, seen_by: owner}
      pile: {holds: card, stack: true}
    setup:
      - put card in deck
      - deal 2 from deck to hand for each player
    phases:
      round: {do: race lay, next: round}
    moves:
      lay: {pick: card in hand, do: move card to pile}
    end: {when: count(hand) == 0, winner: you}
"""


def logged(folder, name="log"):
    events = map(json.loads, (folder / name).read_text(encoding="utf-8").splitlines())
    return [{key: value for key, value in event.items() if key != "line"} for event in events]


@pytest.mark.parametrize(
    ("game", "answers"),
    [
        ("farkle", ["", "keep 6", "5", "undo", "k 5", "r", "undo", "help", "", "bank"]),
        ("liars-dice", ["", "bid 9 9", "2 3", "call"]),
        ("hiyaloo", ["", "10", "look", "zilch"]),
        ("crazy-eights", ["draw", "k d"]),
        ("aces -v pass-threes --set roll_off=false", ["", "p2"]),
    ],
)
def test_what_a_person_reads(play, snapshot, game, answers):
    snapshot(play(f"{game} --seed 3", *answers).out, f"play-{game.split()[0]}.txt")


@pytest.mark.parametrize(
    ("flags", "seating"),
    [
        ("", "P1. Bots: P2 and P3."),
        ("--bot 1=steady", "P2. Bots: P1 and P3."),
        ("-p Ana,Bo", "Ana and Bo. Type"),
        ("-p Ana,Bo,Cy --bot Bo=random", "Ana and Cy. Bot: Bo."),
        ("-p Ana,Bo,Cy --human Cy --human 1", "Ana and Cy. Bot: Bo."),
        ("--human 2,3", "P2 and P3. Bot: P1."),
        ("--human all", "P1, P2 and P3. Type"),
    ],
)
def test_who_sits_where(play, flags, seating):
    assert f"At the keyboard: {seating}" in play(f"farkle {flags}").out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "Name a game"),
        ("pig --human 3", "There is no seat or player `3`."),
        ("pig --human 1 --bot 1=random", "--human and --bot both name P1."),
        ("craps --bot 1=random", "Every seat has a bot."),
        ("pig --save .", "it is a folder"),
        ("--resume .", "is not a plain file"),
        ("--resume nothing", "There is no file `nothing`."),
    ],
)
def test_wrong_usage(play, line, message):
    status, out, err = play(line)
    assert (status, out) == (2, "")
    assert message in err


def test_a_seed_gives_the_dice_of_run(play, rules, folder):
    rules("run aces --seed 7 --save run")
    assert play("aces --seed 7 --save log", *[""] * 200).status == 0
    assert logged(folder)[1:] == logged(folder, "run")[1:]


def test_stopping_at_every_answer_changes_nothing(play, folder):
    answers = ["roll", "hold", "roll", "roll", "hold", "roll"] * 2
    play("pig --bot random --seed 4 --save whole", *answers)
    play("pig --bot random --seed 4 --save log")
    for answer in answers:
        with (folder / "log").open("a") as log:
            log.write('{"event":"cho')
        assert play("--resume log", answer).status == 0
    assert len(logged(folder)) > 30
    assert logged(folder) == logged(folder, "whole")


def test_undo_goes_back_move_by_move_as_far_as_the_roll(play, folder):
    play("liars-dice --seed 3 --save start", "")
    play("liars-dice --seed 3 --save log", "", "bid 1 1", "bid 2 1")
    out = play("--resume log", "undo", "undo", "undo").out
    assert out.count("Undone: P1 chooses bid") == 2
    assert out.count("No move can be taken back: chance and what has been learnt are final.") == 1
    assert logged(folder) == logged(folder, "start")


def test_a_card_that_has_been_seen_cannot_be_undone(play):
    refused = "No move can be taken back"
    assert refused in play("crazy-eights --human all --seed 3", "", "draw", "undo").out
    shown_to_another = ["", "draw", "", "", "7 spades", "undo"]
    assert refused in play("crazy-eights --human all --seed 3", *shown_to_another).out


def test_one_who_takes_a_hidden_card_learns_nothing_from_the_list(play, write):
    blind = SNAP.replace("race lay", "choose lay").replace("card in hand", "card in left.hand")
    before, _, after = play(write(blind), "lay", "undo").out.partition("P1> ")
    assert before.endswith("1  lay card\n")
    assert "blue" not in before
    assert "No move can be taken back" in after


def test_people_with_hidden_hands_take_turns_at_a_race(play, write):
    out = play(f"{write(SNAP)} -p Ana,Bo --seed 1", *["", "1"] * 4).out
    views = {view[:2]: view.partition("> ")[0] for view in out.split("For ")[2:0:-1]}
    assert ("lay red" in views["An"], "lay blue" in views["An"]) == (True, False)
    assert ("lay red" in views["Bo"], "lay blue" in views["Bo"]) == (False, True)
    assert out.endswith("wins.\n")


def test_a_piece_that_arrives_in_a_race_gets_a_new_number(play):
    answers = ["", "Ana 10", "Bo pass", "", "Ana 1"]
    out = play("hiyaloo -v monster-match -p Ana,Bo --seed 3", *answers).out
    assert "from Ana to the table.\n  12  grab Zweeba" in out


def test_a_move_may_have_the_name_of_a_command(play, write):
    out = play(write(SNAP.replace(" lay", " look")), "/look", "look red fox").out
    assert out.count("P1 chooses look") == 1


def test_saving_late_and_never_over_an_unfinished_game(play, folder):
    out = play(
        "pig --seed 3", "roll", "save", "save no/log", "save log", "hold", "quit", "roll"
    ).out
    assert "Name a file" in out
    assert "cannot be written" in out
    kept = logged(folder)
    assert {"event": "set", "name": "1.score", "value": 2} in kept
    status, _, err = play("pig --save log")
    assert (status, logged(folder)) == (2, kept)
    assert "`rules play --resume log` carries on" in err


def test_resuming_into_another_file_with_other_people(play, rules, folder):
    play("pig --seed 3 --save log")
    status, out, err = play("pig --resume log --save copy --human all", "roll")
    assert (status, "At the keyboard: P1 and P2." in out) == (0, True)
    assert "are those saved in log" in err
    assert len(logged(folder, "copy")) > len(logged(folder))


def test_resuming_a_finished_or_a_damaged_game(play, rules, folder):
    ending = rules("run hiyaloo --seed 3 --save log").out.splitlines()[-1]
    assert play("--resume log").out.endswith(f"{ending}\n")
    (folder / "log").write_text((folder / "log").read_text().replace('"to":"table"', '"to":"x"'))
    status, _, err = play("--resume log")
    assert (status, err[:8]) == (1, "log:4:1:")


def test_limits_and_errors_in_the_rules(play, write):
    assert play("aces --max-steps 2", *[""] * 9).status == 3
    write(SNAP.replace("do: move card to pile", "do: deal 1 / count(pile) from deck to pile"))
    status, _, err = play("game.yaml --save log", "1")
    assert status == 3
    assert err.endswith("To see it again: rules replay log\n")


def test_answers_as_windows_pipes_them(rules, monkeypatch):
    typed = io.BytesIO(b"\xef\xbb\xbfroll\r\n\xff\x1b[2J\r\nhold")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(typed))
    out = rules("play pig --seed 3").out
    assert "P1's score is now 2." in out
    assert "\x1b" not in out
