extends: monsters.yaml
game: Hiyaloo, house rules
penalties:
  mistake: {append: bench you}
