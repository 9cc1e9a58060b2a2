"""`use`: how libraries are found, overridden and left out, and where their mistakes are shown."""

import json

import pytest
import yaml

import tablerules
from dsl.limits import MAX_EXTENDS
from dsl.reading.files import LIBRARIES, bundled_libraries

GAME = """\
game: G
players: 2
use: [standard-deck, parts.yaml]
setup: [shuffle deck, draw 1 for each player]
phases:
  turn: {do: [], next: end}
end: {winner: highest worth(hand)}
"""
PARTS = """\
summary: Not the game's.
use: standard-deck
define:
  worth(cards): count(cards) * bonus
  bonus: 2
  follows(card): card.suit == trumps
actions:
  draw(n): deal n from deck to hand
  claim: add 1 to claims
phases:
  auction: {do: choose bid, next: auction}
moves:
  bid: {do: claim}
zones:
  kitty: {holds: chip}
"""


@pytest.fixture
def resolved(write):
    def resolve(more="", variants=(), parts=PARTS, game=GAME):
        write(parts, "parts.yaml")
        return tablerules.load(write(game + more, "game.yaml"), variants).to_dict()

    return resolve


@pytest.fixture
def found(write):
    def validate(game=GAME, parts=PARTS):
        write(parts, "parts.yaml")
        return tablerules.validate(write(game, "game.yaml"), trials=False)

    return validate


def place(span):
    return span.source.name.rpartition("/")[2], span.source.text[span.start : span.end]


def test_the_resolved_form_holds_just_what_is_reached(resolved, found):
    data = resolved()
    assert list(data)[:2] == ["game", "players"]
    assert not {"use", "summary", "moves"} & set(data)
    assert list(data["define"]) == ["ranks", "suits", "rank_names", "worth(cards)", "bonus"]
    assert (list(data["actions"]), list(data["zones"])) == (["draw(n)"], ["deck", "hand"])
    assert data["setup"] == ["put card in deck", "shuffle deck", "draw 1 for each player"]
    assert found() == []


def test_the_standard_deck_names_its_cards_and_takes_other_ranks(write):
    write(PARTS, "parts.yaml")

    def names(more):
        kind = tablerules.load(write(GAME + more, "game.yaml")).checked.rules.kinds["card"]
        return [variety.attributes["name"] for variety in kind.varieties]

    assert len(set(names(""))) == 52
    assert {"queen of spades", "10 of hearts", "ace of clubs"} < set(names(""))
    assert names("define: {ranks: [9, J], suits: [cups]}") == ["9 of cups", "jack of cups"]


def test_a_part_is_overridden_by_its_name(resolved):
    data = resolved('define: {"worth(held)": count(held)}\nactions: {"draw(k)": []}')
    assert list(data["define"])[3:] == ["worth(held)"]
    assert data["actions"] == {"draw(k)": []}


def test_the_steps_of_an_action_are_edited_by_its_name(resolved):
    data = resolved("actions: {draw: {append: shuffle deck}}")
    assert data["actions"] == {"draw(n)": ["deal n from deck to hand", "shuffle deck"]}


def test_a_name_can_become_another_sort_of_thing(resolved):
    data = resolved("options: {bonus: {default: 3}}")
    assert "bonus" not in data["define"]


def test_the_games_own_first_phase_starts_it(resolved):
    game = GAME.replace("next: end", "next: auction") + "values: {claims: 0}"
    assert list(resolved(game=game)["phases"]) == ["turn", "auction"]


@pytest.mark.parametrize(
    ("setup", "expected"),
    [
        ("shuffle deck", ["put card in deck", "shuffle deck"]),
        ("[reverse, put card in deck]", ["reverse", "put card in deck"]),
        ("{prepend: reverse}", ["reverse", "put card in deck"]),
    ],
)
def test_a_setup_follows_that_of_the_libraries(resolved, setup, expected):
    game = GAME.replace("[shuffle deck, draw 1 for each player]", setup)
    assert resolved(game=game)["setup"] == expected


def test_an_edit_of_the_setup_keeps_the_libraries_steps_unless_it_names_them(resolved):
    more = """\
variants:
  new: {setup: [reverse]}
  two: {setup: {replace: {put card in deck: put 2 card in deck}}}
"""
    assert resolved(more, ["new"])["setup"] == ["put card in deck", "reverse"]
    assert resolved(more, ["two"])["setup"][0]["do"] == ["put 2 card in deck"]


def test_what_only_a_variant_reaches_is_there_only_with_it(resolved):
    more = "variants: {greedy: {values: {claims: 0}, setup: {append: claim}}}"
    assert "claim" not in resolved(more)["actions"]
    assert "claim" in resolved(more, ["greedy"])["actions"]


@pytest.mark.parametrize(
    "more",
    [
        "measures: {m: spare}",
        "examples: {e: {expect: {spare: 3}}}",
        "moves: {m: {}}\nstrategies: {s: [m if spare > 1]}",
    ],
)
def test_measures_examples_and_strategies_reach_parts(resolved, more):
    assert (
        "spare" in resolved(more, parts=PARTS.replace("define:", "define:\n  spare: 3"))["define"]
    )


def test_an_effect_in_a_card_list_reaches_an_action_but_flavour_does_not(resolved, write):
    write("name,effect,flavour\nFox,draw 1,Stakes a claim\n", "cards.csv")
    game = GAME.replace("draw 1 for each player", "put beast in den, do top of den.effect")
    more = "cards: {beast: {file: cards.csv}}\nzones: {den: {holds: beast, stack: true}}"
    assert list(resolved(more, game=game)["actions"]) == ["draw(n)"]


