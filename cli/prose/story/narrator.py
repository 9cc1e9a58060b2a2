"""Events to sentences. It knows the ruleset's names, but nothing of the terminal or the page."""

from collections.abc import Sequence
from typing import NamedTuple

from cli.prose.english import agreeing, capital, is_plural, joined, plural, spaced
from cli.prose.story.naming import Naming
from cli.prose.story.pieces import worded, zone_noun
from tablerules.playing import Address, Piece, Player, Value
from tablerules.playing import events as e
from tablerules.playing.table import Table


class Line(NamedTuple):
    text: str
    tone: str = ""  # heading, good, bad or dim


def _going(pieces: str, move: e.Moved) -> str:
    return f"{capital(pieces)} {agreeing('go', len(move.pieces) != 1)}"


class Narrator:
    """Tells events, whole or as a player sees them. It remembers only the last heading."""

    def __init__(self, table: Table) -> None:
        self.table, self.names = table, table.names
        self.phase: tuple[str, int] | None = None
        self.naming = Naming(table)
        zones = table.ruleset.checked.rules.zones.values()
        self.nouns = {zone.name: zone_noun(zone.name, self._held(zone.holds)) for zone in zones}
        self.nouns |= {die: zone_noun(die, ["die"]) for die in self.naming.dice}
        own = [zone for zone in zones if zone.per_player or zone.per_team]
        # "To Bo" is enough where Bo has no other place for such pieces.
        self.only_places = {
            zone.name
            for zone in own
            if not zone.keys
            and all(other is zone or set(other.holds).isdisjoint(zone.holds) for other in own)
        }

    def _held(self, kinds: Sequence[str]) -> Sequence[str]:
        return ["die"] if self.naming.dice.issuperset(kinds) else kinds

    def tell(self, event: e.Event) -> Line | None:
        who = self.names[event.player] if isinstance(event, e.ByPlayer) else ""
        match event:
            case e.PhaseBegan():
                return self.entering(event)
            case e.Rolled() if not any(die.attributes for die in event.dice):
                return Line(f"{who} rolls {self.naming.in_prose(event.dice)} in secret.")
            case e.Rolled():
                return Line(f"{who} rolls {self.naming.rolled(event.dice)}.")
            case e.Moved():
                return self.move(event)
            case e.Shuffled():
                return Line(f"{self.opening(event.zone)} shuffled.", "dim")
            case e.Chose(offer=None):
                return Line(f"{who} chooses in secret.")
            case e.Chose():
                return Line(f"{who} {'secretly ' * event.secret}chooses {self.made(event)}.")
            case e.ChoiceShown():
                shown = self.table.knowledge.sight.laid_open
                kept = any(p.private and p.cell.variable not in shown for p in event.offer.picks)
                return Line(f"{who} {'has chosen' if kept else 'shows'} {self.made(event)}.")
            case e.CameTooLate():
                return Line(f"{who} is too late with {event.text}.")
            case e.WasWrong():
                return Line(f"That {spaced(event.move)} is wrong.", "bad")
            case e.Penalised():
                return self.penalty(event)
            case e.Changed():
                name, said = self.naming.changed(event.before, event.after)
                return Line(f"In {self.place(event.zone)}, {name} {said}.")
            case e.ValueSet():
                return Line(
                    f"{self.opening(event.address, '')} now {self.value(event.value)}.", "dim"
                )
            case e.ZoneShown():
                listed = self.naming.listed(event.pieces, 100, event.zone.zone.stack)
                return self.showing(f"{self.place(event.zone)}: {listed}", event.to)
            case e.ValueShown():
                name = self.place(event.cell, "") if event.cell else spaced(event.name)
                return self.showing(f"{name}: {self.value(event.value)}", event.to)
            case e.Reversed():
                return Line(f"Play now goes to the {'right' if event.reversed else 'left'}.")
            case e.WillMiss():
                return Line(f"{who} will miss a {event.of}.", "bad")
            case e.Missed():
                return Line(f"{who} misses a {event.of}.", "dim")
            case e.WentOut() if event.until:
                return Line(f"{who} sits out the rest of this deal.")
            case e.WentOut():
                return Line(f"{who} is out.", "bad")
            case e.CameBack():
                return Line(f"{who} is back in.", "dim")
            case e.DealBegan():
                return Line("A new deal begins.")
            case e.GameOver():
                return Line(f"That ends this game. {self.game_result(event)}", "good")
            case e.GameBegan():
                self.phase = None
                return Line(f"Game {event.number} begins.", "heading")
            case e.Scored():
                return Line(f"{who} scores {event.value}.", "dim")
            case e.Tied():
                return Line(f"{self.several(event.players)} are tied, and go again.")
            case e.TieBroken():
                tied, left = self.several(event.tied), self.several(event.players)
                return Line(f"{tied} are tied. The tiebreak `{event.rule}` leaves {left}.")
            case e.Ended():
                return Line(self.result(event), "good")
        return None

    def is_tidying(self, event: e.Event) -> bool:
        """Whether it goes without saying: a new deal's gathering, or a match's own counting."""
        rules, origin = self.table.ruleset.checked.rules, event.node.origin
        if isinstance(event, e.ValueSet) and (match := rules.match):
            at_an_ending = origin.part in (*rules.endings, match.ending.name)
            if at_an_ending and event.address.storage.name in match.values:
                return True
        gathers = isinstance(event, e.Moved | e.Changed | e.ValueSet)
        return gathers and origin.text in self.table.new_deals

    def teams(self) -> str:
        """Such as `Ana and Cy (team1) against Bo and Di (team2)`."""
        teams = self.table.teams.items()
        return " against ".join(f"{self.several(seats)} ({spaced(name)})" for name, seats in teams)

    def several(self, seats: Sequence[int]) -> str:
        return joined(self.names[seat] for seat in seats)

    def noun(self, address: Address) -> str:
        return self.nouns.get(name := address.storage.name, spaced(name))

    def place(self, address: Address, article: str = "the ", whom: str = "") -> str:
        """Such as `Bo's hand` or `the row (red)`."""
        if team := self.table.team_of(address):
            return f"{self.several(team)}'s {self.noun(address)}"
        whose = article if address.owner is None else f"{whom or self.names[address.owner]}'s "
        key = "" if address.key is None else f" ({spaced(str(address.key))})"
        return whose + self.noun(address) + key

    def holder(self, zone: Address) -> str:
        if zone.owner is not None and zone.storage.name in self.only_places:
            return self.names[zone.owner]
        return self.place(zone)

    def opening(self, address: Address, article: str = "the ") -> str:
        """Such as `The deck is`. A player's name keeps its own case."""
        place, verb = self.place(address, article), agreeing("be", is_plural(self.noun(address)))
        shared = address.owner is None and not self.table.team_of(address)
        return f"{capital(place) if shared else place} {verb}"

    def entering(self, event: e.PhaseBegan) -> Line | None:
        before, self.phase = self.phase, (event.name, event.player)
        if before == self.phase:
            return None
        phase = spaced(event.name)
        if phase == "round":
            return Line("New round", "heading")
        if len(self.names) == 1 and phase != "turn":
            return Line(capital(phase), "heading")
        turn = f"{self.names[event.player]}'s turn"
        return Line(turn + f": {phase}" * (phase != "turn"), "heading")

    def penalty(self, event: e.Penalised) -> Line:
        name, who = spaced(event.name).removesuffix("penalty").strip(), self.names[event.player]
        return Line(f"{who} takes the {f'{name} ' * bool(name)}penalty.", "bad")

    def put(self, event: e.Moved, whom: str = "") -> Line:
        made = self.naming.listed(event.pieces, 1)
        if event.target.storage.name in self.only_places:
            return Line(f"{capital(whom) or self.holder(event.target)} gets {made}.", "dim")
        return Line(f"{_going(made, event)} to {self.place(event.target, whom=whom)}.", "dim")

    def way(self, event: e.Moved, whence: bool = True) -> str:
        source, to = event.source, event.target
        target = f"the bottom of {self.place(to)}" if event.to_bottom else self.holder(to)
        return (f"from {self.holder(source)} " if source and whence else "") + f"to {target}"

    def move(self, event: e.Moved, whence: bool = True) -> Line:
        if event.source is None:
            return self.put(event)
        moved = self.naming.in_prose(event.pieces)
        return Line(f"{_going(moved, event)} {self.way(event, whence)}.")

    def value(self, value: Value) -> str:
        if isinstance(value, Piece) and value.attributes:
            return self.naming.described(value)
        return self.names[value.seat] if isinstance(value, Player) else worded(value)

    def picked(self, value: Value) -> str:
        if isinstance(value, Piece) and (value.kind in self.naming.dice or not value.attributes):
            value = (value,)
        if isinstance(value, tuple):
            return self.naming.in_prose(value)
        return "?" if value is None else self.value(value)

    def _role(self, pick: str, value: Value) -> str:
        """The name of a pick, unless it only says what kind of piece that is."""
        first, name = value[0] if isinstance(value, tuple) and value else value, spaced(pick)
        nouns = (self.naming.noun(first.kind), "card", "die") if isinstance(first, Piece) else ()
        return "" if name in (*nouns, *map(plural, nouns)) else f"{name} "

    def made(self, event: e.Chose | e.ChoiceShown) -> str:
        assert event.offer
        name, picks = spaced(event.offer.move.removeprefix("choose ")), event.picks
        if len(picks) > 1:
            roles = [self._role(pick.name, pick.value) for pick in picks]
            told = [role + self.picked(p.value) for role, p in zip(roles, picks, strict=True)]
            return f"{name}: {', '.join(told) if any(roles) else joined(told)}"
        if not picks or picks[0].value is None:
            return name
        return f"{name}: " * (event.offer.move != "choose player") + self.picked(picks[0].value)

    def showing(self, shown: str, to: int | None) -> Line:
        return Line(f"{'Everyone' if to is None else self.names[to]} sees {shown}.")

    def result(self, event: e.Ended) -> str:
        if event.unfinished:
            return "The game is unfinished."
        what = "match" if self.table.ruleset.checked.rules.match else ""
        return self._outcome(event.winners, event.losers, event.names_losers, what)

    def game_result(self, event: e.GameOver) -> str:
        ending = self.table.ruleset.checked.rules.endings[event.ending]
        return self._outcome(event.winners, event.losers, ending.outcome == "loser")

    def _outcome(
        self, winners: Sequence[int], losers: Sequence[int], names_losers: bool, what: str = ""
    ) -> str:
        the = f" the {what}" * bool(what)
        if not winners and not losers:
            return f"The {what or 'game'} is drawn."
        if len(self.names) > 1 and not (winners and losers):
            return f"Everyone {'wins' if winners else 'loses'}{the}."
        if len(winners) == 1:
            return f"{self.several(winners)} wins{the}."
        if set(winners) in map(set, self.table.teams.values()):
            return f"{self.several(winners)} win{the} as a team."
        if names_losers or not winners:
            lose = f"{self.several(losers)} {agreeing('lose', len(losers) > 1)}{the}."
            return lose + " Everyone else wins." * bool(winners)
        return f"{self.several(winners)} share {the.strip() or 'the win'}."
