"""Numbers, truths, words, look-up tables and definitions."""

import pytest

from tablerules import validate
from tests.language.playing import failure, members, play, refusal, value

SEVEN = "set total to 7"  # Not known before play, so the machine has to work it out.


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("1 + X * 2", 15),
        ("(1 + X) * 2", 16),
        ("X - 2 - 1", 4),
        ("X / 2", 3),
        ("-X / 2", -4),
        ("X % 3", 1),
        ("-X % 3", 2),
        ("X % -3", -2),
        ("abs(2 - X)", 5),
        ("min(9, X, 8)", 7),
        ("max(2, X)", 7),
        ("X == 7", True),
        ("X != 7", False),
        ("X < 7", False),
        ("X <= 7", True),
        ("X > 6", True),
        ("X >= 8", False),
        ("not X == 7", False),
        ("X == 7 or X == 1 and X == 2", True),
        ("X == 1 or not X == 2", True),
        ("(X > 1) == true", True),
        ("X in 1..7", True),
        ("X in 8..1", False),
        ("X in [2, 3 + 4]", True),
        ("X not in [2, 7]", False),
        ("if X > 9 then 1 else if X > 5 then 2 else 3", 2),
        ("X == 7 or 1 / 0 == 1", True),
        ("X == 1 and 1 / 0 == 1", False),
        ("if X == 7 then 1 else 1 / 0", 1),
    ],
)
@pytest.mark.parametrize("seven", ["7", "total"])
def test_operators_agree_before_and_during_play(expression, expected, seven):
    found = value(expression.replace("X", seven), SEVEN)
    assert (found, type(found)) == (expected, type(expected))


@pytest.mark.parametrize("step", ["reveal 1 / total", "reveal 1 % total", "reveal 1 / 0"])
def test_dividing_by_zero_is_an_error(step):
    assert failure(step) == "This divides by zero."


@pytest.mark.parametrize(
    "step",
    ["add 1 to total", "reveal total * 2", "reveal -total - 2", "reveal sum([total, 1])"],
)
def test_overflow_is_an_error(step):
    assert "past the limit" in failure("set total to 2147483647", step)


def test_the_largest_and_least_numbers_fit():
    assert value("-total - 1", "set total to 2147483647") == -(2**31)


def test_a_range_has_a_limit():
    assert value("count(1..total)", "set total to 10000") == 10000
    assert "longer than the limit" in failure("set total to 10001", "reveal count(1..total)")


def test_an_option_is_a_number_a_truth_or_a_word():
    options = {
        "goal": {"default": 4},
        "fast": {"default": True},
        "mode": {"default": "hard", "one_of": ["easy", "hard"]},
    }
    assert value("if fast and mode == hard then goal else 0", options=options) == 4


def test_a_word_with_a_space_is_quoted():
    values = {"call": {"one_of": ["none", "full house"]}}
    assert value("call", 'set call to "full house"', values=values) == "full house"


def test_a_face_called_left_is_told_from_the_player_by_its_type():
    steps = ("roll arrow", "reveal arrow == left", "reveal left == arrow", "reveal left")
    played = play(*steps, dice={"arrow": ["left", "right"]}, rolls="left")
    assert played.shown == [True, True, 2]


def test_a_declared_name_shadows_a_built_in():
    sections = {"values": {"left": 5, "first": 2}, "define": {"count(n)": "n + 1"}}
    assert value("count(left) - first", **sections) == 4


def test_names_may_be_in_any_script():
    assert value("امتیاز + încă", values={"امتیاز": 2, "încă": 3}) == 5


def test_a_word_that_cannot_be_there_is_refused():
    assert "Did you mean `blue`?" in refusal("reveal top of deck.suit == bleu")
    assert "never equals" in refusal('reveal top of deck.suit == "green"')


TABLES = {"jump": {1: 38, 4: 14}, "worth": {"red": 5, "else": 1}, "other": {"red": "blue"}}


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("jump[total + 4]", 14),
        ("total in jump", False),
        ("total + 1 in jump", True),
        ("worth[top of deck.suit]", 5),
        ("worth[bottom of deck.suit]", 1),
        ("other[top of deck.suit]", "blue"),
        ("sum(worth[suit] for each deck)", 18),
        ("count(deck where suit in other and other[suit] == blue)", 3),
    ],
)
def test_look_up_tables(expression, expected):
    assert value(expression, define=TABLES) == expected


