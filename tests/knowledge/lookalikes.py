"""Pairs of games of generated rules that differ only in what seat 1 cannot know.

What it can know is decided here from the raw log, by the words of the manual, with none of the
product's code. So a front passes only if it tells seat 1 nothing beyond that.
"""

import re
from collections import Counter
from random import Random

from interpreter.machine import nodes

SEEN_BY = {
    **dict.fromkeys(("deck", "bag", "discard", "code"), "nobody"),
    **dict.fromkeys(("hand", "kept", "cup", "plan", "spy"), "owner"),
    **dict.fromkeys(("shelf", "locker", "signal"), "team"),
}
ZONES = {
    "deck": {"holds": "card", "stack": True, "seen_by": "nobody"},
    "discard": {"holds": "card", "stack": True, "shows": "top"},
    "bag": {"holds": "card", "seen_by": "nobody"},
    "hand": {"holds": "card", "per": "player", "seen_by": "owner"},
    "kept": {"holds": "card", "per": "player", "seen_by": "owner"},
    "cup": {"holds": "die", "per": "player", "seen_by": "owner"},
    "table": {"holds": "card"},
}
# Each move's pick and steps, and who sees the pick: all, its player, or no one.
MOVES = {
    "play": ("c in hand", "move c to table", "player"),
    "keep": ("c in hand", "move c to kept", "player"),
    "stash": ("some cs in hand", "move cs to bag", "player"),
    "steal": ("c in left.hand", "reveal c to you", "no one"),
    "snatch": ("c in right.hand", "move c to kept", "no one"),
    "grab": ("some cs in bag", "move cs to left.kept", "no one"),
    "dig": ("c in deck", "move c to bag", "no one"),
    "sense": ("n in right.kept.rank", "set code to n", "no one"),
    "either": ("c in [top of deck, bottom of deck]", "set plan to c.rank", "no one"),
    "nudge": ("d in left.cup", "roll d", "no one"),
    "scheme": ("n in 1..3", "set plan to n", "player"),
    "call": ("n in 1..2", "add n to total", "all"),
    "tap": ("c in table", "move c to deck", "all"),
}
STEPS = [
    "shuffle deck",
    "roll cup",
    "roll die",
    "deal 1 from deck to hand",
    "deal 1 from deck to bag",
    "deal 1 from deck to discard",
    "deal 1 from discard to left.kept",
    "deal 1 from hand to left.hand",
    "deal 1 from bag to bottom of deck",
    "move kept to bag",
    "reveal top of deck to you",
    "reveal left.kept to you",
    "reveal left.hand to you",
    "reveal right.hand to you",
    "reveal plan to left",
    "set code to sum(bag.rank) + sum(cup)",
    "set spy to true if (random 1..2) == 1",
    "set plan to code if code % 2 == 0",
    "set plan to choose n in 1..3",
    "add 1 to total",
]
# For the rulesets with teams, actions, effects, sets, deals and cards that have a state.
CARD_ZONES = {
    "shelf": {"holds": "card", "per": "player", "seen_by": "team", "lasts": "deal"},
    "locker": {"holds": "card", "per": "team", "seen_by": "team", "lasts": "deal"},
}
CARD_MOVES = {
    "follow": ("c in hand where rank == 2 if possible", "move c to table", "player"),
    "pair": ("2 cs in hand", "move cs to locker", "player"),
    "flip": ("c in hand", "turn c face up", "player"),
    "expose": ("c in left.hand", "turn c face up", "no one"),
    "mark": ("c in hand", ["set c.marked to true", "move c to shelf"], "player"),
    "cast": ("c in hand", ["move c to table", "do c.effect"], "player"),
    "borrow": ("c in seat(3).shelf", "hand_over c", "team"),
    "fetch": ("c in locker", "move c to hand", "player"),
}
CARD_STEPS = [
    "draw 1",
    "new deal",
    "move hand to left.hand for each player at once",
    "deal 1 from hand to right.shelf for each player at once",
    "deal 1 from bag to locker",
    "turn top of deck face up",
    "set bag.marked to true if code > 3",
    "set signal to best_split(sum(s.rank) for each 2 s in hand + bag where alike(s.rank) == 2)",
    "set code to count(highest (rank == 2), then rank among left.hand)",
    "eliminate left until next deal if count(players) == 3",
]
ACTIONS = {
    "draw(n)": ["deal 1 from deck to hand", "draw n - 1 if n > 1"],
    "hand_over(one)": "move one to kept",
}
EFFECTS = {1: "draw 2", 2: "set plan to sum(left.hand.rank)", 3: "reveal right.hand to you"}
LINES = {
    "play": "play highest c.rank",
    "keep": "keep lowest c.rank if plan > 0",
    "scheme": "scheme where n == count(left.hand)",
    "steal": "steal if sum(cup) > 3",
    "call": "call if not spy",
    "either": "either if any discard and top of discard.rank > 1",
}


