words:
  game: Cuib
  labels: {nest: comoară, Ring: Inel}
  how to play: ["Atinge o carte, de pildă {Ring}, ca s-o păstrezi."]
  moves:
    play: {say: "{you} păstrează {card}, pentru {card.points} {punct|puncte|de puncte}."}
