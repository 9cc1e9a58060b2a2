# OpenSpiel's bot re-deals only the cards that were dealt, so it knows which were not. So does ours here.
extends: oh-hell
phases:
  dealing:
    do: {append: reveal deck}
