"""Check a whole ruleset, section by section. The tree has been resolved and has the right shape."""

from dsl.atoms import atom
from dsl.bots import read_bot
from dsl.check import calls, expressions, groups, statements
from dsl.check.declarations import Declarations
from dsl.check.fitting import fit, mismatch, single, unknown
from dsl.check.nesting import check_nesting
from dsl.check.scope import Context, Parsed, Scope
from dsl.check.secrets import check_strategies
from dsl.check.steps import phrases, read_steps, read_transitions
from dsl.diagnostics import Problems, UsageError, suggest
from dsl.limits import MAX_CALL_DEPTH
from dsl.model.expressions import Apply, Binder, Bound, Expr, Literal, Pick
from dsl.model.ruleset import (
    Advice,
    BotSpec,
    Declared,
    Ending,
    Move,
    Penalty,
    Phase,
    Routing,
    Ruleset,
    Strategy,
    Tiebreak,
    Value,
)
from dsl.model.types import NUMBER, PLAYER, TRUTH, UNKNOWN, Sort, Type, type_of
from dsl.parse import Phrase
from dsl.reading.merge import OUTCOMES
from dsl.reading.tree import Mapping, Node, Scalar, as_list, is_null
from dsl.source import Span


def check_ruleset(
    rules: Mapping, problems: Problems, parsed: Parsed, read: set[tuple[str, str]] | None = None
) -> Ruleset:
    """The result may be played only if `problems` has no error.

    Each attribute that the rules read is added to `read`, with its kind.
    """
    declared = Declarations(rules, problems, read)
    learnt: dict[str, Type] = {}
    written_out, several_rolled = declared.written_out, dict[str, Span]()
    for _ in range(MAX_CALL_DEPTH):
        declared.written_out = written_out
        context = Context(declared, learnt, parsed, several_rolled)
        ruleset = _Pass(context).ruleset()
        if context.settled:
            break
    problems.add(*context.problems)
    if not problems.failed and (not context.settled or UNKNOWN in learnt.values()):
        vague = {name for name, answer in context.answers if answer in (None, UNKNOWN)} & set(
            learnt
        )
        message = f"It cannot be worked out what sort of thing `{min(vague or learnt)}` is."
        problems.error(rules.span, message, "Declare it under `values`, and `set` it.")
    if not problems.failed:
        check_nesting(ruleset, problems)
        check_strategies(ruleset, problems)
    return ruleset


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
        for key, node in rules.section("values"):
            self.value(key, node)
        context.routing = {key.text: self.routing(key) for key, _ in rules.section("routing")}
        setup = read_steps(rules.get("setup"), scope.but(section="setup"))
        phases = {key.text: self.phase(key, node) for key, node in declared.mappings("phases")}
        moves = {key.text: self.move(key, node) for key, node in declared.mappings("moves")}
        penalties = {
            key.text: Penalty(key.text, key.span, "", read_steps(node, scope))
            for key, node in rules.section("penalties")
        }
        endings = {key.text: self.ending(key, node) for key, node in self.endings()}
        tiebreaks = tuple(
            Tiebreak(line.text, statements.ranked_players(line.parts[0], scope))
            for line in phrases(rules.get("tiebreaks"), "expression", scope)
        )
        strategies = {k.text: self.strategy(k, n, moves) for k, n in rules.section("strategies")}
        measures = {key.text: self.measure(node) for key, node in rules.section("measures")}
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
            results={n: found for n, found in context.learnt.items() if n not in declared.kinds},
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
        for key, what in [*((key, "an ending") for key, _ in self.endings()), *named]:
            self.declared.declare(self.context.events, key.text, key.span, what)

    def optional(self, node: Node | None, wanted: Type, scope: Scope) -> Expr | None:
        return expressions.read(node, scope, wanted) if node else None

    def value(self, key: Scalar, node: Node) -> None:
        given = (
            node if isinstance(node, Mapping) else Mapping(node.span, {}).with_entry("start", node)
        )
        layout, words = self.declared.layout(given), self.declared.set_of(given.get("one_of"))
        if layout is None or (words is None and given.get("one_of")):
            return
        wanted, scope = type_of(*words) if words else UNKNOWN, self.scope.but(section="start")
        first = words[0] if words else 0
        start = self.optional(given.get("start"), wanted, scope)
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

    def move(self, key: Scalar, node: Mapping) -> Move:
        scope, picks = self.scope, list[Pick]()
        for line in phrases(node.get("pick"), "expression", scope):
            picks.append(groups.pick(line.parts[0], scope))
            if any(pick.binder.name == picks[-1].binder.name for pick in picks[:-1]):
                scope.wrong(line.span, f"Two picks are called `{picks[-1].binder.name}`.")
            scope = groups.picked(scope, picks[-1], line.span)
        if wrong := node.scalar("wrong"):
            statements.penalty_exists(wrong.text, wrong.span, scope)
            if node.get("right") is None:
                hint = "Add `right:` with the condition."
                scope.wrong(node.key("wrong").span, "Nothing says when this move is wrong.", hint)
        on_timeout = node.text("on_timeout").lower() == "true"
        if on_timeout and picks:
            scope.wrong(
                node.key("on_timeout").span, "Silence cannot count as a move with a `pick`."
            )
        if len(picks) < len(as_list(node.get("pick"))):  # Its names must not be reported again.
            scope = scope.but(piece=Expr(UNKNOWN, node.span))
        before = self.scope.but(unpicked=tuple(pick.binder for pick in picks))
        return Move(
            key.text,
            key.span,
            node.text("help"),
            when=self.optional(node.get("when"), TRUTH, before),
            picks=tuple(picks),
            right=self.optional(node.get("right"), TRUTH, scope),
            steps=read_steps(node.get("do"), scope),
            wrong=node.text("wrong"),
            next=read_transitions(node.get("next"), scope),
            on_timeout=on_timeout,
        )

    def ending(self, key: Scalar, node: Mapping) -> Ending:
        outcomes = [outcome for outcome in OUTCOMES if node.get(outcome)]
        if not outcomes:
            hint = "Add `winner:`, `loser:` or `draw: true`."
            self.scope.wrong(key.span, "This ending does not say who wins.", hint)
        elif len(outcomes) > 1:
            message = f"An ending has either `{outcomes[0]}` or `{outcomes[1]}`."
            hint = "Naming the winners makes all others lose, and the other way round."
            self.scope.wrong(node.key(outcomes[1]).span, message, hint)
        outcome, who = outcomes[0] if outcomes else "draw", None
        if outcome != "draw" and (phrase := self.context.parse(node.get(outcome), "expression")):
            who = statements.ranked_players(phrase.parts[0], self.scope)
        when = self.optional(node.get("when"), TRUTH, self.scope)
        return Ending(
            key.text, key.span, "", when, outcome, who, node.text("when"), node.text(outcome)
        )

    def strategy(self, key: Scalar, node: Node, moves: dict[str, Move]) -> Strategy:
        if key.text == "random" or any(sign in key.text for sign in ",="):
            hint = "`random` is built in, and `,` and `=` have a meaning in `--bot`."
            self.scope.wrong(key.span, f"A strategy cannot be called `{key.text}`.", hint)
        picks = {name: move.picks for name, move in moves.items()}
        picks |= {name: (chosen.pick,) for name, chosen in self.context.choices.items()}
        lines = (self.advice(line, picks) for line in phrases(node, "advice", self.scope))
        return Strategy(key.text, key.span, "", tuple(filter(None, lines)))

    def advice(self, line: Phrase, picks: dict[str, tuple[Pick, ...]]) -> Advice | None:
        choose, named, rank, score, where, chance, test = line.parts
        move = f"choose {named.text}" if choose else named.text
        if move not in picks:
            if move not in self.context.named("a move"):
                self.scope.wrong(
                    named.span, f"There is no move called `{move}`.", suggest(move, picks)
                )
            return None
        scope, binders = (
            self.scope.but(section="strategies"),
            tuple(pick.binder for pick in picks[move]),
        )
        for one in picks[move]:
            scope = groups.picked(scope, one, line.span)
        if len(binders) < len(as_list(self.rules.section("moves").section(move).get("pick"))):
            return None
        if not binders and (rank or where):
            message = f"`{move}` picks nothing, so there is nothing to rank or filter."
            scope.wrong((rank or where).span, message, "For a condition, write `if`.")
        before = self.scope.but(unpicked=binders, section="strategies")
        return Advice(
            line.span,
            line.text,
            move,
            binders,
            test=expressions.fitted(test, TRUTH, before) if test else None,
            where=expressions.fitted(where, TRUTH, scope) if where else None,
            score=expressions.fitted(score, NUMBER, scope) if score else None,
            lowest=rank.text == "lowest",
            times=expressions.fitted(chance.parts[0], NUMBER, before) if chance.parts[1:] else None,
            out_of=expressions.fitted(chance.parts[-1], NUMBER, before) if chance else None,
        )

    def measure(self, node: Node) -> Expr:
        scope = self.scope.but(section="measures")
        found = expressions.read(node, scope)
        return found if found.type == TRUTH else fit(found, NUMBER, scope)

    def bot(self) -> BotSpec:
        if given := self.rules.scalar("bot"):
            try:
                return read_bot(given.text, self.rules.section("strategies").entries)
            except UsageError as error:
                self.scope.wrong(given.span, error.message, error.hint)
        return BotSpec()
