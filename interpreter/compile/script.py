"""Make the script of a finished machine: its cues by the ways between nodes, offers and totals."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress

from dsl.diagnostics import RulesetError
from dsl.model.running_score import running_score
from dsl.model.types import PLAYER, Sort, Type
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env
from interpreter.compile.cues import sayings, shown
from interpreter.compile.offers import value_of
from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine
from interpreter.machine.script import START, Cue, Saying, Script, Total
from interpreter.machine.terms import Const, Show

Cues = tuple[Cue, ...]


class ScriptWriter:
    """It is made before the builder's jumps are shortened, which would skip the labels of cues."""

    def __init__(self, out: Builder) -> None:
        self.out, self.context, self.words = out, out.context, out.layout.rules.words
        self.jumps = dict(out.jumps)
        self._passed: dict[int, Cues] = {}

    def script(self, machine: Machine, numbers: Mapping[int, int], dropped: set[int]) -> Script:
        """`numbers` gives the node at each label. The `dropped` ones were needless branches."""
        self.jumps |= {label: self.out.nodes[label].exits[1] for label in dropped}
        # Words have a budget of their own, and may name nobody where the rules never do.
        self.context.spent, self.out.layout.nobody_possible = 0, True
        cues = {START: self._from(0)}
        for label, number in numbers.items():
            exits = enumerate(self.out.nodes[label].exits)
            cues |= {(number, way): self._from(target) for way, target in exits}
        offers: dict[int, tuple[dict[str, Cue], ...]] = {}
        for number, node in enumerate(machine.nodes):
            if not isinstance(node, n.Choosing):
                continue
            said = tuple(self._of_offer(machine, node, way) for way in range(len(node.offers)))
            for way, roles in enumerate(said):
                if made := roles.pop("move", None):
                    cues[number, way] = (made, *cues[number, way])
            offers |= {number: said} if any(said) else {}
        return Script(
            cues={way: due for way, due in cues.items() if due},
            offers=offers,
            totals=tuple(self._totals()),
            locals=self.context.locals,
            words=tuple(self.out.layout.words),
            nodes=len(machine.nodes),
        )

    def _from(self, label: int) -> Cues:
        """The cues that are passed on the way from a label to the next node."""
        way = [label]
        while way[-1] in self.jumps and way[-1] not in self._passed:
            way.append(self.jumps[way[-1]])
        later: Cues = ()
        for at in reversed(way):
            if at not in self._passed:
                self._passed[at] = (*_made(self.out.cues.get(at, ())), *later)
            later = self._passed[at]
        return later

    def _of_offer(self, machine: Machine, node: n.Choosing, way: int) -> dict[str, Cue]:
        offer = node.offers[way]
        you = node.player if isinstance(node, n.Decision) else self.context.you
        env, found = Env(self.context, you, {}), dict[str, Cue]()
        if words := self.words.moves.get(offer.move):
            for binder, pick in zip(words.binders, offer.picks, strict=True):
                env = env.bound(binder, value_of(pick, pick.place))
            roles = {role: role for role in ("ask", "choice", "note", "refused")}
            # A move has its own steps, where it is said; a choice within a step has none.
            roles |= {} if offer.move in self.out.layout.rules.moves else {"say": "move"}
            for key, role in roles.items():
                if key in words.cases:
                    with suppress(RulesetError):
                        found[role] = Cue(role, you, sayings(words.cases[key], env))
        if "ask" not in found and (piece := _handed_over(machine, node)):
            found["ask"] = Cue(
                "ask", you, (Saying("", node.origin.span, values=(("piece", piece),)),)
            )
        return found

    def _totals(self) -> Iterator[Total]:
        totals = self.words.totals | running_score(self.out.layout.rules)
        for name, (player, value) in totals.items():
            env, seat = Env(self.context, self.context.you, {}), None
            if player:
                env = env.bound(player, seat := self.context.local())
            with suppress(RulesetError):
                yield Total(name, seat, shown(value, env))


def _made(makers: Iterable[Callable[[], Cue]]) -> Iterator[Cue]:
    """What is too large to write out is left unsaid, so that it stops no game."""
    for make in makers:
        with suppress(RulesetError):
            yield make()


def _handed_over(machine: Machine, node: n.Choosing) -> Show | None:
    """The die that a routing table gives to the player who is chosen here."""
    following = machine.nodes[node.exits[0]]
    picks = [pick.type for offer in node.offers for pick in offer.picks]
    match following:
        case n.Transfer(pieces=n.Alike(variety=Const() as die)) if picks == [PLAYER]:
            return Show(die, Type(Sort.PIECE)) if following.origin is node.origin else None
    return None
