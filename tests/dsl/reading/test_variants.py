"""Variants and `extends`: how edits merge, combine and are placed."""

import pytest

from tablerules import RulesetError, UsageError, load
from tablerules.ruleset import from_dict

BASE = """\
game: Base
players: {min: 2, max: 4}
options: {goal: {default: 9, min: 1}}
dice: {die: [1, 2, 3]}
values: {n: 0, spare: 0}
setup: set n to 1
phases:
  turn:
    do:
      - roll die
      - name: scoring
        if: die > 1
        do: [add die to n]
    next: turn for next player
end: {when: n >= goal, loser: you}
"""
ROLL, SCORING = "roll die", {"name": "scoring", "if": "die > 1", "do": ["add die to n"]}
X, Y = "add 1 to n", "add 2 to n"


@pytest.fixture
def edited(write):
    """The base under some variants, in order."""

    def edited(*edits):
        variants = "".join(f"  v{number}: {edit}\n" for number, edit in enumerate(edits))
        ruleset = load(write(f"{BASE}variants:\n{variants}"), [f"v{n}" for n in range(len(edits))])
        assert from_dict(ruleset.to_dict(), "saved").to_dict() == ruleset.to_dict()
        return ruleset

    return edited


def in_turn(edit):
    return f"{{phases: {{turn: {{do: {{{edit}}}}}}}}}"


def steps(ruleset):
    return ruleset.to_dict()["phases"]["turn"]["do"]


@pytest.mark.parametrize(
    ("edit", "key", "expected"),
    [
        ("{players: {max: 6}}", "players", {"min": 2, "max": 6}),
        ("{players: 3}", "players", 3),
        ("{dice: {die: [6]}}", "dice", {"die": [6]}),
        ("{values: {spare: null}}", "values", {"n": 0}),
        ("{values: {spare: {}}}", "values", {"n": 0, "spare": {}}),
        ("{values: {}}", "values", {"n": 0, "spare": 0}),
        ("{setup: null}", "setup", None),
        ("{setup: []}", "setup", []),
        ("{tokens: {chip: {}, gone: null}}", "tokens", {"chip": {}}),
        ("{end: {winner: you}}", "end", {"when": "n >= goal", "winner": "you"}),
        ("{end: {draw: true}}", "end", {"when": "n >= goal", "draw": True}),
        (f"{{setup: {{append: {X}}}}}", "setup", ["set n to 1", X]),
        ("{tiebreaks: {append: highest n}}", "tiebreaks", ["highest n"]),
    ],
)
def test_mappings_merge_others_replace_and_null_deletes(edited, edit, key, expected):
    assert edited(edit).to_dict().get(key) == expected


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (f"prepend: {X}", [X, ROLL, SCORING]),
        (f"append: [{X}, {Y}]", [ROLL, SCORING, X, Y]),
        (f"before: {{scoring: {X}}}", [ROLL, X, SCORING]),
        (f"after: {{roll  die: {X}}}, append: {Y}", [ROLL, X, SCORING, Y]),
        (f"replace: {{scoring: {X}}}", [ROLL, {"name": "scoring", "do": [X]}]),
        ("replace: {scoring: null}", [ROLL, {"name": "scoring", "do": []}]),
        (
            f"replace: {{scoring: {{if: n > 1, do: {X}}}}}",
            [ROLL, {"name": "scoring", "do": [{"if": "n > 1", "do": X}]}],
        ),
        (f"after: {{add die to n: {X}}}", [ROLL, {**SCORING, "do": ["add die to n", X]}]),
    ],
)
def test_a_list_of_steps_is_edited_in_place(edited, edit, expected):
    assert steps(edited(in_turn(edit))) == expected


def test_edits_of_one_list_combine(edited):
    ruleset = edited(*map(in_turn, (f"replace: {{scoring: {X}}}", f"after: {{scoring: {Y}}}")))
    assert steps(ruleset) == [ROLL, {"name": "scoring", "do": [X]}, Y]
    assert ruleset.warnings == []


def test_a_step_that_stands_twice_cannot_be_named_by_its_text(edited):
    with pytest.raises(RulesetError, match="more than one step `roll die`"):
        edited(in_turn("append: roll die"), in_turn(f"after: {{roll die: {X}}}"))


def test_the_later_variant_counts(edited):
    low, high = ("{options: {goal: {default: 3}}}", "{options: {goal: {default: 30}}}")
    assert (edited(low, high).options, edited(high, low).options) == ({"goal": 30}, {"goal": 3})


