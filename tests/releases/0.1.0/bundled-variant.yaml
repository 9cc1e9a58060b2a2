extends: aces
routing: {passing: {6: centre}}
phases:
  turn:
    do:
      after: {roll hand: reverse if count(hand where face == 1) >= 2}
