"""What the checker knows: of the whole ruleset (`Context`), and at one place in it (`Scope`)."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from dsl.atoms import Atom
from dsl.check.declarations import Declarations
from dsl.check.narrowing import Facts, given
from dsl.diagnostics import Note, Problems, RulesetError, listing
from dsl.model.expressions import Apply, Binder, Bound, Chosen, Definition, Expr
from dsl.model.ruleset import Routing, Value
from dsl.model.steps import Steps
from dsl.model.types import UNKNOWN, Sort, Type, joined
from dsl.parse import Actions, Phrase, Start, parse, words
from dsl.reading.tree import Node, Scalar, is_null
from dsl.source import Span

Parsed = dict[tuple[Scalar, Start, int | None], Phrase]  # With its arity, if an action.


class Mark(NamedTuple):
    """What one step, or a whole list of them, was checked as. The author's lines hang on these."""

    node: Node
    steps: Steps
    before: "Scope"
    after: "Scope"
    is_list: bool


class Context:
    """One pass over a ruleset.

    The types of `let` names and loose dice are learnt from the steps that set them, which may
    stand below a step that reads them. So passes repeat, each starting from the last one's
    `learnt`, until no answer that `ask` gave turns out to be out of date.
    """

    def __init__(
        self,
        declared: Declarations,
        learnt: dict[str, Type],
        parsed: Parsed,
        several_rolled: dict[str, Span],
    ) -> None:
        self.declared = declared
        self.learnt = learnt
        self.parsed = parsed
        self.several_rolled = several_rolled  # The first step to roll several of each loose die.
        self.problems = Problems()
        self.answers: set[tuple[str, Type | None]] = set()
        self.values: dict[str, Value] = {}
        self.formulas: dict[str, tuple[tuple[str, ...], Node]] = {}
        self.definitions: dict[tuple[str, tuple[Type, ...]], Definition] = {}
        self.heights: dict[Definition, int] = {}
        self.expanding: list[str] = []
        self.events: dict[str, tuple[str, Span]] = {}  # Phases, moves, penalties and endings.
        self.routing: dict[str, Routing] = {}
        self.choices: dict[str, Chosen] = {}
        self.actions: Actions = {}
        self.action_steps: dict[str, tuple[Scalar, Node]] = {}
        self.performed: dict[tuple[str, tuple[Type, ...]], str] = {}  # By the sorts of arguments.
        self.first_calls: dict[str, Span] = {}
        self.done_effects: dict[tuple[str, str], Span] = {}  # By kind and attribute.
        self.turns_cards = False
        self.marks: list[Mark] = []
        self.lists: dict[tuple[Atom, ...], Apply] = {}

    def ask(self, name: str) -> Type | None:
        self.answers.add((name, self.learnt.get(name)))
        return self.learnt.get(name)

    def learn(self, name: str, found: Type) -> bool:
        """Widen the name's type to take in `found`, if the two can be joined."""
        known = self.learnt.get(name, UNKNOWN)
        wider = found if known is UNKNOWN else known if found is UNKNOWN else joined(known, found)
        self.learnt[name] = wider or known
        return wider is not None

    @property
    def settled(self) -> bool:
        return all(self.learnt.get(name) == answer for name, answer in self.answers)

    def parse(self, node: Node | None, start: Start) -> Phrase | None:
        if not isinstance(node, Scalar) or is_null(node):
            return None
        if any(name in node.text for name in self.declared.misspelt[:20]):
            return None
        first = next(words(node.text), None) if self.actions and start == "step" else None
        key = (
            node,
            start,
            len(self.actions[first[0]]) if first and first[0] in self.actions else None,
        )
        if key not in self.parsed:
            try:
                self.parsed[key] = parse(node, start, self.actions)
            except RulesetError as error:
                self.problems.add(*error.diagnostics)
                return None
        return self.parsed[key]

    def named(self, what: str) -> list[str]:
        return [name for name, (sort, _) in self.events.items() if sort == what]


