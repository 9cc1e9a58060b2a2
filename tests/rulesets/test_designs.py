"""Market Town and Banquet, against what their cards and the manual tell players."""

from collections import Counter

import pytest

from tablerules import Game, load, run

# Banquet's cards, as players know them.
DISHES = {
    "Soup Cook": {"Broth": 1, "Chowder": 2},
    "Roast Cook": {"Pie": 2, "Venison": 4},
    "Pastry Cook": {"Jelly": 1, "Trifle": 3},
}
GLASSES = {"Cup": 1, "Jug": 2, "Cask": 3}
MUSICIANS = {"Fiddler", "Harpist", "Drummer", "Singer"}


def picks(game, move):
    """The seat and the card of each such move."""
    return [
        (event["player"], event["value"])
        for event in game.log
        if event["event"] == "choice" and event["move"] == move
    ]


def meal(table):
    food = sum(
        points * table[dish] * (1 + table[cook])
        for cook, course in DISHES.items()
        for dish, points in course.items()
    )
    return food + 4 * min(sum(table[dish] for dish in course) for course in DISHES.values())


def banquet_scores(taken):
    """From the names of the cards that each player took, in order."""
    scores = [(0, 2, 6, 12, 20)[len(MUSICIANS.intersection(names))] for names in taken]
    for start in (0, 8, 16):
        tables = [Counter(names[start : start + 8]) for names in taken]
        wine = [sum(GLASSES.get(name, 0) for name in table.elements()) for table in tables]
        for seat, table in enumerate(tables):
            scores[seat] += meal(table)
            if wine[seat] == max(wine) > 0:
                scores[seat] += 12 // wine.count(max(wine))
    return scores


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_banquet_is_scored_as_the_manual_says(players):
    rules, seats = load("banquet"), range(1, players + 1)
    for seed in range(5):
        game = run(rules, players=players, bot="random", seed=seed)
        took = picks(game, "take")
        taken = [[card["name"] for who, card in took if who == seat] for seat in seats]
        assert set(map(len, taken)) == {24}
        values = game.view(None).values
        scores = banquet_scores(taken)
        assert [values[f"{seat}.score"] for seat in seats] == scores
        ranks = [
            (score, sum(name in MUSICIANS for name in names))
            for score, names in zip(scores, taken, strict=True)
        ]
        assert list(game.winners) == [seat for seat in seats if ranks[seat - 1] == max(ranks)]


@pytest.mark.parametrize(("variants", "ways"), [([], (1, 1, 1)), (["to-and-fro"], (1, -1, 1))])
def test_each_hand_of_a_banquet_goes_one_seat_on(variants, ways):
    game = Game(load("banquet", variants), players=4, bot="random", seed=1)

    def hands():
        zones = (game.view(seat).zones[f"{seat}.hand"] for seat in (1, 2, 3, 4))
        return [Counter(card["name"] for card in zone) for zone in zones]

    for way in ways:
        for turn in range(8):
            before = hands()
            for seat, hand in enumerate(before, 1):
                name = min(hand)
                hand[name] -= 1
                game.apply(f"take {name}", seat)
            assert turn == 7 or hands() == [before[(n - way) % 4] for n in range(4)]
    assert game.over


# What each card's text promises a player who also holds a Shed and an Inn, and has three hours:
# the further moves, and then the cards drawn or lost, the coins, the hours left and the points.
PROMISES = {
    "Rats": ("", 0, 0, 2, 0),
    "Runner": ("", 2, 0, 2, 0),
    "Carter": ("", 3, 0, 1, 0),
    "Lamplighter": ("", 1, 1, 5, 0),
    "Busker": ("", 0, 2, 2, 0),
    "Landlady": ("", 0, 5, 2, 0),
    "Sweep": ("scrap Shed", -1, 1, 2, 0),
    "Pawnbroker": ("pawn Shed", -1, 4, 1, 0),
    "Alderman": ("", 0, 2, 1, 1),
    "Foreman": ("pass", 1, 0, 2, 0),
    "Pickpocket": ("2 suffer", 0, 2, 2, 0),
    "Piper": ("2 suffer", 0, 2, 1, 0),
    "Goose": ("", 1, 1, 2, 0),
    "Constable": ("", 0, 3, 1, 0),
}


def test_each_card_of_market_town_does_what_it_says(write, rules):
    cards = load("market-town").checked.rules.kinds["card"].varieties
    assert {card.name for card in cards if card.attributes["hours"]} == set(PROMISES)
    examples = "".join(
        f"  {name}:\n"
        f"    given: {{1.hand: [{name}, Shed, Inn]}}\n"
        f"    moves: [play {name}, {moves}]\n"
        f"    expect: {{1.hand: {2 + drawn}, purse: {coins}, time: {hours}, 1.favour: {points}}}\n"
        for name, (moves, drawn, coins, hours, points) in PROMISES.items()
    )
    write("extends: market-town\nexamples: null\nvariants: null\n", "bare.yaml")
    file = write(f"extends: bare.yaml\nexamples:\n{examples}")
    assert rules(f"test {file}").out == f"{file}: {len(PROMISES)} examples passed\n"


def test_the_money_strategy_buys_only_money_and_points():
    game = run("market-town", players=4, bot="money", seed=1)
    assert {card["type"] for _, card in picks(game, "buy")} == {"money", "property"}


@pytest.mark.parametrize(
    ("game", "better", "worse"),
    [
        ("market-town", "employer", "money"),
        ("market-town", "money", "random"),
        ("banquet", "gourmet", "random"),
        ("banquet", "gourmet", "glutton"),
    ],
)
def test_a_better_strategy_wins_more(game, better, worse):
    rules = load(game)
    games = (run(rules, players=2, bot=worse, bots={2: better}, seed=seed) for seed in range(16))
    assert sum(list(one.winners) == [2] for one in games) > 12  # By luck, once in 100 times.
