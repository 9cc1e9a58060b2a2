"""What is said, when, and to whom."""

import pickle

import pytest

from cli.prose.words import words_in
from tablerules.playing import as_record, events
from tablerules.playing.live_game import LiveGame
from tests.words.saying import DUEL, heard, load, played, said_in, worded

PLAY = ["play 1", "play 3"]
LINES = {
    "after its first words": ("after: roll, say: 'A {die}!'", ["A 5!"]),
    "before, nothing has moved": ("before: sweep, say: '{trick}'", ["1 of cups and 3 of cups"]),
    "after, it has": ("after: sweep, say: '{count(trick)} left'", ["0 left"]),
    "inside the suffixes": ("after: add die, say: '{player}: {score}'", ["Ana: 5", "Bo: 5"]),
    "a condition": ("after: add die, if: player != you, say: '{player}'", ["Bo"]),
    "with a move's pick": ("after: play, say: '{you} {card.rank}'", ["Ana 1", "Bo 3"]),
    "up to a sign": ("before: reveal left, say: Never", []),
    "at the very start": ("before: setup, say: Welcome", ["Welcome"]),
    "in one part": ("after: move, in: round, say: Swept", ["Swept"]),
    "wherever it fits": ("after: move, say: Moved", ["Moved"] * 3),
    "plural forms": ("after: roll, say: '{die} {pip|pips}, {1} {pip|pips}'", ["5 pips, 1 pip"]),
    "a group's plural": ("after: roll, say: '{everyone} {waits|wait}'", ["Ana and Bo wait"]),
    "brackets": ("after: roll, say: '{{{die}}}'", ["{5}"]),
    "a mistake is passed over": ("after: roll, say: ['{1 / (die - 5)}', Fine]", ["Fine"]),
    "and may leave nothing": ("after: roll, say: '{first trick}'", []),
    "nobody owns nothing": ("after: roll, say: ['{nobody.score}', '{nobody}']", ["Nobody"]),
    "cases": ("after: roll, say: [{if: die < 3, say: Low}, {if: die > 4, say: High}]", ["High"]),
}


@pytest.mark.parametrize(("line", "expected"), LINES.values(), ids=LINES)
def test_a_line(write, line, expected):
    assert heard(played(load(write, f"lines: {{one: {{{line}}}}}"), "5", PLAY)) == expected


def test_a_statement_that_is_not_done_says_nothing(write):
    ruleset = load(write, "lines: {one: {after: add die, say: Scored}}")
    assert heard(played(ruleset, "3", PLAY)) == []


def test_a_line_comes_before_the_ending_that_its_step_brings(write):
    rules = DUEL.replace("end: {winner", "end: {when: score > 0, winner")
    words = """
        lines: {one: {after: add die, say: Scored}}
        endings: {end: "{winners} {beats|beat} {losers}."}
    """
    game = played(load(write, words, rules.replace(" if die > 3 for each player", "")), "5", PLAY)
    assert heard(game) == ["Scored", "Ana beats Bo."]
    assert worded(game, game.reason) == "Ana beats Bo."


def test_definitions_and_remembered_values_of_the_words(write):
    words = """
        define: {"worth(some)": sum(some.rank) * die}
        remember: {taken: {before: sweep, as: worth(trick)}}
        lines: {one: {before: roll, say: "Last time: {taken}."}}
    """
    assert heard(played(load(write, words), "5", PLAY)) == ["Last time: 20."]


def test_labels_agree_with_the_number_before_them(write):
    rules = DUEL.replace("values:", "values:\n  prize: {one_of: [gold_coins, gems]}")
    words = """
        labels: {gold_coins: coin | coins}
        lines:
          one: {after: roll, say: "{prize}: {1} {prize} or {die} {prize}, {1} of the {prize}"}
    """
    assert heard(played(load(write, words, rules), "5")) == [
        "Coins: 1 coin or 5 coins, 1 of the coins"
    ]


def test_only_its_hearers_get_a_line_and_then_it_cannot_be_undone(write):
    words = "lines: {one: {after: play, to: you, say: 'Next is {top of deck}.'}}"
    game = played(load(write, words), "5", PLAY[:1])
    assert [heard(game, viewer) for viewer in (0, 1, None)] == [["Next is 5 of cups."], [], []]
    game.seat([0])
    assert game.undo() is None


