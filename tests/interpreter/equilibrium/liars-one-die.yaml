# Liar's Dice as OpenSpiel has it: one die each, and the highest face is wild.
extends: liars-dice
players: 2
options:
  dice_each: {default: 1}
  sides: {default: 6, min: 2, max: 6}
dice:
  die: 1..sides
define:
  showing(pips): count(cup where face == pips or face == sides)
moves:
  bid:
    pick:
      - dice in max(bid_count, 1)..in_play
      - pips in 1..sides where dice > bid_count or pips > bid_face
examples: null
