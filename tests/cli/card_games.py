"""Small games with the parts that card games have, for the story, the terminal and the page."""

# Each holds the four cards of one rank: P1 the 2s, P2 the 3s, and so on.
PARTNERS = """
    game: Partners
    use: standard-deck
    players: 4
    teams: {us: [1, 3], them: [2, 4]}
    cards: {card: {state: {tired: false, wounds: 0..2}}}
    zones: {kitty: {per: team, holds: card, seen_by: team, lasts: deal}}
    values: {score: {per: team}, bid: {lasts: deal}}
    setup: deal 4 from deck to hand for each player
    phases:
      turn: {do: choose give or show or tire or fold or again, next: turn for next player}
    moves:
      give: {pick: 2 cards in hand, do: [move cards to kitty, add 1 to score]}
      show: {pick: card in hand, do: turn card face up}
      tire: {pick: card in hand, do: [set card.tired to true, add 2 to card.wounds]}
      fold: {do: [set bid to 5, eliminate you until next deal]}
      again: {do: [new deal, deal 4 from deck to hand for each player]}
    end: {when: score == 2, winner: you, score: 10 * score + seat}
"""

SHOP = """
    game: Shop
    players: 2
    cards:
      card:
        list:
          - {name: Penny, copies: 9, cost: 0, effect: add 1 to coins, text: Gain a coin.}
          - {name: Mint, cost: 3, effect: add 5 to coins, text: Gain five coins.}
    zones: {market: {holds: card}, bought: {per: player, holds: card}}
    values: {coins: {per: player}}
    setup: put card in market
    phases:
      turn: {do: choose buy, next: turn for next player}
    moves:
      buy: {pick: card in market, do: [move card to bought, do card.effect]}
    end: {when: coins >= 5, winner: you}
"""

# Whoever has the turn ends the game, as its winner or its loser.
MATCH = """
    game: Best of three
    players: 2
    tokens: {chip: {}}
    zones: {pot: {holds: chip}, bank: {holds: chip}}
    values: {stake: 0}
    setup: put 3 chip in bank
    phases:
      turn: {do: choose win or resign, next: turn}
    moves:
      win: {do: [move bank to pot, set stake to 7], next: won}
      resign: {do: eliminate you, next: resigned}
    end: {won: {winner: you}, resigned: {loser: you}}
    match: {games: 3}
"""