def test_undo_takes_lines_back_and_they_are_said_again(write):
    game = played(load(write, "moves: {play: {say: '{you} lays {card}.'}}"), "5", PLAY[:1])
    log = game.log()
    game.seat([0])
    assert game.undo() and heard(game) == []
    game.move(0, game.read_move(0, "play 1"))
    assert heard(game) == ["Ana lays 1 of cups."] and game.log()[1:] == log[1:]


def test_a_saved_copied_or_pickled_game_says_the_same(write):
    words = """
        remember: {first: {after: roll, as: die}}
        lines: {one: {after: play, say: "{first}"}}
    """
    game = played(load(write, words), "5", PLAY[:1])
    game.save_to("saved.jsonl")
    game.stop_saving()
    resumed = LiveGame.resumed("saved.jsonl", speaks=True)
    for twin in (game.copy(), pickle.loads(pickle.dumps(game)), resumed):
        twin.move(1, twin.read_move(1, "play 3"))
        assert heard(twin) == ["5", "5"]
        assert "say" not in [record["event"] for record in twin.log()]
    resumed.stop_saving()


def test_an_event_carries_a_name_and_typed_values(write):
    game = played(load(write, "moves: {play: {say: '{you} lays {card}.'}}"), "5", PLAY[:1])
    card = {"kind": "card", "rank": 1, "name": "1 of cups"}
    said = {"role": "move", "name": "moves.play.say", "values": {"you": 1, "card": card}}
    assert list(map(as_record, said_in(game))) == [{"event": "say", "player": 1, **said}]


def test_what_a_line_stands_in_for_and_hidden_values_are_quiet(write):
    words = """
        lines: {one: {instead of: sweep, say: Gone}, two: {instead of: roll}}
        show: {hide: score}
    """
    game = played(load(write, words), "5", PLAY)
    quiet = filter(words_in(game.table.ruleset).is_quiet, game.events)
    assert [as_record(one).get("to", "score") for one in quiet] == ["score", "score", "1.won"]
    assert heard(game) == ["Gone"]


# At a decision


def test_the_question_the_choices_and_why_not(write):
    words = """
        moves:
          play:
            ask: Which of your {count(hand)}?
            note: "{card.rank * die} points"
            refused: ["{card} is too low for {left.hand}.", "{card} needs a 6."]
          guess: {choice: [{if: n == die, say: The sure thing}]}
    """
    game = played(load(write, words), "5")
    assert worded(game, game.prompt(0)) == "Which of your 2?" and game.prompt(1) is None
    pairs = zip(game.moves(0), game.captions(0), strict=True)
    found = {m.text: [worded(game, one) for one in c] for m, c in pairs if any(c)}
    assert found == {"play 1 of cups": [None, "5 points"], "guess 5": ["The sure thing", None]}
    (refusal,) = game.refusals(0)
    assert (refusal.zone.name, worded(game, refusal.why)) == ("1.hand", "2 of cups needs a 6.")


def test_why_a_whole_move_is_not_allowed(write):
    rules = DUEL.replace("guess: {", "guess: {when: die < 3, ")
    game = played(load(write, "moves: {guess: {refused: ['Not {n}', Too high]}}", rules), "5")
    assert [(one.move, one.piece, worded(game, one.why)) for one in game.refusals(0)] == [
        ("guess", None, "Too high")
    ]


ROUTED = """
game: Pass
players: 2
dice: {die: 1..6}
zones: {hand: {holds: die, per: player}}
setup: put die in hand
routing: {passing: {3: (choose player).hand}}
phases: {turn: {do: [roll hand, route hand by passing], next: end}}
end: {draw: true}
"""


def test_a_choice_within_a_step(write):
    game = played(load(write, rules=ROUTED), "3")
    assert worded(game, game.prompt(0)) == "Who gets the 3?"
    words = """
        moves:
          choose player:
            choice: [{if: player == you, say: Keep it}]
            say: "{you} gives it to {player}."
    """
    game = played(load(write, words, ROUTED), "3")
    assert [worded(game, one.choice) for one in game.captions(0)] == ["Keep it", None]
    game.move(0, game.moves(0)[1])
    assert heard(game)[0] == "Ana gives it to Bo."


# What is shown


def test_totals_go_to_those_who_can_work_them_out(write):
    words = "show: {totals: {held: sum(hand.rank), left: count(deck), next: top of deck}}"
    game = played(load(write, words), "5")
    assert game.shown(1).totals == [("held", 1, 7), ("left", None, 2)]
    assert game.shown(None).totals == [("left", None, 2)]
    game.move(0, game.read_move(0, "play 1"))
    game.move(1, game.read_move(1, "play 3"))
    assert game.shown(1).totals[0] == ("held", 1, 4)


