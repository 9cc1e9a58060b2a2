"""Follow play through a ruleset, and report what it can never get to.

The result is a graph with every path that a game can take, and some that none can: a move, a
penalty, an action or an effect is in it once, and leads back to every step that calls for it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from dsl.check.scope import written
from dsl.diagnostics import Note
from dsl.graphs import reachable
from dsl.lint.findings import Complaint, Findings
from dsl.lint.ranges import ALWAYS, NEVER, Ranges
from dsl.lint.reasons import why, why_none
from dsl.model import steps as s
from dsl.model.expressions import Expr, Pick
from dsl.model.ruleset import Action, CardEffects, Declared, Ending, Move, Transition
from dsl.model.walk import children
from dsl.source import Span


@dataclass(eq=False)
class Point:
    """A moment of play. `sure` is worked out whenever play gets here; `unsure` may be."""

    step: s.Step | None = None
    sure: Sequence[object] = ()
    unsure: Sequence[object] = ()
    before: list["Point"] = field(default_factory=list)
    after: list["Point"] = field(default_factory=list)


Here = list[Point]  # Where play may have got to. It is empty where play cannot get.


class Paths:
    def __init__(self, ranges: Ranges, findings: Findings) -> None:
        self.rules = rules = ranges.rules
        self.ranges = ranges
        self.findings = findings
        self.points: list[Point] = []
        self.entries: dict[str, Point] = {}  # The phases and endings reached.
        self.called: dict[Declared, tuple[Point, Here]] = {}  # Where each begins and ends.
        self.waiting: list[str] = []
        self.start, self.race_stopped = self.point([]), self.point([])
        self.go(next(iter(rules.phases)), self.steps(rules.setup, [self.start]) or [self.start])
        for name in self.waiting:
            phase = rules.phases[name]
            self.transitions(phase.next, self.steps(phase.steps, [self.entries[name]]))
        anywhere = [self.point(list(self.points))]
        for ending in rules.endings.values():
            if ending.when and ranges.of(ending.when) != NEVER:
                self.go(ending.name, [self.point(anywhere, unsure=[ending.when])])
        if match := rules.match:
            over = [self.entries[name] for name in rules.endings if name in self.entries]
            self.point(over, unsure=[match.games, match.until, *_read_by(match.ending)])

    def point(
        self,
        here: Here,
        step: s.Step | None = None,
        sure: Sequence[object] = (),
        unsure: Sequence[object] = (),
    ) -> Point:
        self.points.append(Point(step, sure, unsure))
        _link(here, self.points[-1])
        return self.points[-1]

    def go(self, name: str, here: Here) -> None:
        """To a phase or an ending."""
        if name not in self.entries:
            ending = self.rules.endings.get(name)
            reads = [*_read_by(ending), *self.rules.tiebreaks] if ending else []
            self.entries[name] = self.point([], unsure=reads)
            self.waiting += [] if ending else [name]
        _link(here, self.entries[name])

    def may_hold(self, test: Expr | None, otherwise: str) -> bool:
        if test is None:
            return True
        never = self.ranges.of(test) == NEVER
        message = f"{written(test.span)} is never true, so {otherwise}." if never else ""
        complaint = (message, why(test, self.ranges)) if never else None
        return self.findings.judge(test.span, "holds", complaint)

    def reached(self, span: Span, here: Here, complaint: Complaint, cause: Note | None) -> bool:
        return self.findings.judge(span, "reached", None if here else complaint, cause)

    def steps(self, steps: s.Steps, here: Here) -> Here:
        cause = None
        for step in steps if here else ():
            complaint = ("This step is never reached.", "Move it up, or remove it.")
            if not self.reached(step.span, here, complaint, cause):
                break
            here, cause = self.step(step, here), Note(step.span, "Play never goes on from here.")
        return here

    def step(self, step: s.Step, here: Here) -> Here:
        if isinstance(step, s.Decide):
            return self.decision(step, here)
        parts = children(step)
        within = tuple(part for part in parts if isinstance(part, s.Step))
        places = self.rules.routing[step.table].places.values() if isinstance(step, s.Route) else ()
        head = self.point(here, step, [p for p in parts if not isinstance(p, s.Step)], [*places])
        match step:
            case s.If():
                return self.branches(step, head)
            case s.While():
                if self.may_hold(step.test, "these steps are never done"):
                    _link(self.steps(step.body, [head]), head)
                return [] if self.ranges.of(step.test) == ALWAYS else [head]
            case s.ForPlayer():
                return self.steps(step.body, [head])
            case s.Penalise():
                return self.penalty(step.penalty, [head])
            case s.Perform() | s.DoEffect():
                done = self.rules.callee(step)
                return self.call(done, [head], lambda entry: self.body(done, entry))
            case s.Order(verb="stop"):
                _link([head], self.race_stopped)
                return []
        _link(self.steps(within, [head]) if within else [], head)  # As in `for each`.
        return [head]

    def branches(self, step: s.If, head: Point) -> Here:
        what = "these steps are" if len(step.then) > 1 else "this step is"
        then = self.may_hold(step.test, f"{what} never done")
        otherwise = self.ranges.of(step.test) != ALWAYS
        if step.otherwise:
            message = f"{written(step.test.span)} is always true, so its `else` is never done."
            complaint = None if otherwise else (message, why(step.test, self.ranges))
            self.findings.judge(step.test.span, "fails", complaint)
        ends = self.steps(step.then, [head] * then) + self.steps(step.otherwise, [head] * otherwise)
        return [self.point(ends)] if ends else []

    def transitions(self, lines: tuple[Transition, ...], here: Here) -> Here:
        """Gives where play is if no line applies."""
        cause, hint = None, "The first line that applies counts, so put the narrower one first."
        for line in lines if here else ():
            if not self.reached(line.span, here, ("This line is never reached.", hint), cause):
                continue
            here = [self.point(here, sure=[line.test])]
            if self.may_hold(line.test, "this line never applies"):
                self.go(line.target, [self.point(here, sure=[line.player])])
            if self.ranges.of(line.test) == ALWAYS:
                here, cause = [], Note(line.span, "This one always applies.")
                hint = why(line.test, self.ranges) if line.test else hint
        return here

    def decision(self, step: s.Decide, here: Here) -> Here:
        moves = [self.rules.moves[name] for name in step.moves]
        alone = step.verb == "choose"
        sure = [step.who, *[moves[0].when] * alone]
        unsure = [part for move in moves for part in (move.when, *move.picks)]
        head, ends, certain, made = self.point(here, step, sure, unsure), Here(), "", False
        for move in moves:
            if move.name in step.fallbacks:
                message = f"`{move.name}` is never offered here, since `{certain}` is always legal."
                hint = f"Give `{certain}` a `when`, or write `or` in place of `or else`."
                complaint = (message, hint) if certain else None
                if not self.findings.judge(step.span, f"offers {move.name}", complaint):
                    break
            if self.may_be_legal(move):
                ends, made = ends + self.move(move, [head]), True
            if not move.picks and self.ranges.of(move.when) == ALWAYS:
                certain = move.name
        if alone and made:
            return [self.point(ends)] if ends else []
        _link(ends, head)
        return [self.point([head, self.race_stopped])]

    def may_be_legal(self, move: Move) -> bool:
        never = f"`{move.name}` can never be played"
        for pick in move.picks:
            nothing = NEVER in (self.ranges.size(pick.group), self.ranges.of(pick.test))
            message = f"There is never anything to pick here, so {never}."
            complaint = (message, why_none(pick.group, pick.test, self.ranges)) if nothing else None
            if not self.findings.judge(pick.group.span, "picks", complaint):
                return False
            if not self.has_enough(pick, never):
                return False
            for wish in pick.wishes:
                self.may_hold(wish, "it never narrows the pick")
        return self.may_hold(move.when, never)

    def has_enough(self, pick: Pick, never: str) -> bool:
        most = self.ranges.size(pick.group).high
        too_many = pick.size and self.ranges.of(pick.size).low > most
        hint = f"{written(pick.group.span)} holds at most {most:,}."
        complaint = (f"There are never so many to pick, so {never}.", hint) if too_many else None
        return self.findings.judge(pick.group.span, "enough", complaint)

    def call(self, part: Declared, here: Here, follow: Callable[[Point], Here]) -> Here:
        if part not in self.called:
            # Its end is made first, for the steps within it that come back to it.
            entry, end = self.point([]), self.point([])
            self.called[part] = (entry, [end])
            _link(ends := follow(entry), end)
            self.called[part] = (entry, [end] if ends else [])
        entry, ends = self.called[part]
        _link(here, entry)
        return ends

    def move(self, move: Move, here: Here) -> Here:
        def follow(entry: Point) -> Here:
            made = self.point([entry], sure=[move.right])
            right = [made] * self.may_hold(move.right, f"`{move.name}` is always wrong")
            wrong = [made] * (self.ranges.of(move.right) != ALWAYS)
            ends = self.transitions(move.next, self.steps(move.steps, right))
            return ends + (self.penalty(move.wrong, wrong) if move.wrong and wrong else wrong)

        return self.call(move, here, follow)

    def penalty(self, name: str, here: Here) -> Here:
        penalty = self.rules.penalties[name]
        return self.call(penalty, here, lambda entry: self.steps(penalty.steps, [entry]))

    def body(self, done: Action | CardEffects, entry: Point) -> Here:
        if isinstance(done, Action):
            return self.steps(done.steps, [entry])
        # A card may have no effect at all.
        return [entry, *(end for one in done.effects for end in self.steps(one.steps, [entry]))]


def _read_by(ending: Ending) -> list[object]:
    return [ending.who, ending.score.value if ending.score and ending.score.stated else None]


def _link(here: Here, to: Point) -> None:
    to.before += here
    for point in here:
        point.after.append(to)


def spread(starts: Sequence[Point], backward: bool = False, but: Point | None = None) -> set[Point]:
    """The points that can be got to from these, never passing through `but`."""
    return reachable(starts, lambda at: () if at is but else at.before if backward else at.after)
