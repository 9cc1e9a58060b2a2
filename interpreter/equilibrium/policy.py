"""A mixed strategy as a table: a row for each move that it may make where it has a choice."""

from collections.abc import Iterable, Iterator
from functools import cache

from dsl.atoms import spelled
from interpreter.equilibrium.sequences import InformationSet
from interpreter.equilibrium.solve import Equilibrium
from interpreter.play import events as e
from interpreter.play.values import Piece, Value, as_json


class MixedPolicy:
    """It has a column for each zone and value that looks different in some of the rows."""

    def __init__(self, solved: Equilibrium) -> None:
        self.solved, self._knowledge = solved, solved.histories.knowledge
        self._wording, self._tree = solved.program.wording, solved.tree
        self._table, self._told = cache(self._seen), cache(self._event_text)
        self._sets = [
            (place, one)
            for place, seat in enumerate(solved.tree.sequences)
            for one in seat.sets
            if one.menu[1:]
        ]
        tables = {self._table(self._position(one), place) for place, one in self._sets}
        self._columns = [
            k for k, cells in enumerate(zip(*tables, strict=True)) if len({*cells}) > 1
        ]
        names = (self._wording.addresses[column].name for column in self._columns)
        self.headings = ["phase", "player", "situation", *names, "history", "chance", "best"]

    def _position(self, one: InformationSet) -> int:
        return self._tree.way_to(one.position)[-1].target

    def rows(self) -> Iterator[list[str]]:
        solved = self.solved
        for number, (place, one) in enumerate(self._sets):
            if number % 1000 == 0:
                solved.budget.progress("Writing the policy", number, len(self._sets))
            way = self._tree.way_to(one.position)
            table = self._table(position := way[-1].target, place)
            told = (self._told(word) for edge in way for word in edge.told[place])
            cells = [
                solved.graph.games[position].node.origin.part,
                str(solved.goal.seats[place] + 1),
                str(number + 1),
                *(table[column] for column in self._columns),
                "; ".join(filter(None, told)),
            ]
            weights = solved.weights[place][one.moves].tolist()
            for move, weight in zip(one.menu, weights, strict=True):
                if weight:
                    yield [*cells, f"{weight / sum(weights):.15f}".rstrip("0").rstrip("."), move]

    def _seen(self, position: int, place: int) -> tuple[str, ...]:
        game, seat = self.solved.graph.games[position], self.solved.goal.seats[place]
        table = self._knowledge.table(game, seat)
        seen = {**table.zones, **table.values}
        return tuple(self._text(seen[at]) if at in seen else "" for at in self._wording.addresses)

    def _text(self, value: Value) -> str:
        if isinstance(value, Piece):
            return "?" if value.variety is None else self._wording.typed[value.variety]
        if isinstance(value, tuple):
            if value and all(piece.variety is None for piece in value):
                return f"{len(value)} unseen"
            return ", ".join(map(self._text, value)) or "none"
        return spelled(as_json(value))

    def _picks(self, picks: Iterable[e.Picked]) -> str:
        return "".join(f" {'?' if one.value is None else self._text(one.value)}" for one in picks)

    def _event_text(self, word: int) -> str:
        """Nothing for what follows from the rules and from the events that are told."""
        match event := self.solved.histories.events[word]:
            case e.Chose(offer=offer, secret=False) | e.ChoiceShown(offer=offer) if offer:
                return f"{event.player + 1} {offer.move}{self._picks(event.picks)}"
            case e.Moved(source=source) if source and not self._knowledge.sees(None, source):
                return f"{self._text(event.pieces)} to {event.target.name}"
            case e.Rolled():
                return f"{event.player + 1} rolls {self._text(event.dice)}"
            case e.ZoneShown():
                return f"{event.zone.name} shows {self._text(event.pieces)}"
            case e.ValueShown():
                return f"{event.name} is {self._text(event.value)}"
            case e.ValueSet() if not self._knowledge.sees(None, event.address):
                return f"{event.address.name} is {self._text(event.value)}"
            case e.Changed():
                return f"{self._text(event.before)} becomes {self._text(event.after)}"
        return ""
