extends: euchre
match: {games: 2, winner: highest games_won}
options: {goal: {default: 2}}
moves:
  go_alone:
    do:
      after: {eliminate partner until next deal: reveal partner.hand}