def test_a_score_sheet(write):
    words = """
        show:
          sheet:
            rows: [fines, unused]
            entries:
              - {after: fine, row: fines, add: -1}
              - {after: add die, add: die}
    """
    game = played(load(write, words), "5 4", ["guess 1", "guess 5", "guess 1", "guess 1"])
    rows = {"fines": {0: -2, 1: -1}, "unused": {}, 1: {0: 5, 1: 5}, 2: {0: 4, 1: 4}}
    assert game.shown(None).sheet == rows


def test_a_value_that_starts_at_minus_one_is_an_empty_box(write):
    rules = DUEL.replace("values:", "values:\n  box: -1\n  bid: 0")
    assert load(write, rules=rules).checked.rules.words.empty == {"box": -1}
    assert load(write, "show: {empty: {bid: 0}}", rules).checked.rules.words.empty["bid"] == 0


# Without words


def lying(view, name):
    return [piece.label for at, held in view.zones.items() if at.name == name for piece in held]


def test_a_full_trick_is_held_before_it_is_swept(write):
    game = played(load(write), "5", PLAY)
    (hold,) = said_in(game, None, ["sweep"])
    assert lying(game.view_at(hold, None), "trick") == ["1 of cups", "3 of cups"]
    assert lying(game.view(None), "trick") == []
    assert said_in(played(load(write), "5", ["play 1", "guess 5"]), roles=["sweep"]) == []


def test_the_authors_hold_takes_the_place_of_the_pause(write):
    game = played(load(write, "lines: {one: {before: sweep, hold: true}}"), "5", PLAY)
    assert [one.role for one in game.events if getattr(one, "hold", False)] == ["line"]


def test_a_revealed_hand_lies_open_to_its_viewer_until_they_move_on(write):
    game = played(load(write), "5", ["peek", "guess 5"])
    (hold,) = said_in(game, 0, ["reveal"])
    assert said_in(game, 1, ["reveal"]) == game.revealed(1) == game.revealed(None) == []
    assert lying(game.view_at(hold, 0), "2.hand") == ["3 of cups", "4 of cups"]
    assert [type(one) for one in game.revealed(0)] == [events.ZoneShown]
    assert played(load(write), "5 5", ["peek", "guess 5", "guess 5"]).revealed(0) == []


WRONG = {
    "n == die": "It is 2, not 5.",
    "n > 0 and n >= die": "It is 2, and must be at least 5.",
    "n in [die, 6]": "“Guess” is right only if",
    "n == top of deck.rank": "“Guess” is right only if",
}


@pytest.mark.parametrize(("test", "reason"), WRONG.items())
def test_a_plain_reason_for_a_wrong_move_that_keeps_secrets(write, test, reason):
    rules = DUEL.replace("right: n == die", f'right: "{test}"')
    game = played(load(write, rules=rules), "5", ["guess 2"])
    assert heard(game)[0].startswith(reason)
    assert "deck" not in test or said_in(game)[0].values == {"move": "guess"}


def test_a_lot_that_no_one_was_shown_is_not_given_as_the_reason(write):
    rules = DUEL.replace("- roll die", "- roll die\n      - let lot = random 3..4")
    game = played(load(write, rules=rules.replace("n == die", "n == lot")), "5", ["guess 2"])
    assert said_in(game)[0].values == {"move": "guess"}


def test_a_plain_reason_for_an_ending_in_each_language(write):
    rules = DUEL.replace("end if no hand or die == 1", "end if no trick, end if die == 1")
    game = played(load(write, rules=rules), "5", PLAY)
    assert [heard(game, code=code)[-1] for code in ("en", "ro")] == [
        "The game ends because the trick is empty. What decides who wins: highest score.",
        "Nu a mai rămas nimic în „trick”. Ce hotărăște cine câștigă: cel mai mult la score.",
    ]


def test_the_line_that_ended_a_game_is_not_told_if_a_secret_chose_it(write):
    lines = "end if top of deck.rank == 6, end if die == 1"
    game = played(load(write, rules=DUEL.replace("end if no hand or die == 1", lines)), "1", PLAY)
    assert game.reason.values == {"ending": "end"}
    assert heard(game)[-1].startswith("The game is over.")
