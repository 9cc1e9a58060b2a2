"""A strategy may read only what its player knows."""

import json
from collections import defaultdict
from functools import cache

import pytest
import yaml

import tablerules
from tablerules import Game, RulesetError, UsageError, load, validate
from tablerules.ruleset import from_dict

RULES = """
game: Cheats
players: 2
cards: {card: {each: {rank: 1..4}}}
zones:
  deck: {holds: card, stack: true, seen_by: nobody}
  bag: {holds: card, seen_by: nobody}
  pile: {holds: card, stack: true, shows: top}
  hand: {holds: card, per: player, seen_by: owner}
values:
  code: {per: player, seen_by: owner}
  spy: {start: false, seen_by: nobody}
  told: 0
  probe: {seen_by: nobody, index: 0..29}
setup:
  - put card in deck
  - put card in bag
  - shuffle deck
  - deal 1 from deck to hand for each player
  - deal 2 from deck to pile
phases:
  turn:
    do:
      - let theirs = choose n in 1..2 for left
      - set left.code to theirs
      - let doubled = theirs * 2
      - let high = 0
      - let high = 1 if theirs > 1
      - let lot = random 1..2
      - set spy to true if lot == 1
      - let mine = choose n in 1..2
      - set code to mine
      - let aloud = choose n in 1..2 for left
      - set told to aloud
      - let copied = choose n in 1..2 for left
      - let copy = copied
      - set told to copied
      - let added = random 1..2
      - add added to told
      - let halved = random 1..2
      - set told to halved / 3
      - set left.code to theirs + copy + added + halved
      - let sorted = random [1, 4]
      - deal 1 from bag where rank == sorted to left.hand
      - let robbed = random players
      - deal 1 from robbed.hand to bag
      - let shown = top of pile
      - note_down theirs
      - let flagged = 0
      - flag if theirs > 1
      - let counted = 0
      - count_up count(hand)
      - PROBE
      - choose guess
    next: end
actions:
  note_down(n): let passed = n
  flag: let flagged = 1
  count_up(n): let counted = n
moves:
  guess: {pick: g in 1..4, do: set told to g}
end: {draw: true}
strategies:
  keen: guess where g == READ
"""
READS = [
    *("sum(hand.rank)", "sum(left.hand.rank)", "count(left.hand)", "top of pile.rank"),
    *("bottom of pile.rank", "shown.rank", "code", "left.code", "told"),
    *("theirs", "doubled", "high", "lot", "mine", "aloud"),
    *("copy", "added", "halved", "sorted", "robbed.seat", "passed", "flagged", "counted"),
]


def file_reading(write, read, probe="add 0 to told", more=""):
    return write(RULES.replace("READ", f"({read})").replace("PROBE", probe) + more)


@cache
def known_reads():
    """Those that, in every game, are settled by all that seat 1 has been told."""
    # A pick that is read into a probe would itself become a secret.
    reads = ["told" if read == "aloud" else read for read in READS]
    probes = "\n      - ".join(f"set probe[{n}] to 10 + {read}" for n, read in enumerate(reads))
    rules = from_dict(yaml.safe_load(RULES.replace("READ", "1").replace("PROBE", probes)), "cheats")
    values = defaultdict(list)
    for seed in range(400):
        game = Game(rules, seed=seed)
        while game.legal_moves()[0].name != "guess":
            game.step()
        found = [event["value"] for event in game.log if event.get("name", "")[:6] == "probe["]
        values[repr([game.events(1), game.view(1)])].append(found)
    assert len(values) < 320  # Many games looked alike.
    return {
        read
        for n, read in enumerate(READS)
        if all(len({game[n] for game in alike}) == 1 for alike in values.values())
    }


@pytest.mark.parametrize("read", READS)
def test_a_strategy_is_allowed_just_what_knowledge_gives_its_seat(write, read):
    try:
        allowed = not load(file_reading(write, read)).warnings
    except RulesetError:
        allowed = False
    assert allowed == (read in known_reads())


@pytest.mark.parametrize(
    ("step", "cheats"),
    [
        ("move choose c in you.hand to hand for left", True),
        ("move choose c in hand to pile for left", False),
        ("move choose c in hand to pile for each player", False),
    ],
)
def test_a_strategy_cannot_read_a_blind_pick(write, step, cheats):
    file = file_reading(write, "1", step, "  sharp: choose c highest c.rank\n")
    warned = [found.message for found in validate(file) if "Strategy" in found.message]
    message = "Strategy `sharp` reads `c`, which its player cannot see, so no bot may use it."
    assert warned == [message] * cheats


def test_the_file_loads_and_only_the_bot_is_refused(write, rules):
    file = file_reading(write, "theirs", more="bot: keen\n")
    (warning,) = load(file).warnings
    assert (warning.severity, warning.span.line) == ("warning", 63)
    assert not [found for found in validate(file) if found.severity == "error"]
    for command in ("run", "simulate", "odds", "play"):
        status, out, err = rules(f"{command} {file}")
        assert (status, out) == (2, "")
        assert "Choose another bot." in err
    assert tablerules.run(file, bot="random").over
    game = Game(file)
    game.apply(game.legal_moves()[0])
    with pytest.raises(UsageError, match="no bot may use it"):
        game.step()


def test_a_game_that_was_saved_with_such_a_bot_replays_and_goes_on(write, rules, play, folder):
    header, *events = Game(file_reading(write, "theirs"), bot="keen", seed=1).log
    lines = map(json.dumps, [header | {"people": [1]}, *events])
    (folder / "log").write_text("\n".join(lines) + "\n")
    assert rules("replay log").status == 0
    assert play("--resume log", "1", "1").out.endswith("The game is drawn.\n")
