"""What the rules say about a mean before any game is played.

No sample shows a jackpot that it has missed, but the rules name it. A measure's prize is the
largest amount that can flow into it in some games and not in others. It is found by following the
measure back through the values that it reads, and each statement that sets one counts once. This
is an estimate and no bound: a loop can pile up more, and a condition may never hold. It errs on
the small side, since it is only asked whether the games have missed something far larger.
"""

from collections import defaultdict
from functools import reduce
from typing import NamedTuple

from dsl.limits import MAX_NUMBER
from interpreter.machine import nodes as n
from interpreter.machine import terms as t
from interpreter.machine.access import reads
from interpreter.machine.machine import Machine
from interpreter.machine.storage import FIRST_WORD, Storage
from interpreter.simulation.totals import score_names


class _Amount(NamedTuple):
    """The size, without sign, of the part that every game has, and of the part that varies."""

    fixed: int
    varying: int

    @property
    def whole(self) -> int:
        return max(self)


_ONE_OR_SO = _Amount(0, 1)  # A count, a truth, or whatever else names no amount.


def prizes(machine: Machine) -> dict[str, int]:
    amounts = _Amounts(machine)
    found = {name: amounts.prize(shown.term) for name, shown in machine.measures.items()}
    scorings = (node.scoring for node in machine.nodes if isinstance(node, n.End))
    of_scores = max((amounts.prize(one.value) for one in scorings if one), default=0)
    return found | dict.fromkeys(score_names(machine), of_scores)


def constant_means(machine: Machine) -> set[str]:
    """The measures that plainly cannot vary, and "" if the length cannot."""
    found = {name for name, shown in machine.measures.items() if isinstance(shown.term, t.Const)}
    return found | {""} if _has_one_length(machine) else found


def _has_one_length(machine: Machine) -> bool:
    entered, waiting, lengths = {0: 0}, [0], set()
    while waiting:
        node = machine.nodes[at := waiting.pop()]
        phases = entered[at] + isinstance(node, n.Enter)
        if isinstance(node, n.End):
            lengths.add(phases)
        for following in node.exits:
            if following not in entered:
                waiting.append(following)
            if entered.setdefault(following, phases) != phases:
                return False
    return len(lengths) == 1


class _Amounts:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.nodes = machine, machine.nodes
        self.stores: dict[Storage, dict[int, t.Term]] = defaultdict(dict)  # By their nodes.
        for at, node in enumerate(machine.nodes):
            if isinstance(node, n.Store):
                self.stores[node.cell.variable][at] = node.value
            elif isinstance(node, n.Fill):
                self.stores[node.variable][at] = node.value
        self.held: dict[Storage, _Amount] = {}
        self.locals: dict[int, _Amount] = {}
        self.known: dict[t.Term, _Amount] = {}

    def prize(self, measure: t.Term) -> int:
        """Values are settled before those that read them, in a loop since a chain can be long."""
        waiting = [(storage, False) for storage in _read_by(measure)]
        while waiting:
            storage, ready = waiting.pop()
            if ready:
                self.held[storage] = self._stored(storage)
            elif storage not in self.held:
                self.held[storage] = _ONE_OR_SO  # Where it is worked out from itself.
                waiting.append((storage, True))
                waiting += ((read, False) for read in _read_by(*self.stores[storage].values()))
        self.known.clear()
        prize = self._of(measure).varying
        return prize if prize < MAX_NUMBER else 0  # No game can pay that: the estimate has failed.

    def _stored(self, storage: Storage) -> _Amount:
        self.known.clear()
        stored = {at: self._of(term) for at, term in self.stores[storage].items()}
        if not stored:
            return _ONE_OR_SO
        varying = max(amount.varying for amount in stored.values())
        for at in sorted(stored, key=lambda at: -stored[at].fixed):
            if stored[at].fixed > varying and self._can_be_missed(at):
                varying = stored[at].fixed
        return _Amount(max(amount.fixed for amount in stored.values()), varying)

    def _can_be_missed(self, avoided: int) -> bool:
        reached = self.machine.reached([0], avoiding=[avoided])
        return any(isinstance(self.nodes[at], n.End) for at in reached)

    def _of(self, term: t.Term) -> _Amount:
        if term not in self.known:
            self.known[term] = self._worked_out(term)
        return self.known[term]

    def _worked_out(self, term: t.Term) -> _Amount:
        match term:
            case t.Const(value=value) if value < FIRST_WORD:
                return _Amount(abs(value), 0)
            case t.Cell(variable=variable):
                return self.held[variable]
            case t.Local(number=number):
                return self.locals.get(number, _ONE_OR_SO)
            case t.Attempt():
                return self._of(term.term)
            case t.Let():
                self.locals[term.local.number] = self._of(term.value)
                return self._of(term.body)
            case t.If():
                return _Amount(0, max(self._of(term.then).whole, self._of(term.otherwise).whole))
            case t.Lookup():
                entries = [abs(entry) for entry in term.table.values() if entry < FIRST_WORD]
                return _Amount(0, max([*entries, self._of(term.otherwise).whole]))
            case t.Fold():
                each = self._of(term.value)
                return _Amount(0, each.whole) if term.how == "sum" else each
            case t.Calc():
                rest = zip(term.operators, map(self._of, term.operands[1:]), strict=True)
                return reduce(lambda so, far: _joined(so, *far), rest, self._of(term.operands[0]))
        return _ONE_OR_SO


def _read_by(*terms: t.Term) -> list[Storage]:
    """In a fixed order, so that values which read each other come out the same in every run."""
    return sorted({read for term in terms for read in reads(term)}, key=lambda read: read.base)


def _joined(left: _Amount, operator: str, right: _Amount) -> _Amount:
    match operator:
        case "+" | "-" | "max":
            return _Amount(*map(max, left, right))
        case "*":
            varying = max(left.varying * right.whole, right.varying * left.whole)
            return _Amount(min(left.fixed * right.fixed, MAX_NUMBER), min(varying, MAX_NUMBER))
        case "/":
            return _Amount(*(part // max(right.whole, 1) for part in left))
        case "min" | "%":
            return _Amount(*(min(part, left.whole, right.whole) for part in map(max, left, right)))
    return _ONE_OR_SO