def words_for(moves):
    """They name secrets wherever that is allowed to tell seat 1 nothing."""
    secrets = ["{code}", "{left.hand}", "{sum(bag.rank)}", "{left.plan}", "{hand}", "{plan}", "-"]
    cases = [{"if": "code > 2", "say": "high"}, *secrets]
    pick = {name: re.search(r"(\w+) in ", move[0])[1] for name, move in moves.items()}
    said = {
        name: {"ask": cases, "note": cases, "choice": f"{{{one}}}", "refused": cases}
        for name, one in pick.items()
    }
    return {
        "moves": said,
        "lines": {
            "aside": {"after": "add 1 to turns", "to": "seat(2)", "say": secrets[:3], "hold": True},
            "aloud": {"before": "add 1 to turns", "say": "{count(hand)}, {total}", "hold": True},
        },
        "show": {"totals": {"held": "sum(hand.rank)", "odd": "code % 2", "top": "top of discard"}},
    }


def generated_rules(seed):
    random, of_cards = Random(seed), seed % 2
    moves = MOVES | CARD_MOVES

    def decision():
        verb = random.choice(["choose", "choose", "secretly choose", "race"])
        # In a secret choice two players could take the same piece, which is an error.
        shared = {"snatch", "grab", "dig", "tap", "borrow", "fetch", "expose"}
        names = set(CARD_MOVES if of_cards else MOVES) - (shared if "secretly" in verb else set())
        return f"{verb} {' or '.join(random.sample(sorted(names), 3))} or pass"

    steps = [*random.sample(STEPS, 3), decision(), *random.sample(STEPS, 1), decision()]
    if of_cards:
        steps[1:3], steps[4] = random.sample(CARD_STEPS, 2), random.choice(CARD_STEPS)
    used = {name: move for name, move in moves.items() if f" {name} " in " ".join(steps)}
    rules = {
        "game": "Lookalikes",
        "players": 3,
        "cards": {"card": {"list": [{"rank": rank, "copies": 4} for rank in (1, 2, 3)]}},
        "dice": {"die": "1..3"},
        "zones": ZONES,
        "values": {
            "total": 0,
            "turns": 0,
            "code": {"seen_by": "nobody"},
            "plan": {"per": "player", "seen_by": "owner"},
            "spy": {"per": "player", "start": False, "seen_by": "owner"},
        },
        "setup": [
            *("put card in deck", "shuffle deck", "deal 2 from deck to hand for each player"),
            *("deal 2 from deck to bag", "put 2 die in cup for each player"),
            "roll cup for each player",
        ],
        "phases": {"turn": {"do": [*steps, "add 1 to turns"], "next": "turn for next player"}},
        "moves": {"pass": {}} | {name: {"pick": m[0], "do": m[1]} for name, m in used.items()},
        "strategies": {"keen": [*(line for name, line in LINES.items() if name in used), "pass"]},
        "end": {"when": "turns == 2", "winner": "highest count(hand)"},
        "measures": {"secret": "code"},
    }
    if of_cards:
        cards = [{"rank": rank, "copies": 4, "effect": effect} for rank, effect in EFFECTS.items()]
        rules["cards"] = {"card": {"list": cards, "state": {"marked": False}}}
        rules["values"]["signal"] = {"per": "team", "seen_by": "team", "lasts": "deal"}
        rules["setup"].append("deal 2 from deck to seat(3).shelf")
        rules |= {"zones": ZONES | CARD_ZONES, "teams": [[1, 3], [2]], "actions": ACTIONS}
        if seed % 8 == 1:
            rules |= {"match": {"games": 2}, "end": rules["end"] | {"when": "turns == 1"}}
    return rules | {"words": words_for(used)}


def _sees(name):
    owner, _, bare = (name or "table").rpartition(".")
    bare, _, team = bare.partition("[")
    if SEEN_BY.get(bare) == "team":
        return owner in ("1", "3") or team == "team1]"
    return bare not in SEEN_BY or (SEEN_BY[bare] == "owner" and owner == "1")


