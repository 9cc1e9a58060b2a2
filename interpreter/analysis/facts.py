"""What is sure to hold at one node, whichever way play came there. `secret_flow` works these out.

Seats and keys are not known before play, so they go by names: the variables that are sure to hold
them, such as `you`, and the terms that are sure to give them, such as `left`.
"""

from collections.abc import Hashable
from typing import NamedTuple

from dsl.source import Span
from interpreter.machine import nodes as n
from interpreter.machine import terms as t
from interpreter.machine.access import free_locals, reads
from interpreter.machine.storage import Storage, Variable, Zone


class Formula(NamedTuple):
    """A term as a name. Two are equal if they are written alike."""

    form: Hashable
    inputs: frozenset[Storage]


Names = frozenset[Variable | Formula]  # Of one seat or value. Empty if it has none.


class Secret(NamedTuple):
    knower: Names = frozenset()
    by_luck: bool = False  # Not even a player who knew the whole table could work it out.

    def joined(self, other: "Secret | None") -> "Secret":
        other = other or self
        return Secret(self.knower & other.knower, self.by_luck or other.by_luck)


class Glance(NamedTuple):
    """A hidden zone has been revealed, and has not changed since."""

    zone: Zone
    owner: Names
    key: Names
    to: Names | None  # None for everyone.

    def joined(self, other: "Glance") -> "Glance":
        to = self.to and self.to & (other.to or frozenset())
        return Glance(self.zone, self.owner & other.owner, self.key & other.key, to)


class Facts(NamedTuple):
    secrets: dict[Variable, Secret]
    copies: dict[Variable, Names]  # For those that hold the same as another.
    glances: dict[n.Tell, Glance]

    def names(self, term: t.Term) -> Names:
        if variable := plain(term):
            return self.copies.get(variable, frozenset({variable}))
        term = unguarded(term)
        return frozenset({Formula(_form(term, {}), frozenset(reads(term)))})

    def joined(self, other: "Facts") -> "Facts":
        mine = {
            name: secret.joined(other.secrets.get(name)) for name, secret in self.secrets.items()
        }
        copies = {v: same & other.copies[v] for v, same in self.copies.items() if v in other.copies}
        glances = {
            at: glance.joined(other.glances[at])
            for at, glance in self.glances.items()
            if at in other.glances
        }
        return Facts(other.secrets | mine, copies, glances)

    def has_seen(self, player: t.Term | None, place: t.Place) -> bool:
        """Whether this player, or else everyone, has been shown what now lies there."""
        return any(
            glance.owner & self.names(place.owner)
            and glance.key & self.names(place.key)
            and (glance.to is None or (player and glance.to & self.names(player)))
            for glance in self.glances.values()
            if glance.zone is place.zone
        )

    def zone_shown(self, node: n.Tell, place: t.Place, to: t.Term | None) -> "Facts":
        audience = self.names(to) if to else None
        glance = Glance(place.zone, self.names(place.owner), self.names(place.key), audience)
        return self._replace(glances=self.glances | {node: glance})

    def shown(self, term: t.Term, to: t.Term | None = None) -> "Facts":
        """After a variable, and so each copy of it, is shown to one player or to all."""
        if not self.secrets or not plain(term):
            return self
        same = self.names(term)
        secrets = {name: held for name, held in self.secrets.items() if name not in same}
        for name, held in self.secrets.items():
            if to and name in same:
                secrets[name] = held._replace(knower=self.names(to))
        return self._replace(secrets=secrets)

    def written(
        self, storage: Storage, secret: Secret | None = None, value: t.Term | None = None
    ) -> "Facts":
        """After a zone or a variable changes. `value` is what a plain variable now holds."""
        # Few names are formulas, and working one out takes time.
        source = self.names(value) if value and (self.glances or plain(value)) else frozenset()
        new: Names = frozenset({storage} if isinstance(storage, Variable) else ())

        def renamed(names: Names) -> Names:
            kept = frozenset(
                name
                for name in names
                if name is not storage
                and not (isinstance(name, Formula) and storage in name.inputs)
            )
            return kept | new if names & source else kept

        secrets = {name: held for name, held in self.secrets.items() if name is not storage}
        secrets |= {storage: secret} if secret and isinstance(storage, Variable) else {}
        secrets = {v: held._replace(knower=renamed(held.knower)) for v, held in secrets.items()}
        copies = {v: renamed(same) for v, same in self.copies.items() if v is not storage}
        if value and plain(value):
            same = renamed(source)
            copies |= {name: same for name in same if isinstance(name, Variable)}
        glances = {
            at: Glance(zone, renamed(owner), renamed(key), to and renamed(to))
            for at, (zone, owner, key, to) in self.glances.items()
            if zone is not storage
        }
        return Facts(secrets, {v: same for v, same in copies.items() if len(same) > 1}, glances)


NO_FACTS = Facts({}, {}, {})


def unguarded(player: t.Term) -> t.Term:
    """Without the test for `nobody` that the compiler puts round a player."""
    match player:
        case t.If(_, seat, t.Fail()):
            return seat
        case t.Let(local, seat, t.If(_, same, t.Fail())) if same is local:
            return seat
    return player


def plain(term: t.Term) -> Variable | None:
    """The variable, if the term is just one that has a single cell."""
    term = unguarded(term)
    single = isinstance(term, t.Cell) and not term.variable.per_player and term.variable.width == 1
    return term.variable if single and isinstance(term, t.Cell) else None


def form(part: t.Term | t.Place) -> Hashable:
    """Equal only for those that are written alike, and read the same locals from outside."""
    whole = t.Size(part) if isinstance(part, t.Place) else part
    return _form(part, {local: -1 - local.number for local in free_locals(whole)})


def _form(part: object, numbers: dict[object, int]) -> Hashable:
    """Terms compare by identity. This leaves out their places, and numbers their locals afresh."""
    match part:
        case Span() | t.Fail():
            return None
        case t.Const(value):
            return "Const", value
        case tuple():
            return tuple(_form(item, numbers) for item in part)
        case dict():
            return tuple(part.items())
        case t.Term() | t.Place() | t.Range() | t.Present() | t.Seats():
            if part in numbers:  # Parts are shared, so written out in full a term could be huge.
                return "as", numbers[part]
            numbers[part] = len(numbers)
            fields = () if isinstance(part, t.Local) else tuple(vars(part).values())
            return type(part).__name__, _form(fields, numbers)
    assert isinstance(part, Hashable)
    return part
