"""A whole state machine: one ruleset, for one number of players. It starts at node 0."""

from collections.abc import Collection, Iterable
from dataclasses import field
from typing import NamedTuple

from dsl.atoms import Atom, spelled
from dsl.frozen import frozen
from dsl.graphs import reachable
from dsl.model.ruleset import Variety
from interpreter.machine.nodes import Node
from interpreter.machine.script import Script
from interpreter.machine.storage import Kind, Variable, Zone
from interpreter.machine.terms import Show


class MeasurePart(NamedTuple):
    """One figure of a measure that is per player, team, key or piece."""

    measure: str
    seat: int | None  # Counted from 1.
    keys: tuple[Atom, ...]

    @property
    def name(self) -> str:
        """Such as `2.bought[Groat]`, as a cell of a value is called."""
        keys = "".join(f"[{spelled(key)}]" for key in self.keys)
        return f"{self.seat}." * bool(self.seat) + self.measure + keys


@frozen
class Machine:
    title: str
    players: int
    nodes: tuple[Node, ...]
    phases: dict[str, int]  # The node at which each is entered.
    size: int  # Of the state, which starts as all zeros.
    locals: int
    you: Variable
    variables: tuple[Variable, ...]
    zones: tuple[Zone, ...]
    kinds: dict[str, Kind]
    varieties: tuple[Variety, ...]
    supply: tuple[int, ...]  # The most pieces of each variety that the game can have.
    words: tuple[str, ...]
    counters: tuple[str, ...]
    tiebreaks: dict[int, str]  # The counter that says whether each narrowed a tie.
    measures: dict[str, Show]
    measure_parts: dict[str, MeasurePart]  # For those of the measures that are one of several.
    lets: frozenset[Variable]  # Those of the variables that the author has named with `let`.
    seats_matter: bool = True  # After the setup, some rule goes by a seat's number.
    teams: tuple[int, ...] = ()  # The team of each seat, counted from 0, if there are teams.
    team_names: tuple[Atom, ...] = ()  # The keys of what is kept for each team.
    named_cards: tuple[Variable, ...] = ()  # They hold other variables' cards, and hand them back.
    script: Script = field(default_factory=Script)

    def kind_of(self, variety: int) -> Kind:
        return self.kinds[self.varieties[variety].kind]

    def reached(self, starts: Iterable[int], avoiding: Collection[int] = ()) -> set[int]:
        """These nodes and all that can follow them, by ways that keep clear of some."""
        found = reachable(starts, lambda at: () if at in avoiding else self.nodes[at].exits)
        return found.difference(avoiding)
