"""What a player needs to be told, though the rule file does not spell it out."""

import pytest

GAME = """
    game: Table
    players: {min: 2, max: 4}
    dice: {die: 1..6}
    tokens: {chip: {}}
    cards: {card: {each: {number: 1..9}}}
    zones:
      deck: {holds: card, stack: true, seen_by: nobody}
      table: {holds: card}
      hand: {holds: card, per: player, seen_by: owner}
      purse: {holds: chip, per: player, seen_by: owner}
      cup: {holds: die, per: player}
      tray: {holds: die, per: player}
    define: {stake: {2: 9, else: 5}}
    setup:
      - put card in deck
      - put die in cup for each player
      - put stake[players] chip in purse for each player
      - {while: any deck, do: deal 1 from deck to hand for each player}
    routing: {sorting: {1: tray}}
    phases:
      turn:
        do:
          - deal 3 - count(table) from deck to table
          - deal 4 - count(hand) from deck to table
          - route cup by sorting
          - choose steal or play
        next: turn for next player
    moves:
      steal: {pick: card in left.hand, do: move card to hand}
      play: {pick: card in hand, do: move card to table}
    end: {when: count(table) == 8, loser: player where any hand}
"""


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        ((), "**Purse:** Holds chips. Each"),
        ((), "**Hand:** Holds cards, hidden from the other players, who may count them."),
        ((), "on your left, without looking at it."),
        ((), "Pick a card in your hand.\n"),
        (("card in left.hand", "card in deck"), "Pick a card in the deck, without looking at it."),
        ((), "Deal cards from the deck to the table until the table holds 3."),
        ((), "Deal a number of cards equal to (4 minus"),
        ((), "| Players "),
        ((), "Move each die in your cup"),
        (("1: tray", "1: left.tray"), "Pass on each die in your cup"),
        ((), "The player who has cards in their hand loses"),
        (("== 8", "== 7"), "Every player who has cards in their hand loses"),
        (("player where any hand", "you"), "The player whose turn it is loses"),
        ((), "1. Agree on who starts."),
        (("where any hand", "where seat == 1"), "to the left from the player who starts."),
        (("to table}", "to table, next: turn}"), "The same player begins a new turn."),
        (("route cup by sorting", "deal 1 from cup to tray"), "one die at random from"),
        (("route cup by sorting", "deal 1 from cup where face == 6 to tray"), "one die from"),
        ((), "For each player in turn, starting with you, deal one card"),
    ],
)
def test_the_book_says(rules, write, edit, told):
    assert told in rules(f"book {write(GAME.replace(*edit) if edit else GAME)}").out
