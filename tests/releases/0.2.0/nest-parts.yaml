actions:
  draw(n): deal n from deck to hand
  steal(n): deal n from left.nest to nest
