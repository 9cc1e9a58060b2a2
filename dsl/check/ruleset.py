"""Check a whole ruleset, section by section. The tree has been resolved and has the right shape."""

from collections.abc import Iterator
from dataclasses import replace

from dsl.atoms import atom
from dsl.bots import SMART, read_bot
from dsl.check import calls, expressions, statements
from dsl.check.actions import declare_actions, read_called
from dsl.check.deals import find_homes
from dsl.check.declarations import Declarations
from dsl.check.endings import MATCH_OVER, match_values, read_ending, read_match
from dsl.check.fitting import mismatch, single, unknown
from dsl.check.measures import read_measure
from dsl.check.moves import read_move, read_strategy
from dsl.check.nesting import check_nesting
from dsl.check.scope import Context, Parsed, Scope
from dsl.check.secrets import check_strategies
from dsl.check.steps import phrases, read_steps, read_transitions
from dsl.check.words.reader import IsOwn, read_words
from dsl.diagnostics import Problems, UsageError
from dsl.limits import MAX_CALL_DEPTH
from dsl.model.expressions import Apply, Binder, Bound, Literal
from dsl.model.ruleset import (
    BotSpec,
    Declared,
    Pace,
    Penalty,
    Phase,
    Routing,
    Ruleset,
    Tiebreak,
    Value,
)
from dsl.model.types import NUMBER, PLAYER, UNKNOWN, Sort, Type, type_of
from dsl.parse import words as words_of
from dsl.reading.merge import STEP_SECTIONS
from dsl.reading.tree import Mapping, Node, Scalar, as_list, is_null, lines_under
from dsl.source import Span


def check_ruleset(
    rules: Mapping, problems: Problems, parsed: Parsed, read: set[tuple[str, str]] | None = None
) -> Ruleset:
    """The result may be played only if `problems` has no error.

    Each attribute that the rules read is added to `read`, with its kind.
    """
    return _checked(rules, problems, parsed, read)[0]


def check_with_words(
    rules: Mapping, problems: Problems, parsed: Parsed, is_own: IsOwn
) -> tuple[Ruleset, Mapping]:
    """The same with the author's words. The tree comes back without those that have fallen away."""
    ruleset, context = _checked(rules, problems, parsed, None)
    if problems.failed:
        return ruleset, rules
    words, kept = read_words(rules.section("words"), ruleset, context, is_own, problems)
    rules = rules.with_entry("words", kept) if kept.entries else rules.without("words")
    return replace(ruleset, words=words), rules


def _checked(
    rules: Mapping, problems: Problems, parsed: Parsed, read: set[tuple[str, str]] | None
) -> tuple[Ruleset, Context]:
    rules = _with_match_values(rules.without("words"), problems)
    for may_turn in (False, True):  # Only a check of the steps shows whether a card is turned.
        ruleset, context = _settled(Declarations(rules, problems, read, may_turn), parsed)
        if not context.turns_cards:
            break
    learnt = context.learnt
    problems.add(*context.problems)
    if not problems.failed and (not context.settled or UNKNOWN in learnt.values()):
        vague = {name for name, answer in context.answers if answer in (None, UNKNOWN)} & set(
            learnt
        )
        name = min(vague or learnt).rpartition(" ")[2]
        message = f"It cannot be worked out what sort of thing `{name}` is."
        problems.error(rules.span, message, "Declare it under `values`, and `set` it.")
    if not problems.failed:
        if ruleset.play_for == "score" and not ruleset.score:
            hint = "Give an ending a `score:`, or let it rank the players by a number."
            problems.error(rules.key("play_for").span, "This game has no score.", hint)
        check_nesting(ruleset, problems)
        check_strategies(ruleset, problems)
    return ruleset, context


def _with_match_values(rules: Mapping, problems: Problems) -> Mapping:
    values, kept = rules.section("values"), match_values(rules)
    for key, _ in values:
        if key.text in kept.entries:
            problems.error(key.span, f"A match keeps `{key.text}` itself.", "Rename this value.")
    merged = Mapping(values.span, kept.entries | values.entries)
    return rules.with_entry("values", merged) if kept.entries else rules


def _settled(declared: Declarations, parsed: Parsed) -> tuple[Ruleset, Context]:
    learnt: dict[str, Type] = {}
    written_out, several_rolled = declared.written_out, dict[str, Span]()
    for _ in range(MAX_CALL_DEPTH):
        declared.written_out = written_out
        context = Context(declared, learnt, parsed, several_rolled)
        ruleset = _Pass(context).ruleset()
        if context.problems.failed:
            learnt |= {name: UNKNOWN for name in _set_by_unread(context) if name not in learnt}
        if context.settled:
            break
    return ruleset, context


def _set_by_unread(context: Context) -> Iterator[str]:
    """The loose dice and `let` names of steps that do not parse. To read those is no mistake."""
    rules, read = context.declared.rules, {line for line, *_ in context.parsed}
    lines = (line for section in STEP_SECTIONS for line in lines_under(rules.get(section)))
    for line in (line for line in lines if line not in read):
        said = [word[0] for word in words_of(line.text)]
        if said[:1] == ["let"]:
            yield from said[1:2]
        if "roll" in said:
            yield from filter(rules.section("dice").get, said)


