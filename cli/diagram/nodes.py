"""The machine in full: each numbered node, with what it does and the rule that it came from."""

from pathlib import PurePath

from cli.diagram.formulas import Formulas
from cli.diagram.graph import Graph, Look
from cli.prose.english import counted
from dsl.diagnostics import joined
from dsl.model.ruleset import Ruleset
from dsl.model.types import PLAYER
from interpreter.machine import nodes as n
from interpreter.machine.machine import Machine

_LOOKS: dict[type[n.Node], Look] = {
    n.Enter: "phase",
    n.Branch: "test",
    n.Switch: "test",
    n.Chance: "chance",
    n.Choosing: "choice",
    n.End: "end",
    n.Stuck: "fault",
}


def in_full(rules: Ruleset, machine: Machine) -> Graph:
    players = counted(machine.players, "player")
    graph, formulas = Graph(f"{machine.title}, {players}"), Formulas(machine, rules)
    files = {node.origin.span.source.name for node in machine.nodes}
    for number, node in enumerate(machine.nodes):
        look: Look = next((look for kind, look in _LOOKS.items() if isinstance(node, kind)), "step")
        origin = node.origin
        file = f"{PurePath(origin.span.source.name).name}, " * (len(files) > 1)
        rule = f"{file}line {origin.span.line}: {origin.text}" if origin.text else ""
        graph.box(
            f"n{number}", look, f"{number}: {_doing(node, formulas)}", rule, group=origin.part
        )
        for following, label in zip(node.exits, _exits(node), strict=True):
            graph.arrow(f"n{number}", f"n{following}", label)
    return graph


def _exits(node: n.Node) -> list[str]:
    if isinstance(node, n.Branch):
        return ["yes", "no"]
    if isinstance(node, n.Switch):
        return [str(number) for number in range(len(node.exits))]
    if isinstance(node, n.Choosing):
        return [offer.move for offer in node.offers] + ["all have moved"] * isinstance(node, n.Race)
    return [""] * len(node.exits)


def _doing(node: n.Node, say: Formulas) -> str:
    match node:
        case n.Store(cell=cell, value=value):
            return f"set {say.term(cell)} to {say.term(value, cell.variable.type)}"
        case n.Fill(variable=variable, value=value):
            every = "every " * (variable.per_player or variable.width > 1)
            return f"set {every}{say.name(variable)} to {say.term(value, variable.type)}"
        case n.Put(place=place, kind=kind, count=count):
            return f"put {say.term(count)} × {kind.name} in {say.place(place)}"
        case n.Transfer(source=source, target=target):
            goal = "bottom of " * node.to_bottom + say.place(target)
            return f"move {_pieces(node.pieces, say)} from {say.place(source)} to {goal}"
        case n.Change(place=place, old=old, new=new):
            return f"change {say.piece(old)} in {say.place(place)} to {say.piece(new)}"
        case n.Empty(zone=zone):
            return f"empty {'every ' * (zone.per_player or zone.width > 1)}{say.name(zone)}"
        case n.Begin():
            return "play begins"
        case n.Enter(phase=phase):
            return f"enter {phase}"
        case n.Spend():
            return "go round the loop"
        case n.Tally(counter=counter, amount=amount):
            return f"add {say.term(amount)} to times({say.machine.counters[counter]})"
        case n.Tell(event=event):
            return f"log the event “{event}”"
        case n.ShowChoice():
            return "show your secret move"
        case n.Branch(test=test):
            return f"{say.term(test)}?"
        case n.Switch(key=key):
            return f"go by {say.term(key)}"
        case n.Roll(throws=throws):
            dice = (t.kind.name if isinstance(t, n.Toss) else _rerolled(t, say) for t in throws)
            return f"roll {joined(dice)}"
        case n.Shuffle(place=place):
            return f"shuffle {say.place(place)}"
        case n.Draw(domain=domain):
            return f"draw at random from {say.domain(domain)}"
        case n.Decision(player=player):
            return f"a choice for {say.term(player, PLAYER)}"
        case n.Race(secret=secret):
            return "secret choices" if secret else "a race"
        case n.End(outcome=outcome):
            return "the end: " + (
                "a draw" if outcome == "draw" else f"the players in ‹named› are the {outcome}s"
            )
        case n.Stuck(failure=failure):
            return f"error: {failure.message}"
    raise NotImplementedError(type(node).__name__)


def _rerolled(throw: n.Reroll, say: Formulas) -> str:
    return "some of " * bool(throw.dice) + say.place(throw.place)


def _pieces(pieces: n.Alike | n.Ends | n.Matching, say: Formulas) -> str:
    if isinstance(pieces, n.Matching):
        return "the pieces named"
    count = say.term(pieces.count)
    if isinstance(pieces, n.Ends):
        return "the bottom piece" if pieces.bottom else f"the top {count}"
    piece = say.piece(pieces.variety)
    return f"each {piece}" if count.startswith(f"count({piece} in ") else f"{count} × {piece}"