def test_a_list_is_reached_by_one_of_its_words(resolved):
    parts = PARTS.replace("define:", "define:\n  sizes: [small, large]\n  moods: [calm, angry]")
    data = resolved("measures: {m: small < large}", parts=parts)
    assert ("sizes" in data["define"], "moods" in data["define"]) == (True, False)


def test_a_library_lies_under_the_game_that_a_file_extends(write):
    write(PARTS, "parts.yaml")
    write("define: {bonus: 9, extra: 5}", "more.yaml")
    write(GAME + "define: {bonus: 4}", "game.yaml")
    text = "extends: game\nuse: [more, standard-deck]\nmeasures: {m: extra}"
    data = tablerules.load(write(text, "house.yaml")).to_dict()
    assert (data["define"]["bonus"], data["define"]["extra"]) == (4, 5)
    assert data["setup"].count("put card in deck") == 1


def test_a_mistake_in_a_library_leads_to_the_authors_line(found):
    (error,) = found(GAME + "measures: {m: count(card in hand where follows(card))}")
    assert place(error.span) == ("parts.yaml", "trumps")
    assert place(error.note.span) == ("game.yaml", "follows(card)")


@pytest.mark.parametrize(
    ("more", "use"),
    [("measures: {m: worth(3)}", "worth(3)"), ("penalties: {fine: draw hand}", "draw hand")],
)
def test_of_several_uses_it_leads_to_the_one_at_fault(found, more, use):
    (error,) = found(GAME + more)
    assert (place(error.span)[0], place(error.note.span)) == ("parts.yaml", ("game.yaml", use))


@pytest.mark.parametrize("clash", ["zones: {bonus: {holds: card}}", "define: {bonus(n): n}"])
def test_a_name_that_takes_a_librarys_place_by_accident_is_pointed_out(found, clash):
    (error,) = found(GAME + clash)
    assert place(error.span) == ("parts.yaml", "bonus")
    assert error.note.message == "This takes the place of `bonus` in parts.yaml."


def test_an_error_in_play_says_where_the_library_is_used(rules, write):
    write(PARTS.replace("* bonus", "/ (players - 2)"), "parts.yaml")
    assert "game.yaml:3:22: That library is used here." in rules(f"run {write(GAME)}").err


def test_a_mistake_that_no_line_leads_to_is_noted_at_use(found):
    (error,) = found(parts=PARTS + "setup: shuffle nothing")
    assert place(error.note.span) == ("game.yaml", "parts.yaml")


@pytest.mark.parametrize(
    ("game", "parts", "message"),
    [
        (GAME.replace("standard-deck", "standard-dek"), PARTS, "Did you mean `standard-deck`?"),
        (GAME.replace("standard-deck", "aces"), PARTS, "write `extends: aces`"),
        (GAME.replace("standard-deck", "[a]"), PARTS, "`use` takes names of libraries."),
        (GAME.replace("use:", "uses:"), PARTS, "Did you mean `use`?"),
        ("extends: standard-deck", PARTS, "Write `use: [standard-deck]`."),
        (GAME + "variants: {v: {use: parts}}", PARTS, "at the top of the file"),
        (GAME, "use: game", "`use` goes in a circle: game.yaml -> parts.yaml -> game.yaml."),
        (GAME, "use: parts", "`use` goes in a circle: parts.yaml -> parts.yaml."),
        (GAME, "extends: aces", "A library cannot extend a game."),
    ],
)
def test_refusals(found, game, parts, message):
    (error,) = found(game, parts)
    assert message in str(error)


def test_the_limit_on_a_chain(found, write):
    for number in range(1, MAX_EXTENDS):
        write(f"use: link{number + 1}", f"link{number}.yaml")
    write("{}", f"link{MAX_EXTENDS}.yaml")
    assert found(GAME.replace("parts.yaml", "parts.yaml, link1")) == []
    (error,) = found(parts=PARTS.replace("use: standard-deck", "use: link1"))
    assert f"longer than the limit of {MAX_EXTENDS}" in error.message


def test_shown_rules_and_saved_games_need_no_library(rules, write):
    parts = write(PARTS, "parts.yaml")
    write(GAME, "game.yaml")
    write(rules("show game.yaml").out, "alone.yaml")
    played = rules("run game.yaml --seed 3 --save saved.jsonl").out
    whole = json.loads(rules("show game.yaml --json").out)
    write("", parts)
    assert json.loads(rules("show alone.yaml --json").out) == whole
    assert rules("replay saved.jsonl").out.splitlines()[-1] in played


@pytest.mark.parametrize("name", bundled_libraries())
def test_a_bundled_library_is_listed_and_shown_but_not_played(rules, name):
    assert name in rules("list").err
    shown = rules(f"show {name}").out
    assert shown == (LIBRARIES / f"{name}.yaml").read_text(encoding="utf-8")
    assert yaml.safe_load(shown)["summary"]
    assert f"use: [{name}]" in rules(f"run {name}").err


@pytest.mark.parametrize("value", ["{}", "{help: The stakes}"])
def test_a_library_may_have_nothing_but_bare_names(resolved, value):
    game = "game: G\nplayers: 2\nuse: parts.yaml\nphases: {turn: {do: add 1 to pot, next: end}}\n"
    data = resolved("end: {draw: true}", parts=f"values: {{pot: {value}, idle: {{}}}}", game=game)
    assert list(data["values"]) == ["pot"]