def test_a_failed_look_up_names_the_key():
    assert failure("reveal jump[total]", define=TABLES) == "`jump` has nothing under the key `0`."
    assert "key `blue`" in failure("reveal other[bottom of deck.suit]", define=TABLES)


def test_a_key_that_can_never_fit_is_refused():
    assert "There is no key `2`" in refusal("reveal jump[2]", define=TABLES)
    assert "a number is needed" in refusal("reveal jump[top of deck.suit]", define=TABLES)


def test_a_table_entry_may_be_an_option():
    assert value("pay[1]", options={"ante": {"default": 9}}, define={"pay": {1: "ante"}}) == 9


def test_a_definition_is_worked_out_afresh_at_each_use():
    steps = ("reveal double", SEVEN, "reveal double")
    assert play(*steps, define={"double": "total * 2"}).shown == [0, 14]


def test_a_parameter_takes_a_number_a_player_a_piece_or_a_group():
    define = {"mix(n, who, one, many)": "n + who.seat * 10 + one.rank * 100 + count(many) * 1000"}
    assert value("mix(4, left, bottom of deck, deck where rank < 3)", define=define) == 4324


def test_a_definition_may_be_asked_of_any_player():
    define = {"lead": "score - left.score"}
    assert members("players.lead", "set score to 5", define=define) == [5, 0, -5]


def test_a_definition_may_test_for_a_word_that_this_use_does_not_pass():
    define = {"worth(s)": "if s == red then 1 else if s in [blue] then 2 else 0"}
    assert value("worth(red) * 10 + worth(blue)", define=define) == 12


def test_a_definition_may_name_a_group_or_a_zone():
    define = {"reds": "deck where suit == red", "theirs": "left.hand"}
    assert play("move reds to theirs", define=define)["2.hand"] == ["1 red", "2 red", "3 red"]


def test_a_definition_cannot_use_itself():
    assert "a -> b -> a" in refusal("reveal a", define={"a": "b + 1", "b": "a"})


def test_a_list_of_faces_may_hold_ranges():
    cards = {"big": {"each": {"rank": ["A", "2..4", "K"]}}}
    assert members("big.rank", cards=cards) == ["A", 2, 3, 4, "K"]


def test_an_attribute_may_be_named_by_a_die():
    cards = {"beast": {"list": [{"eyes": 2, "legs": 4}]}}
    sections = {"cards": cards, "dice": {"part": ["eyes", "legs"]}}
    zones = {"den": {"holds": "beast"}}
    steps = ("roll part", "reveal b[part] for each b in den")
    played = play(*steps, rolls="legs", setup=["put beast in den"], zones=zones, **sections)
    assert played.shown == [4]


@pytest.mark.parametrize(
    ("base", "exponent"),
    [(2, 3), (0, 0), (7, 1), (2, 30), (-2, 31), (-1, 1001), (-1, 2**31 - 2), (0, 99), (46340, 2)],
)
def test_a_power_before_and_during_play(base, exponent):
    given = {"base": base, "exponent": exponent}
    assert (
        value(f"({base}) ^ {exponent}") == value("base ^ exponent", values=given) == base**exponent
    )


@pytest.mark.parametrize(
    ("text", "number"), [("-2 ^ 2", -4), ("2 ^ 3 ^ 2", 512), ("3 * 2 ^ 2", 12)]
)
def test_a_power_binds_as_in_mathematics(text, number):
    assert value(text) == number


@pytest.mark.parametrize(
    ("text", "message"),
    [("2 ^ 31", "past the limit"), ("2 ^ 999", "past the limit"), ("2 ^ -1", "from 0 up")],
)
def test_a_power_that_is_no_whole_number_within_the_limit(text, message):
    assert message in failure(f"reveal {text}")


def test_one_die_that_another_step_makes_several_is_traced_to_that_step(write):
    file = write("""
        game: Coins
        players: 1
        dice: {coin: [heads, tails]}
        phases:
          turn:
            do:
              - roll coin
              - reverse if coin == heads
              - roll 3 coin
            next: end
        end: {winner: you}
    """)
    (mistake,) = validate(file)
    assert (mistake.span.line, mistake.note.span.line) == (8, 9)
    assert "makes `coin` a group everywhere" in mistake.note.message
