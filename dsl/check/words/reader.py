"""Read the section `words`, entry by entry."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from dsl.check import calls, expressions, groups
from dsl.check.fitting import fit_players
from dsl.check.scope import Context, Scope
from dsl.check.words.anchors import Anchor, Anchors
from dsl.check.words.cases import read_cases, shown
from dsl.check.words.paragraphs import applies, check_pictures, pictured
from dsl.diagnostics import Problems, RulesetError, suggest
from dsl.limits import MAX_LINES
from dsl.model import expressions as e
from dsl.model.ruleset import Kind, Ruleset
from dsl.model.steps import Step
from dsl.model.types import NUMBER, PLAYER, PLAYERS, TRUTH, UNKNOWN, Sort
from dsl.model.walk import children, find
from dsl.model.words import Case, Cases, EndingWords, Line, MoveWords, Total, Words
from dsl.reading.merge import NAME, bare_name
from dsl.reading.texts import SAID_OF_A_MOVE, paragraphs_in, texts_in
from dsl.reading.translations import language_code
from dsl.reading.tree import Mapping, Node, Scalar, Sequence, as_list, scalars_in, scalars_under

IsOwn = Callable[[Node], bool]


def read_words(
    written: Mapping, rules: Ruleset, context: Context, is_own: IsOwn, problems: Problems
) -> tuple[Words, Mapping]:
    """The words that fit, and the section without those that have fallen away."""
    reader = _Reader(written, rules, context, is_own, problems)
    for value in rules.values.values():
        if isinstance(value.start, e.Literal) and value.start.value == -1:
            reader.words.empty[value.name] = -1
    if not written.entries:
        return reader.words, written
    reader.read()
    kept = _pruned(written, reader.fallen)
    assert isinstance(kept, Mapping)
    texts = {name: node.text for name, node in texts_in(kept).items()}
    for name, node, text in paragraphs_in(kept):
        if text not in reader.left_out:
            is_example = isinstance(node, Mapping) and node.get("example") is not None
            reader.words.paragraphs[name] = is_example or name.endswith(".example")
    language, amended = _language(kept, problems), kept.text("amended").lower() == "true"
    return replace(reader.words, language=language, texts=texts, amended=amended), kept


def _language(words: Mapping, problems: Problems) -> str:
    if (written := words.scalar("language")) is None:
        return "en"
    if not (code := language_code(written.text)):
        message = f"`{written.text}` is not the code of a language, so plurals go as in English."
        problems.warn(written.span, message, "Write a code such as `ro`, `fa` or `de`.")
    return code or "en"


def _is_in_label(kind: Kind, attribute: str) -> bool:
    return any(
        card.attributes.get("name", "") == "" or attribute in ("name", *card.state, *card.named_by)
        for card in kind.varieties
    )


class _Unfit(Exception):
    """The entry at hand cannot be used."""


class _Reader:
    def __init__(
        self, written: Mapping, rules: Ruleset, context: Context, is_own: IsOwn, problems: Problems
    ) -> None:
        self.written, self.rules, self.context = written, rules, context
        self.is_own, self.problems = is_own, problems
        self.words = Words()
        self.fallen: set[Node] = set()
        self.hung = 0
        self.left_out: set[Node] = set()  # The texts of paragraphs whose `if` does not hold.
        self.remembered: set[str] = set()
        self.taken: set[str] = set()  # Names of the words' own that the rules have come to use.
        self.scope = Scope(context, e.Apply(PLAYER, rules.span, "you"))

    def read(self) -> None:
        written, show = self.written, self.written.section("show")
        self.anchors = Anchors(self.context)
        self.has_routed = any(found.name == "routed" for found in find(e.Apply, self.rules))
        readers: list[tuple[Mapping, Callable[[Scalar, Node], None]]] = [
            (written.section("define"), self.definition),
            (written.section("remember"), self.remembering),
            (written.section("lines"), self.line),
            (written.section("moves"), self.move),
            (written.section("endings"), self.ending),
            (show.section("totals"), self.total),
            (show.section("empty"), self.empty),
        ]
        for section, read in readers:
            for key, node in section:
                with self.entry(node):
                    read(key, node)
        for name in scalars_in(show.get("hide")):
            with self.entry(name):
                self.hide(name)
        self.sheet(show.section("sheet"))
        self.how_to_play()

    @contextmanager
    def entry(self, node: Node) -> Iterator[None]:
        outer, found = self.context.problems, Problems()
        self.context.problems = found
        try:
            yield
            self.settle()
        except RulesetError as error:
            found.add(*error.diagnostics)
            self.fallen.add(node)
        except _Unfit:
            self.fallen.add(node)
        finally:
            self.context.problems = outer
        if any(map(self.is_own, scalars_under(node))):
            self.problems.add(*found)

    def settle(self, *parts: e.Expr | None, node: Node | None = None) -> None:
        """To be called before anything of an entry is kept."""
        for found in find(e.Expr, *parts):
            if isinstance(found, e.Apply) and found.name == "routed" and not self.has_routed:
                message = "`routed` is counted only in a game whose rules read it."
                self.scope.wrong(found.span, message, "Count the dice before the step instead.")
            if UNKNOWN in (found.type, found.type.of):  # Reported at an earlier use.
                raise _Unfit
        names = (name for text in scalars_under(node) for name in NAME.findall(text.text))
        if self.context.problems.failed or (self.taken and not self.taken.isdisjoint(names)):
            raise _Unfit

    def cases(self, name: str, node: Node | None, scope: Scope, aloud: bool = True) -> Cases:
        """What is remembered may be a secret, which only a line said aloud makes known."""
        found = read_cases(name, node, scope, self.remembered if aloud else ())
        self.settle(*(part for c in found for part in (c.test, *c.values.values())), node=node)
        return found

    def optional(self, node: Node | None, scope: Scope) -> e.Expr | None:
        test = expressions.optional(node, TRUTH, scope)
        self.settle(test, node=node)
        return test

    def known(self, key: Scalar, what: str, names: list[str]) -> None:
        if key.text not in names:
            message = f"There is no {what} called `{key.text}`."
            self.scope.wrong(key.span, message, suggest(key.text, names))
        self.settle()

    def definition(self, key: Scalar, node: Node) -> None:
        """They are checked where they are used, as those of the rules are."""
        context, name = self.context, bare_name(key.text)
        heading = calls.heading(key, "A definition", context) if "(" in key.text else [name]
        if self.scope.knows(name):
            self.taken.add(name)
            self.scope.wrong(key.span, f"The rules have a `{name}` already.", "Rename this one.")
        self.settle(node=node)
        context.declared.declare(context.declared.names, name, key.span, "a definition")
        context.formulas[name] = (tuple(heading[1:]), node)

    def hang(self, key: Scalar, node: Node, line: Callable[[Mapping, Scope], Line]) -> list[Anchor]:
        entry = node if isinstance(node, Mapping) else Mapping(node.span, {})
        anchors, lines = self.anchors.of(key, entry) if self.hung <= MAX_LINES else [], []
        before, self.hung = self.hung, self.hung + max(len(anchors), 1)
        if before <= MAX_LINES < self.hung:
            self.scope.wrong(
                key.span, f"Lines hang at more places than the limit of {MAX_LINES:,}."
            )
        self.settle()
        if not anchors:
            raise _Unfit
        for anchor in anchors:
            test = self.optional(entry.get("if"), anchor.scope)
            lines.append(line(entry, anchor.scope.given(test))._replace(test=test))
        for anchor, made in zip(anchors, lines, strict=True):
            self.words.lines.setdefault((anchor.moment, anchor.step), []).append(made)
        return anchors

    def needed(self, key: Scalar, entry: Mapping, name: str) -> Node:
        if (node := entry.get(name)) is None:
            self.scope.wrong(key.span, f"This has no `{name}`.", "Fill it in.")
            raise _Unfit
        return node

    def remembering(self, key: Scalar, node: Node) -> None:
        def line(entry: Mapping, scope: Scope) -> Line:
            value = shown(self.needed(key, entry, "as"), scope)
            self.settle(value, node=entry.get("as"))
            return Line("remember", (Case(key.text, key.span, None, {key.text: value}),))

        try:
            self.hang(key, node, line)
        except _Unfit:
            if self.is_own(key):  # Its uses are no further mistakes.
                self.remembered.add(key.text)
            raise
        self.remembered.add(key.text)

    def line(self, key: Scalar, node: Node) -> None:
        def line(entry: Mapping, scope: Scope) -> Line:
            hold, name = entry.text("hold").lower() == "true", f"lines.{key.text}"
            said = (
                entry.get("say")
                if hold or entry.get("instead of")
                else self.needed(key, entry, "say")
            )
            to = entry.get("to")
            hearers = fit_players(expressions.read(to, scope), scope) if to else None
            self.settle(hearers, node=to)
            cases = (
                self.cases(name, said, scope) if said else (Case(name, key.span, None, {}),) * hold
            )
            return Line("line", cases, to=hearers, hold=hold)

        anchors = self.hang(key, node, line)
        if isinstance(node, Mapping) and node.get("instead of"):
            steps = find(Step, *(step for anchor in anchors for step in anchor.steps), within=False)
            self.words.quiet.update(step.text for step in steps)

    def move(self, key: Scalar, node: Node) -> None:
        moves = {name: move.picks for name, move in self.rules.moves.items()}
        moves |= {name: (chosen.pick,) for name, chosen in self.context.choices.items()}
        self.known(key, "move", list(moves))
        if not isinstance(node, Mapping):
            return
        picks, scope, move = moves[key.text], self.scope, self.rules.moves.get(key.text)
        for pick in picks:  # A pick that is refused has not passed its test.
            scope = groups.picked(scope, replace(pick, test=None), key.span)
        found = self.words.moves[key.text] = MoveWords(tuple(pick.binder for pick in picks), {})
        for what, said in ((what, node.get(what)) for what in SAID_OF_A_MOVE):
            with self.entry(said or Mapping(key.span, {})):
                if said and what == "wrong" and not (move and move.right):
                    hint = "For a move that is not allowed, write `refused`."
                    self.scope.wrong(node.key(what).span, "This move has no `right` test.", hint)
                within = self.scope.but(unpicked=found.binders) if what == "ask" else scope
                if cases := self.cases(
                    f"moves.{key.text}.{what}", said, within, what in ("say", "wrong")
                ):
                    found.cases[what] = cases
        for name, prompt in node.section("picks"):
            with self.entry(prompt):
                self.known(name, "pick of this move", [binder.name for binder in found.binders])
        if zone := node.scalar("token"):
            with self.entry(zone):
                if picks:
                    self.scope.wrong(zone.span, "A move with a `pick` cannot be a token.")
                zones = self.rules.zones.values()
                shared = [one.name for one in zones if not (one.per_player or one.keys)]
                self.known(zone, "shared zone", shared)
                self.words.tokens[key.text] = zone.text

    def ending(self, key: Scalar, node: Node) -> None:
        match = self.rules.match
        self.known(key, "ending", [*self.rules.endings, *([match.ending.name] if match else [])])
        winners, losers = e.Binder("winners", PLAYERS), e.Binder("losers", PLAYERS)
        scope = self.scope.binding(winners, key.span).binding(losers, key.span)
        cases = self.cases(f"endings.{key.text}", node, scope)
        self.words.endings[key.text] = EndingWords(winners, losers, cases)

    def total(self, key: Scalar, node: Node) -> None:
        player = e.Binder("player", PLAYER, named=False)
        value = shown(node, self.scope.binding(player, key.span))
        self.settle(value, node=node)
        self.words.totals[key.text] = Total(player if _reads(value, player) else None, value)

    def empty(self, key: Scalar, node: Node) -> None:
        self.known(key, "value", list(self.rules.values))
        if isinstance(node, Scalar) and node.value is not None:
            self.words.empty[key.text] = node.value

    def hide(self, name: Scalar) -> None:
        rules = self.rules
        cards = (kind for kind in rules.kinds.values() if kind.family == "cards")
        attributes = {
            f"{kind.name}.{one}": (kind, one) for kind in cards for one in kind.attributes
        }
        if name.text in attributes and _is_in_label(*attributes[name.text]):
            message = f"`{name.text}` cannot be hidden, since players know the cards by it."
            self.scope.wrong(name.span, message, "A card without a `name` goes by all that it has.")
        names = [*rules.values, *rules.zones, *rules.phases, *attributes]
        self.known(name, "value, zone, phase or attribute", names)
        self.words.hidden.add(name.text)

    def sheet(self, sheet: Mapping) -> None:
        lists = self.rules.lists
        for row in scalars_in(sheet.get("rows")):
            assert row.value is not None
            self.words.sheet_rows.extend(lists.get(row.text, (row.value,)))
        for node in as_list(sheet.get("entries")):
            key = Scalar(node.span, "sheet", "sheet")

            def line(entry: Mapping, scope: Scope, key: Scalar = key) -> Line:
                amount = expressions.read(self.needed(key, entry, "add"), scope, NUMBER)
                whose = expressions.optional(entry.get("for"), PLAYER, scope) or scope.player
                values: dict[str, e.Expr | None] = {"add": amount, "for": whose}
                if row := entry.scalar("row"):
                    values["row"] = self.row(row, scope)
                self.settle(*values.values(), node=entry.without("before", "after", "in"))
                return Line("entry", (Case("", key.span, None, values),))

            with self.entry(node):
                self.hang(key, node, line)

    def row(self, row: Scalar, scope: Scope) -> e.Expr:
        """A row may have a name that the rules know nothing of, such as `bonus`."""
        if row.value in self.words.sheet_rows and row.text not in scope.names:
            return e.Literal(replace(NUMBER, sort=Sort.WORD), row.span, row.value)
        found = shown(row, scope)
        if found.type.sort not in (Sort.NUMBER, Sort.WORD, Sort.UNKNOWN):
            scope.wrong(row.span, "A row goes by a number or a word.")
        return found

    def how_to_play(self) -> None:
        paragraphs = list(paragraphs_in(self.written))
        known = pictured(self.rules, self.words.tokens) if paragraphs else {}
        for _, node, text in paragraphs:
            with self.entry(node):
                if not isinstance(text, Scalar):
                    self.scope.wrong(node.span, "This has no `say` or `example`.", "Fill it in.")
                    continue
                check_pictures(text, known, self.context.problems)
                if isinstance(node, Mapping) and not applies(node, self.scope):
                    self.left_out.add(text)


def _reads(part: object, binder: e.Binder) -> bool:
    """Every definition is handed a player, whether or not it reads anything of theirs."""
    if isinstance(part, e.Use):
        pairs = zip(part.definition.parameters, part.arguments, strict=True)
        return any(_reads(given, binder) and _reads(part.definition.body, p) for p, given in pairs)
    if isinstance(part, e.Bound):
        return part.binder is binder
    return any(_reads(child, binder) for child in children(part))


def _pruned(node: Node, fallen: set[Node]) -> Node:
    if isinstance(node, Sequence):
        items = tuple(_pruned(item, fallen) for item in node.items if item not in fallen)
        return replace(node, items=items)
    if isinstance(node, Scalar):
        return node
    kept = {k.text: (k, _pruned(inner, fallen)) for k, inner in node if inner not in fallen}
    return replace(node, entries=kept)
