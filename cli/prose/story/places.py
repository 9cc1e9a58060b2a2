"""Where pieces and values are kept, as a sentence names it: `Bo's hand`, `the row (red)`, `Bo`."""

from collections.abc import Sequence

from cli.prose.story.labels import Labels
from tablerules.playing import Address
from tablerules.playing.table import Table


class Places:
    def __init__(self, table: Table, labels: Labels, names: Sequence[str]) -> None:
        self._table, self._labels, self._lang, self._names = table, labels, labels.lang, names
        zones = table.ruleset.checked.rules.zones.values()
        own = [zone for zone in zones if zone.per_player or zone.per_team]
        # "To Bo" is enough where Bo has no other place for such pieces.
        self.only_ones = {
            zone.name
            for zone in own
            if not zone.keys
            and all(other is zone or set(other.holds).isdisjoint(zone.holds) for other in own)
        }
        self._nouns: dict[str, str] = {}
        self._holders: dict[Address, str] = {}

    def noun(self, address: Address) -> str:
        if (name := address.storage.name) not in self._nouns:
            self._nouns[name] = self._labels.holder(name)
        return self._nouns[name]

    def keyed(self, address: Address) -> str:
        """Such as `row (red)`. The key of what a team shares is the team."""
        if address.key is None or self._table.team_of(address):
            return self.noun(address)
        return self._labels.noted(self.noun(address), self._labels.atom(address.key))

    def owner(self, address: Address) -> str:
        """Nothing for what all share."""
        if address.owner is not None:
            return self._names[address.owner]
        return self._lang.joined(self._names[seat] for seat in self._table.team_of(address))

    def bare(self, address: Address, whose: str = "") -> str:
        """Such as `Bo's score` or `total`."""
        thing, owner = self.keyed(address), whose or self.owner(address)
        return self._lang.text("{owner}'s {thing}", owner=owner, thing=thing) if owner else thing

    def place(self, address: Address, whose: str = "") -> str:
        """Such as `Bo's hand` or `the deck`."""
        if whose or address.owner is not None or self._table.team_of(address):
            return self.bare(address, whose)
        return self._lang.text("the {place}", place=self.keyed(address))

    def holder(self, zone: Address) -> str:
        if zone.owner is not None and zone.storage.name in self.only_ones:
            return self._names[zone.owner]
        if zone not in self._holders:
            self._holders[zone] = self.place(zone)
        return self._holders[zone]
