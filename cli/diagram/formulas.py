"""The machine's terms as short formulas. The rule that a node came from says the rest."""

from dsl.limits import MAX_NUMBER, MIN_NUMBER
from dsl.model.ruleset import Ruleset
from dsl.model.types import NUMBER, PLAYER, Sort, Type
from interpreter.machine import terms as t
from interpreter.machine.machine import Machine
from interpreter.machine.storage import FIRST_WORD, NOTHING, Storage
from interpreter.play.wording import Wording

_DEEPEST = 4  # Levels of a term that are spelled out.
_LONGEST = 60


class Formulas:
    def __init__(self, machine: Machine, rules: Ruleset) -> None:
        self.known = {"you", "routed", *rules.values, *rules.zones, *rules.kinds, *rules.results}
        self.machine = machine
        self.wording = Wording(machine)
        self.locals: dict[int, str] = {}

    def term(self, term: t.Term, like: Type = NUMBER, depth: int = 0) -> str:
        """`like` is the type by which a constant is read."""
        if depth > _DEEPEST and not isinstance(term, t.Const | t.Local | t.Cell):
            return "…"
        text = self._text(term, like, depth + 1)
        return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"

    def _text(self, term: t.Term, like: Type, depth: int) -> str:
        match term:
            case t.Const(value=value):
                return self._constant(value, like)
            case t.Local(number=number):
                return self.locals.get(number, "it")
            case t.Cell(variable=variable, owner=owner, key=key):
                return self._stored(variable, owner, key, depth)
            case t.Size(place=place):
                return f"count({self.place(place, depth)})"
            case t.Copies(place=place, variety=variety):
                return f"count({self.piece(variety, depth)} in {self.place(place, depth)})"
            case t.At(place=place, depth=t.Const(value=0)):
                return f"top of {self.place(place, depth)}"
            case t.At(place=place):
                return f"a piece of {self.place(place, depth)}"
            case t.Counted(counter=counter):
                return f"times({self.machine.counters[counter]})"
            case t.Calc():
                return self._calc(term, depth)
            case t.Logic(all=every, truths=truths):
                return (" and " if every else " or ").join(
                    self._inner(x, NUMBER, depth) for x in truths
                )
            case t.If(test=test, then=then, otherwise=otherwise):
                if isinstance(otherwise, t.Fail):  # Only a guard.
                    return self.term(then, like, depth - 1)
                arms = (self._inner(arm, like, depth) for arm in (then, otherwise))
                return "if {} then {} else {}".format(self._inner(test, NUMBER, depth), *arms)
            case t.Lookup():
                return self._look_up(term, depth)
            case t.Let(local=local, value=value, body=body):
                self.locals[local.number] = self._inner(value, NUMBER, depth - 1)
                return self.term(body, like, depth - 1)
            case t.Attempt(term=inner):
                return self.term(inner, like, depth - 1)
            case t.OfBits(how=how, bits=bits):
                return f"{how} of bits({self.term(bits, NUMBER, depth)})"
            case t.Pooled():
                return "a piece of the set"
            case t.Fold(how="split", domain=domain):
                return f"the best split into {self.domain(domain, depth)}"
            case t.Fold(how="first", domain=t.Seats(origin_last=after)):
                return f"the {'next' if after else 'first'} player who fits"
            case t.Fold(how="first", value=t.Const(value=1), otherwise=t.Const(value=0)):
                return f"(any match in {self.domain(term.domain, depth)})"
            case t.Fold(how="sum", value=t.Const(value=1)):
                return f"(matches in {self.domain(term.domain, depth)})"
            case t.Fold(how=how, domain=domain):
                word = "the first that fits in" if how == "first" else f"a {how} over"
                return f"{word} {self.domain(domain, depth)}"
            case t.Fail():
                return "error"
        raise NotImplementedError(type(term).__name__)

    def _constant(self, value: int, like: Type) -> str:
        if like == PLAYER and value != NOTHING:
            return f"seat {value + 1}"
        if like.sort is Sort.PIECE and value == NOTHING:
            return "none"
        if MIN_NUMBER <= value <= MAX_NUMBER or 0 <= value - FIRST_WORD < len(self.machine.words):
            return self.wording.label(value, like)
        return "∞" if value > 0 else "-∞"  # Where the search for a best score starts.

    def _inner(self, term: t.Term, like: Type, depth: int) -> str:
        text = self.term(term, like, depth)
        return f"({text})" if isinstance(term, t.Calc | t.Logic | t.If) else text

    def _calc(self, term: t.Calc, depth: int) -> str:
        cells = [one.variable.type for one in term.operands if isinstance(one, t.Cell)]
        like = cells[0] if cells and term.operators in (("==",), ("!=",)) else NUMBER
        match term.operands, term.operators:
            case (t.Const(value=0), t.Cell() as seat), ("<=",) if seat.variable.type == PLAYER:
                return f"{self.term(seat)} != nobody"
            case (first, t.Const(value=amount)), ("+",) if amount <= 0:
                return self.term(first, NUMBER, depth - 1) + f" - {-amount}" * bool(amount)
        text, *others = (self._inner(one, like, depth) for one in term.operands[:8])
        if term.operators in (("<",), ("<=",)) and isinstance(term.operands[0], t.Const):
            return f"{others[0]} {term.operators[0].replace('<', '>')} {text}"
        for sign, other in zip(term.operators, others, strict=False):
            text = f"{sign}({text}, {other})" if sign.isalpha() else f"{text} {sign} {other}"
        return text + " …" * (len(term.operands) > 8)

    def _look_up(self, term: t.Lookup, depth: int) -> str:
        key, seats = self.term(term.key, NUMBER, depth - 1), self.machine.players
        of_player = isinstance(term.key, t.Cell) and term.key.variable.type == PLAYER
        for side, step in (("left", 1), ("right", -1)):
            if of_player and term.table == {seat: (seat + step) % seats for seat in range(seats)}:
                return side if key == "you" else f"{key}.{side}"
        if of_player and self.machine.teams and term.table == dict(enumerate(self.machine.teams)):
            return f"{key}.team".removeprefix("you.")
        if isinstance(term.key, t.Cell) and (kinds := term.key.variable.type.kinds):
            dice = all(self.machine.kinds[kind].family == "dice" for kind in kinds)
            return key if dice else f"an attribute of {key}"
        return f"look-up({key})"

    def _stored(self, storage: Storage, owner: t.Term, key: t.Term, depth: int) -> str:
        name = self.name(storage)
        if storage.per_player:
            name = f"{self._inner(owner, PLAYER, depth)}.{name}".removeprefix("you.")
        if storage.keys and isinstance(key, t.Const):
            return f"{name}[{storage.keys[key.value]}]"
        return f"{name}[{self.term(key, NUMBER, depth)}]" if storage.width > 1 else name

    def name(self, storage: Storage) -> str:
        """What the compiler keeps for itself is set apart from what the author named."""
        return storage.name if storage.name in self.known else f"‹{storage.name}›"

    def place(self, place: t.Place, depth: int = 0) -> str:
        return self._stored(place.zone, place.owner, place.key, depth)

    def piece(self, variety: t.Term, depth: int = 0) -> str:
        if not isinstance(variety, t.Const):
            return self.term(variety, NUMBER, depth)
        found = self.machine.varieties[variety.value]
        return found.kind if found.label == found.kind else f"{found.kind} {found.label}"

    def domain(self, domain: t.Domain, depth: int = 0) -> str:
        match domain:
            case t.Range(high=t.Calc(operands=(t.Size(place=stack), t.Const(value=1)))):
                return self.place(stack, depth)
            case t.Range(low=low, high=high):
                return "..".join(self._inner(end, NUMBER, depth) for end in (low, high))
            case t.Present(place=place):
                return self.place(place, depth)
            case t.Seats():
                return "the players"
            case t.Joined(domains=domains):
                return " + ".join(self.domain(one, depth) for one in domains)
            case t.Bits():
                return "the set"
            case t.Subsets(pool=pool):
                return f"sets of {self.domain(pool.domain, depth)}"
