game: Orchard
summary: Pick all the fruit together before the raven arrives.
players: {min: 1, max: 4, default: 2}

options:
  fruit_each: {default: 2, min: 1}
  path: {default: 3, min: 1}

dice:
  die: {faces: [apple, pear, plum, basket, raven], weights: [2, 2, 2, 1, 3]}

tokens:
  fruit: {}

zones:
  tree: {index: sorts, holds: fruit}
  crate: {holds: fruit}

values:
  steps: {start: path}

define:
  sorts: [apple, pear, plum]

setup:
  - put fruit_each fruit in tree[sort] for each sort in sorts

phases:
  turn:
    do:
      - roll die
      - subtract 1 from steps if die == raven
      - deal 1 from tree[die] to crate if die in sorts
      - deal 1 from tree[choose sort in sorts where any tree[sort]] to crate if die == basket
    next: turn for next player

end:
  harvested: {when: count(crate) == 3 * fruit_each, winner: everyone}
  eaten: {when: steps == 0, loser: everyone}

strategies:
  even: choose sort highest count(tree[sort])
