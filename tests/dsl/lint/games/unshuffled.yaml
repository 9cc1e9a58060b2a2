game: A library's deck, taken for shuffled and made again
players: 2
use: standard-deck  # warning: `deck` is never shuffled
setup:
  - put 2 card in deck  # warning: A library has made a set of `card` already
phases:
  turn: {do: deal 1 from deck to hand for each player, next: end}
end: {winner: highest max(hand.rank)}
variants:
  again:
    setup: shuffle deck
    phases:
      turn:
        do:
          prepend: new deal  # warning: (again) `new deal` does not shuffle
