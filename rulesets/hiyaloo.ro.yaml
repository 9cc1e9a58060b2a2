# Hiyaloo in Romanian. The translation is model-written.
words:
  summary: Găsește primul un monstru care se potrivește cu zarurile și adună cele mai multe gogoși.
  help:
    monster-match: Ediția engleză, în care cartea pierdută se pune pe masă, cu fața în sus
    kids: Greșelile nu costă nimic
  how to play:
    dice: Pe masă sunt zece monștri. Aruncă zarurile. Ele arată un număr și o parte a corpului.
    grab: Repede! Atinge un monstru care are exact atâtea, și e al tău.
    sample: "{number 4} {part eyes} {Blobbo} Blobbo are 4 ochi. Atinge-l pe Blobbo!"
    zilch: Nu se potrivește niciunul? Atinge {zilch}. Câștigi unul din pachet și mai ies zece.
    once: Ai o singură încercare la fiecare aruncare, așa că uită-te bine.
    mistake: O greșeală te costă monstrul de deasupra.
    aim: Când pachetul se termină, câștigă cine are cele mai multe gogoși.
  moves:
    grab:
      picks: {card: "Atinge un monstru care se potrivește. Niciunul? Atinge Nimic."}
      say: "{you} îl ia pe {card}."
      wrong: "Acesta are {card[part]} {part}, nu {number}."
    zilch:
      say: "{you} ia jetonul „nimic”."
      wrong: "Ba se potrivea unul! {match} are {number} {part}."
    pass: {say: "{you} zice pas."}
  lines:
    zilch: "Așa e! Niciun monstru nu avea {number} {part}."
    refill: Ies monștri noi.
    forfeit: "{you} pierde un monstru."
  endings:
    end: Pachetul s-a terminat, așa că numărăm gogoșile.
  labels:
    monster: monstru | monștri | de monștri
    eyes: ochi | ochi | de ochi
    arms: braț | brațe | de brațe
    legs: picior | picioare | de picioare
    donuts: gogoașă | gogoși | de gogoși
    number: zar cu numere
    part: zar cu părți ale corpului
    deck: pachetul de cărți
    table: masă
    pile: teanc
    grab: ia
    zilch: nimic
    pass: pas
    mistake: greșeală
    monster-match: monștri pe masă
    kids: copii
    rounds: runde
    mistakes: greșeli
    sharp: ager
    highest sum(pile.donuts): cele mai multe gogoși
    highest count(pile): cei mai mulți monștri
variants:
  monster-match:
    words:
      how to play:
        mistake: O greșeală îți trimite monstrul de deasupra înapoi pe masă.
  kids:
    words:
      how to play:
        mistake: O greșeală nu costă nimic.
