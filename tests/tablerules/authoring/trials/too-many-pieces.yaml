game: More chips than a large table may have
players: {min: 2, max: 20}
tokens: {chip: {}}
zones: {hand: {per: player, holds: chip}}
setup: put 1000 chip in hand for each player  # error: With 20 players this makes 20,000 pieces
phases:
  turn: {next: end}
end: {winner: you}
