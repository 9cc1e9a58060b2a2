extends: market-town
cards:
  card:
    change: {Foreman: {cost: 6}, Runner: {effect: draw 1; add 1 to purse}}
phases:
  morning:
    do:
      replace: {set time to 3: set time to 4}
