"""A game that uses each kind of an author's words, with a whole translation into Persian."""

GAME = """
    game: Bugs
    summary: Catch a bug.
    players: 2
    cards:
      bug: {list: [{name: Dot, spots: 1}, {name: Duo, spots: 2}, {name: Trio, spots: 3}]}
    zones:
      table: {holds: bug, help: Where the bugs crawl}
      pile: {holds: bug, per: player}
    values: {best: {per: player, start: -1}, tries: 0, friend: nobody}
    setup: put bug in table
    phases:
      turn:
        do: [add 1 to tries, choose grab or nap]
        next: [end if tries == 3, turn for next player]
    moves:
      grab:
        pick: bug in table where bug.spots < 3
        right: bug.spots == tries
        do: [move bug to pile, set best to bug.spots]
      nap: {do: set friend to choose player}
    end: {winner: highest sum(pile.spots)}
    words:
      labels: {pile: jar, spots: spot | spots, grab: catch, bug: beetle}
      how to play: [Catch them in order., example: "{Dot} comes first."]
      moves:
        grab:
          say: "{you} nets {bug}."
          wrong: "It has {bug.spots} {spot|spots}, not {tries}."
          refused: "{bug} is too quick."
          note: "{bug.spots} {point|points}"
        choose player: {ask: Who keeps watch?, choice: [{if: player == you, say: No one else}]}
      lines:
        caught: {before: move bug to pile, say: "Look at {bug}!", hold: true}
        watch: {instead of: set friend, say: "{friend} keeps watch."}
      endings: {end: Night falls.}
      show:
        totals: {spots: sum(pile.spots)}
        hide: [tries]
        sheet: {rows: [early, late], entries: [{after: set best, row: early, add: bug.spots}]}
"""
PERSIAN = """
    words:
      game: سوسک‌ها
      summary: یک سوسک بگیرید.
      labels:
        {pile: شیشه, table: میز, spots: خال, grab: بگیر, nap: چرت, bug: سوسک, best: بهترین,
         friend: دوست, Dot: تک‌خال, Duo: دوخال, Trio: سه‌خال, early: زود, late: دیر}
      help: {table: جای سوسک‌ها}
      how to play: [به ترتیب بگیرید., example: "اول {Dot}."]
      moves:
        grab:
          say: "{you} {bug} را گرفت."
          wrong: "{bug.spots} خال دارد، نه {tries}."
          refused: "{bug} زیادی تند است."
          note: "{bug.spots} امتیاز"
        choose player: {ask: چه کسی نگهبانی بدهد؟, choice: [خودم]}
      lines: {caught: "{bug} را ببینید!", watch: "{friend} نگهبانی می‌دهد."}
      endings: {end: شب شد.}
"""
