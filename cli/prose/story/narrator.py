"""Events to sentences. It knows the ruleset's names, but nothing of the terminal or the page."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cli.prose.story.naming import Naming
from cli.prose.story.words import capitalised, is_or_are, joined, spaced, worded, zone_noun
from dsl.model.types import Sort
from interpreter.machine.access import parts
from interpreter.machine.machine import Machine
from interpreter.machine.nodes import End, Offer, Tell
from interpreter.machine.storage import Zone
from interpreter.machine.terms import Show
from interpreter.play.wording import Event


class Line(NamedTuple):
    text: str
    tone: str = ""  # heading, good, bad or dim


def split_name(name: str) -> tuple[int | None, str, str]:
    """The owner's seat, the bare name and the key of a zone or value such as `2.box[ones]`."""
    found = re.fullmatch(r"(?:(\d+)\.)?([^\[]*)(?:\[(.*)\])?(.*)", name, re.DOTALL)
    assert found
    return int(found[1]) if found[1] else None, found[2] + found[4], found[3] or ""


def _going(pieces: str, move: Event) -> str:
    return f"{capitalised(pieces)} {'goes' if len(move['pieces']) == 1 else 'go'}"


class Narrator:
    """Tells events, whole or as a player sees them. It remembers only the last heading."""

    def __init__(self, machine: Machine, names: Sequence[str]) -> None:
        self.machine = machine
        self.names = names
        self.phase: tuple[str, int] | None = None
        self.offers = {part.move: part for part in parts(machine.nodes) if isinstance(part, Offer)}
        self.naming = Naming(machine)
        self.nouns = {zone.name: zone_noun(zone.name, self._held(zone)) for zone in machine.zones}
        own = [zone for zone in machine.zones if zone.per_player and zone.declared]
        # "To Bo" is enough where Bo has no other place for such pieces.
        self.only_places = {
            zone.name
            for zone in own
            if not zone.keys
            and all(other is zone or set(other.kinds).isdisjoint(zone.kinds) for other in own)
        }
        self.hold_players = {v.name for v in machine.variables if v.type.sort is Sort.PLAYER} | {
            str(fields["name"])
            for node in machine.nodes
            if isinstance(node, Tell) and "name" in (fields := dict(node.fields))
            if isinstance(shown := fields.get("value"), Show) and shown.type.sort is Sort.PLAYER
        }
        self.tellers: dict[str, Callable[[Event], Line | None]] = {
            "phase": self.entering,
            "roll": self.roll,
            "move": self.move,
            "shuffle": self.shuffle,
            "choice": lambda e: Line(f"{self.who(e)} {self.choice(e)}."),
            "wrong": lambda e: Line(f"That {spaced(e['move'])} is wrong.", "bad"),
            "penalty": self.penalty,
            "set": self.setting,
            "score": lambda e: Line(f"{self.who(e)} scores {e['value']}.", "dim"),
            "tie": lambda e: Line(f"{self.several(e['players'])} are tied, and go again."),
            "tiebreak": self.tiebreak,
            "reveal": self.reveal,
            "reverse": lambda e: Line(f"Play now goes to the {['left', 'right'][e['reversed']]}."),
            "skip": lambda e: Line(f"{self.who(e)} will miss a {e['of']}.", "bad"),
            "skipped": lambda e: Line(f"{self.who(e)} misses a {e['of']}.", "dim"),
            "out": lambda e: Line(f"{self.who(e)} is out.", "bad"),
            "end": lambda e: Line(self.result(e), "good"),
        }

    def _held(self, zone: Zone) -> list[str]:
        names = [kind.name for kind in zone.kinds]
        return ["die"] if self.naming.dice.issuperset(names) else names

    def tell(self, event: Event) -> Line | None:
        teller = self.tellers.get(event["event"])
        return teller(event) if teller else None

    def name(self, seat: int | None) -> str:
        return "nobody" if seat is None else self.names[seat - 1]

    def who(self, event: Event) -> str:
        return self.name(event["player"])

    def several(self, seats: Sequence[int]) -> str:
        return joined(map(self.name, seats))

    def place(self, name: str, article: str = "the ", whom: str = "") -> str:
        """From `2.hand` to `Bo's hand`, and from `row[red]` to `the row (red)`."""
        owner, bare, key = split_name(name)
        whose = f"{whom or self.name(owner)}'s " if owner else article
        return whose + self.nouns.get(bare, spaced(bare)) + f" ({spaced(key)})" * bool(key)

    def holder(self, zone: str) -> str:
        owner, bare, _ = split_name(zone)
        return self.name(owner) if bare in self.only_places else self.place(zone)

    def opening(self, name: str, article: str = "the ") -> str:
        """Such as `The deck is`. A player's name keeps its own case."""
        owner, bare, _ = split_name(name)
        place, verb = self.place(name, article), is_or_are(self.nouns.get(bare, spaced(bare)))
        return f"{place if owner else capitalised(place)} {verb}"

    def entering(self, event: Event) -> Line | None:
        before, self.phase = self.phase, (event["name"], event["player"])
        if before == self.phase:
            return None
        phase = spaced(event["name"])
        if phase == "round":
            return Line("New round", "heading")
        if len(self.names) == 1 and phase != "turn":
            return Line(capitalised(phase), "heading")
        return Line(f"{self.who(event)}'s turn" + f": {phase}" * (phase != "turn"), "heading")

    def roll(self, event: Event) -> Line:
        if all(face is None for face in event["faces"]):
            dice = self.naming.in_prose([{"kind": kind} for kind in event["kinds"]])
            return Line(f"{self.who(event)} rolls {dice} in secret.")
        faces = self.naming.rolled(event["kinds"], event["faces"])
        return Line(f"{self.who(event)} rolls {faces}.")

    def shuffle(self, event: Event) -> Line:
        return Line(f"{self.opening(event['zone'])} shuffled.", "dim")

    def penalty(self, event: Event) -> Line:
        name = spaced(event["name"]).removesuffix("penalty").strip()
        return Line(f"{self.who(event)} takes the {f'{name} ' * bool(name)}penalty.", "bad")

    def put(self, event: Event, whom: str = "") -> Line:
        (owner, zone, _), made = split_name(event["to"]), self.naming.listed(event["pieces"], 1)
        if zone in self.only_places:
            return Line(f"{capitalised(whom) or self.name(owner)} gets {made}.", "dim")
        return Line(f"{_going(made, event)} to {self.place(event['to'], whom=whom)}.", "dim")

    def way(self, event: Event, whence: bool = True) -> str:
        to = event["to"]
        target = f"the bottom of {self.place(to)}" if "bottom" in event else self.holder(to)
        return f"from {self.holder(event['from'])} " * whence + f"to {target}"

    def move(self, event: Event, whence: bool = True) -> Line:
        if event["from"] is None:
            return self.put(event)
        moved = self.naming.in_prose(event["pieces"])
        return Line(f"{_going(moved, event)} {self.way(event, whence)}.")

    def worded(self, value: Any) -> str:
        if isinstance(value, dict) and value.get("kind") in self.naming.dice:
            value = [value]
        return self.naming.in_prose(value) if isinstance(value, list) else worded(value)

    def picked(self, move: str, value: Any) -> str:
        picks = self.offers[move].picks
        values = [value[pick.name] for pick in picks] if len(picks) > 1 else [value]
        told = [
            "?"
            if one is None
            else (self.name if pick.type.sort is Sort.PLAYER else self.worded)(one)
            for pick, one in zip(picks, values, strict=False)
        ]
        if len(picks) > 1:
            told = [f"{spaced(pick.name)} {one}" for pick, one in zip(picks, told, strict=True)]
        return ", ".join(told)

    def made(self, event: Event) -> str:
        move, value = event["move"], event["value"]
        name = spaced(move.removeprefix("choose "))
        if move == "choose player" and value is not None:
            return self.picked(move, value)
        return name if value is None else f"{name}: {self.picked(move, value)}"

    def choice(self, event: Event) -> str:
        if event["move"] is None:
            return "chooses in secret"
        return f"{'secretly ' * ('secret' in event)}chooses {self.made(event)}"

    def value(self, name: str, value: Any) -> str:
        is_player = name in self.hold_players or split_name(name)[1] in self.hold_players
        return self.name(value) if is_player else worded(value)

    def setting(self, event: Event) -> Line:
        name = event["name"]
        return Line(f"{self.opening(name, '')} now {self.value(name, event['value'])}.", "dim")

    def reveal(self, event: Event) -> Line:
        if "move" in event:
            return Line(f"{self.who(event)} shows {self.made(event)}.")
        audience = self.name(event["to"]) if "to" in event else "Everyone"
        if "zone" in event:
            shown = f"{self.place(event['zone'])}: {self.naming.listed(event['pieces'], most=100)}"
        else:
            shown = f"{spaced(event['name'])}: {self.value(event['name'], event['value'])}"
        return Line(f"{audience} sees {shown}.")

    def tiebreak(self, event: Event) -> Line:
        tied, left = self.several(event["tied"]), self.several(event["players"])
        return Line(f"{tied} are tied. The tiebreak `{event['rule']}` leaves {left}.")

    def result(self, event: Event) -> str:
        winners, losers = event["winners"], event["losers"]
        if event.get("unfinished"):
            return "The game is unfinished."
        if not winners and not losers:
            return "The game is drawn."
        if len(self.names) > 1 and not (winners and losers):
            return "Everyone wins." if winners else "Everyone loses."
        if len(winners) == 1:
            return f"{self.several(winners)} wins."
        if self.names_losers(event):
            verb = "loses" if len(losers) == 1 else "lose"
            return f"{self.several(losers)} {verb}." + " Everyone else wins." * bool(winners)
        return f"{self.several(winners)} share the win."

    def names_losers(self, event: Event) -> bool:
        endings = {n.ending: n.outcome for n in self.machine.nodes if isinstance(n, End)}
        return endings[event["ending"]] == "loser" or not event["winners"]
