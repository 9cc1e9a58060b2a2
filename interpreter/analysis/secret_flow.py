"""Trace secrets through the rules' own names: which picks are blind, and which strategies cheat.

Picks, `let` names and the compiler's scratch variables have no `seen_by`. What one of them holds is
known to whoever knows all that it was worked out from. A forward pass over the nodes finds, at each
node, the variables that may hold a secret there, and who is sure to know it. Seats are not known
before play, so a knower is named by the variables that hold their seat at that node, such as `you`.

The pass runs only when a question needs it, which in most games none does.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from dsl.model.types import Sort
from dsl.source import Span
from interpreter.analysis.sight import Sight, contents_read, storage_of
from interpreter.machine import nodes as n
from interpreter.machine import terms as t
from interpreter.machine.access import free_locals, may_fail, reads
from interpreter.machine.folding import all_of, any_of, calc, known, select, selected
from interpreter.machine.storage import Storage, Variable

Seat = frozenset[Variable]  # The variables that all hold one player's seat. Empty for nobody.


class Secret(NamedTuple):
    knower: Seat = frozenset()
    by_luck: bool = False  # Not even a player who knew the whole table could work it out.

    def joined(self, other: "Secret | None") -> "Secret":
        other = other or self
        return Secret(self.knower & other.knower, self.by_luck or other.by_luck)


class Facts(NamedTuple):
    secrets: dict[Variable, Secret]
    seats: dict[Variable, Seat]  # For those that hold the same seat as another.

    def seat(self, player: t.Term) -> Seat:
        variable = _plain(player)
        return self.seats.get(variable, frozenset({variable})) if variable else frozenset()

    def joined(self, other: "Facts") -> "Facts":
        mine = {
            name: secret.joined(other.secrets.get(name)) for name, secret in self.secrets.items()
        }
        seats = {v: seat & other.seats[v] for v, seat in self.seats.items() if v in other.seats}
        return Facts(other.secrets | mine, seats)


class PickSight(NamedTuple):
    hidden: t.Term  # Whether the member at hand is hidden from the player who picks.
    private: bool  # Whether it is hidden from everyone else.


class Cheat(NamedTuple):
    """A line of a strategy reads a pick or a `let` that its player cannot see."""

    span: Span
    name: str
    is_pick: bool


class SecretFlow:
    def __init__(self, sight: Sight) -> None:
        self.sight, self.machine = sight, sight.machine
        self._you = t.Cell(self.machine.you, t.ZERO, t.ZERO)

    # Questions

    def picks(self, at: int) -> list[list[PickSight]]:
        """For each pick of each offer of the node with this number."""
        node = self.machine.nodes[at]
        assert isinstance(node, n.Choosing)
        return [self._picks(node, offer, lambda: self._choosing(at)) for offer in node.offers]

    @cached_property
    def cheats(self) -> dict[str, Cheat]:
        """The first in each strategy. The checker has refused any that reads a hidden zone."""
        found: dict[str, Cheat] = {}
        for at, node in enumerate(self.machine.nodes if self.sight.hidden else ()):
            for name, lines in node.strategies.items() if isinstance(node, n.Choosing) else ():
                for cheat in (cheat for line in lines for cheat in self._cheats_in(at, line)):
                    found.setdefault(name, cheat)
        return found

    def unseen_luck(self) -> dict[int, set[Variable]]:
        """At each decision, the variables that may hold a piece drawn unseen and not yet shown."""
        found = {
            at: {name for name, secret in self._facts[at].secrets.items() if secret.by_luck}
            for at, node in enumerate(self.machine.nodes if self.sight.closed else ())
            if isinstance(node, n.Choosing) and at in self._facts
        }
        return {at: names for at, names in found.items() if names}

    @cached_property
    def secret_lets(self) -> set[Variable]:
        """Those that hold a secret at some point."""
        if not (self.sight.hidden and self.machine.lets):
            return set()
        return {v for facts in self._facts.values() for v in facts.secrets} & self.machine.lets

    def _cheats_in(self, at: int, line: n.Preference) -> Iterator[Cheat]:
        node, read = self.machine.nodes[at], reads(line)
        assert isinstance(node, n.Choosing)
        for pick in node.offers[line.offer].picks:
            if pick.cell.variable in read and pick.may_be_blind:
                yield Cheat(line.span, pick.name, True)
        for variable in sorted(self.machine.lets & read, key=lambda variable: variable.base):
            facts = self._choosing(at)
            secret = facts.secrets.get(variable)
            if secret and not secret.knower & facts.seat(self._chooser(node)):
                yield Cheat(line.span, variable.name, False)

    # Picks

    def _chooser(self, node: n.Choosing) -> t.Term:
        return node.player if isinstance(node, n.Decision) else self._you

    def _choosing(self, at: int) -> Facts:
        return self._while_choosing(self.machine.nodes[at], self._facts.get(at, Facts({}, {})))

    def _while_choosing(self, node: n.Node, facts: Facts) -> Facts:
        """In a race anyone may become `you`."""
        return _written(facts, self.machine.you) if isinstance(node, n.Race) else facts

    def _picks(
        self, node: n.Choosing, offer: n.Offer, facts: Callable[[], Facts]
    ) -> list[PickSight]:
        chooser, found = self._chooser(node), dict[Storage, PickSight]()

        def judged(pick: n.Picking, where: t.Cell | t.Place, piece: t.At | None) -> PickSight:
            storage = storage_of(where)
            if earlier := found.get(storage):
                varies = free_locals(earlier.hidden)  # Its member is no longer at hand.
                return earlier._replace(hidden=t.ONE) if varies else earlier
            if storage in self.sight.hidden:
                return PickSight(self._hidden_from(chooser, pick, where, piece, facts), True)
            scratch = isinstance(storage, Variable) and not storage.declared
            if scratch and storage is not self.machine.you and (secret := self._of(where, facts())):
                return PickSight(t.ZERO if secret.knower & facts().seat(chooser) else t.ONE, True)
            return PickSight(t.ZERO, False)

        for pick in offer.picks:
            items = [
                [judged(pick, *read) for read in contents_read((item, pick.members.copies))]
                for item in selected(pick.value, pick.local)
            ]
            hidden = [any_of(*(read.hidden for read in item)) for item in items]
            sighted = all(known(term) == 0 for term in hidden)
            # A number, a word or a player is said aloud, wherever it comes from.
            private = pick.is_of_pieces and any(read.private for item in items for read in item)
            found[pick.cell.variable] = PickSight(
                t.ZERO if sighted else select(pick.local, hidden),
                private or pick.cell.variable in self.sight.kept_in_secret,
            )
        return list(found.values())

    def _hidden_from(
        self,
        chooser: t.Term,
        pick: n.Picking,
        where: t.Cell | t.Place,
        piece: t.At | None,
        facts: Callable[[], Facts],
    ) -> t.Term:
        def is_at_hand(term: t.Term) -> bool:
            return free_locals(term) <= {pick.local} and (where is pick.place or not may_fail(term))

        owner = _unguarded(where.owner)
        hidden: t.Term = t.ONE
        if storage_of(where).seen_by == "owner" and is_at_hand(owner):
            named = _plain(owner)
            own = named and (named is _plain(chooser) or named in facts().seat(chooser))
            hidden = t.ZERO if own or self.machine.players == 1 else calc(owner, "!=", chooser)
        if piece and piece.place.zone.shows_top and is_at_hand(piece.depth):
            return all_of(hidden, calc(piece.depth, "!=", 0))
        return hidden

    # The pass

    @cached_property
    def _facts(self) -> dict[int, Facts]:
        """What holds on arrival at each node that play can reach."""
        nodes, found, waiting = self.machine.nodes, {0: Facts({}, {})}, {0}
        while waiting:
            waiting.remove(at := min(waiting))  # In the order written, most are visited once.
            after = self._after(nodes[at], found[at])
            for following in nodes[at].exits:
                joined = found[following].joined(after) if following in found else after
                if joined != found.get(following):
                    found[following] = joined
                    waiting.add(following)
        return found

    def _of(self, where: t.Cell | t.Place, facts: Facts) -> Secret | None:
        storage = storage_of(where)
        if storage in self.sight.hidden:
            return Secret(facts.seat(where.owner) if storage.seen_by == "owner" else frozenset())
        secret = facts.secrets.get(storage) if isinstance(storage, Variable) else None
        if secret and storage in self._secret_picks:
            return secret._replace(knower=facts.seat(where.owner))
        return secret

    @cached_property
    def _secret_picks(self) -> set[Storage]:
        """Of secret choices. Each player has a cell, and knows their own unless they pick blind."""
        races = (node for node in self.machine.nodes if isinstance(node, n.Race) and node.secret)
        return {
            pick.cell.variable
            for race in races
            for offer in race.offers
            for pick, sight in zip(
                offer.picks, self._picks(race, offer, lambda: Facts({}, {})), strict=True
            )
            if known(sight.hidden) == 0
        }

    def _secret_in(self, whole: object, facts: Facts) -> Secret | None:
        found = None
        for where, _ in contents_read(whole):
            found = secret.joined(found) if (secret := self._of(where, facts)) else found
        return found

    def _after(self, node: n.Node, facts: Facts) -> Facts:
        match node:
            case n.Store(cell=t.Cell(variable=Variable(declared=True) as variable)):
                public = variable not in self.sight.hidden
                return _shown(facts, _plain(node.value)) if public else facts
            case n.Store(cell=cell):
                guards = node.origin.guards if cell.variable in self.machine.lets else ()
                secret = self._secret_in((node.value, cell.owner, cell.key, *guards), facts)
                if not _plain(cell):  # Its other cells keep what they held.
                    before = facts.secrets.get(cell.variable)
                    secret = secret.joined(before) if secret else before
                secret = None if cell.variable is self.machine.you else secret
                return _written(facts, cell.variable, secret, _plain(node.value))
            case n.Fill(variable=Variable(declared=False) as variable):
                return _written(facts, variable, self._secret_in(node.value, facts))
            case n.Draw(cell=cell):
                unseen = self._secret_in((node.domain, node.weight), facts)
                lot = unseen or cell.variable in self.sight.deciding_a_secret
                return _written(facts, cell.variable, Secret(by_luck=True) if lot else None)
            case n.Choosing():
                return self._after_choice(node, self._while_choosing(node, facts))
            case n.Transfer(pieces=n.Alike(variety=piece)) if (
                node.target.zone not in self.sight.closed
            ):
                return _shown(facts, _plain(piece))
            case n.Tell(event="reveal value"):
                fields = dict(node.fields)
                value, to = fields["value"], fields.get("to")
                assert isinstance(value, t.Show)
                private = isinstance(to, t.Show) and self.machine.players > 1
                knower = facts.seat(to.term) if private and isinstance(to, t.Show) else None
                return _shown(facts, _plain(value.term), knower)
        return facts

    def _after_choice(self, node: n.Choosing, facts: Facts) -> Facts:
        after, chooser = facts, facts.seat(self._chooser(node))
        for offer in node.offers:
            for pick, sight in zip(
                offer.picks, self._picks(node, offer, lambda: facts), strict=True
            ):
                secret = Secret(chooser) if sight.private else None
                secret = Secret(by_luck=True) if known(sight.hidden) != 0 else secret
                after = _written(after, pick.cell.variable, secret)
        return after


def _unguarded(player: t.Term) -> t.Term:
    """Without the test for `nobody` that the compiler puts round a player."""
    match player:
        case t.If(_, seat, t.Fail()):
            return seat
        case t.Let(local, seat, t.If(_, same, t.Fail())) if same is local:
            return seat
    return player


def _plain(term: t.Term) -> Variable | None:
    """The variable, if the term is just one that has a single cell."""
    term = _unguarded(term)
    single = isinstance(term, t.Cell) and not term.variable.per_player and term.variable.width == 1
    return term.variable if single and isinstance(term, t.Cell) else None


def _shown(facts: Facts, variable: Variable | None, to: Seat | None = None) -> Facts:
    """After a variable's value is shown to one player, or to all."""
    if variable is None or variable not in facts.secrets:
        return facts
    secrets = {name: secret for name, secret in facts.secrets.items() if name is not variable}
    if to is not None:
        secrets[variable] = facts.secrets[variable]._replace(knower=to)
    return facts._replace(secrets=secrets)


def _written(
    facts: Facts, variable: Variable, secret: Secret | None = None, copy_of: Variable | None = None
) -> Facts:
    secrets = {name: held for name, held in facts.secrets.items() if name is not variable}
    secrets |= {variable: secret} if secret else {}
    if variable.type.sort is not Sort.PLAYER:
        return Facts(secrets, facts.seats)

    def renamed(seat: Seat) -> Seat:
        return seat | {variable} if copy_of in seat else seat - {variable}

    before = {copy_of: frozenset({copy_of}), **facts.seats} if copy_of else facts.seats
    seats = {name: renamed(seat) for name, seat in before.items() if name is not variable}
    seats |= {variable: renamed(before[copy_of])} if copy_of else {}
    secrets = {name: held._replace(knower=renamed(held.knower)) for name, held in secrets.items()}
    return Facts(secrets, {name: seat for name, seat in seats.items() if len(seat) > 1})
