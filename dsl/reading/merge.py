"""Apply a variant to a ruleset: RFC 7386, plus edits to lists of steps."""

from dataclasses import dataclass

from dsl.diagnostics import Note, Problems, suggest
from dsl.reading.tree import Mapping, Node, Scalar, Sequence, as_list, is_null, plain, scalar
from dsl.source import Span

Path = tuple[str, ...]

EDITS = ("prepend", "append", "before", "after", "replace")
_OUTCOMES = ("winner", "loser", "draw")
_PROSE = ("game", "summary", "examples")  # Variants may overwrite these without changing play.


@dataclass(frozen=True, slots=True)
class _Edit:
    variant: str
    path: Path
    span: Span
    deleted: bool


class Merger:
    """Remembers what each variant changed, to warn when a later one overwrites it."""

    def __init__(self, problems: Problems) -> None:
        self.problems = problems
        self.variant = ""
        self.earlier: list[_Edit] = []
        self.made: list[_Edit] = []

    def apply(self, rules: Mapping, patch: Mapping, variant: str = "") -> Mapping:
        self.variant, self.earlier, self.made = variant, self.earlier + self.made, []
        return self.mapping(rules, patch, ())

    def mapping(self, target: Mapping, patch: Mapping, path: Path) -> Mapping:
        entries = dict(target.entries)
        for key, value in patch:
            name, old = key.text, target.get(key.text)
            here = (*path, name)
            if is_null(value):
                self.delete(target, key, here)
                entries.pop(name, None)
                continue
            if path[:1] == ("end",) and name in _OUTCOMES:
                for other in _OUTCOMES:
                    if other != name and patch.get(other) is None and other in entries:
                        del entries[other]
                        self.record((*path, other), key.span)
            entries[name] = (target.key(name) if old else key, self.merge(old, value, here))
        return Mapping(target.span, entries, patch.bracketed)

    def merge(self, old: Node | None, patch: Node, path: Path) -> Node:
        if isinstance(patch, Mapping) and len(path) == 2 and path[0] == "variants":
            return patch
        if isinstance(patch, Mapping) and _is_steps(path) and not isinstance(old, Mapping):
            return self.steps(old, patch, path)
        if isinstance(patch, Mapping):
            if isinstance(old, Mapping):
                return self.mapping(old, patch, path)
            if old is not None:
                self.record(path, patch.span)
            return self.mapping(Mapping(patch.span, {}), patch, path)
        if old is None or plain(old) != plain(patch):
            self.record(path, patch.span)
        return patch

    def delete(self, target: Mapping, key: Scalar, path: Path) -> None:
        if key.text in target.entries:
            self.record(path, key.span, deleted=True)
        elif path[0] != "examples" or not self.variant or not self.earlier:
            hint = suggest(
                key.text, target.entries, "`null` deletes. For an empty one, write `{}`."
            )
            self.problems.warn(key.span, f"There is no `{'.'.join(path)}` to delete.", hint)

    def record(self, path: Path, span: Span, deleted: bool = False) -> None:
        if not self.variant or path[0] in _PROSE:
            return
        for edit in self.earlier:
            undone = edit.deleted and path[: len(edit.path)] == edit.path
            if undone or edit.path[: len(path)] == path:
                message = f"Variant `{self.variant}` overwrites an edit of `{edit.variant}`."
                note = Note(edit.span, f"`{edit.variant}` changed it here.")
                self.problems.warn(span, message, "The later variant counts.", note)
        self.made.append(_Edit(self.variant, path, span, deleted))

    def steps(self, old: Node | None, patch: Mapping, path: Path) -> Node:
        steps = as_list(old)
        for key, value in patch:
            if key.text not in EDITS:
                message = f"`{key.text}` is not a way to edit a list of steps."
                self.problems.error(key.span, message, suggest(key.text, EDITS))
            elif key.text in ("prepend", "append"):
                added = as_list(value)
                steps = (*added, *steps) if key.text == "prepend" else (*steps, *added)
                self.made.append(_Edit(self.variant, (*path, key.text), key.span, False))
            elif not isinstance(value, Mapping):
                hint = f"Write `{key.text}: {{old step: new step}}`."
                self.problems.error(value.span, f"`{key.text}` needs the name of a step.", hint)
            else:
                for name, new in value:
                    steps = self.at_step(steps, key.text, name, new, path)
        return Sequence(patch.span, steps)

    def at_step(
        self, steps: tuple[Node, ...], edit: str, name: Scalar, new: Node, path: Path
    ) -> tuple[Node, ...]:
        names = _step_names(steps)
        wanted = " ".join(name.text.split())
        if wanted not in names:
            message = f"`{'.'.join(path)}` has no step `{wanted}`."
            self.problems.error(name.span, message, suggest(wanted, names))
        elif names.count(wanted) > 1:
            message = f"`{'.'.join(path)}` has more than one step `{wanted}`."
            self.problems.error(name.span, message, "Give the one that you mean a `name`.")
        elif edit == "replace":
            self.record((*path, "replace", wanted), name.span)
            added = as_list(new)
            if path[-1] != "next" and path[0] not in ("tiebreaks", "strategies"):
                # The new steps keep the old name, so that later variants still find their place.
                named = Mapping(name.span, {}).with_entry("name", scalar(wanted, name.span))
                added = (named.with_entry("do", new if added else Sequence(new.span, ())),)
            return _splice(steps, wanted, edit, added)
        else:
            self.made.append(_Edit(self.variant, (*path, edit), name.span, False))
            return _splice(steps, wanted, edit, as_list(new))
        return steps


def _is_steps(path: Path) -> bool:
    match path:
        case ("setup" | "tiebreaks",) | ("penalties" | "strategies", _):
            return True
        case ("phases" | "moves", _, "do" | "next"):
            return True
    return False


def _step_name(step: Node) -> str:
    """A step goes by its `name`, or else by its own text."""
    text = step.text("name") if isinstance(step, Mapping) else ""
    return " ".join((step.text if isinstance(step, Scalar) else text).split())


def _step_names(steps: tuple[Node, ...]) -> list[str]:
    names = []
    for step in steps:
        own = _step_name(step)
        names += [own] if own else []
        if isinstance(step, Mapping):
            within = _step_names(as_list(step.get("do")) + as_list(step.get("else")))
            names += [name for name in within if name != own]
    return names


def _splice(
    steps: tuple[Node, ...], name: str, edit: str, added: tuple[Node, ...]
) -> tuple[Node, ...]:
    result: list[Node] = []
    for step in steps:
        if _step_name(step) == name:
            result += {"before": (*added, step), "after": (step, *added), "replace": added}[edit]
            continue
        for key in ("do", "else"):
            if isinstance(step, Mapping) and name in _step_names(within := as_list(step.get(key))):
                step = step.with_entry(key, Sequence(step.span, _splice(within, name, edit, added)))
        result.append(step)
    return tuple(result)
