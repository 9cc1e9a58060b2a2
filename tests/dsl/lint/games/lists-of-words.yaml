game: Lists that nothing names, but that give words or their order
players: 2
cards:
  beast:
    list: [{size: large}, {size: small}]
zones:
  den: {holds: beast, per: player}
define:
  sizes: [small, large]
  grades: [poor, fair]
  moods: [calm, angry]  # warning: Definition `moods` is never used
  grade: if count(den) > 1 then fair else poor
setup: put beast in den for each player
phases:
  turn: {next: end}
end: {winner: "highest max(den.size), then grade"}
