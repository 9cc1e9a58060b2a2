"""Of values that only a ranking of the players will read, only the best so far are kept.

Once a player has set such values and the turn has gone on, they are set against the `bar`: the
best of those before. A player who falls short is beaten, and those values are wiped. The ranking
then counts that player as just short of the bar, which is at least the truth. So if no beaten
player comes out on top, the result is the true one. If one does, or if any other step reads what
has been wiped, there is a run-time error, and the game has to be solved without this rewrite.
"""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

from dsl.graphs import reachable
from dsl.limits import RANKING_BITS
from dsl.model.types import NUMBER, PLAYER, TRUTH, Sort
from interpreter.analysis.facts import form, unguarded
from interpreter.analysis.looks import worked_out
from interpreter.machine import nodes as n
from interpreter.machine import terms as t
from interpreter.machine.access import free_locals, parts, reads, writes
from interpreter.machine.folding import all_of, calc, either, negation
from interpreter.machine.machine import Machine
from interpreter.machine.storage import NOTHING, Variable
from interpreter.rewrites.editor import BOUNDED, Editor, cannot_go_on, rebuilt

_FEWEST_PLAYERS = 3  # Of two, one is ahead and the other still at play.
_NONE = -(2**RANKING_BITS)  # Below any rank.
_ANYONE = t.Local(-2)  # Stands for the seat in a term that is about one player.
_WAITS = (n.Chance, n.Choosing)


class _Ranking(NamedTuple):
    """The loop that `compile.ranking` writes, by the numbers of its nodes."""

    loops: int
    scores: int
    compares: int
    seat: t.Cell
    tied: Variable
    sign: int  # 1 for `highest`, and -1 for `lowest`.
    rank: t.Term  # Of `_ANYONE`.


def with_leaders(machine: Machine) -> Iterator[Machine]:
    """A machine for each thing that the players are ranked by."""
    alike: dict[Hashable, list[_Ranking]] = {}
    for at in range(len(machine.nodes) if machine.players >= _FEWEST_PLAYERS else 0):
        if (ranking := _ranking(machine.nodes, at)) and _is_of_one_player(ranking.rank):
            alike.setdefault((ranking.sign, form(ranking.rank)), []).append(ranking)
    for rankings in alike.values():
        if (leaders := _Leaders(machine, rankings)).can_follow():
            yield leaders.machine()


def _ranking(nodes: tuple[n.Node, ...], compares: int) -> _Ranking | None:
    match branch := nodes[compares]:
        case n.Branch(test=t.Calc((t.Cell() as low, t.Cell() as high), ("<",))):
            better, notes = (nodes[at] for at in branch.exits)
        case _:
            return None
    match better, notes:
        case n.Store(cell=best, value=t.Cell() as score), n.Store(
            cell=t.Cell(tied, t.Cell() as seat)
        ):
            clears, steps = nodes[better.exits[0]], nodes[notes.exits[0]]
        case _:
            return None
    if not (isinstance(clears, n.Fill) and clears.variable is tied and not tied.declared):
        return None
    if {best, score} != {low, high} or not isinstance(steps, n.Store) or steps.cell is not seat:
        return None
    # The loop must do nothing but tick the player off, work out the rank, and tell it.
    at = nodes[loops := steps.exits[0]].exits[0]
    for kind in (n.Spend, n.Store):
        if not isinstance(nodes[at], kind):
            return None
        at = nodes[at].exits[0]
    if not (isinstance(scores := nodes[at], n.Store) and scores.cell is score):
        return None
    told = nodes[scores.exits[0]]
    if (told if isinstance(told, n.Tell) else scores).exits != (compares,):
        return None
    rank = rebuilt(scores.value, lambda part: _ANYONE if part is seat else None)
    return _Ranking(loops, at, compares, seat, tied, 1 if best is low else -1, rank)


def _is_of_one_player(term: t.Term) -> bool:
    """Whether it reads numbers of `_ANYONE`, and nothing else."""
    cells = [part for part in parts(term) if isinstance(part, t.Cell)]
    return (
        bool(cells)
        and all(unguarded(cell.owner) is _ANYONE for cell in cells)
        and all(cell.variable.type.sort in (Sort.NUMBER, Sort.RANKING) for cell in cells)
        and not any(isinstance(part, t.Place | t.Counted | t.Seats) for part in parts(term))
        and free_locals(term) == {_ANYONE}
    )


def _for(term: t.Term, seat: t.Term, instead: t.Term = _ANYONE) -> t.Term:
    return rebuilt(term, lambda part: seat if part is instead else None)


def _of(variable: Variable, seat: t.Term = t.ZERO) -> t.Cell:
    return t.Cell(variable, seat, t.ZERO)


