# Aces in Romanian. The translation is model-written.
words:
  game: Ași
  summary: Dă zarurile mai departe și nu fi tu cel care aruncă ultimul 1.
  help:
    dice_each: Zarurile cu care începe fiecare jucător
    roll_off: Începe cine are totalul cel mai mare; altfel începe primul loc
    pub: Câte un zar de fiecare
    pass-threes: Dai fiecare 3 cui vrei, sau îl păstrezi
    last-ace-wins: Cine aruncă ultimul 1 este singurul câștigător
  labels:
    hand: mână
    rolls: aruncări
    centre: centru
    dice_each: zaruri de fiecare
    roll_off: aruncare pentru început
    pub: la cârciumă
    pass-threes: treiurile se dau
    last-ace-wins: ultimul as câștigă
    shrewd: viclean
    highest sum(roll hand): totalul cel mai mare
  how to play:
    start: Mai întâi aruncă toată lumea, iar cine are totalul cel mai mare începe.
    turn: Începi cu {dice_each} {zar|zaruri|de zaruri}. Când e rândul tău, arunci tot ce ai.
    ones: "{die 1} merge în centru și rămâne acolo."
    twos: "{die 2} merge la jucătorul din stânga ta."
    fives: "{die 5} merge la jucătorul din dreapta ta."
    again:
      Dacă ți-a plecat un zar, le arunci din nou pe celelalte. Dacă nu, rândul tău s-a încheiat.
    aim: Cine aruncă ultimul 1 pierde și face cinste.
  lines:
    start: Primele aruncări hotărăsc cine începe. Totalul cel mai mare joacă primul.
    starter: "{you} are totalul cel mai mare."
  endings:
    end: "{you} a aruncat ultimul 1 și face cinste."
variants:
  pass-threes:
    words:
      how to play:
        threes: "{die 3} merge la cine vrei tu, sau îl păstrezi."
      moves:
        choose player:
          ask: Cui îi dai zarul de 3?
          choice: [Îl păstrez]
          say: ["{you} păstrează un 3.", "{you} alege cine primește un 3: {player}."]
  last-ace-wins:
    words:
      how to play:
        aim: Cine aruncă ultimul 1 câștigă.
      endings: {end: "{you} a aruncat ultimul 1."}
