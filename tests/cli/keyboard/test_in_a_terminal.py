import json
import re
import signal

import pytest

from tests.cli.keyboard.terminal import Terminal
from tests.programs import posix_only

pytestmark = posix_only

FAST, SLOW = "speed=1000", "speed=0.001"
EIGHTS = f"crazy-eights -p Ana,Bo,Cy --bot Cy=thrifty,{FAST} --seed 3"
HIYALOO = "hiyaloo --seed 3 --save log"  # The first roll is 0 eyes, which Zweeba alone has.


@pytest.fixture
def play(folder):
    """Without the game's own words, so that what is shown does not change when they do."""
    started = []

    def play(line, **options):
        game, _, flags = line.partition(" ")
        if not game.startswith("--"):
            (folder / "plain.yaml").write_text(f"extends: {game}\nwords: null\n")
            line = f"plain.yaml {flags}"
        started.append(Terminal(f"play {line}", **options))
        return started[-1]

    yield play
    for terminal in started:
        terminal.child.close(force=True)


def choices(folder):
    events = map(json.loads, (folder / "log").read_text().splitlines())
    return [(event["player"], event["move"]) for event in events if event["event"] == "choice"]


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_a_whole_game_with_a_mistyped_answer(play, term):
    terminal = play(f"pig --set goal=2 --seed 3 --bot hold-at-20,{FAST}", term=term)
    assert re.search(r"P1 +score: 0", terminal.answer("1  roll\nP1>", "rool"))
    terminal.answer("Did you mean `roll`[?]\nP1>", "1")
    terminal.answer("Total is now 2.*2  hold\nP1>", "3")
    terminal.answer("numbered from 1 to 2.\nP1>", "H")
    assert terminal.status() == 0
    assert "P1's score is now 2." in terminal.text
    assert terminal.text.endswith("P1 wins.")


def test_a_long_card_text_goes_on_beneath_itself(play):
    terminal = play("market-town --seed 1")
    terminal.answer("P1>", "look")
    lines = terminal.see("Constable ×6 +type.*P1>").splitlines()
    at = next(at for at, line in enumerate(lines) if "Pawnbroker ×6  " in line)
    assert lines[at + 1].endswith("2 more in coins.")
    assert re.search(r"\S", lines[at + 1]).start() == lines[at].index("type worker")


def test_a_hand_is_hidden_between_players(play):
    terminal = play(EIGHTS)
    assert "hearts" not in terminal.answer("Ana, press Enter.")
    hand = terminal.answer("Ana>", "draw")
    assert "K hearts" in hand
    assert "7 spades" not in hand
    # A second Enter, pressed by mistake, must not bring up Bo's hand.
    assert "2 spades" in terminal.answer("Press Enter to hide this.", "\r")
    terminal.answer("Bo, press Enter.", "what")
    assert not re.search("hearts|[27] spades", terminal.answer("type `help`.*Bo, press Enter."))
    hand = terminal.see("Bo>")
    assert "7 spades" in hand
    assert not re.search("K hearts|2 spades", hand)
    terminal.child.sendintr()
    assert terminal.status() == 130
    assert "7 spades" not in terminal.text
    # Hands were only ever on the alternate screen, which has no scrollback.
    assert "hearts" not in re.sub(r"(?s)\x1b\[\?1049h.*?\x1b\[\?1049l", "", terminal.sent)


def test_a_secret_choice_stays_secret_and_can_be_undone(play, folder):
    terminal = play("goofspiel -p Ana,Bo --seed 3 --save log")
    terminal.answer("Ana, press Enter.")
    terminal.answer(r"bid 1\.\.13\nAna>", "11")
    assert "11" not in terminal.answer("Bo, press Enter.", "undo")
    assert "11" not in terminal.answer("Undone: Ana chooses in secret.*Ana, press Enter.")
    terminal.answer("Ana>", "bid 12")
    terminal.answer("Bo, press Enter.")
    assert "bid: 12" not in terminal.answer("Bo>", "\x1b[A2")  # The up arrow recalls nothing.
    terminal.answer("Ana shows bid: 12.*Bo shows bid: 2.*Bo>", "undo")
    terminal.see("No move can be taken back: chance and what has been learnt are final.\nBo>")
    assert choices(folder) == [(1, "bid"), (2, "bid")]


def test_a_quick_person_beats_the_bots(play, folder):
    terminal = play(f"{HIYALOO} -p 2 --bot sharp,{SLOW} --time-limit 0")
    terminal.answer("press Enter to roll.")
    terminal.answer("10  grab Zweeba +eyes 0.*P1>", "zwe\t")
    terminal.see("goes from the table to P1.*")
    assert choices(folder)[0] == (1, "grab")


def test_a_bot_gets_there_while_a_person_types(play, folder):
    terminal = play(f"{HIYALOO} -p 2 --bot sharp,speed=3 --time-limit 0")
    terminal.answer("press Enter to roll.")
    terminal.see("Race!.*P1>")
    terminal.child.send("1")
    terminal.answer("goes from the table to P2.\nP1> 1", "0")
    terminal.answer("Too late for `grab Zweeba`. You may still move.\nP1>", "pass")
    terminal.see("P1 chooses pass.*")
    assert choices(folder)[:2] == [(2, "grab"), (1, "pass")]


def test_people_race_each_other_by_name(play, folder):
    terminal = play(f"{HIYALOO} -p Ana,Bo,Cy --time-limit 0")
    terminal.answer("press Enter to roll.")
    terminal.answer("Ana, Bo or Cy>", "10")
    terminal.answer("Start with whose move it is.*Cy>", "b 10")
    terminal.answer("Ana or Cy>", "Bo pass")
    terminal.answer("Bo has moved already.\nAna or Cy>", "ana grab zweeba")
    terminal.answer("Too late.*Ana or Cy>", "Cy zilch")
    terminal.answer("Cy is wrong.*\nAna>", "pass")
    terminal.see("Bo, press Enter to roll.")
    assert choices(folder) == [(2, "grab"), (3, "zilch"), (1, "pass")]


def test_silence_is_the_move_that_the_rules_name_and_typing_ahead_is_none(play, folder):
    terminal = play(f"{HIYALOO} -p Ana,Bo --time-limit 1")
    terminal.answer("press Enter to roll.", "\rAna 10")
    terminal.see("Time is up for Ana.*Time is up for Bo.*Bo, press Enter to roll.")
    assert choices(folder) == [(1, "pass"), (2, "pass")]


def test_a_killed_game_carries_on(play, rules):
    terminal = play(f"liars-dice --seed 3 --bot cautious,{FAST} --save log")
    terminal.answer("press Enter to roll.")
    terminal.answer("P1>", "bid 2 3")
    before = terminal.see("call\nP1>")
    terminal.child.kill(signal.SIGKILL)
    terminal.status()
    terminal = play("--resume log")
    after = terminal.answer("call\nP1>", "call")
    assert after.split("\n\n")[-2:] == before.split("\n\n")[-2:]
    terminal.see("Everyone sees.*press Enter to roll.")
    terminal.child.sendeof()
    assert terminal.status() == 0
    assert terminal.text.endswith("To carry on: rules play --resume log")
    assert "P1 chooses call." in rules("replay log").out


def test_a_persian_prompt_keeps_its_marks_of_direction_and_takes_persian(play):
    terminal = play("pig --seed 3 --lang fa")
    while ">" not in terminal.sent:
        assert terminal.read()
    assert re.search("\u2068\u200f(\x1b\\[0m)?بازیکن ۱\u2069\u200e>", terminal.sent)
    terminal.child.send("خروج\r")
    assert terminal.status() == 0
