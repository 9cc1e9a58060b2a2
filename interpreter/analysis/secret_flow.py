"""Trace secrets through the rules' own names: which picks are blind, and which strategies cheat.

Picks, `let` names and the compiler's scratch variables have no `seen_by`. What one of them holds is
known to whoever knows all that it was worked out from. A forward pass over the nodes finds, at each
node, the variables that may hold a secret there, who is sure to know it, and which hidden zones
have just been revealed.

The pass runs only when a question needs it, which in most games none does.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from dsl.model.types import Sort
from dsl.source import Span
from interpreter.analysis.facts import NO_FACTS, Facts, Secret, plain, unguarded
from interpreter.analysis.sight import Sight, contents_read, storage_of
from interpreter.machine import nodes as n
from interpreter.machine import terms as t
from interpreter.machine.access import free_locals, may_fail, reads, writes
from interpreter.machine.folding import (
    all_of,
    any_of,
    calc,
    known,
    lookup,
    negation,
    select,
    selected,
)
from interpreter.machine.storage import Storage, Variable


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

    def unknown_at(self, at: int, is_mover: bool) -> set[Variable]:
        """The scratch variables that may hold a secret at a node, from its mover or another."""
        node, facts = self.machine.nodes[at], self._facts.get(at, NO_FACTS)
        player = node.player if is_mover and isinstance(node, n.Decision) else None
        mover = facts.names(player) if player else frozenset()
        found = {name for name, secret in facts.secrets.items() if not secret.knower & mover}
        pieces = any(name.type.sort is Sort.PIECE for name in found)
        return found | set(self.machine.named_cards if pieces else ())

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
        return self.ever_secret & self.machine.lets if self.machine.lets else set()

    def is_public(self, whole: object) -> bool:
        """Whether everyone can always work out a term."""
        return self.sight.is_open(whole) and reads(whole).isdisjoint(self.ever_secret)

    @cached_property
    def ever_secret(self) -> set[Variable]:
        everywhere = self._facts.values() if self.sight.hidden else ()
        return {variable for facts in everywhere for variable in facts.secrets}

    def _cheats_in(self, at: int, line: n.Preference) -> Iterator[Cheat]:
        node, read = self.machine.nodes[at], reads(line)
        assert isinstance(node, n.Choosing)
        for pick in node.offers[line.offer].picks:
            if pick.cell.variable in read and pick.may_be_blind:
                yield Cheat(line.span, pick.name, True)
        for variable in sorted(self.machine.lets & read, key=lambda variable: variable.base):
            facts = self._choosing(at)
            secret = facts.secrets.get(variable)
            if secret and not secret.knower & facts.names(self._chooser(node)):
                yield Cheat(line.span, variable.name, False)

    # Picks

    def _chooser(self, node: n.Choosing) -> t.Term:
        return node.player if isinstance(node, n.Decision) else self._you

    def _choosing(self, at: int) -> Facts:
        return self._overwritten(self.machine.nodes[at], self._facts.get(at, NO_FACTS))

    def _overwritten(self, node: n.Node, facts: Facts) -> Facts:
        """Forget what a node writes. A choice makes its picks afresh, and a race sets `you`."""
        for storage in writes(node, self.machine.you):
            facts = facts.written(storage)
        return facts

    def _picks(
        self, node: n.Choosing, offer: n.Offer, facts: Callable[[], Facts]
    ) -> list[PickSight]:
        chooser, found = self._chooser(node), dict[Storage, PickSight]()

        def judged(pick: n.Picking, where: t.Cell | t.Place, piece: t.At | None) -> PickSight:
            storage = storage_of(where)
            if earlier := found.get(storage):
                varies = free_locals(earlier.hidden)  # Its member is no longer at hand.
                return earlier._replace(hidden=t.ONE) if varies else earlier
            revealed = storage in self._revealed
            if revealed and isinstance(where, t.Place) and facts().has_seen(chooser, where):
                return PickSight(t.ZERO, not facts().has_seen(None, where))
            if storage in self.sight.hidden:
                return PickSight(self._hidden_from(chooser, pick, where, piece, facts), True)
            if self.sight.is_scratch(storage) and (secret := self._of(where, facts())):
                return PickSight(t.ZERO if secret.knower & facts().names(chooser) else t.ONE, True)
            return PickSight(t.ZERO, False)

        for pick in offer.picks:
            items = [
                [judged(pick, *read) for read in contents_read((item, pick.members.copies))]
                for item in selected(pick.value, pick.local)
            ]
            hidden = [any_of(*(read.hidden for read in item)) for item in items]
            sighted = all(known(term) == 0 for term in hidden)
            # A number, a word or a player is said aloud, wherever it comes from.
            # An open item of a list is too, since a blind one is hidden anyway.
            seen = [item for item, term in zip(items, hidden, strict=True) if not known(term)]
            private = pick.is_of_pieces and any(r.private for item in seen or items for r in item)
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

        owner = unguarded(where.owner)
        hidden: t.Term = t.ONE
        if storage_of(where).seen_by == "owner" and is_at_hand(owner):
            named = plain(owner)
            own = named and (named is plain(chooser) or named in facts().names(chooser))
            hidden = t.ZERO if own or self.machine.players == 1 else calc(owner, "!=", chooser)
        elif storage_of(where).teams:
            whose = owner if storage_of(where).per_player else where.key
            if is_at_hand(whose):
                hidden = _of_another_team(storage_of(where), whose, chooser, facts)
        if where is pick.place and self.sight.face_up and not pick.copies:
            hidden = all_of(hidden, negation(lookup(pick.value, self.sight.face_up, t.ZERO)))
        if piece and piece.place.zone.shows_top and is_at_hand(piece.depth):
            return all_of(hidden, calc(piece.depth, "!=", 0))
        return hidden

    @cached_property
    def _revealed(self) -> set[Storage]:
        told = (node for node in self.machine.nodes if isinstance(node, n.Tell))
        fields = (field for node in told for _, field in node.fields)
        return {field.place.zone for field in fields if isinstance(field, n.Contents)}

    # The pass

    @cached_property
    def _facts(self) -> dict[int, Facts]:
        """What holds on arrival at each node that play can reach."""
        nodes, found, waiting = self.machine.nodes, {0: NO_FACTS}, {0}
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
            owned = storage.per_player and storage.seen_by != "nobody"
            return Secret(facts.names(where.owner) if owned else frozenset())
        secret = facts.secrets.get(storage) if isinstance(storage, Variable) else None
        if secret and storage in self._secret_picks:
            return secret._replace(knower=facts.names(where.owner))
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
                offer.picks, self._picks(race, offer, lambda: NO_FACTS), strict=True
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
            case n.Store():
                return self._after_store(node, facts)
            case n.Fill(variable=Variable(declared=False) as variable):
                return facts.written(variable, self._secret_in(node.value, facts))
            case n.Draw(cell=cell):
                unseen = self._secret_in((node.domain, node.weight), facts)
                lot = unseen or cell.variable in self.sight.deciding_a_secret
                return facts.written(cell.variable, Secret(by_luck=True) if lot else None)
            case n.Choosing():
                return self._after_choice(node, self._overwritten(node, facts))
            case n.Transfer(source=source, target=target):
                for term in (source.owner, source.key, target.owner, target.key):
                    facts = facts.shown(term)
                if isinstance(node.pieces, n.Alike) and target.zone not in self.sight.closed:
                    facts = facts.shown(node.pieces.variety)
            case n.Tell(event="reveal value" | "reveal zone"):
                fields = dict(node.fields)
                to = fields.get("to")
                audience = to.term if isinstance(to, t.Show) and self.machine.players > 1 else None
                if isinstance(value := fields.get("value"), t.Show):
                    return facts.shown(value.term, audience)
                place = fields["zone"]
                assert isinstance(place, t.Place)
                return facts.zone_shown(node, place, audience)
        return self._overwritten(node, facts)

    def _after_store(self, node: n.Store, facts: Facts) -> Facts:
        cell, variable, secret = node.cell, node.cell.variable, None
        holding = self.machine.named_cards
        if variable in holding or (
            isinstance(node.value, t.Cell) and node.value.variable in holding
        ):
            return facts  # A name gets back the card that it had, which is as secret as it was.
        if variable.declared and variable not in self.sight.hidden:
            # All see which cell changes and to what, and can solve a sum that has one unknown.
            unknown = [term for term in _addends(node.value) if self._secret_in(term, facts)]
            solved = unknown if len(unknown) == 1 else []
            for term in (cell.owner, cell.key, *solved):
                facts = facts.shown(term)
        elif self.sight.is_scratch(variable):
            guards = node.origin.guards if variable in self.machine.lets else ()
            secret = self._secret_in((node.value, cell.owner, cell.key, *guards), facts)
            if not plain(cell):  # Its other cells keep what they held.
                before = facts.secrets.get(variable)
                secret = secret.joined(before) if secret else before
        return facts.written(variable, secret, node.value if plain(cell) else None)

    def _after_choice(self, node: n.Choosing, facts: Facts) -> Facts:
        after, chooser = facts, facts.names(self._chooser(node))
        for offer in node.offers:
            for pick, sight in zip(
                offer.picks, self._picks(node, offer, lambda: facts), strict=True
            ):
                secret = Secret(chooser) if sight.private else None
                secret = Secret(by_luck=True) if known(sight.hidden) != 0 else secret
                after = after.written(pick.cell.variable, secret)
        return after


def _addends(term: t.Term) -> list[t.Term]:
    if isinstance(term, t.Calc) and set(term.operators) <= {"+", "-"}:
        return list(term.operands)
    return [term]


def _of_another_team(
    storage: Storage, whose: t.Term, chooser: t.Term, facts: Callable[[], Facts]
) -> t.Term:
    """`whose` is its owner; or its key, if it is a team's."""
    teams = dict(enumerate(storage.teams))
    # Such as `partner`, or the team of a player, which are tables by seat.
    seat, table = (whose.key, whose.table) if isinstance(whose, t.Lookup) else (whose, None)
    named = plain(seat)
    if named and (named is plain(chooser) or named in facts().names(chooser)):
        found = table or ({seat: seat for seat in teams} if storage.per_player else {})
        of_team = {k: teams[v] if storage.per_player else v for k, v in found.items() if k in teams}
        if of_team and of_team.items() <= teams.items():
            return t.ZERO
    theirs = lookup(whose, teams, t.ZERO) if storage.per_player else whose
    return calc(theirs, "!=", lookup(chooser, teams, t.ZERO))
