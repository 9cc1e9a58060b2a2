"""Pairs of games of generated rules that differ only in what seat 1 cannot know.

What it can know is decided here from the raw log, by the words of the manual, with none of the
product's code. So a front passes only if it tells seat 1 nothing beyond that.
"""

from collections import Counter
from random import Random

from interpreter.machine import nodes

SEEN_BY = {
    **dict.fromkeys(("deck", "bag", "discard", "code"), "nobody"),
    **dict.fromkeys(("hand", "kept", "cup", "plan", "spy"), "owner"),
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
LINES = {
    "play": "play highest c.rank",
    "keep": "keep lowest c.rank if plan > 0",
    "scheme": "scheme where n == count(left.hand)",
    "steal": "steal if sum(cup) > 3",
    "call": "call if not spy",
    "either": "either if any discard and top of discard.rank > 1",
}


def generated_rules(seed):
    random = Random(seed)

    def decision():
        verb = random.choice(["choose", "choose", "secretly choose", "race"])
        # In a secret choice two players could take the same piece, which is an error.
        names = set(MOVES) - ({"snatch", "grab", "dig", "tap"} if "secretly" in verb else set())
        return f"{verb} {' or '.join(random.sample(sorted(names), 3))} or pass"

    steps = [*random.sample(STEPS, 3), decision(), *random.sample(STEPS, 1), decision()]
    used = {name: move for name, move in MOVES.items() if f" {name} " in " ".join(steps)}
    return {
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


def _sees(name):
    owner, _, bare = (name or "table").rpartition(".")
    return bare not in SEEN_BY or (SEEN_BY[bare] == "owner" and owner == "1")


def _pick(event):
    shown_to = MOVES[event["move"]][2] if event["move"] in MOVES else "player"
    if shown_to == "all" or (shown_to == "player" and event["player"] == 1):
        return event["value"]
    return len(event["value"]) if isinstance(event["value"], list) else None


def sighting(log):
    """All that seat 1 may learn from a game."""
    found, discard = [], []
    for event in log[1:]:
        kind = event["event"]
        if kind == "move":
            source, target, pieces = event["from"], event["to"], event["pieces"]
            found.append(
                (source, target, pieces if _sees(source) or _sees(target) else len(pieces))
            )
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
        elif kind in ("phase", "shuffle", "end"):
            found.append((kind, event.get("winners")))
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
