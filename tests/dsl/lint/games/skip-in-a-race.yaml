extends: hiyaloo
penalties:
  mistake:
    append: skip you  # warning: A skipped player still makes every move of this game
examples: null