def _face_up(piece):
    return piece if isinstance(piece, dict) and piece.get("face_up") else None


def _pick(event):
    shown_to = (MOVES | CARD_MOVES).get(event["move"], ["player"])[-1]
    own = shown_to in ("player", "team") and event["player"] == 1
    own |= event["move"] == "nudge" and event["player"] == 3  # Seat 1 sees which of its dice goes.
    if shown_to == "all" or own or _face_up(event["value"]):
        return event["value"]
    return len(event["value"]) if isinstance(event["value"], list) else None


def sighting(log):
    """All that seat 1 may learn from a game."""
    found, discard = [], []
    for event in log[1:]:
        kind = event["event"]
        if kind == "move":
            source, target, pieces = event["from"], event["to"], event["pieces"]
            seen = pieces if _sees(source) or _sees(target) else list(map(_face_up, pieces))
            found.append((source, target, seen))
            discard = discard[: -len(pieces)] if source == "discard" else discard
            discard += pieces * (target == "discard")
            found.append(discard[-1:])
        elif kind == "roll":
            pairs = zip(event["zones"], event["faces"], strict=True)
            found.append([(zone, _sees(zone) and face) for zone, face in pairs])
        elif "secret" in event and event["player"] != 1:
            found.append(event["player"])
        elif "move" in event:
            found.append((event["player"], event["move"], _pick(event)))
        elif kind == "set" and _sees(event["name"]):
            found.append((event["name"], event["value"]))
        elif kind == "reveal" and (event["to"] == 1 or _sees(event.get("zone", "code"))):
            found.append((event["to"], event.get("value"), event.get("pieces")))
        elif kind == "change":
            if _sees(event["zone"]) or _face_up(event["before"]) or _face_up(event["after"]):
                found.append((event["zone"], event["before"], event["after"]))
        elif kind == "shuffle":
            found.append(list(map(_face_up, event["pieces"])))
        elif kind in ("phase", "end", "out", "back", "new deal", "game over"):
            found.append((kind, event.get("winners"), event.get("player")))
    return found


class Luck:
    """Settles all chance, and the moves of seats 2 and 3. A `twist` changes some outcomes."""

    def __init__(self, seed, twist):
        self.seed, self.twist, self.visits = seed, twist, Counter()

    def random(self, what):
        """The usual source for this occasion, and the twist's own if it strikes here."""
        self.visits[what] += 1
        occasion = f"{self.seed} {what} {self.visits[what]}"
        twisted = Random(f"{occasion} {self.twist}")
        return Random(occasion), twisted if self.twist and twisted.random() < 0.3 else None

    def one_of(self, what, things):
        usual, twisted = self.random(what)
        return (twisted or usual).choice(things)

    def take_chance(self, game, stream):
        if isinstance(game.node, nodes.Shuffle):
            order, (usual, twisted) = sorted(game.to_shuffle()), self.random(game.at)
            usual.shuffle(order)
            if twisted:
                one, other = twisted.sample(range(len(order)), 2)
                order[one], order[other] = order[other], order[one]
            game.shuffle(order)
        elif isinstance(game.node, nodes.Draw):
            game.draw(self.one_of(game.at, list(game.weights)))
        else:
            kinds = [kind for kind, count in game.to_roll() for _ in range(count)]
            game.roll([self.one_of(game.at, range(kind.first + 1, kind.stop)) for kind in kinds])

    def drawn(self, game, seat, option, stream):
        return self.one_of(game.at, game.alike(seat, option))

    def move(self, seat, moves):
        """Seat 1 goes by nothing but how many moves it is offered."""
        usual, twisted = self.random(f"seat {seat}")
        return moves[((seat != 1 and twisted) or usual).randrange(len(moves))]

    def take_over(self, monkeypatch):
        monkeypatch.setattr("tablerules.playing.live_game.take_chance", self.take_chance)
        monkeypatch.setattr("tablerules.playing.live_game.drawn", self.drawn)
        return self


def pairs(play, twists):
    """`play(twist)` gives a log and what seat 1 got. Yields the latter for each lookalike pair."""
    log, got = play(0) if twists else (None, None)
    for twist in twists:
        other_log, other_got = play(twist)
        if other_log[1:] != log[1:] and sighting(other_log) == sighting(log):
            yield twist, got, other_got
