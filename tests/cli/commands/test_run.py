import json
import os
import re
import shlex
import signal
import subprocess

import pytest

from tests.bundled import each_game
from tests.cli.keyboard.terminal import RULES
from tests.programs import pexpect, posix_only

ENDLESS = ["run", "hiyaloo", "--bot", "random", "--seed", "1"]
DIVIDES_BY_ZERO = """
    game: Split
    players: 1
    dice: {die: 0..5}
    values: {share: 0}
    phases:
      turn:
        do:
          - roll die
          - set share to 60 / die
        next: turn
    end: {when: share == 60, winner: you}
"""


def events(text):
    return [json.loads(line) for line in text.splitlines()]


@each_game
def test_the_story_of_each_game(game, rules, snapshot):
    status, out, err = rules(f"run {game} --seed 3")
    assert (status, err) == (0, "")
    lines = out.splitlines(keepends=True)
    if len(lines) > 550:  # More than anyone would read through when it changes.
        lines[200:-60] = [f"[{len(lines) - 260} lines]\n"]
    snapshot("".join(lines), f"run-{game}.txt")


def test_a_fresh_seed_is_printed_and_gives_the_same_game(rules):
    first = rules("run pig").out
    assert rules(f"run pig --seed {re.search(r'seed (.+)[)]', first)[1]}").out == first
    assert rules("run pig").out != first


def test_quiet_gives_the_result_alone(rules):
    result = rules("run aces --seed 3").out.splitlines()[-1]
    assert rules("run aces --seed 3 -q") == (0, f"{result} (seed 3)\n", "")
    [end] = events(rules("run aces --seed 3 -q --json").out)
    assert end == {**events(rules("run aces --seed 3 --json").out)[-1], "seed": 3}


def test_the_log_has_its_fixed_fields(rules):
    start, *log = events(rules("run aces -p 3 --seed 7 --set roll_off=false --json").out)
    fixed = {"event": "start", "format": 1, "game": "Aces", "players": ["P1", "P2", "P3"]}
    assert start.items() >= {**fixed, "seed": 7}.items()
    assert log[0].items() >= {"event": "move", "from": None, "to": "1.hand"}.items()
    roll = next(event for event in log if event["event"] == "roll")
    assert (roll["player"], len(roll["faces"])) == (1, 5)
    assert log[-2]["pieces"][0] == {"kind": "die", "face": 1}
    assert (log[-2]["from"], log[-2]["to"]) == (f"{log[-1]['losers'][0]}.hand", "centre")
    assert sorted(log[-1]["winners"] + log[-1]["losers"]) == [1, 2, 3]


def test_a_choice_comes_before_its_effects(rules):
    log = events(rules("run hiyaloo --seed 3 --json").out)
    at = next(n for n, event in enumerate(log) if event.get("move") == "grab")
    assert list(log[at]["value"]) == ["kind", "name", "eyes", "arms", "legs", "donuts"]
    assert log[at + 1]["pieces"] == [log[at]["value"]]
    at = next(n for n, event in enumerate(log) if event["event"] == "penalty")
    assert [event["event"] for event in log[at - 2 : at]] == ["choice", "wrong"]
    assert (log[at]["player"], log[at]["name"]) == (log[at - 2]["player"], "mistake")


def test_the_deciding_tiebreak_is_named(rules, write):
    write("""
        game: Duel
        players: 3
        dice: {die: 1..6}
        values: {big: {per: player}, small: {per: player}}
        phases:
          only:
            do:
              - set big to roll die for each player
              - set small to roll die for each player
            next: end
        end: {winner: highest big}
        tiebreaks: [lowest small]
    """)
    out = rules("run game.yaml --rolls '6 6 2  3 1 1'").out
    assert out.endswith("P1 and P2 are tied. The tiebreak (lowest small) leaves P2.\nP2 wins.\n")
    assert re.search(r"P3 +2 +1 +loses", out)
    out = rules("run game.yaml -q --rolls '6 6 6  3 1 1'").out
    assert out.startswith("P2 and P3 share the win. P1, P2 and P3 are tied. The tiebreak (lowest")


@pytest.mark.parametrize("rolls", ["2 2 3 1", "2,2; 3,1", "۲ ۲، ۳ ۱"])
def test_real_dice_decide(rules, write, rolls):
    status, out, err = rules(f"run {write('{extends: craps, words: null}')} --rolls '{rolls}'")
    assert re.findall("rolls (. .)", out) == ["2 2", "3 1"]
    assert (status, out.splitlines()[-1], err) == (0, "P1 wins.", "")


def test_too_few_too_many_and_impossible_rolls(rules):
    assert rules("run craps --rolls '2 2 3'").err.count("used up after 3") == 1
    assert "2 given rolls unused" in rules("run craps --rolls '3 4 5 6'").err
    status, _, err = rules("run craps --rolls '2 9'")
    assert status == 2
    assert "Roll number 2 cannot be used: `die` has no face `9`." in err


def test_a_run_time_error_says_how_to_see_it_again(rules, write):
    write(DIVIDES_BY_ZERO)
    failed = rules("run game.yaml --rolls '3 0' --save log")
    assert failed.status == 3
    assert failed.out.endswith("P1 rolls 0.\n")
    assert failed.err.startswith("game.yaml:9:")
    assert rules(failed.err.partition("To see it again: rules ")[2]) == failed
    assert rules("replay log")[:2] == failed[:2]