@pytest.mark.parametrize(
    ("first", "second", "warned"),
    [
        ("{players: {max: 5}}", "{players: {max: 6}}", True),
        ("{players: {max: 5}}", "{players: 3}", True),
        ("{players: 3}", "{players: {max: 6}}", True),
        ("{players: {max: 5}}", "{players: {max: 5}}", False),
        ("{players: {max: 5}}", "{players: {min: 3}}", False),
        ("{values: {spare: 1}}", "{values: {spare: null}}", True),
        ("{values: {spare: null}}", "{values: {spare: 1}}", True),
        ("{values: {spare: null}}", "{values: {spare: null}}", False),
        ("{tokens: {chip: {}}}", "{tokens: {coin: {}}}", False),
        ("{tokens: {chip: {}}}", "{tokens: {chip: null}}", True),
        ("{end: {winner: you}}", "{end: {loser: left}}", True),
        ("{game: One}", "{game: Two}", False),
        (in_turn(f"append: {X}"), in_turn(f"append: {Y}"), False),
        (in_turn(f"append: {X}"), f"{{phases: {{turn: {{do: {Y}}}}}}}", True),
        (f"{{phases: {{turn: {{do: {Y}}}}}}}", in_turn(f"append: {X}"), False),
        (in_turn(f"replace: {{scoring: {X}}}"), in_turn(f"replace: {{scoring: {Y}}}"), True),
        (in_turn(f"after: {{add die to n: {X}}}"), in_turn(f"replace: {{scoring: {Y}}}"), True),
        (in_turn(f"after: {{scoring: {X}}}"), in_turn(f"replace: {{scoring: {Y}}}"), False),
    ],
)
def test_overwriting_an_edit_gets_one_warning_with_both_lines(edited, first, second, warned):
    found = [(w.message, w.span.line, w.note.span.line) for w in edited(first, second).warnings]
    assert found == [("Variant `v1` overwrites an edit of `v0`.", 18, 17)] * warned


def test_variants_are_inherited_by_name_whole_and_with_their_nulls(write):
    write(
        f"{BASE}variants:\n  lean: {{values: {{spare: null}}}}\n"
        "  big: {players: {max: 9}, options: {goal: {default: 99}}}\n  old: {}\n",
        "base.yaml",
    )
    mine = write(
        """
        extends: base
        variants:
          big: {players: {max: 8}}
          bare: {setup: null}
          old: null
        """
    )
    assert load(mine, "lean").to_dict()["values"] == {"n": 0}
    assert (load(mine, "big").players[-1], load(mine, "big").options) == (8, {"goal": 9})
    assert "setup" not in load(mine, "bare").to_dict()
    with pytest.raises(UsageError, match="has no variant `old`"):
        load(mine, "old")


def test_each_path_counts_from_its_own_file(write):
    write("name\nAce", "a/cards.csv")
    write("name\nWrong", "b/cards.csv")
    write(BASE + "cards: {card: {file: cards.csv}}", "a/base.yaml")
    write("extends: ../a/base.yaml\ngame: Middle", "b/middle.yaml")
    data = load(write("extends: b/middle.yaml\nplayers: 3")).to_dict()
    assert (data["game"], data["players"]) == ("Middle", 3)
    assert data["cards"] == {"card": {"list": [{"name": "Ace"}]}}
    assert not {"extends", "variants"} & set(data)


def test_a_file_comes_before_a_bundled_game_unless_it_is_the_one_that_extends(write):
    assert load(write("extends: aces")).title == "Aces"
    write("extends: aces.yaml\ngame: Our aces", "aces.yaml")
    assert load(write("extends: aces")).title == "Our aces"
    assert load("game.yaml", "pub").options["dice_each"] == 1


def test_a_file_that_extends_itself_is_a_circle(write):
    with pytest.raises(RulesetError, match=r"circle: game\.yaml -> game\.yaml"):
        load(write("extends: game.yaml"))


def test_an_option_is_set_after_the_variants(write):
    game = write(BASE + "variants: {long: {options: {goal: {default: 30, min: 20}}}}")
    assert load(game, "long", {"goal": "۲۵"}).options == {"goal": 25}
    with pytest.raises(UsageError, match=r"`goal` cannot be `5`.* 20"):
        load(game, "long", {"goal": 5})


def test_an_inherited_variant_warns_when_it_drops_a_step_of_the_extending_file(write):
    write(
        """
        game: Base
        players: 2
        setup: skip left
        phases: {turn: {next: end}}
        end: {winner: you}
        variants:
          whole: {setup: []}
          part: {setup: {replace: {skip left: []}}}
        """,
        "base.yaml",
    )
    house = write("extends: base.yaml\nsetup: {append: reverse}\n")
    (warning,) = load(house, ["whole"]).warnings
    assert str(warning).startswith("game.yaml:2:17: warning: Variant `whole` drops this step.")
    assert load(house, ["part"]).warnings == load("base.yaml", ["whole"]).warnings == []


def test_a_misspelt_option_gets_a_warning_but_a_new_one_in_use_does_not(write):
    slip = "extends: aces\noptions: {dice_eachh: {default: 1}}\n"
    (warning,) = load(write(slip)).warnings
    assert warning.hint == "Did you mean `dice_each`?"
    assert load(write(f"{slip}measures: {{dice: dice_eachh}}\n")).warnings == []
