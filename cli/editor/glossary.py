"""A line on each word of the language, in Markdown. Keys are described by the schema."""

from dsl.parse import FORMS

_VERBS = {
    "put": "Makes dice, tokens or whole sets of cards. Only in `setup`.",
    "roll": "Rolls the dice of a zone, or loose dice, whose name then stands for the throw.",
    "shuffle": "Puts a stack in a random order.",
    "deal": "Moves that many pieces: from the top of a stack, or at random from a heap.",
    "move": "Moves one piece, or all of a group or zone.",
    "route": "Moves dice by their faces, as a table under `routing` says.",
    "let": "Names one thing as it is now, until the next `let` of that name.",
    "set": "Changes a value, or a state of a card.",
    "add": "Adds to a value.",
    "subtract": "Takes from a value.",
    "choose": "One player makes one of these moves. One after `or else` is only a last resort.",
    "secretly": "All choose unseen, and then the moves are shown and made together.",
    "race": "Each player makes one move, judged against the table as it is then.",
    "stop": "Ends the race before the others have moved.",
    "penalty": "Does the steps of a penalty.",
    "reveal": "Shows a zone or one thing, to everyone or to those named.",
    "start": "Says who has the first turn. Only in `setup`.",
    "eliminate": "Puts a player out of the game; with `until next deal`, only for so long.",
    "skip": "Makes `next player` pass over a player once.",
    "bench": "Makes a player sit out their next race or secret choice.",
    "reverse": "Turns the direction of play round.",
    "new": "Brings back the pieces and values that have `lasts: deal`. It does not shuffle.",
    "turn": "Turns a card `face up`, so that everyone sees it wherever it lies, or `face down`.",
    "do": "Does the steps that are written on a card. There, the card is `this`.",
}
STATEMENTS = {verb: f"`{FORMS[verb]}`\n\n{meaning}" for verb, meaning in _VERBS.items()}

_AT_ONCE = "`... for each player at once`: all act on the table as it was, so nothing moves twice."
KEYWORDS = {
    "if": "`... if TEST` does a step only if the test holds. `if TEST then A else B` gives A or B.",
    "then": "`if TEST then A else B` gives A or B. `highest A, then B` settles ties by B.",
    "possible": "`where TEST if possible` narrows a pick, unless nothing would be left to pick.",
    "at": _AT_ONCE,
    "once": _AT_ONCE,
    "until": "`eliminate PLAYER until next deal`: they are back at `new deal`, or at an ending.",
    "deal": "`new deal` begins one, and ends what has `lasts: deal` or `until next deal`.",
    "face": "`turn CARD face up` or `turn CARD face down`.",
    "else": "What counts otherwise: in `if TEST then A else B`, and in `choose A or else B`.",
    "for": "`... for PLAYER` does a step as that player; in a line of `next`, it passes the turn.",
    "each": "`... for each GROUP` repeats for each player, piece or number.",
    "where": "`GROUP where TEST` keeps the members that pass the test.",
    "in": "`X in GROUP` tests for a member. In a pick or a loop, `NAME in GROUP` names the member.",
    "without": "`GROUP without OTHERS`: each of the others takes one member like it away.",
    "one": "`MOVE one time in N`: a strategy follows this line only that often.",
    "time": "`MOVE one time in N`: a strategy follows this line only that often.",
    "times": "`MOVE 2 times in N`: a strategy follows this line only that often.",
    "among": "The group to rank, or the players who take part.",
    "and": "Both hold. After `roll`, it joins dice that are rolled together.",
    "or": "At least one holds. After `choose` or `race`, it joins the moves on offer.",
    "not": "The opposite of a test.",
    "to": "Where pieces go, what a value becomes, or who is shown something.",
    "from": "Where pieces come from, or the value that is lowered.",
    "by": "`route ZONE by TABLE` names a table under `routing`.",
    "with": "The dice that route other pieces, or the player who starts.",
    "of": "`top of STACK` or `bottom of STACK`.",
    "any": "`any GROUP`: whether it has a member.",
    "no": "`no GROUP`: whether it is empty.",
    "first": "`first GROUP`: its first member.",
    "next": "`next player`: the next in the direction of play. `where TEST` may follow.",
    "previous": "`previous player`: as `next player`, but against the direction of play.",
    "random": "`random GROUP`: one member, each as likely.",
    "some": "`some NAME in GROUP`: in a pick, one or more pieces; in a question, every such set.",
    "highest": "`highest X`: the players tied for the highest; with `among GROUP`, its members.",
    "lowest": "`lowest X`: the players tied for the lowest; with `among GROUP`, its members.",
    "choose": "`choose NAME in GROUP` or `choose player`: the member that the player picks.",
}

FUNCTIONS = {
    "count": "`count(GROUP)`: how many members it has.",
    "sum": "`sum(GROUP)`: the total of its numbers.",
    "min": "`min(GROUP)` or `min(A, B)`: the least. Words count in their declared order.",
    "max": "`max(GROUP)` or `max(A, B)`: the greatest. Words count in their declared order.",
    "run": "`run(GROUP)`: the length of its longest run of consecutive numbers or words.",
    "nth": "`nth(GROUP, N)`: the Nth highest.",
    "alike": "`alike(GROUP)`: the most that are the same; 3 for a full house.",
    "different": "`different(GROUP)`: how many different ones; 2 for a full house.",
    "sets": "`sets(GROUP, N)`: how many values come exactly N times.",
    "best_split": (
        "`best_split(X for each some NAME in GROUP where TEST)`: the greatest total of X over sets"
        " that share no piece."
    ),
    "abs": "`abs(N)`: the number without its sign.",
    "times": "`times(NAME)`: how often a phase, move, penalty or ending came up. For measures.",
}

OF_A_PLAYER = {
    "left": "The player to the left, whichever way play goes. `left(N)` is N places round.",
    "right": "The player to the right, whichever way play goes. `right(N)` is N places round.",
    "seat": "A player's seat, counted from 1. `seat(N)` is the player in seat N.",
    "out": "Whether a player is out of the game.",
}

OF_A_TEAM = {
    "team": "A player's team.",
    "partner": "The other player of a player's team.",
}

IN_AN_EFFECT = {"this": "The card whose effect is being done."}

SIDES = {"up": "Everyone sees the card.", "down": "The card is as hidden as its zone."}

MATCH_VALUES = {
    "games_played": "How many games of the match are over.",
    "games_won": "How many games of the match a player has won.",
    "games_lost": "How many games of the match a player has lost.",
    "total_score": "A player's scores in the games of the match so far, added up.",
}

BUILT_INS = {
    **OF_A_PLAYER,
    "you": "Whoever has the turn; in a move, an action or a penalty, whoever does it.",
    "player": "The player at hand; or as a group, all who are still in.",
    "players": "As a number, how many sit at the table. As a group, those who are still in.",
    "everyone": "All the players, with those who are out.",
    "nobody": "No player.",
    "routed": "How many dice left their zone in the last `route`.",
    "true": "A test that holds.",
    "false": "A test that does not hold.",
    "top": "`top of STACK`: its top piece.",
    "bottom": "`bottom of STACK`: its bottom piece, or the place under it.",
}