def test_save_writes_the_log_and_replaces_only_a_log(rules, write, folder):
    for seed in (1, 2):
        assert rules(f"run aces --seed {seed} --save log").out.startswith("Aces")
        assert (folder / "log").read_text() == rules(f"run aces --seed {seed} --json").out
    for text in ("game: Mine\n", '{"start": 1}'):
        status, _, err = rules(f"run aces --save {write(text)}")
        assert (status, (folder / "game.yaml").read_text()) == (2, text)
        assert "is not a saved game, so it is kept" in err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-p 2", "Aces is for 3 to 100 players, not 2."),
        ("-p Ana,Ana,Bo", "Two players are called `Ana`."),
        ("-v pubb", "Did you mean `pub`?"),
        ("--set dice=2", "dice_each"),
        ("--bot clever", "There is no strategy called `clever`."),
        ("--bot 9=random", "There is no seat or player `9`."),
        ("--seed -1", "A seed is a whole number"),
        ("--max-steps 0", "--max-steps"),
        ("--save nowhere/log", "cannot be written"),
        ("--save .", "cannot be written"),
        ("--save ''", "cannot be written"),
        ("--save -", "needs a file's name"),
    ],
)
def test_wrong_usage(rules, flags, message):
    status, out, err = rules(f"run aces {flags}")
    assert (status, out) == (2, "")
    assert message in err


def test_an_invalid_ruleset(rules, write):
    status, out, err = rules(f"run {write(DIVIDES_BY_ZERO.replace('60 / die', 'dye'))}")
    assert (status, out, err[:12]) == (1, "", "game.yaml:9:")


def test_the_limit_of_phases_from_both_sides(rules):
    assert rules("run craps --rolls '2 2 2 2' --max-steps 2").status == 0
    status, out, err = rules("run craps --rolls '2 2' --max-steps 1 --json")
    assert (status, events(out)[-1]["unfinished"]) == (3, True)
    assert "did not end within the limit of 1 phase " in err


def test_an_endless_game_is_not_played_out(rules):
    status, out, err = rules(shlex.join([*ENDLESS, "-q"]))
    assert (status, out) == (3, "The game is unfinished. (seed 1)\n")
    assert err.startswith("The game did not end within the limit of 100,000 phases")


@pytest.mark.parametrize(("step", "status"), [("1", 0), ("1 + 0 / (2500 - n)", 3)])
def test_a_long_game_goes_on_to_its_end_or_its_error(rules, write, step, status):
    write(f"""
        game: Count
        players: 1
        values: {{n: 0}}
        phases:
          turn:
            do: add {step} to n
            next: turn
        end: {{when: n == 3000, winner: you}}
    """)
    done = rules("run game.yaml --seed 1")
    assert "has not ended after 2,000 phases" in done.err
    assert (done.status, "game.yaml:6:" in done.err) == (status, bool(status))
    assert done.out.endswith("N is now 1999.\n" + "The game is over. (seed 1)\n" * (not status))


def test_names_stay_text(rules):
    names = ["\x1b[2J\x9b1m", "[bold]:smile:{0}%s", "نازی\u2028\x07", "\udcff"]
    flags = f"aces --seed 1 -p {shlex.quote(','.join(names))}"
    story, log = rules(f"run {flags} --save log").out, rules(f"run {flags} --json").out
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028]", story + log)
    assert re.search(r"^\[bold\]:smile:\{0\}%s +0", story, re.MULTILINE)
    assert events(log)[0]["players"][0] == names[0]
    assert rules("replay log").out == story


@posix_only
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_in_a_terminal(no_color, coloured):
    env = {**os.environ, "NO_COLOR": no_color, "TERM": "xterm"}
    shown = pexpect.run(shlex.join([*RULES, "run", "craps"]), env=env)
    assert b"Craps" in shown
    assert bool(re.search(rb"\x1b\[[349]\d", shown)) == coloured


def started(*arguments):
    pipe = subprocess.PIPE
    return subprocess.Popen([*RULES, *arguments], stdout=pipe, stderr=pipe, encoding="utf-8")


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe(flags):
    with started(*ENDLESS, *flags) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


@posix_only
def test_an_endless_game_says_so_early_and_ctrl_c_leaves_a_log(rules):
    with started(*ENDLESS, "-q", "--save", "log") as process:
        assert "has not ended after 2,000 phases" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read().strip(), process.wait()) == ("", 130)
    assert "Up to there it agrees" in rules("replay log -q").err


def test_a_card_whose_name_is_left_blank_goes_by_its_attributes(rules, write):
    write("name,cost,colour\nWitch,3,red\n,2,blue\n", "cards.csv")
    game = """
        game: Blank
        players: 1
        cards: {card: {file: cards.csv}}
        zones: {deck: {holds: card, stack: true}, table: {holds: card}}
        setup: put card in deck
        phases: {turn: {do: deal 2 from deck to table, next: end}}
        end: {winner: you}
    """
    assert "2 cards (Witch, 2 blue) go from" in rules(f"run {write(game)}").out
