"""Events to sentences. It knows the ruleset's names, but nothing of the terminal or the page."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cli.telling.words import joined, pieces, spaced, worded
from dsl.model.types import Sort
from interpreter.machine.access import parts
from interpreter.machine.machine import Machine
from interpreter.machine.nodes import End, Offer, Tell
from interpreter.machine.terms import Show
from interpreter.play.wording import Event


class Line(NamedTuple):
    text: str
    tone: str = ""  # heading, good, bad or dim


class Narrator:
    """Is given the events of one game in order."""

    def __init__(self, machine: Machine, names: Sequence[str]) -> None:
        self.machine = machine
        self.names = names
        self.phase: tuple[str, int] | None = None
        self.offers = {part.move: part for part in parts(machine.nodes) if isinstance(part, Offer)}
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
            "shuffle": lambda e: Line(f"Shuffle {self.place(e['zone'])}.", "dim"),
            "choice": lambda e: Line(f"{self.who(e)} {self.choice(e)}."),
            "wrong": lambda e: Line(f"That {spaced(e['move'])} is wrong.", "bad"),
            "penalty": lambda e: Line(f"Penalty for {self.who(e)}: {spaced(e['name'])}.", "bad"),
            "set": self.setting,
            "score": lambda e: Line(f"{self.who(e)} has {e['value']}.", "dim"),
            "tie": lambda e: Line(f"{self.several(e['players'])} are tied, and go again."),
            "tiebreak": self.tiebreak,
            "reveal": self.reveal,
            "reverse": lambda e: Line(f"Play now goes to the {['left', 'right'][e['reversed']]}."),
            "skip": lambda e: Line(f"{self.who(e)} will miss a turn.", "bad"),
            "skipped": lambda e: Line(f"{self.who(e)} misses a turn.", "dim"),
            "out": lambda e: Line(f"{self.who(e)} is out.", "bad"),
            "end": lambda e: Line(self.result(e), "good"),
        }

    def tell(self, event: Event) -> Line | None:
        teller = self.tellers.get(event["event"])
        return teller(event) if teller else None

    def name(self, seat: int | None) -> str:
        return "nobody" if seat is None else self.names[seat - 1]

    def who(self, event: Event) -> str:
        return self.name(event["player"])

    def several(self, seats: Sequence[int]) -> str:
        return joined(map(self.name, seats))

    def place(self, name: str) -> str:
        """From `2.hand` to `Bo's hand`."""
        owned = re.fullmatch(r"(\d+)\.(.*)", name)
        return (
            f"{self.name(int(owned[1]))}'s {spaced(owned[2])}" if owned else f"the {spaced(name)}"
        )

    def entering(self, event: Event) -> Line | None:
        before, self.phase = self.phase, (event["name"], event["player"])
        return (
            Line(f"{self.who(event)}: {spaced(event['name'])}", "heading")
            if (before != self.phase)
            else None
        )

    def roll(self, event: Event) -> Line:
        faces = ["?" if face is None else worded(face) for face in event["faces"]]
        return Line(f"{self.who(event)} rolls {' '.join(faces)}.")

    def move(self, event: Event) -> Line:
        target = "the bottom of " * ("bottom" in event) + self.place(event["to"])
        if event["from"] is None:
            return Line(f"Put {pieces(event['pieces'], most=1)} in {target}.", "dim")
        moved, source = pieces(event["pieces"]), self.place(event["from"])
        verb = "goes" if len(event["pieces"]) == 1 else "go"
        return Line(f"{moved} {verb} from {source} to {target}.")

    def picked(self, move: str, value: Any) -> str:
        picks = self.offers[move].picks
        values = [value[pick.name] for pick in picks] if len(picks) > 1 else [value]
        told = [
            self.name(one) if pick.type.sort is Sort.PLAYER else worded(one)
            for pick, one in zip(picks, values, strict=False)
        ]
        if len(picks) > 1:
            told = [f"{spaced(pick.name)} {one}" for pick, one in zip(picks, told, strict=True)]
        return ", ".join(told)

    def made(self, event: Event) -> str:
        move, value = event["move"], event["value"]
        name = spaced(move.removeprefix("choose "))
        return name if value is None else f"{name}: {self.picked(move, value)}"

    def choice(self, event: Event) -> str:
        if event["move"] is None:
            return "chooses in secret"
        return f"{'secretly ' * ('secret' in event)}chooses {self.made(event)}"

    def value(self, name: str, value: Any) -> str:
        bare = re.sub(r"^\d+\.|\[.*", "", name)
        return self.name(value) if bare in self.hold_players else worded(value)

    def setting(self, event: Event) -> Line:
        place, value = self.place(event["name"]), self.value(event["name"], event["value"])
        return Line(f"{place.removeprefix('the ')} is now {value}.", "dim")

    def reveal(self, event: Event) -> Line:
        if "move" in event:
            return Line(f"{self.who(event)} shows {self.made(event)}.")
        audience = f" to {self.name(event['to'])}" if "to" in event else ""
        if "zone" in event:
            shown = f"{self.place(event['zone'])}: {pieces(event['pieces'], most=100)}"
        else:
            shown = f"{event['name']}: {self.value(event['name'], event['value'])}"
        return Line(f"Show{audience} {shown}.")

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
        if len(losers) == 1 and self.names_losers(event):
            return f"{self.several(losers)} loses." + " Everyone else wins." * bool(winners)
        return f"{self.several(winners)} share the win."

    def names_losers(self, event: Event) -> bool:
        endings = {n.ending: n.outcome for n in self.machine.nodes if isinstance(n, End)}
        return endings[event["ending"]] == "loser" or not event["winners"]
