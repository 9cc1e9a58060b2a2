"""Where play may go from a step: to a phase, to an ending, or out of a race."""

from collections.abc import Callable
from dataclasses import dataclass

from dsl.model import expressions as e
from dsl.model.ruleset import Ending, Transition
from dsl.model.steps import DoEffect, Perform
from dsl.model.types import PLAYER
from interpreter.compile import cues
from interpreter.compile.builder import Builder
from interpreter.compile.context import Env, cell
from interpreter.compile.expressions import group, player, term
from interpreter.compile.hoist import hoist
from interpreter.compile.identity import Identity
from interpreter.compile.ranking import start_with
from interpreter.machine.folding import calc
from interpreter.machine.terms import ONE, Show, Term


@dataclass(frozen=True)
class Flow:
    targets: dict[str, int]  # The label of each phase and ending.
    watched: tuple[tuple[Ending, Term], ...]  # Empty within what counts as one statement.
    call: "Callable[[Perform | DoEffect, Env, Flow], None]"
    identity: Identity
    race_over: int = -1
    turn: Term | None = None  # Who has the turn, while a move has made someone else `you`.

    def watch(self, out: Builder) -> None:
        for ending, when in self.watched:
            with out.at(ending.when.span if ending.when else ending.span, ending.when_text):
                out.jump_if(when, self.targets[ending.name], ending.name)


def transitions(out: Builder, lines: tuple[Transition, ...], env: Env, flow: Flow) -> None:
    """Leave by the first line that applies, or run on if none does."""
    for number, line in enumerate(lines):
        with out.at(line.span, line.text):
            test = term(line.test, hoist(out, env, line.test)) if line.test else ONE
            with out.when(test):
                cues.at_transition(out, lines, number, env)
                if line.player and line.player.type.of:
                    start_with(out, line.player, env)
                elif line.player:
                    _pass_turn(out, line.player, hoist(out, env, line.player))
                elif flow.turn and line.target in out.layout.rules.phases:
                    out.store(out.context.you, flow.turn)
                out.jump(flow.targets[line.target])


def _pass_turn(out: Builder, who: e.Expr, env: Env) -> None:
    skips = out.layout.skips
    if not (skips and isinstance(who, e.Apply) and who.name == "next"):
        out.store(out.context.you, player(who, env))
        return
    coming = out.copy(player(who, env), PLAYER, "coming")
    with out.looping(lambda: calc(cell(skips, coming), ">", 0)):
        out.bump(cell(skips, coming), -1)
        out.tell("skipped", player=Show(coming, PLAYER), of="turn")
        out.store(coming, out.ask.next_player(group(who.arguments[0], env), coming))
    out.store(out.context.you, coming)
