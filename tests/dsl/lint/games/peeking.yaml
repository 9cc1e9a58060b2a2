game: A strategy that looks at what its player cannot see
players: 2
dice: {die: 1..6}
zones:
  cup: {per: player, holds: die, seen_by: owner}
setup: put 2 die in cup for each player
phases:
  turn: {do: [roll cup for each player, choose bet or fold], next: end}
moves: {bet: {}, fold: {}}
end: {winner: you}
strategies:
  honest: bet if sum(cup) > count(left.cup)
  cheat: bet if sum(cup) > sum(left.cup)  # error: which its player cannot see
