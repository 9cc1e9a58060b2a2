"""Where `new deal` takes each kind of piece: to the one zone in which the setup has put it."""

from dsl.check.scope import Scope
from dsl.diagnostics import listing
from dsl.model.steps import Put, Steps
from dsl.model.walk import find


def find_homes(setup: Steps, scope: Scope) -> dict[str, str]:
    zones, homes = scope.context.declared.zones, dict[str, str]()
    made: dict[str, set[str]] = {}
    for put in find(Put, *setup, within=False):
        made.setdefault(put.kind, set()).update({put.target.type.member.zone} & zones.keys())
    for zone in (zone for zone in zones.values() if zone.lasts == "deal"):
        for kind in (kind for kind in zone.holds if made.get(kind)):
            home, *others = (zones[name] for name in sorted(made[kind]))
            if others:
                reason = f"the setup puts them in {listing(sorted(made[kind]))}"
            elif home is not zone and (home.keys or home.per_player > zone.per_player):
                reason = f"there is more than one `{home.name}`"
            else:
                homes[kind] = home.name
                continue
            message = f"The pieces of `{zone.name}` have no one place to go back to: {reason}."
            scope.wrong(zone.span, message, "Put them all in one zone, and `deal` from there.")
    return homes
