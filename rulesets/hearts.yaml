game: Hearts
summary: Take no hearts and keep clear of the queen of spades, or else take them all.
players: 4
use: [standard-deck, tricks]

options:
  limit: {default: 100, min: 1, help: The score that ends the game}

zones:
  passed: {per: player, holds: card, seen_by: owner, help: The cards being passed}

values:
  score: {per: player}
  passing: {one_of: [left, right, across, none], help: Where cards are passed in this deal}
  broken: {start: false, lasts: deal, help: Whether hearts may be led}

define:
  strength(card): follows(card), then card.rank  # There are no trumps.
  points(card): if card.name == "queen of spades" then 13 else if card.suit == hearts then 1 else 0
  taken: sum(points(card) for each card in won)
  places: {left: 1, across: 2, right: 3, none: 0}
  next_pass: {left: right, right: across, across: none, none: left}

phases:
  dealing:
    do:
      - deal_hands 13
      - secretly choose pass if passing != none
      - move passed to left(places[passing]).hand for each player
    next: trick for player where "2 of clubs" in hand.name
  scoring:  # After the last trick
    do:
      - add taken to score for each player where taken < 26
      - shoot_the_moon for each player where taken == 26
      - set passing to next_pass[passing]
    next:
      - end if max(players.score) >= limit
      - dealing

actions:
  shoot_the_moon: add 26 to other.score for each other in players without you

moves:
  pass: {pick: 3 cards in hand, do: move cards to passed}
  play:
    pick:
      - card in hand where name == "2 of clubs" if possible  # It opens the first trick.
      - where follows(card) if possible
      # Ruling: no points go on the first trick, unless you hold nothing else.
      - where points(card) == 0 or count(hand) < 13 if possible
      # Ruling: hearts are not led until they are broken, unless you hold nothing else.
      - where suit != hearts or broken or any trick if possible
    do:  # Ruling: the queen of spades breaks hearts too.
      append: set broken to true if points(card) > 0

end: {winner: lowest score}  # Ruling: a tie for the lowest score is a shared win.

strategies:
  careful:
    - pass highest count(cards where suit == spades and rank >= Q), then min(cards.rank)
    - play lowest card.rank if no trick
    - play highest points(card), then card.rank where not wins(card)
    - play lowest points(card), then highest card.rank if count(trick) == 3
    - play lowest points(card), then lowest card.rank

bot: careful

measures:
  deals: times(dealing)
  total_points: sum(players.score)
  moons: times(shoot_the_moon)

pace: {decision: 3}

words:
  labels: {broken: hearts broken, passed: passed cards}
  how to play:
    start: Before most deals, tap three cards to pass on. Then the {2 clubs} leads.
    tricks:
      Tap a card to play it. Follow the suit that was led if you can. The highest of that suit takes
      the trick.
    points:
      about: points
      example: "{5 hearts} Each heart that you take costs 1 point. {Q spades} costs 13."
    lead: Hearts cannot be led until points have been played.
    moon: Take all 26 points, and everyone else gets them in your place.
    aim: {about: end, say: "When someone reaches {limit}, the lowest score wins."}
  moves:
    pass:
      ask: "Pick three cards to pass to {left(places[passing])}."
    play:
      refused:
        - {if: count(hand) == 13 and no trick, say: The 2 of clubs opens the first trick.}
        - {if: no trick, say: Hearts cannot be led until points have been played.}
        - {if: any other in hand where follows(other), say: "You must follow {led_suit}."}
        - No points may go on the first trick.
  lines:
    taken:
      say:
        - {if: at_stake > 0, say: "{taker} takes the trick, with {at_stake} {point|points}."}
        - "{taker} takes the trick."
    moon:
      before: shoot_the_moon for
      say: "{player} shoots the moon! Everyone else gets 26."
      hold: true
  define:
    at_stake: sum(points(card) for each card in trick)
  endings:
    end: "A score has reached {limit}, and the lowest wins."
  show:
    totals: {this deal: taken}
    hide: [taker, tricks_won, won, passed]

variants:
  one-deal:
    help: A single deal without passing, played for the score
    play_for: score
    options: {limit: null}
    values: {passing: {start: none}}
    phases: {scoring: {next: end}}
    words:
      endings: {end: "The deal is over, and the lowest score wins."}
      how to play:
        aim: The lowest score wins.
        start: There is one deal, and no cards are passed. The {2 clubs} leads.
  omnibus:
    help: The jack of diamonds takes 10 off your score
    phases:
      scoring:
        do:
          append: subtract 10 from score for player where "jack of diamonds" in won.name
    words:
      how to play:
        jack: The {J diamonds} takes 10 off your score.

examples:
  all choose their pass at once:
    variants: []
    expect: {1.hand: 13, waiting: [1, 2, 3, 4]}
  after a deal of passing left, the next goes right:
    variants: []
    given: {phase: scoring}
    expect: {passing: right, 1.hand: 13}
  the 2 of clubs opens:
    given: {phase: trick, 1.hand: [2 of clubs, 5 of clubs, ace of spades]}
    expect: {legal: [play 2 of clubs]}
  you follow suit if you can:
    given: {phase: trick, 1.hand: [5 of clubs], 2.hand: [3 of clubs, king of clubs, ace of spades]}
    moves: play 5 of clubs
    expect: {legal: [play 3 of clubs, play king of clubs]}
  no points go on the first trick:
    given:
      phase: trick
      1.hand: [2 of clubs]
      2.hand: [queen of spades, 3 of diamonds, 2 of hearts, 3 of hearts, 4 of hearts, 5 of hearts,
        6 of hearts, 7 of hearts, 8 of hearts, 9 of hearts, 10 of hearts, jack of hearts,
        ace of hearts]
    moves: play 2 of clubs
    expect: {legal: [play 3 of diamonds]}
  hearts are not led until they are broken:
    given: {phase: trick, 1.hand: [2 of hearts, queen of spades]}
    expect: {legal: [play queen of spades]}
  the highest card of the suit led takes the trick, and leads to the next:
    given:
      phase: trick
      1.hand: [5 of clubs, 2 of spades]
      2.hand: [ace of hearts, 3 of spades]
      3.hand: [10 of clubs, 4 of hearts]
      4.hand: [9 of clubs, 5 of spades]
    moves: [play 5 of clubs, play ace of hearts, play 10 of clubs, play 9 of clubs]
    expect: {3.won: 4, 3.taken: 1, broken: true, you: 3}
  a heart counts 1 and the queen of spades 13, and at 100 the lowest score wins:
    given:
      phase: scoring
      1.score: 90
      1.won: [queen of spades, 2 of hearts]
      2.won: [3 of hearts, 4 of hearts]
      3.won: [5 of hearts]
      4.won: [jack of diamonds]
    expect: {1.score: 104, 2.score: 2, winners: [4]}
  shooting the moon gives everyone else 26:
    variants: []
    given:
      phase: scoring
      2.won: [queen of spades, 2 of hearts, 3 of hearts, 4 of hearts, 5 of hearts, 6 of hearts,
        7 of hearts, 8 of hearts, 9 of hearts, 10 of hearts, jack of hearts, queen of hearts,
        king of hearts, ace of hearts]
    expect: {1.score: 26, 2.score: 0, 3.score: 26, 4.score: 26, phase: dealing}
  a single deal starts without a pass:
    variants: [one-deal]
    expect: {phase: trick, legal: [play 2 of clubs]}
  the jack of diamonds takes 10 off:
    variants: [omnibus]
    given: {phase: scoring, 2.won: [jack of diamonds, 2 of hearts]}
    expect: {2.score: -9}
