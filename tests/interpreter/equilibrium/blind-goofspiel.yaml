# Goofspiel as OpenSpiel has it with `imp_info`: players learn only who has won each prize.
extends: goofspiel
options:
  highest_card: {default: 4}
zones:
  played: {seen_by: owner}
examples: null