class _Pass:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.declared = context.declared
        self.rules = context.declared.rules
        self.scope = Scope(context, Apply(PLAYER, self.rules.span, "you"))

    def ruleset(self) -> Ruleset:
        context, declared, rules, scope = self.context, self.declared, self.rules, self.scope
        self.declare_events()
        calls.read_formulas(context)
        declare_actions(context)
        for key, node in rules.section("values"):
            self.value(key, node)
        context.routing = {key.text: self.routing(key) for key, _ in rules.section("routing")}
        setup = read_steps(rules.get("setup"), scope.but(section="setup"))
        phases = {key.text: self.phase(key, node) for key, node in declared.mappings("phases")}
        moves = {key.text: read_move(key, node, scope) for key, node in declared.mappings("moves")}
        penalties = {
            key.text: Penalty(key.text, key.span, "", read_steps(node, scope))
            for key, node in rules.section("penalties")
        }
        actions, effects = read_called(scope)
        endings = {key.text: read_ending(key, node, scope) for key, node in self.endings()}
        match = read_match(rules, endings, scope)
        tiebreaks = tuple(
            Tiebreak(line.text, statements.ranked_players(line.parts[0], scope))
            for line in phrases(rules.get("tiebreaks"), "expression", scope)
        )
        strategies = {
            k.text: read_strategy(k, n, moves, scope) for k, n in rules.section("strategies")
        }
        measures = {k.text: read_measure(n, moves, scope) for k, n in rules.section("measures")}
        used = {name for name, _ in context.definitions}
        for name, (parameters, _) in context.formulas.items():
            if name not in used:
                calls.definition(name, (UNKNOWN,) * len(parameters), context)
        return Ruleset(
            rules.text("game"),
            rules.text("summary"),
            rules.key("game").span if rules.get("game") else rules.span,
            *declared.players(),
            options=declared.options,
            kinds=declared.kinds,
            zones=declared.zones,
            values=context.values,
            results={
                name: found
                for name, found in context.learnt.items()
                if name not in declared.kinds and " " not in name  # Those are parameters.
            },
            tables=declared.tables,
            definitions={
                name: Declared(name, span, "")
                for name, (what, span) in declared.names.items()
                if what == "a definition"
            },
            setup=setup,
            phases=phases,
            routing=context.routing,
            moves=moves,
            penalties=penalties,
            endings=endings,
            tiebreaks=tiebreaks,
            strategies=strategies,
            bot=self.bot(),
            measures=measures,
            actions=actions,
            effects=effects,
            teams=declared.teams,
            homes=find_homes(setup, scope),
            match=match,
            play_for=rules.text("play_for", "win"),
            lists=declared.lists,
            pace=self.pace(),
        )

    def endings(self) -> list[tuple[Scalar, Mapping]]:
        """Keys written straight under `end` make the ending called `end`."""
        named = list(self.declared.mappings("end"))
        own = self.rules.section("end").without(*(key.text for key, _ in named))
        return [(self.rules.key("end"), own), *named] if own.entries else named

    def declare_events(self) -> None:
        sections = {"phases": "a phase", "moves": "a move", "penalties": "a penalty"}
        named = [
            (key, what)
            for section, what in sections.items()
            for key, _ in self.rules.section(section)
        ]
        if self.rules.get("match"):
            self.context.events[MATCH_OVER] = ("the end of the match", self.rules.key("match").span)
        for key, what in [*((key, "an ending") for key, _ in self.endings()), *named]:
            self.declared.declare(self.context.events, key.text, key.span, what)

    def value(self, key: Scalar, node: Node) -> None:
        given = (
            node if isinstance(node, Mapping) else Mapping(node.span, {}).with_entry("start", node)
        )
        layout, words = self.declared.layout(given), self.declared.set_of(given.get("one_of"))
        if layout is None or (words is None and given.get("one_of")):
            return
        wanted, scope = type_of(*words) if words else UNKNOWN, self.scope.but(section="start")
        first = words[0] if words else 0
        start = expressions.optional(given.get("start"), wanted, scope)
        start = single(start or Literal(type_of(first), key.span, first), scope)
        if not words and start.type.sort not in (Sort.NUMBER, Sort.TRUTH, Sort.PLAYER):
            hint = "A value that holds a word lists its words under `one_of`."
            start = mismatch(start, "a number, true, false or a player", scope, hint)
        kind = wanted if words else start.type
        if not unknown(start):
            kind = NUMBER if kind.sort is Sort.NUMBER else kind
            self.context.values[key.text] = Value(
                key.text, key.span, given.text("help"), *layout, kind, start
            )

    def routing(self, key: Scalar) -> Routing:
        player = Binder("player", PLAYER, named=False)
        scope = self.scope.but(player=Bound(PLAYER, key.span, player), acts=True)
        places = {
            atom(face.text): statements.zone(phrase.parts[0], scope)
            for face, node in self.rules.section("routing").section(key.text)
            if (phrase := self.context.parse(node, "expression"))
        }
        return Routing(key.text, key.span, "", player, places)

    def phase(self, key: Scalar, node: Mapping) -> Phase:
        steps = read_steps(node.get("do"), self.scope)
        if (lines := node.get("next")) and not is_null(lines) and not as_list(lines):
            self.scope.wrong(lines.span, "`next` cannot be empty.", "Name a phase or an ending.")
        return Phase(
            key.text, key.span, node.text("help"), steps, read_transitions(lines, self.scope)
        )

    def pace(self) -> Pace:
        given = {
            key.text: atom(node.text)
            for key, node in self.rules.section("pace")
            if isinstance(node, Scalar)
        }
        return Pace(
            **{name: seconds for name, seconds in given.items() if isinstance(seconds, int)}
        )

    def bot(self) -> BotSpec:
        if given := self.rules.scalar("bot"):
            try:
                return read_bot(given.text, self.rules.section("strategies").entries, (SMART,))
            except UsageError as error:
                self.scope.wrong(given.span, error.message, error.hint)
        return BotSpec()
