"""Apply a variant to a ruleset: RFC 7386, plus edits to lists of steps."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from dsl.diagnostics import Note, Problems, listing, suggest
from dsl.reading.outdated import without_outdated_words
from dsl.reading.tree import Mapping, Node, Scalar, Sequence, as_list, is_null, plain, scalar
from dsl.source import Source, Span

Path = tuple[str, ...]
Steps = tuple[Node, ...]

EDITS = {
    "prepend": "Adds steps at the start of the list.",
    "append": "Adds steps at the end of the list.",
    "before": "`before: {OLD STEP: NEW STEP}` adds steps before one, found by its text or `name`.",
    "after": "`after: {OLD STEP: NEW STEP}` adds steps after one, found by its text or `name`.",
    "replace": "`replace: {OLD STEP: NEW STEP}` replaces one, found by its text or `name`.",
}
STEP_SECTIONS = ("setup", "phases", "moves", "actions", "penalties")
OUTCOMES = ("winner", "loser", "draw")
_USED_BY_NAME = {"options": "option", "dice": "die", "cards": "kind of card", "tokens": "token"}
_USED_BY_NAME |= {"zones": "zone", "values": "value", "define": "definition", "phases": "phase"}
_USED_BY_NAME |= {"routing": "routing table", "moves": "move", "penalties": "penalty"}
_USED_BY_NAME |= {"actions": "action"}
_SHARING_NAMES = (
    ("options", "dice", "cards", "tokens", "zones", "values", "define"),
    ("phases", "moves", "penalties", "end"),
)
NAME = re.compile(r"[\w\u0100-\U0010ffff]+")  # `\w` alone would split it at a joiner or a mark.
FIXED = ("variants", "extends", "use", "format")  # A variant cannot change these.
PROSE = ("game", "summary", "examples")  # These have no bearing on play.


@dataclass(frozen=True, slots=True)
class _Edit:
    variant: str
    span: Span


class Merger:
    """Remembers what each variant changed, to warn when a later one overwrites it."""

    def __init__(self, problems: Problems) -> None:
        self.problems = problems
        self.variant = ""
        self.house: Source | None = None
        self.editing = True  # A new name may be a slip for an old one. Over a library it is not.
        self.changed: dict[Path, _Edit] = {}  # The first edit at or under each path.
        self.deleted: dict[Path, _Edit] = {}
        self.added: dict[Node, _Edit] = {}  # The steps that edits have put into lists.
        self.mentions = cache(lambda source: Counter(NAME.findall(source.text)))

    def apply(self, rules: Mapping, patch: Mapping, variant: str = "") -> Mapping:
        self.variant = variant
        # An inherited variant knows nothing of the steps that the extending file has written.
        inherited = variant and patch.span.source is not rules.span.source
        self.house = rules.span.source if inherited else None
        rules = without_outdated_words(rules, patch)
        return self.mapping(self.giving_way(rules, patch), patch, ())

    def lay_over(self, libraries: Mapping, rules: Mapping) -> Mapping:
        self.editing = False
        merged = self.apply(libraries, rules)
        self.editing = True
        return merged

    def giving_way(self, rules: Mapping, patch: Mapping) -> Mapping:
        """Without the parts of libraries whose names the patch gives to another sort of thing."""
        for sections in _SHARING_NAMES:
            given = {
                bare_name(key.text): (section, key)
                for section in sections
                for key, node in patch.section(section)
                if not is_null(node)
            }
            for section in sections:
                displaced = []
                for old, _ in rules.section(section):
                    place, key = given.get(name := bare_name(old.text), (section, old))
                    if key is old or not old.span.source.used_at:
                        continue
                    if place != section and patch.section(section).get(old.text) is None:
                        displaced.append(old.text)
                    arities = {len(parameters_in(one.text)) for one in (key, old)}
                    if place != section or len(arities) > 1:  # It may be an accident.
                        message = f"This takes the place of `{old.text}` in {old.span.source.name}."
                        self.problems.causes[name] = Note(key.span, message)
                if displaced:
                    rules = rules.with_entry(section, rules.section(section).without(*displaced))
        return rules

    def mapping(self, target: Mapping, patch: Mapping, path: Path) -> Mapping:
        if path in (("define",), ("actions",)):
            target, patch = _matched_by_name(target, patch)
        entries = dict(target.entries)
        for key, value in patch:
            name, old = key.text, target.get(key.text)
            here = (*path, name)
            if is_null(value) and (self.editing or old):
                self.delete(target, key, here)
                entries.pop(name, None)
                continue
            if len(path) == 1 and path[0] in _USED_BY_NAME and old is None and self.editing:
                self.new_name(key, _USED_BY_NAME[path[0]], target)
            if _is_outcome(here):
                for other in OUTCOMES:
                    if other != name and patch.get(other) is None:
                        entries.pop(other, None)
            # Messages about a key point at the file that gave it its value.
            kept = isinstance(old, Mapping) and isinstance(value, Mapping)
            entries[name] = (target.key(name) if kept else key, self.merge(old, value, here))
        return Mapping(target.span, entries, patch.bracketed)

    def merge(self, old: Node | None, patch: Node, path: Path) -> Node:
        if old is None and not self.editing and not (is_steps(path) and _is_edit(patch)):
            return patch
        if not isinstance(patch, Mapping):
            kept = _library_setup(old, patch) if path == ("setup",) else ()
            if is_steps(path) and any(not step.span.source.used_at for step in as_list(old)):
                self.dropping(as_list(old), patch.span)
                self.replacing(path, patch.span)
            self.record(path, patch.span, overwrites=old is None or plain(old) != plain(patch))
            return Sequence(patch.span, (*kept, *as_list(patch))) if kept else patch
        if len(path) == 2 and path[0] == "variants":
            return patch
        if isinstance(old, Mapping):
            return self.mapping(old, patch, path)
        if is_steps(path):
            return self.steps(old, patch, path)
        self.record(path, patch.span)
        return self.mapping(Mapping(patch.span, {}), patch, path)

    def new_name(self, key: Scalar, what: str, section: Mapping) -> None:
        """One that its file never mentions again, and that is nearly an old one, is a slip."""
        own = (old.text for old, _ in section if not old.span.source.used_at)
        if self.mentions(key.span.source)[bare_name(key.text)] == 1 and (
            hint := suggest(key.text, own, "")
        ):
            message = f"There is no {what} `{key.text}` to change, so this adds one."
            self.problems.warn(key.span, message, hint)

    def replacing(self, path: Path, span: Span) -> None:
        """What relied on the old steps fails in the other file, so its messages point back here."""
        note = Note(span, "This replaces all the steps there. To add to them, write `append:`.")
        self.problems.causes[".".join(path)] = note
        self.problems.replaced = self.problems.replaced or note

    def delete(self, target: Mapping, key: Scalar, path: Path) -> None:
        gone = any(path[:length] in self.deleted for length in range(1, len(path) + 1))
        if key.text in target.entries:
            self.record(path, key.span)
            self.deleted[path] = _Edit(self.variant, key.span)
            self.problems.causes[key.text] = Note(key.span, f"`{key.text}` is deleted here.")
        elif not gone and not _is_outcome(path) and path[0] != "words":
            otherwise = "`null`, or no value at all, deletes. For an empty one, write `{}`."
            hint = suggest(key.text, target.entries, otherwise)
            self.problems.warn(key.span, f"There is no `{'.'.join(path)}` to delete.", hint)

    def record(self, path: Path, span: Span, overwrites: bool = True) -> None:
        if not self.variant or path[0] in (*PROSE, "words") or path[-1] == "help":
            return
        slot = (*path[:-1], "winner") if _is_outcome(path) else path
        if overwrites:
            self.warn(self.changed.get(slot) or self.deleted.get(path), span)
        for length in range(1, len(slot) + 1):
            self.changed.setdefault(slot[:length], _Edit(self.variant, span))

    def warn(self, earlier: _Edit | None, span: Span) -> None:
        if earlier and earlier.variant != self.variant:
            message = f"Variant `{self.variant}` overwrites an edit of `{earlier.variant}`."
            note = Note(earlier.span, f"`{earlier.variant}` changed it here.")
            self.problems.warn(span, message, "The later variant counts.", note)

    def dropping(self, steps: Steps, span: Span) -> None:
        if own := next((step for step in _within(steps) if step.span.source is self.house), None):
            message = f"Variant `{self.variant}` drops this step."
            hint = f"Redefine `{self.variant}` under `variants` here, or delete it with `null`."
            self.problems.warn(own.span, message, hint, Note(span, "It puts this in its place."))

    def steps(self, old: Node | None, patch: Mapping, path: Path) -> Node:
        steps = as_list(old)
        for key, value in patch:
            self.record(path, key.span, overwrites=False)
            if key.text not in EDITS:
                message = f"`{key.text}` is not a way to edit a list of steps."
                otherwise = f"Use {listing(EDITS, 'or')}; or start each step with `- `."
                self.problems.error(key.span, message, suggest(key.text, EDITS, otherwise))
            elif key.text == "prepend":
                steps = (*self.adding(as_list(value)), *steps)
            elif key.text == "append":
                steps = (*steps, *self.adding(as_list(value)))
            elif not isinstance(value, Mapping):
                hint = f"Write `{key.text}: {{old step: new step}}`."
                self.problems.error(value.span, f"`{key.text}` needs the name of a step.", hint)
            else:
                steps = self.at_steps(steps, key.text, value, path)
        return Sequence(patch.span, steps)

    def adding(self, steps: Steps) -> Steps:
        self.added |= {step: _Edit(self.variant, step.span) for step in steps}
        return steps

    def at_steps(self, steps: Steps, edit: str, changes: Mapping, path: Path) -> Steps:
        """All in one pass, so that many edits to a long list take no longer than reading them."""
        called: dict[str, list[Node]] = {}
        _index(steps, called, frozenset())
        additions: dict[str, Steps] = {}
        for name, new in changes:
            wanted = " ".join(name.text.split())
            found = called.get(wanted, [])
            if not found:
                message = f"`{'.'.join(path)}` has no step `{wanted}`."
                self.problems.error(name.span, message, suggest(wanted, called))
            elif len(found) > 1:
                message = f"`{'.'.join(path)}` has more than one step `{wanted}`."
                self.problems.error(name.span, message, "Give the one that you mean a `name`.")
            elif edit == "replace":
                self.dropping(tuple(found), name.span)
                self.warn(next(filter(None, map(self.added.get, _within(found))), None), name.span)
                additions[wanted] = self.adding(_replacement(wanted, name.span, new, path))
            else:
                additions[wanted] = self.adding(as_list(new))
        return _splice(steps, edit, additions, frozenset())


def bare_name(heading: str) -> str:
    """The name of a definition or an action, without its parameters."""
    return heading.partition("(")[0].strip()


def parameters_in(heading: str) -> list[str]:
    return NAME.findall(heading.partition("(")[2])


def _matched_by_name(target: Mapping, patch: Mapping) -> tuple[Mapping, Mapping]:
    """Both, with one heading for each name. New steps bring theirs; an edit keeps the old one."""
    headings = {bare_name(old): old for old in target.entries if old not in patch.entries}
    renamed, entries = {}, {}
    for key, value in patch:
        old = None if key.text in target.entries else headings.pop(bare_name(key.text), None)
        if old and (is_null(value) or _is_edit(value)):
            key = Scalar(key.span, old, old)
        elif old:
            renamed[old] = key.text
        entries[key.text] = (key, value)
    kept = {renamed.get(name, name): entry for name, entry in target.entries.items()}
    return Mapping(target.span, kept), Mapping(patch.span, entries, patch.bracketed)


def _is_edit(node: Node) -> bool:
    return isinstance(node, Mapping) and not EDITS.keys().isdisjoint(node.entries)


def _library_setup(old: Node | None, new: Node) -> Steps:
    """A new `setup` comes after that of the libraries, less any step that it gives again."""
    again = {_step_name(step) for step in _within(as_list(new))} - {""}
    borrowed = (step for step in as_list(old) if step.span.source.used_at)
    return tuple(step for step in borrowed if _step_name(step) not in again)


def _replacement(name: str, span: Span, new: Node, path: Path) -> Steps:
    """The new steps keep the old name, so that later variants still find their place."""
    if path[-1] == "next" or path[0] in ("tiebreaks", "strategies"):
        return as_list(new)
    body = new if isinstance(new, Sequence) else Sequence(new.span, as_list(new))
    return (Mapping(span, {}).with_entry("name", scalar(name, span)).with_entry("do", body),)


def _is_outcome(path: Path) -> bool:
    return path[0] == "end" and path[-1] in OUTCOMES


def is_steps(path: Path) -> bool:
    match path:
        case ("setup" | "tiebreaks",) | ("penalties" | "actions" | "strategies", _):
            return True
        case ("phases" | "moves", _, "do" | "next"):
            return True
    return False


def _step_name(step: Node) -> str:
    """A step goes by its `name`, or else by its own text."""
    text = step.text("name") if isinstance(step, Mapping) else ""
    return " ".join((step.text if isinstance(step, Scalar) else text).split())


def _inner(step: Node) -> Steps:
    return as_list(step.get("do")) + as_list(step.get("else")) if isinstance(step, Mapping) else ()


def _within(steps: Iterable[Node]) -> Iterator[Node]:
    for step in steps:
        yield step
        yield from _within(_inner(step))


def _index(steps: Steps, called: dict[str, list[Node]], outer: frozenset[str]) -> None:
    """A step within a block of the same name goes by that block."""
    for step in steps:
        if (name := _step_name(step)) and name not in outer:
            called.setdefault(name, []).append(step)
        _index(_inner(step), called, outer | {name})


def _splice(steps: Steps, edit: str, additions: dict[str, Steps], outer: frozenset[str]) -> Steps:
    result: list[Node] = []
    for step in steps:
        name = _step_name(step)
        for key in ("do", "else"):
            if isinstance(step, Mapping) and (within := as_list(step.get(key))):
                edited = _splice(within, edit, additions, outer | {name})
                if edited != within:
                    step = step.with_entry(key, Sequence(step.span, edited))
        if name in outer or (added := additions.get(name)) is None:
            result.append(step)
        else:
            result += {"before": (*added, step), "after": (step, *added), "replace": added}[edit]
    return tuple(result)
