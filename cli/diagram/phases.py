"""The machine by phase: a box for each phase, move, routine and ending, in the book's words."""

from collections.abc import Iterator, Sequence

from cli.diagram.graph import Graph
from cli.prose.book import actions, conditions, deals, endings, picks, procedures, turns
from cli.prose.book.clauses import stated
from cli.prose.book.document import Item, item
from cli.prose.book.simplify import routine, routines, simplified
from cli.prose.book.vocabulary import Vocabulary, title
from cli.prose.book.voice import Voice
from cli.prose.english import lower, sentence, words
from dsl.model.ruleset import Match, Move, Ruleset, Transition
from dsl.model.steps import Decide, Penalise, Steps
from dsl.model.walk import find
from interpreter.machine.machine import Machine
from interpreter.machine.nodes import Branch

_MOST_LINES = 14  # Steps in one box. The book has the rest.


def by_phase(rules: Ruleset, machine: Machine, players: int | None = None) -> Graph:
    rules = simplified(rules, players)
    drawing = _Drawing(rules)
    graph, voice, ids = drawing.graph, drawing.voice, drawing.ids
    graph.box("setup", "start", "Setup", *_told(rules.setup, voice))
    graph.arrow("setup", ids[next(iter(rules.phases))])
    drawing.calls("setup", rules.setup, voice)
    for phase in rules.phases.values():
        graph.box(ids[phase.name], "phase", title(phase.name), *_told(phase.steps, voice))
        drawing.calls(ids[phase.name], phase.steps, voice)
        drawing.exits(ids[phase.name], phase.next, voice)
    for move in rules.moves.values():
        drawing.move(move)
    for penalty in rules.penalties.values():
        graph.box(ids[penalty.name], "penalty", title(penalty.name), *_told(penalty.steps, voice))
        drawing.calls(ids[penalty.name], penalty.steps, voice)
    drawing.routines()
    # Only the compiled machine knows in which phases an ending's `when` can come true.
    watches = {
        (node.origin.part, node.ending) for node in machine.nodes if isinstance(node, Branch)
    }
    for end in rules.endings.values():
        graph.box(ids[end.name], "end", title(end.name), sentence(endings.outcome(end, voice)))
        for name in rules.phases:
            if end.when and (name, end.name) in watches:
                when = stated(conditions.claim(end.when, voice))
                graph.arrow(ids[name], ids[end.name], f"as soon as {when}", dashed=True)
    if rules.match:
        drawing.match(rules.match)
    return graph


class _Drawing:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.graph = Graph(rules.title)
        self.voice = Voice(Vocabulary(rules))
        names = (*rules.phases, *rules.moves, *rules.penalties, *rules.endings)
        names += (*map(routine, rules.actions | rules.effects),)
        self.ids = {name: f"n{number}" for number, name in enumerate(names, 1)}
        self.actions: dict[str, str] = {}  # One box serves all the sorts of arguments.
        for key, action in rules.actions.items():
            self.ids[routine(key)] = self.ids[routine(self.actions.setdefault(action.name, key))]

    def calls(self, source: str, steps: Steps, voice: Voice) -> None:
        """Arrows to the moves, penalties and routines of these steps. Play may come back."""
        moves = (name for step in find(Decide, *steps) for name in step.moves)
        for move in filter(None, map(self.rules.moves.get, dict.fromkeys(moves))):
            allowed = f"if {stated(conditions.claim(move.when, voice))}" if move.when else ""
            leaves = not move.right and any(line.test is None for line in move.next)
            self.graph.arrow(source, self.ids[move.name], allowed, returns=not leaves)
        called = (*(step.penalty for step in find(Penalise, *steps)), *routines(*steps))
        for target in dict.fromkeys(self.ids[name] for name in called):
            self.graph.arrow(source, target, returns=True)

    def routines(self) -> None:
        voice = self.voice
        for key in self.actions.values():
            action, here = self.rules.actions[key], self.ids[routine(key)]
            given, steps = procedures.steps_of(action, voice)
            self.graph.box(here, "action", procedures.label(action), given, *_lines(steps))
            self.calls(here, action.steps, voice)
        for key, written in self.rules.effects.items():
            here, entries = self.ids[routine(key)], procedures.entries(written, voice)
            name = procedures.effects_label(written, voice)
            self.graph.box(here, "action", name, *_lines(entries))
            self.calls(here, tuple(step for one in written.effects for step in one.steps), voice)

    def match(self, match: Match) -> None:
        self.graph.box("match", "test", "Is the match over?")
        for name in self.rules.endings:
            self.graph.arrow(self.ids[name], "match")
        outcome = sentence(endings.outcome(match.ending, self.voice))
        self.graph.box("matchover", "end", title(match.ending.name), outcome)
        self.graph.arrow("match", "matchover", deals.over(match, self.voice))
        self.graph.arrow("match", "setup", "otherwise")

    def exits(self, source: str, lines: tuple[Transition, ...], voice: Voice) -> None:
        loops = any(self.ids[line.target] == source for line in lines)
        if loops and (lines[0].test or lines[0].player):
            # Neither Graphviz nor Mermaid keeps the label of a loop on one box clear of others.
            self.graph.box(f"{source}next", "test", "What next?")
            self.graph.arrow(source, f"{source}next")
            source = f"{source}next"
        for number, line in enumerate(lines):
            test = f"if {stated(conditions.claim(line.test, voice))}" if line.test else ""
            test = f"otherwise, {test}".rstrip(", ") if number else test
            passing = turns.passing_to(line.player, voice) if line.player else ""
            self.graph.arrow(
                source, self.ids[line.target], ", ".join(filter(None, (test, passing)))
            )

    def move(self, move: Move) -> None:
        here = self.ids[move.name]
        told, voice = picks.all_of(move.picks, self.voice)
        if move.right:
            told.append(item(f"You are right if {stated(conditions.claim(move.right, voice))}."))
        self.graph.box(here, "choice", title(move.name), *_told(move.steps, voice, told))
        self.calls(here, move.steps, voice)
        self.exits(here, move.next, voice)
        if move.wrong:
            self.graph.arrow(here, self.ids[move.wrong], "if wrong", returns=True)


def _told(steps: Steps, voice: Voice, first: Sequence[Item] = ()) -> list[str]:
    return _lines([*first, *actions.instructions(steps, voice)])


def _lines(items: list[Item]) -> list[str]:
    lines = list(_outline(items, "•"))
    return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "…"]


def _outline(items: list[Item], mark: str) -> Iterator[str]:
    inner = "–" if mark == "•" else f"{mark} –"
    for one in items:
        yield words(mark, one["term"] and f"{one['term']}:", one["text"])
        for block in one["blocks"]:
            if block["type"] == "list":
                yield from _outline(block["items"], inner)
            elif block["type"] == "table":
                yield from (f"{inner} {row[0]}: {lower(row[1])}" for row in block["rows"])
