"""What each column comes to, which may depend on whether the rules read it."""

import pytest

from tablerules import RulesetError
from tests.dsl.reading.cards.lists import cards, copies, deck, notes, read, seen

pytestmark = pytest.mark.usefixtures("folder")


def listed(heading, first="4", second="2"):
    return f"Name,{heading}\nFox,{first}\nHen,{second}"


QUANTITIES = ["Qty", "QTY.", "Quantity", "Count", "@count", "item-count", "cardCount", "Copies"]
QUANTITIES += ["# in deck", "Number of cards", "No. of copies", "Anzahl", "Quantité", "Кол-во"]
QUANTITIES += ["Cantitate", "Nr. bucăți", "Număr de cărți", "تعداد", "تعداد كارت‌ها"]


@pytest.mark.parametrize("heading", QUANTITIES)
def test_a_column_headed_like_a_quantity_repeats_the_card(heading):
    ruleset = read(listed(heading))
    assert (deck(ruleset), ruleset.warnings) == ([({"name": "Fox"}, 4), ({"name": "Hen"}, 2)], [])


@pytest.mark.parametrize("heading", ["Word count", "Card number", "Card #", "Cards", "Deck"])
def test_other_headings_do_not(heading):
    ruleset = read(listed(heading))
    assert (copies(ruleset), ruleset.warnings) == ({"Fox": 1, "Hen": 1}, [])


def test_a_heading_that_may_be_a_quantity_is_asked_about():
    assert "may be a quantity" in read(listed("Number")).warnings[0].message
    assert read(listed("Number", "1", "2")).warnings == []
    assert read(listed("Number"), measure="sum(deck.number)").warnings == []
    for key, total in [("Number", 6), ("false", 2)]:
        ruleset = read(listed("Number"), f"file: cards.csv, copies: {key}")
        assert (seen(ruleset), ruleset.warnings) == (total, [])


@pytest.mark.parametrize(
    ("measure", "more", "value"),
    [
        ("sum(deck.count)", "", 6),
        ("count(deck where count > 3)", "", 1),
        ("sum(one[which] for each one in deck)", "values: {which: {one_of: [count]}}", 6),
        ("count(card.count)", "", 2),
        ("sum(size(one) for each one in deck)", "define: {size(c): c.count}", 6),
    ],
)
def test_a_quantity_that_a_rule_reads_stays_an_attribute(measure, more, value):
    ruleset = read(listed("Count"), measure=measure, more=more)
    assert (copies(ruleset), seen(ruleset)) == ({"Fox": 1, "Hen": 1}, value)
    assert [found.message for found in ruleset.warnings] == [
        "A rule reads `count`, so it repeats no card."
    ]


def test_something_else_of_that_name_is_no_reading_of_it():
    assert seen(read(listed("Qty"), measure="count(deck) + qty", more="values: {qty: 10}")) == 16


def test_a_chosen_quantity_may_be_read_as_well():
    ruleset = read(listed("Qty"), "file: cards.csv, copies: qty", "sum(deck.qty)")
    assert (seen(ruleset), ruleset.warnings) == (4 * 4 + 2 * 2, [])


def test_copies_wins_over_other_quantities_unless_one_is_chosen():
    text = "Name,Copies,Qty\nFox,2,5"
    assert deck(read(text)) == [({"name": "Fox", "qty": 5}, 2)]
    assert deck(read(text, "file: cards.csv, copies: Qty")) == [
        ({"name": "Fox", "card_copies": 2}, 5)
    ]


@pytest.mark.parametrize("cell", ["2.5", "-1", "two", "#REF!"])
def test_a_quantity_that_is_none_is_pointed_at(cell):
    (warning,) = read(listed("Qty", second=cell)).warnings
    assert str(warning).startswith(f"cards.csv:3:5: warning: `{cell}` is no quantity")


