"""Names become slots: number the pieces and words, and give each zone and value its cells."""

from dataclasses import replace
from itertools import product

from dsl.atoms import Atom
from dsl.diagnostics import Diagnostic, RulesetError
from dsl.limits import MAX_PIECES, MAX_STATE
from dsl.model import expressions, steps
from dsl.model.ruleset import Ruleset, Value, Variety
from dsl.model.types import NUMBER, PLAYER, TRUTH, Sort, Type
from dsl.model.walk import find
from dsl.source import Span
from interpreter.machine.storage import FIRST_WORD, NOTHING, Kind, Variable, Zone


class Layout:
    def __init__(self, rules: Ruleset, players: int) -> None:
        self.rules = rules
        self.players = players
        self.size = 0
        self.words: dict[str, int] = {}
        self.varieties: list[Variety] = []
        self.kinds = {name: self.number_kind(name) for name in rules.kinds}
        self.supply = [0] * len(self.varieties)
        self.variables: list[Variable] = []
        self.zones: dict[str, Zone] = {}
        self.tables: dict[object, dict[int, int]] = {}
        self.team_names: tuple[Atom, ...] = tuple(rules.teams)
        team_of = {seat: team for team, seats in enumerate(rules.teams.values()) for seat in seats}
        self.teams = tuple(team_of[seat + 1] for seat in range(players if team_of else 0))
        self.named_cards: tuple[Variable, ...] = ()  # See `identity`.
        self.you = self.scratch("you", PLAYER, rules.span)
        self.named: dict[str, Variable] = {}
        for value in rules.values.values():
            self.named[value.name] = self.variable(value)
        self.results()
        # A game pays only for the features that it uses.
        verbs = {step.verb for step in find(steps.Order, rules)}
        used = verbs | {found.name for found in find(expressions.Apply, rules)}
        self.out = self.optional("eliminate" in verbs, "out", TRUTH, True)
        rests = any(step.until_next_deal for step in find(steps.Order, rules))
        self.resting = self.optional(rests, "resting", TRUTH, True)  # Out until the next deal.
        self.skips = self.optional("skip" in verbs, "skips", NUMBER, True)
        self.benched = self.optional("bench" in verbs, "benched", NUMBER, True)
        self.reversed = self.optional("reverse" in verbs, "reversed", TRUTH, False)
        self.routed = self.optional("routed" in used, "routed", NUMBER, False)
        self.nobody_possible = PLAYER in rules.results.values() or any(
            literal.value is None for literal in find(expressions.Literal, rules)
        )

    def number_kind(self, name: str) -> Kind:
        declared, first = self.rules.kinds[name], len(self.varieties)
        self.varieties += [Variety(name, {}, 0)] if declared.family == "dice" else []
        self.varieties += declared.varieties
        start, *later = product(*declared.state.values())
        for values in later:
            state = dict(zip(declared.state, values, strict=True))
            marks = " ".join(
                _mark(*pair)
                for pair, was in zip(state.items(), start, strict=True)
                if pair[1] != was
            )
            self.varieties += [
                replace(variety, attributes=variety.attributes | state, weight=0, marks=marks)
                for variety in declared.varieties
            ]
        weights = tuple(variety.weight for variety in self.varieties[first:])
        return Kind(name, declared.family, first, weights, 1 + len(later))

    def results(self) -> None:
        span = self.rules.span
        for name, found in self.rules.results.items():
            self.named[name] = self.scratch(name, found, span)
            # A piece also remembers whose zone it came from, and under which key.
            if zone := self.rules.zones.get(found.zone):
                if zone.per_player:
                    self.named[f"{name} owner"] = self.scratch(f"{name} owner", PLAYER, span)
                if zone.keys:
                    self.named[f"{name} key"] = self.scratch(f"{name} key", NUMBER, span)
        for thrown in find(expressions.Thrown, self.rules):
            if thrown.kind in self.named or thrown.kind in self.zones:
                continue
            if thrown.type.sort is Sort.PIECE:
                self.named[thrown.kind] = self.scratch(thrown.kind, thrown.type, span)
            else:
                shared = (thrown.kind, self.size, False, 1, (), "everyone")
                heap = ((self.kinds[thrown.kind],), False, False, MAX_PIECES)
                self.add_zone(Zone(*shared, *heap, declared=False), span)

    def place_zones(self) -> None:
        """Called once `supply` is known, because that is how tall a stack can get."""
        for zone in self.rules.zones.values():
            kinds = tuple(self.kinds[name] for name in zone.holds)
            capacity = sum(sum(self.supply[kind.first : kind.stop]) for kind in kinds)
            shape = (zone.per_player, len(zone.keys) or 1, zone.keys, zone.seen_by)
            teams = self.teams if zone.seen_by == "team" else ()
            held = (kinds, zone.stack, zone.shows_top, capacity)
            placed = Zone(zone.name, self.size, *shape, *held, True, teams=teams)
            self.add_zone(placed, zone.span)

    def add_zone(self, zone: Zone, span: Span) -> None:
        self.zones[zone.name] = zone
        self.reserve(zone.width * zone.stride, zone.per_player, span)

    def reserve(self, cells: int, per_player: bool, span: Span) -> int:
        base = self.size
        self.size += cells * (self.players if per_player else 1)
        if self.size > MAX_STATE:
            limit = f"the limit of {MAX_STATE:,} numbers"
            message = f"With {self.players} players, a game's state passes {limit}."
            raise RulesetError(Diagnostic(span, message))
        return base

    def variable(self, value: Value) -> Variable:
        width = len(value.keys) or 1
        base = self.reserve(width, value.per_player, value.span)
        shape = (value.per_player, width, value.keys, value.seen_by)
        teams = self.teams if value.seen_by == "team" else ()
        self.variables.append(Variable(value.name, base, *shape, value.type, True, teams=teams))
        return self.variables[-1]

    @property
    def partners(self) -> dict[int, int]:
        """For each seat that has one, the next of its team to the left."""
        return {
            seat: other
            for seat, team in enumerate(self.teams)
            for other in [*range(seat + 1, self.players), *range(seat)][::-1]
            if self.teams[other] == team
        }

    def scratch(
        self, name: str, kind: Type, span: Span, per_player: bool = False, width: int = 1
    ) -> Variable:
        base = self.reserve(width, per_player, span)
        self.variables.append(Variable(name, base, per_player, width, (), "nobody", kind, False))
        return self.variables[-1]

    def optional(self, used: bool, name: str, kind: Type, per_player: bool) -> Variable | None:
        return self.scratch(name, kind, self.rules.span, per_player) if used else None

    def code(self, value: Atom | None) -> int:
        if isinstance(value, str):
            return self.words.setdefault(value, FIRST_WORD + len(self.words))
        return NOTHING if value is None else int(value)

    def attribute_table(self, kinds: frozenset[str], names: tuple[str, ...]) -> dict[int, int]:
        """From `variety * len(names) + n` to that variety's attribute number n."""
        if (kinds, names) not in self.tables:
            table = self.tables[kinds, names] = {}
            # A filter on `kind` meets the other kinds too, though its type has left them out.
            for kind in self.kinds if names == ("kind",) else sorted(kinds):
                for number in range(self.kinds[kind].first, self.kinds[kind].stop):
                    has = {**self.varieties[number].attributes, "kind": kind}
                    for n, name in enumerate(names):
                        if name in has:
                            table[number * len(names) + n] = self.code(has[name])
        return self.tables[kinds, names]

    def key_table(self, keys: tuple[Atom, ...]) -> dict[int, int]:
        if keys not in self.tables:
            self.tables[keys] = {self.code(key): number for number, key in enumerate(keys)}
        return self.tables[keys]


def _mark(state: str, value: Atom) -> str:
    """Such as `tired`, `face up`, `damage 2` or `angry`."""
    name = state.replace("_", " ")
    if isinstance(value, bool):
        return name if value else f"not {name}"
    return value if isinstance(value, str) else f"{name} {value}"