class _Leaders:
    def __init__(self, machine: Machine, rankings: list[_Ranking]) -> None:
        self.given, self.rankings, self.sign = machine, rankings, rankings[0].sign
        self.edit = edit = Editor(machine)
        read = reads(rankings[0].rank)
        self.wiped = {held: edit.beside(held, TRUTH) for held in machine.variables if held in read}
        self.played, self.beaten = (edit.variable(x, TRUTH, True) for x in ("played", "beaten"))
        self.bar, self.score = (_of(edit.variable(name, BOUNDED)) for name in ("bar", "score"))
        self.loser = _of(edit.variable("loser", PLAYER))
        # The scores of those who are wiped. They only add up, so they are no part of a state.
        self.banked = edit.variable("banked", NUMBER, True)
        self.scores = {
            end.scoring: _for(end.scoring.value, _ANYONE, end.scoring.seat)
            for end in machine.nodes
            if isinstance(end, n.End) and end.scoring and reads(end.scoring.value) & read
        }

    def can_follow(self) -> bool:
        machine, values = self.given, set(self.wiped)
        for node in machine.nodes:
            if isinstance(node, n.Store) and node.cell.variable in values:
                if reads((node.cell.owner, node.cell.key)) & values:
                    return False
                if node.cell.variable.type is BOUNDED:  # A total reads only itself.
                    continue
            elif writes(node, machine.you) & values and not isinstance(node, n.Fill):
                return False
            # An attempt would hide that it has read what is wiped.
            unscored = replace(node, scoring=None) if isinstance(node, n.End) else node
            found = parts(worked_out(unscored, machine))
            if any(isinstance(part, t.Attempt) and reads(part) & values for part in found):
                return False
        scores = self.scores.values()
        own = all(_is_of_one_player(score) and reads(score) <= values for score in scores)
        return own and len(set(map(form, scores))) <= 1

    def machine(self) -> Machine:
        edit, given, origin = self.edit, self.given, self.given.nodes[0].origin
        edit.change(self._guarded)
        nodes, you = list(edit.nodes), _of(given.you)
        waits = [at for at, node in enumerate(nodes) if isinstance(node, _WAITS)]
        in_play = _reached(nodes, waits)
        for at in sorted(in_play):
            node, more_to_come = nodes[at], False
            written = writes(node, given.you)
            if isinstance(node, n.Store) and (given.you in written or written & set(self.wiped)):
                more_to_come = not _reached(nodes, [at]).isdisjoint(waits)
            if isinstance(node, n.Store | n.Fill) and written & set(self.wiped):
                self._follow(at, node, more_to_come)
            elif more_to_come:
                settles = self._settled(node.origin, you, node.exits[0])
                edit.nodes[at] = replace(node, exits=(settles,))
        for ranking in self.rankings:
            self._rank(ranking, not _reached(nodes, [ranking.loops]).isdisjoint(waits))
        edit.begin_with([n.Store(origin, (), self.bar, t.Const(_NONE))])
        return edit.machine()

    def _is_wiped(self, seat: t.Term) -> t.Term:
        """Where scores are banked, all of a player's values are, or none."""
        return _of(next(iter(self.wiped.values())), seat)

    def _guarded(self, part: object) -> object:
        fail = cannot_go_on(self.given.nodes[0].origin)
        match part:
            case n.Store(cell=cell, value=t.Attempt() as total) if cell.variable in self.wiped:
                is_wiped = replace(cell, variable=self.wiped[cell.variable])
                adds_up = cell.variable in reads(total)
                return replace(part, value=t.If(is_wiped, fail, total)) if adds_up else part
            case n.Store(cell=cell) if cell.variable in self.wiped:
                return replace(part, value=rebuilt(part.value, self._guarded))
            case t.Cell(variable, owner, key) if variable in self.wiped:
                where = rebuilt((owner, key), self._guarded)
                return t.If(t.Cell(self.wiped[variable], *where), fail, t.Cell(variable, *where))
            case n.Scoring(seat, value) if part in self.scores:
                own = either(self._is_wiped(seat), 0, value)
                return n.Scoring(seat, calc(_of(self.banked, seat), "+", own))
            case t.Fold(_, seat, t.Seats(), test, value, t.Fail()) if self._is_best(part):
                test = all_of(rebuilt(test, self._guarded), negation(_of(self.beaten, seat)))
                fold = replace(part, test=test, value=rebuilt(value, self._guarded))
                best = self.edit.local()
                short = calc(calc(best, "*", self.sign), "<", self.bar)
                return t.Let(best, fold, either(all_of(short, self._any(self.beaten)), fail, best))
        return None

    def _is_best(self, fold: t.Fold) -> bool:
        is_rank = form(_for(fold.value, _ANYONE, fold.local)) == form(self.rankings[0].rank)
        return is_rank and fold.how == ("max" if self.sign > 0 else "min")

    def _over_seats(
        self, how: str, seat: t.Local, test: t.Term, value: t.Term, otherwise: int
    ) -> t.Term:
        seats = t.Range(t.ZERO, t.Const(self.given.players - 1))
        return t.Fold(how, seat, seats, test, value, t.Const(otherwise), None)

    def _any(self, *flags: Variable) -> t.Term:
        """Whether any player has all of them."""
        seat = self.edit.local()
        return self._over_seats("first", seat, all_of(*(_of(f, seat) for f in flags)), t.ONE, 0)

    def _cleared(self, origin: n.Origin, *flags: Variable) -> list[n.Node]:
        return [n.Fill(origin, (), one, self.edit.local(), t.ZERO) for one in flags]

    def _afresh(self, origin: n.Origin) -> list[n.Node]:
        no_bar = n.Store(origin, (), self.bar, t.Const(_NONE))
        return [no_bar, *self._cleared(origin, self.played, self.beaten)]

    def _follow(self, at: int, node: n.Store | n.Fill, more_to_come: bool) -> None:
        """A value that is set anew is no longer wiped, unless its score has been banked."""
        edit, origin = self.edit, node.origin
        if isinstance(node, n.Fill):
            notes = [*self._cleared(origin, self.wiped[node.variable]), *self._afresh(origin)]
            was_wiped = self._any(self.wiped[node.variable])
        else:
            cell, seat = node.cell, node.cell.owner
            was_wiped = self._is_wiped(seat)
            notes = [
                n.Store(origin, (), replace(cell, variable=self.wiped[cell.variable]), t.ZERO),
                n.Store(origin, (), _of(self.beaten, seat), t.ZERO),
                n.Store(origin, (), _of(self.played, seat), t.ONE),
            ]
        first = edit.row([node, *notes], node.exits[0])
        if more_to_come and isinstance(node, n.Store):
            first = self._settled(origin, node.cell.owner, first)
        edit.nodes[at] = edit.check(origin, negation(was_wiped) if self.scores else t.ONE, first)

    def _settled(self, origin: n.Origin, active: t.Term, then: int) -> int:
        """Raises the bar, and wipes those who are short of it. The `active` player may go on."""
        edit, seat, loser = self.edit, self.edit.local(), self.loser
        guarded = rebuilt(_for(self.rankings[0].rank, seat), self._guarded)
        rank = t.Attempt(calc(guarded, "*", self.sign), _NONE)
        is_done = all_of(_of(self.played, seat), calc(seat, "!=", active))
        best = self._over_seats("max", seat, is_done, rank, _NONE)
        is_short = all_of(is_done, calc(rank, ">", _NONE), calc(rank, "<", self.bar))
        steps: list[n.Node] = []
        for score in list(self.scores.values())[:1]:
            bank = _of(self.banked, loser)
            steps.append(n.Store(origin, (), self.score, _for(score, loser)))
            steps.append(n.Store(origin, (), bank, calc(bank, "+", self.score)))
        for variable, wiped in self.wiped.items():
            for flags, value in ((variable, 0), (wiped, 1)):
                index, width = edit.local(), variable.width
                old = t.Cell(flags, owner := calc(index, "/", width), calc(index, "%", width))
                steps.append(
                    n.Fill(origin, (), flags, index, either(calc(owner, "==", loser), value, old))
                )
        steps.append(n.Store(origin, (), _of(self.played, loser), t.ZERO))
        steps.append(n.Store(origin, (), _of(self.beaten, loser), t.ONE))
        finds = edit.add(
            n.Store(origin, (), loser, self._over_seats("first", seat, is_short, seat, NOTHING))
        )
        asks = edit.add(n.Branch(origin, (edit.row(steps, finds), then), calc(loser, ">=", 0)))
        edit.nodes[finds] = replace(edit.nodes[finds], exits=(asks,))
        return edit.add(n.Store(origin, (finds,), self.bar, calc(self.bar, "max", best)))

    def _rank(self, ranking: _Ranking, more_to_come: bool) -> None:
        edit, scores, loops = (
            self.edit,
            *(self.edit.nodes[at] for at in (ranking.scores, ranking.loops)),
        )
        assert isinstance(scores, n.Store)
        origin, short = scores.origin, calc(calc(self.bar, "-", 1), "*", self.sign)
        guessed = edit.add(replace(scores, exits=(ranking.compares,), value=short))
        is_beaten = _of(self.beaten, ranking.seat)
        edit.nodes[ranking.scores] = n.Branch(origin, (guessed, edit.add(scores)), is_beaten)
        done = edit.row(self._afresh(origin) if more_to_come else [], loops.exits[1])
        holds = negation(self._any(self.beaten, ranking.tied))
        checks = edit.add(edit.check(origin, holds, done))
        edit.nodes[ranking.loops] = replace(loops, exits=(loops.exits[0], checks))


def _reached(nodes: list[n.Node], starts: list[int]) -> set[int]:
    return reachable(starts, lambda at: nodes[at].exits)