def test_blanks_get_one_note_for_their_column():
    text = "Name,Cost,Rare,Qty\nFox,2,TRUE,2x\nHen,,FALSE,\nCow,N/A,FALSE,1\nPig,—,-,1\nYak,1,,-"
    ruleset = read(text, measure="sum(deck.cost) + count(deck where rare)")
    assert copies(ruleset) == {"Fox": 2, "Hen": 1, "Cow": 1, "Pig": 1}
    assert (seen(ruleset), ruleset.warnings) == (6, [])
    assert notes(ruleset) == [
        "An empty cell, a dash or N/A under `Cost` is 0.",
        "An empty cell, a dash or N/A under `Rare` is false.",
        "An empty `Qty` is 1.",
        "A dash or N/A under `Qty` is 0, which leaves the card out.",
    ]


def test_a_column_of_blanks_is_what_the_rules_need():
    text = "Name,Cost,Tax\nFox,1,\nHen,2,"
    assert seen(read(text, measure="sum(deck.tax) + 5")) == 5
    assert seen(read(text, measure='count(deck where tax == "")')) == 2


SPOILT = ["2.5", "1.000", "1 000", "NaN", "#DIV/0!", "#N/A", "(3)", "3-", "50%", "?"]


@pytest.mark.parametrize(
    "cell", [*SPOILT, "9781234567897", "a\vb\0", "x" * 140_000], ids=lambda cell: repr(cell[:20])
)
def test_a_column_that_no_rule_reads_blocks_nothing(cell):
    ruleset = read(listed("Cost,Art", "1,7", f"2,{cell}"), measure="sum(deck.cost)")
    assert (seen(ruleset), ruleset.warnings) == (3, [])


@pytest.mark.parametrize("cell", [*SPOILT, "9781234567897", "a\x07"], ids=repr)
def test_where_a_rule_reads_it_the_cell_gets_one_error(cell):
    with pytest.raises(RulesetError) as caught:
        read(listed("Art", "7", cell), measure="count(deck where art == 7)")
    assert [str(found.span) for found in caught.value.diagnostics] == ["cards.csv:3:5"]


@pytest.mark.parametrize("cell", ["Wild", "wild.", "ｗｉｌｄ"])
def test_a_word_spelt_in_two_ways_is_warned_of_where_it_is_read(cell):
    text = listed("Type", "wild", cell)
    (warning,) = read(text, measure="count(deck where type == wild)").warnings
    assert (str(warning.span), read(text).warnings) == ("cards.csv:3:5", [])


def test_colours_are_words():
    text = listed("Ink", "#112233", "#AB00FF")
    assert seen(read(text, measure="""count(deck where ink == "#112233")""")) == 1


@pytest.mark.parametrize(
    ("yes", "no"),
    [("Y", "N"), ("yes", "no"), ("x", ""), ("WAHR", "FALSCH"), ("Da", "Nu"), ("بله", "خیر")],
)
def test_yes_and_no_are_both_conditions_and_words(yes, no):
    text = f"Name,Flies,Qty\nOwl,{yes},1\nFox,{no},10"
    tests = ["flies", f"flies == {yes}", "flies == true", "not flies", "flies != true"]
    found = [seen(read(text, measure=f"count(deck where {test})")) for test in tests]
    assert found == [1, 1, 1, 10, 10]


@pytest.mark.parametrize(
    ("cells", "fliers"), [(("Y", "yes"), 2), (("N", "no"), 0), (("N", "N"), 0)]
)
def test_a_condition_may_be_spelt_in_several_ways(cells, fliers):
    assert seen(read(listed("Flies", *cells), measure="count(deck where flies)")) == fliers


@pytest.mark.parametrize(
    "prices", [("$4", "$2"), ("4 €", "2€"), ("£7.00", "-£1"), ("6 lei", "-"), ("$5", "1")]
)
def test_prices_are_numbers_to_a_rule_that_needs_numbers(prices):
    ruleset = read(listed("Price", *prices), measure="sum(deck.price)")
    assert (seen(ruleset), ruleset.warnings) == (6, [])


def test_prices_stay_words_to_a_rule_that_takes_them_for_words():
    ruleset = read(listed("Price", "$4", "$2"), measure='count(deck where price == "$4")')
    assert (cards(ruleset)[0]["price"], seen(ruleset)) == ("$4", 1)


