"""The least and the most that an expression can come to, in any game of these rules.

A range may be too wide but never too narrow, so whatever it rules out cannot happen. Options and
the number of players count with every value that they are allowed. False is 0 and true is 1, and
each word has a number above all real ones.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from dsl.atoms import Atom
from dsl.limits import MAX_NUMBER, MIN_NUMBER
from dsl.lint.written import options_shape_pieces
from dsl.model import expressions as e
from dsl.model import steps as s
from dsl.model.ruleset import Ruleset
from dsl.model.types import Sort
from dsl.model.walk import children, find
from dsl.reading.tree import Mapping


class Range(NamedTuple):
    low: int
    high: int

    def meets(self, other: "Range") -> bool:
        return self.low <= other.high and other.low <= self.high


NEVER, ALWAYS, MAYBE = Range(0, 0), Range(1, 1), Range(0, 1)
ANY_NUMBER, ANYTHING = Range(MIN_NUMBER, MAX_NUMBER), Range(MIN_NUMBER, 2**62)
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def spanning(numbers: Iterable[int]) -> Range:
    """Past the limits a game stops with an error, so nothing lies beyond them."""
    held = [min(max(number, MIN_NUMBER), MAX_NUMBER) for number in numbers]
    return Range(min(held), max(held))


def either(*ranges: Range) -> Range:
    return Range(min(one.low for one in ranges), max(one.high for one in ranges))


def negated(truth: Range) -> Range:
    return Range(1 - truth.high, 1 - truth.low)


def calculated(left: Range, sign: str, right: Range) -> Range:
    if sign == "+":
        return spanning((left.low + right.low, left.high + right.high))
    if sign == "-":
        return spanning((left.low - right.high, left.high - right.low))
    if sign == "*":
        return spanning(a * b for a in left for b in right)
    if sign == "/" and right.low > 0:
        return spanning(a // b for a in left for b in right)
    return Range(0, right.high - 1) if sign == "%" and right.low > 0 else ANY_NUMBER


def compared(left: Range, sign: str, right: Range) -> Range:
    match sign:
        case "==":
            return Range(int(left.low == left.high and left == right), int(left.meets(right)))
        case "<":
            return Range(int(left.high < right.low), int(left.low < right.high))
        case ">":
            return compared(right, "<", left)
    return negated(compared(left, {"!=": "==", "<=": ">", ">=": "<"}[sign], right))


def is_by_order(test: e.Apply) -> bool:
    """Whether it compares words by their declared order, which their numbers here do not follow."""
    return test.name not in ("==", "!=") and any(side.type.order for side in test.arguments)


def zone_of(expr: e.Expr) -> str:
    """Where these pieces, or this piece, lie."""
    return (expr.type.of or expr.type).zone


def filled_by(step: object, rules: Ruleset) -> set[str]:
    """The zones that a step can bring pieces into from elsewhere."""
    match step:
        case s.Put():
            return {zone_of(step.target)}
        case s.Transfer():
            return {zone_of(step.target)} - {zone_of(step.origin or step.pieces)}
        case s.Route():
            places = rules.routing[step.table].places.values()
            return set(map(zone_of, places)) - {zone_of(step.zone)}
    return set()


class Ranges:
    def __init__(self, rules: Ruleset, tree: Mapping) -> None:
        self.rules = rules
        self.options = tree.section("options")
        self.settled = not options_shape_pieces(tree)  # Faces, cards and tables are as they seem.
        self.players = Range(rules.min_players, rules.max_players)
        self.words: dict[str, int] = {}
        self.known: dict[e.Expr | str, Range] = {}
        self.changes: dict[str, list[s.Assign]] = defaultdict(list)
        self.throws: dict[str, list[e.Throw]] = defaultdict(list)
        self.groups: dict[e.Binder, e.Expr] = {}
        self.filled: set[str] = set()
        for part in find(object, rules):
            self.filled |= filled_by(part, rules)
            if isinstance(part, s.Assign):
                self.changes[part.target.name].append(part)
            elif isinstance(part, e.Throw) and isinstance(part.dice, e.Thrown):
                self.throws[part.dice.kind].append(part)
            elif isinstance(part, e.Over | e.Pick | s.ForEach):
                self.groups[part.binder] = part.group
        self.supply: Counter[str] | None = None
        self.supply = self._made(rules.setup)

    def of(self, expr: e.Expr | None) -> Range:
        """A missing condition always holds."""
        if expr is None:
            return ALWAYS
        if expr not in self.known:
            self.known[expr] = self._worked_out(expr) or self._by_type(expr)
        return self.known[expr]

    def size(self, group: e.Expr) -> Range:
        match group:
            case e.InZone(name=name) if name not in self.filled:
                return NEVER
            case e.InZone(name=name) if self.supply is not None and self.settled:
                return spanning((0, sum(self.supply[k] for k in self.rules.zones[name].holds)))
            case e.Thrown(kind=kind):
                return either(NEVER, self._stored(kind))
            case e.Rolled(throw=e.Throw(count=e.Expr() as count)):
                return spanning(max(0, end) for end in self.of(count))
            case e.Rolled():
                return self.size(group.throw.dice)
            case e.Over(how="each"):
                return self.size(group.group)
            case e.Over(how="where") if self.of(group.body) == NEVER:
                return NEVER
            case e.Over(group=whole) | e.Apply(name="without", arguments=(whole, _)):
                return Range(0, self.size(whole).high)
            case e.Apply(name="join"):
                sizes = [self.size(part) if part.type.of else MAYBE for part in group.arguments]
                return spanning((0, sum(size.high for size in sizes)))
            case e.Apply(name="range", arguments=(low, high)):
                apart = calculated(self.of(high), "-", self.of(low))
                return spanning(max(0, end + 1) for end in apart)
            case e.Use():
                return self.size(group.definition.body)
        of_players = group.type.member.sort is Sort.PLAYER
        return Range(0, self.players.high if of_players else MAX_NUMBER)

    def member(self, group: e.Expr) -> Range:
        match group:
            case e.Over():
                return self.of(group.body) if group.how == "each" else self.member(group.group)
            case e.Apply(name="range", arguments=(low, high)):
                return either(self.of(low), self.of(high))
            case e.Apply(name="list") if self.settled:
                return either(*map(self.of, group.arguments))
            case e.Use():
                return self.member(group.definition.body)
        return _widest(group.type.member.sort)

    def clash(self, tests: Iterable[e.Expr]) -> e.Expr | None:
        """Something that cannot pass all these comparisons at once, as in `x == 1 and x == 2`."""
        allowed: dict[str, Range] = {}
        for test in tests:
            if isinstance(test, e.Apply) and test.name in COMPARISONS and test.name != "!=":
                subject, (low, high) = test.arguments[0], self.of(test.arguments[1])
                if isinstance(subject, e.Literal) or is_by_order(test):
                    continue
                text = subject.span.source.text[subject.span.start : subject.span.end]
                least, most = allowed.get(text, ANYTHING)
                least = least if "<" in test.name else max(least, low + (test.name == ">"))
                most = most if ">" in test.name else min(most, high - (test.name == "<"))
                if least > most:
                    return subject
                allowed[text] = Range(least, most)
        return None

    def _coded(self, values: Iterable[Atom]) -> Range:
        codes = [
            self.words.setdefault(value, MAX_NUMBER + 1 + len(self.words))
            if isinstance(value, str)
            else int(value)
            for value in values
        ]
        return Range(min(codes), max(codes))

    def _by_type(self, expr: e.Expr) -> Range:
        if expr.type.sort is Sort.NUMBER and expr.type.values and self.settled:
            return self._coded(expr.type.values)
        return _widest(expr.type.sort)

    def _worked_out(self, expr: e.Expr) -> Range | None:
        if expr.type.sort not in (Sort.NUMBER, Sort.TRUTH, Sort.WORD):
            return None
        match expr:
            case e.Literal(value=int() | str() as value):
                return self._coded([value])
            case e.Setting() if expr.type.sort is Sort.NUMBER:
                return self._option(expr)
            case e.Stored():
                return self._stored(expr.name)
            case e.Bound(binder=binder) if binder in self.groups:
                return self.member(self.groups[binder])
            case e.Chosen():
                return self.member(expr.pick.group)
            case e.Use():
                return self.of(expr.definition.body)
            case e.Arithmetic():
                rest = zip(expr.operators, map(self.of, expr.operands[1:]), strict=True)
                return reduce(lambda so, far: calculated(so, *far), rest, self.of(expr.operands[0]))
            case e.Apply() if expr.name in COMPARISONS and is_by_order(expr):
                left, right = map(self._places, expr.arguments)
                return compared(left, expr.name, right)
            case e.Apply():
                return self._applied(expr.name, expr.arguments)
        return None

    def _places(self, word: e.Expr) -> Range:
        places = [at for at, value in enumerate(word.type.order) if value in word.type.values]
        return spanning(places) if places and self.settled else ANY_NUMBER

    def _option(self, setting: e.Setting) -> Range:
        if setting.type.values:
            return self._coded(setting.type.values)
        declared = self.options.section(setting.option)
        ends = zip((declared.scalar("min"), declared.scalar("max")), ANY_NUMBER, strict=True)
        return spanning(
            given.value if given and isinstance(given.value, int) else limit
            for given, limit in ends
        )

    def _stored(self, name: str) -> Range:
        """What a value or a `let` can hold; for a loose die, how many of it were thrown."""
        if name in self.known:
            return self.known[name]
        value = self.rules.values.get(name)
        held = value.type if value else self.rules.results.get(name)
        # What is worked out from itself, as in `set total to total + 1`, may be anything.
        self.known[name] = _widest(held.sort) if held else ANY_NUMBER
        found = [self.of(value.start) if value else NEVER]
        if (match := self.rules.match) and name in match.values:
            games = self.of(match.games).high if match.games else MAX_NUMBER
            found.append(ANY_NUMBER if name == "total_score" else Range(0, max(games, 1)))
        found += (self.of(throw.count) for throw in self.throws[name])
        for change in self.changes[name]:
            amount = self.of(change.value)
            if change.verb in ("add", "subtract"):
                low, high = amount if change.verb == "add" else calculated(NEVER, "-", amount)
                found += [Range(MIN_NUMBER, MIN_NUMBER)] * (low < 0)
                found += [Range(MAX_NUMBER, MAX_NUMBER)] * (high > 0)
            else:
                found.append(amount)
        self.known[name] = either(*found)
        return self.known[name]

    def _applied(self, name: str, given: tuple[e.Expr, ...]) -> Range | None:
        if name in COMPARISONS:
            left, right = given
            if name in ("==", "!=") and self._apart(left.type.values, right.type.values):
                return NEVER if name == "==" else ALWAYS
            return compared(self.of(left), name, self.of(right))
        match name:
            case "and" if self.clash(given):
                return NEVER
            case "and" | "least" | "or" | "greatest":
                best = min if name in ("and", "least") else max
                return Range(*map(best, zip(*map(self.of, given), strict=True)))
            case "not":
                return negated(self.of(given[0]))
            case "negative":
                return calculated(NEVER, "-", self.of(given[0]))
            case "abs":
                return spanning((0, *map(abs, self.of(given[0]))))
            case "if":
                return either(*map(self.of, given[1:]))
            case "in":
                return MAYBE if self.of(given[0]).meets(self.member(given[1])) else NEVER
            case "players":
                return self.players
            case "seat":
                return Range(1, self.players.high)
            case "routed":
                return Range(0, MAX_NUMBER)
            case "count":
                return self.size(given[0])
            case "alike" | "different" | "run":
                return Range(0, self.size(given[0]).high)
            case "any" | "no":
                some = compared(self.size(given[0]), ">", NEVER)
                return some if name == "any" else negated(some)
            case "sum":
                return calculated(self.size(given[0]), "*", self.member(given[0]))
        return None

    def _apart(self, one: frozenset[Atom], other: frozenset[Atom]) -> bool:
        return self.settled and bool(one and other) and one.isdisjoint(other)

    def _made(self, steps: Iterable[object], times: int = 1) -> Counter[str]:
        """The most pieces of each kind that the setup can `put`."""
        made = Counter[str]()
        for step in steps:
            if isinstance(step, s.Put):
                kind = self.rules.kinds[step.kind]
                each = sum(card.weight for card in kind.varieties) if kind.family == "cards" else 1
                made[kind.name] += times * each * max(0, self.of(step.count).high)
            elif isinstance(step, s.Step):
                passes = self.size(step.group).high if isinstance(step, s.ForEach) else 1
                made += self._made(children(step), times * passes)
        return made


def _widest(sort: Sort) -> Range:
    return {Sort.TRUTH: MAYBE, Sort.NUMBER: ANY_NUMBER}.get(sort, ANYTHING)