@dataclass(frozen=True, eq=False, repr=False)
class Scope:
    context: Context
    player: Expr  # Whose a bare `hand` is.
    names: dict[str, Expr] = field(default_factory=dict)
    piece: Expr | None = None  # Whose a bare `face` is.
    named_piece: Expr | None = None  # Whose a bare `rank` is, if nothing else has that name.
    section: str = ""
    unpicked: tuple[Binder, ...] = ()  # The picks of a move, where they are not made yet.
    acts: bool = False  # Rolls and choices may stand here: it is worked out exactly once.
    facts: Facts = field(default_factory=dict)  # What the tests made on the way here have shown.

    def given(self, test: Expr | None, holds: bool = True) -> "Scope":
        return self.but(facts=given(self.facts, test, holds))

    def but(self, **changes: Any) -> "Scope":
        return replace(self, **changes)

    def binding(self, binder: Binder, span: Span) -> "Scope":
        member = Bound(binder.type, span, binder)
        if binder.named:
            return self.but(names={**self.names, binder.name: member})
        if binder.type.sort is Sort.PLAYER:
            return self.but(player=member, names={**self.names, "player": member})
        return self.but(piece=member) if binder.type.sort in (Sort.PIECE, Sort.UNKNOWN) else self

    def wrong(self, span: Span, message: str, hint: str = "", note: Note | None = None) -> Expr:
        self.context.problems.error(span, message, hint, note)
        return Expr(UNKNOWN, span)

    def knows(self, name: str) -> bool:
        context = self.context
        return name in self.names or name in context.declared.names or bool(context.ask(name))

    def too_soon(self, name: str) -> str:
        """The repair if `name` is a pick that cannot be read here."""
        hint = f"`{name}` is not picked yet. To narrow a pick, test it after `where`."
        return hint if any(binder.name == name for binder in self.unpicked) else ""

    def are_dice(self, piece: Type) -> bool:
        kinds = self.context.declared.kinds
        return piece.sort is Sort.PIECE and all(kinds[k].family == "dice" for k in piece.kinds)

    def attributes(self, piece: Type) -> dict[str, Type]:
        """The attributes that every kind that this piece may be has."""
        first, *others = (self.context.declared.kinds[kind].attributes for kind in piece.kinds)
        shared = dict(first)
        for other in others:
            both = {name: joined(shared[name], other[name]) for name in shared if name in other}
            shared = {name: found for name, found in both.items() if found}
        return {**shared, "kind": Type(Sort.WORD, frozenset(piece.kinds))}

    def reads(self, piece: Type, attribute: str) -> None:
        self.context.declared.read.update((kind, attribute) for kind in piece.kinds)

    def describe(self, found: Type) -> str:
        if found.sort is Sort.WORD:
            words = sorted(value for value in found.values if isinstance(value, str))
            maybe = "a number or " if len(words) < len(found.values) else ""
            return f"{maybe}a word ({listing(words, 'or', 4)})"
        if found.sort is Sort.PIECE:
            return "a die" if self.are_dice(found) else f"one {listing(sorted(found.kinds), 'or')}"
        if found.sort is not Sort.GROUP:
            return str(found.sort.value)
        plural = {Sort.PIECE: "pieces", Sort.PLAYER: "players", Sort.WORD: "words"}
        plural |= {Sort.TRUTH: "truths", Sort.GROUP: "sets", Sort.RANKING: "rankings"}
        members = "dice" if self.are_dice(found.member) else plural.get(found.member.sort)
        return "a zone" if found.whole else f"a group of {members or 'numbers'}"


def written(span: Span) -> str:
    """The author's own text, to quote in a message."""
    text = " ".join(span.source.text[span.start : span.end].split())
    return f"`{text[:57]}...`" if len(text) > 60 else f"`{text}`" if text else "This"