def test_a_plus_sign_is_warned_of_only_beside_the_same_number_without():
    assert read(listed("Bonus", "+2", "1"), measure="sum(deck.bonus)").warnings == []
    (warning,) = read("Ink,Face\nblue,4\nblue,+4\nblue,wild").warnings
    assert str(warning.span) == "cards.csv:3:6"


@pytest.mark.parametrize(
    "heading", ["Card Name", "card_name", "Title", "Card", "Nume", "Numele cărții", "نام کارت"]
)
def test_cards_are_called_by_a_column_headed_like_a_name(heading):
    assert list(copies(read(f"Cost,{heading}\n1,Fox\n2,Hen"))) == ["Fox", "Hen"]


def test_a_guessed_name_can_still_be_read_by_its_heading():
    assert seen(read("Title,Cost\nFox,1\nHen,2", measure="count(deck where title == Fox)")) == 1


def test_a_title_that_comes_twice_is_no_name():
    assert list(copies(read("Title,Suit\nKing,cups\nKing,wands"))) == ["King cups", "King wands"]


def test_the_name_can_be_chosen_or_refused():
    text = "Name,Beast,Cost\nA1,Fox,1"
    assert cards(read(text, "file: cards.csv, name: Beast")) == [
        {"card_name": "A1", "name": "Fox", "cost": 1}
    ]
    assert list(copies(read("Title,Cost\nFox,1", "file: cards.csv, name: false"))) == ["Fox 1"]


def test_examples_and_pictures_that_call_cards_by_their_rows_keep_working(write, rules):
    text = "Card,Cost\nFox,1\nHen,2"
    read(text, more="examples: {all: {expect: {deck: [Fox 1, Hen 2]}}}")
    assert "1 example passed" in rules("test game.yaml").out
    write("<svg/>", "art/fox-1.svg")
    assert list(copies(read(text, "file: cards.csv, pictures: art"))) == ["Fox 1", "Hen 2"]


@pytest.mark.parametrize(
    ("headings", "names"),
    [
        ("+Gold,-Gold", ["plus_gold", "minus_gold"]),
        ("+Gold,Wood", ["gold", "wood"]),
        ("Gold,Gold %", ["gold", "gold_percent"]),
        ("2,-1", ["n2", "n_minus_1"]),
        ("Kind,Type", ["card_kind", "type"]),
    ],
)
def test_every_heading_gives_a_name_that_rules_can_read(headings, names):
    measure = f"sum(deck.{names[0]}) * 10 + sum(deck.{names[1]})"
    assert seen(read(f"Name,{headings}\nFox,1,2", measure=measure)) == 12


def test_two_columns_of_one_heading_matter_only_if_it_is_read():
    text = "Name,Note,Note\nFox,a,b"
    assert cards(read(text)) == [{"name": "Fox", "note": "a", "note_2": "b"}]
    with pytest.raises(RulesetError, match="Two columns are called `note`"):
        read(text, measure="count(deck where note == a)")


def test_columns_can_be_renamed():
    keys = "file: cards.csv, headings: 1, "
    keys += "columns: {Kind: tribe, 3: for_three, Beast: name, Print: copies}"
    assert deck(read("Beast,Kind,3,Print\nFox,wild,1,2", keys)) == [
        ({"name": "Fox", "tribe": "wild", "for_three": 1}, 2)
    ]


def test_other_cards_of_the_kind_need_no_column_that_is_unread():
    text = "Rank,Art,Qty\n1,one.png,2"
    keys = "file: cards.csv, list: [{rank: 2}, {rank: 3, art: a, qty: 4}]"
    assert seen(read(text, keys, "sum(deck.rank)")) == 2 + 2 + 12
    assert seen(read(text, "file: cards.csv, each: {rank: 5..6}", "sum(deck.rank)")) == 13
    with pytest.raises(RulesetError, match="This card has no `art`"):
        read(text, keys, "count(deck where art == a)")
