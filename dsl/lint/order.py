"""Things that are needed before anything supplies them: a `let`, a roll, the pieces of a zone."""

from collections.abc import Iterator
from typing import NamedTuple

from dsl.diagnostics import Note
from dsl.lint.findings import Findings
from dsl.lint.paths import Paths, Point, spread
from dsl.lint.ranges import filled_by, zone_of
from dsl.model import expressions as e
from dsl.model import steps as s
from dsl.model.walk import children, find
from dsl.source import Span

_ROUTED = "routed "  # With a space, since the author may declare a name `routed`.


class _Read(NamedTuple):
    name: str
    span: Span
    sure: bool


class Order:
    def __init__(self, paths: Paths, findings: Findings) -> None:
        self.paths = paths
        self.rules = paths.rules
        self.findings = findings
        self.within: dict[e.Definition, dict[str, bool]] = {}
        self.bits: dict[str, int] = {}
        self.first: dict[str, Span] = {}  # Where each name is first supplied.
        self.supplies = {point: self.supplied_at(point) for point in paths.points}
        # On arriving at each point: what some path has supplied, and what some path has not.
        self.given = dict.fromkeys(paths.points, 0)
        self.lacking = {**self.given, paths.start: -1}
        self.reached = _in_playing_order(paths.start)
        self.propagate(self.reached)

    def bit(self, name: str) -> int:
        return self.bits.setdefault(name, 1 << len(self.bits))

    def supplied_at(self, point: Point) -> int:
        step, bits = point.step, 0
        throws = find(e.Throw, *point.sure, *point.unsure, within=False)
        names = {t.dice.kind: t.dice.span for t in throws if isinstance(t.dice, e.Thrown)}
        if step:
            names |= dict.fromkeys(filled_by(step, self.rules), step.span)
        if isinstance(step, s.Assign):
            names[step.target.name] = step.span
        elif isinstance(step, s.Route):
            names[_ROUTED] = step.span
        for name, span in names.items():
            self.first.setdefault(name, span)
            bits |= self.bit(name)
        return bits

    def propagate(self, points: list[Point]) -> None:
        changed = True
        while changed:
            changed = False
            for point in points:
                given, lacking = self.given[point], self.lacking[point]
                for earlier in point.before:
                    given |= self.given[earlier] | self.supplies[earlier]
                    lacking |= self.lacking[earlier] & ~self.supplies[earlier]
                changed |= (given, lacking) != (self.given[point], self.lacking[point])
                self.given[point], self.lacking[point] = given, lacking

    def check(self) -> None:
        for point in self.reached:
            self.check_reads(point)
            if point.step:
                self.check_pieces(point.step, point)

    def check_reads(self, point: Point) -> None:
        step, parts = point.step, [*point.sure, *point.unsure]
        if isinstance(step, s.Assign) and step.verb == "let":
            parts.remove(step.target)
        # A roll within a statement happens before the rest of it is worked out.
        throws = find(e.Throw, *parts, within=False)
        told = {throw.dice.kind for throw in throws if isinstance(throw.dice, e.Thrown)}
        for part in parts:
            for read in self.reads(part, part in point.sure):
                if read.name not in told and self.comes_too_soon(read, point):
                    told.add(read.name)
                    self.report(read)

    def reads(self, part: object, sure: bool) -> Iterator[_Read]:
        match part:
            case None | e.Definition():
                return
            case e.Stored(name=name) if name in self.rules.results:
                yield _Read(name, part.span, sure)
            case e.Thrown():
                yield _Read(part.kind, part.span, sure)
            case e.Apply(name="routed"):
                yield _Read(_ROUTED, part.span, sure)
            case e.Use():
                for name, surely in self.read_by(part.definition).items():
                    yield _Read(name, part.span, sure and surely)
        lazy = isinstance(part, e.Over | e.Pick | e.Use) or (
            isinstance(part, e.Apply) and part.name in ("and", "or", "if")
        )
        for number, child in enumerate(children(part)):
            yield from self.reads(child, sure and not (lazy and number))

    def read_by(self, definition: e.Definition) -> dict[str, bool]:
        if definition not in self.within:
            reads = sorted(self.reads(definition.body, True), key=lambda read: read.sure)
            self.within[definition] = {read.name: read.sure for read in reads}
        return self.within[definition]

    def comes_too_soon(self, read: _Read, point: Point) -> bool:
        """Only if that is certain: behind a condition, the author may know better."""
        bit = self.bit(read.name)
        if not self.given[point] & bit:
            return True
        if not (read.sure and self.lacking[point] & bit):
            return False
        # It is set on some way here, but perhaps only after play has been here once.
        earlier = spread([self.paths.start], but=point) - {point}
        suppliers = [one for one in earlier if self.supplies[one] & bit]
        return point not in spread(suppliers, but=point)

    def report(self, read: _Read) -> None:
        name = read.name.strip()
        if read.name == _ROUTED:
            what, hint = "any `route`", "It counts the dice that the last `route` sent away."
        elif name in self.rules.kinds:
            what, hint = "it is rolled", f"Put `roll {name}` in an earlier step."
        else:
            what = "its `let`"
            hint = "Move the `let` up. To give it a start, declare it under `values` and `set` it."
        later = self.first.get(read.name)
        note = Note(later, "That happens here.") if later else None
        self.findings.faults.warn(read.span, f"`{name}` is read before {what}.", hint, note)

    def check_pieces(self, step: s.Step, point: Point) -> None:
        supply = set(self.paths.ranges.supply or ())
        for taken in _taken_by(step):
            zone = self.rules.zones.get(zone_of(taken))
            if zone is None or supply.isdisjoint(zone.holds):
                continue  # That no such piece is ever made is said once, at its kind.
            later = self.first.get(zone.name)
            message = f"This step does nothing, since `{zone.name}` is always empty here."
            hint = (
                "Move it further down." if later else f"No step brings a piece into `{zone.name}`."
            )
            empty = not self.given[point] & self.bit(zone.name)
            note = Note(later, "It gets its first pieces here.") if later else None
            self.findings.judge(taken.span, "has pieces", (message, hint) if empty else None, note)


def _taken_by(step: s.Step) -> list[e.Expr]:
    """The pieces without which a step does nothing."""
    match step:
        case s.Transfer():
            return [step.origin or step.pieces]
        case s.Shuffle() | s.Route():
            return [step.zone]
        case s.Roll(throws=(only,)):
            return [only.dice]
    return []


def _in_playing_order(start: Point) -> list[Point]:
    """Each point after those that lead to it, loops aside, so that a few passes settle all."""
    finished, seen, trail = [], {start}, [(start, iter(start.after))]
    while trail:
        point = next((one for one in trail[-1][1] if one not in seen), None)
        if point:
            seen.add(point)
            trail.append((point, iter(point.after)))
        else:
            finished.append(trail.pop()[0])
    return finished[::-1]
