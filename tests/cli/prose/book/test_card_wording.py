"""Forms for card games in which a careless wording would change the rule."""

from pathlib import Path

import pytest

from cli.prose.book import book, markdown
from tablerules import load
from tablerules.ruleset import from_dict

SAMPLE = load(Path(__file__).with_name("every-card-form.yaml")).to_dict()
KEPT = ("game", "players", "teams", "cards", "zones", "values", "define", "setup")
DATA = {key: SAMPLE[key] for key in KEPT}


def written(*steps, **sections):
    phases = {"turn": {"do": list(steps), "next": "end"}}
    data = {**DATA, "phases": phases, "end": {"draw": True}, **sections}
    return markdown(book(from_dict(data, "game")))


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("no hand where rank == Q and suit == spades", "you do not have the queen of spades in"),
        ("no hand where suit == hearts", "you have no hearts in your hand"),
        ("count(hand where rank == K) >= 2", "you have at least 2 kings in your hand"),
        ("any hand where not (rank == Q and suit == spades)", "is not the queen of spades"),
        ("any hand where rank == Q and rank == K", "one queen in your hand that is a king"),
        (
            "top of deck.rank == Q and top of trick.suit == spades",
            "the top card of the deck is a queen and the top card of the trick is a spade",
        ),
        ("not top of deck.rank > 10", "the rank of the top card of the deck is no higher than 10"),
        ("not partner.bold", "your partner's team does not have the “bold” mark"),
    ],
)
def test_a_condition(test, words):
    assert words in written(f"reverse if {test}")


def test_words_from_an_option_are_compared_in_their_order_and_not_by_spelling():
    options = {"least": {"default": "A", "one_of": ["J", "Q", "K", "A"]}}
    text = written("reverse if least > K", "shuffle trick if least < Q", options=options)
    assert "Reverse the direction" in text
    assert "Shuffle the trick" not in text


def test_the_order_of_words_is_told_only_if_a_rule_goes_by_it():
    assert "low to high" not in written("reverse if top of deck.rank == Q")
    assert "low to high, the ranks are 2 to 10, J, Q, K and A." in written(
        "reverse if top of deck.rank > Q"
    )


@pytest.mark.parametrize(
    ("winner", "words"),
    [
        ("lowest chips, then seat", "the fewest chips (ties go to the lowest seat number)"),
        ("lowest chips, then highest seat", "the fewest chips (ties go to the highest seat"),
        ("lowest (any hand), then chips", "prefer one whose hand is empty, then the fewest chips"),
        ("highest points", "The team with the most points wins."),
        ("highest points + chips", "Each player counts their team's number of points plus"),
    ],
)
def test_a_ranking(winner, words):
    assert words in written(end={"winner": winner})


def test_an_effect_is_never_shown_as_it_is_written():
    actions = {name: SAMPLE["actions"][name] for name in ("draw(n)", "pay(payee, amount)")}
    text = written("do unit.effect for each unit in camp", actions=actions)
    assert "**Knight and Squire:** Do “Draw 2”." in text
    assert "this.cost" not in text


def test_an_action_that_an_option_switches_off_is_left_out():
    sections = {"options": {"wild": {"default": False}}, "actions": {"spin": "reverse"}}
    assert "Spin" not in written("spin if wild", **sections)
    assert "### Spin" in written("spin if not wild", **sections)


def test_a_deck_that_only_looks_standard_is_described():
    cards = {**DATA["cards"], "card": {**DATA["cards"]["card"], "defaults": {"copies": 2}}}
    assert "A standard deck of 52 cards." in written()
    assert "standard deck of 52" not in written(cards=cards)


def test_a_phase_comes_after_one_that_leads_to_it():
    phases = {"first": {"next": "second"}, "third": {"next": "end"}, "second": {"next": "third"}}
    text = written(phases=phases)
    assert text.index("### First") < text.index("### Second") < text.index("### Third")


def test_a_pick_among_cards_that_may_be_face_up_is_blind_only_to_the_others():
    def picking(pick):
        moves = {"take": {"pick": pick, "do": "move card to hand"}}
        return written("turn hand face up", "choose take", moves=moves)

    assert ", without looking at any that are face down." in picking("card in left.hand")
    assert "without looking" not in picking("card in left.hand where face_up")


def test_an_effect_that_is_named_for_its_moment_is_not_taken_for_a_noun():
    imp = {"name": "Imp", "dies": "reverse", "unmasked": "reverse", "curse": "reverse"}
    steps = (f"do top of crypt.{name}" for name in ("dies", "unmasked", "curse"))
    cards = DATA["cards"] | {"imp": {"list": [imp]}}
    zones = DATA["zones"] | {"crypt": {"holds": "imp", "stack": True}}
    text = written(*steps, cards=cards, zones=zones)
    assert "the “Dies” effect of the top" in text
    assert {"### “Dies” effects", "### “Unmasked” effects", "### Curses"} <= set(text.splitlines())


def test_a_card_and_a_set_need_no_numbers_but_two_sets_do():
    def picking(first):
        pick = [f"{first} in hand", "some others in hand where count(others) == 1"]
        return written("choose take", moves={"take": {"pick": pick}})

    assert "Those cards must be just one card." in picking("card")
    assert "the second set. The cards of the second set must be" in picking("2 cards")
