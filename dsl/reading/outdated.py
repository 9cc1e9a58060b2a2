"""Drop the words that an edit makes untrue, though they would still pass every check."""

from dataclasses import replace

from dsl.model.words import HOW_TO_PLAY
from dsl.reading.tree import Mapping, Node, Scalar, Sequence, as_list, plain, scalar, scalars_in

_RESTING_ON = {"wrong": ("right",), "refused": ("when", "pick"), "note": ("do",)}
_NOT_RULES = (
    "format",
    "game",
    "summary",
    "words",
    "variants",
    "examples",
    "strategies",
    "bot",
    "measures",
    "pace",
)
_SETTINGS = ("players", "options")  # A paragraph shows an option's value as it is set.
_OF_AN_ENDING = ("when", "winner", "loser", "draw")


def without_outdated_words(rules: Mapping, edit: Mapping) -> Mapping:
    """The edit's own words are merged in afterwards."""
    if not isinstance(words := rules.get("words"), Mapping):
        return rules
    edit = _changes(rules.without("words"), edit)
    gone: set[tuple[str, ...]] = set()
    for move in words.section("moves").entries:
        changed = edit.section("moves").section(move).entries
        gone |= {
            ("moves", move, key) for key, parts in _RESTING_ON.items() if changed.keys() & parts
        }
    end = edit.section("end")
    for ending in words.section("endings").entries:
        changed = (end if ending == "end" else end.section(ending)).entries
        if changed.keys() & _OF_AN_ENDING or (ending == "match_over" and edit.get("match")):
            gone.add(("endings", ending))
    if _makes_a_secret(rules, edit):  # What is said aloud might give it away.
        gone |= {("lines",), ("remember",), ("show", "sheet"), ("endings",)}
        moves = words.section("moves").entries
        gone |= {("moves", move, key) for move in moves for key in ("say", "wrong")}
    for path in gone:
        words = _without(words, path)
    return rules.with_entry("words", _how_to_play(words, edit))


def _changes(rules: Mapping, edit: Mapping) -> Mapping:
    """The edit without what it merely says again."""
    for key, new in edit:
        old = rules.get(key.text)
        if isinstance(new, Mapping) and old is not None:
            if isinstance(old, Mapping):
                left = _changes(old, new)
            else:
                steps = new.section("replace")
                same = all([step.text] == list(map(plain, as_list(to))) for step, to in steps)
                left = new.without("replace") if same else new
            edit = edit.with_entry(key.text, left) if left.entries else edit.without(key.text)
        elif old is not None and plain(old) == plain(new):
            edit = edit.without(key.text)
    return edit


def parts_named(rules: Mapping) -> dict[str, Node]:
    """What a paragraph can be `about`: a section, a name in one, or a key of either after a dot."""
    found: dict[str, Node] = {key.text: node for key, node in rules.without(*_NOT_RULES)}
    for section in list(found):
        found |= {key.text.partition("(")[0]: node for key, node in rules.section(section)}
    keyed = [(name, node) for name, node in found.items() if isinstance(node, Mapping)]
    return found | {f"{name}.{key.text}": inner for name, node in keyed for key, inner in node}


def _how_to_play(words: Mapping, edit: Mapping) -> Mapping:
    """A paragraph goes with what it is about. If the edit says nothing itself, players are told."""
    old, new = words.get(HOW_TO_PLAY), edit.section("words").get(HOW_TO_PLAY)
    changed = parts_named(edit)
    replaced = {name for name, node in changed.items() if not isinstance(node, Mapping)}

    def stays(node: Node) -> bool:
        about = scalars_in(node.get("about")) if isinstance(node, Mapping) else ()
        return not any(x.text in changed or x.text.partition(".")[0] in replaced for x in about)

    if old is None or not changed:
        return words
    if isinstance(old, Mapping):
        anew = new.entries if isinstance(new, Mapping) else {}  # These keep their places.
        old = old.without(
            *(key.text for key, node in old if not stays(node) and key.text not in anew)
        )
    elif isinstance(old, Sequence):
        old = replace(old, items=tuple(filter(stays, old.items)))
    if new is None and edit.without(*_NOT_RULES, *_SETTINGS).entries:
        words = words.with_entry("amended", scalar(True, old.span))
    return words.with_entry(HOW_TO_PLAY, old)


def _makes_a_secret(rules: Mapping, edit: Mapping) -> bool:
    for section in ("zones", "values"):
        for name in edit.section(section).entries.keys() & rules.section(section).entries.keys():
            old, new = (one.section(section).section(name) for one in (rules, edit))
            seen_by = old.text("seen_by", "everyone")
            if new.text("seen_by", seen_by) not in (seen_by, "everyone"):
                return True
            if old.get("shows") and new.get("shows") and not new.text("shows"):
                return True
    return _replaces_a_reveal(edit.without("variants", "words", "examples"))


def _replaces_a_reveal(node: Node) -> bool:
    if not isinstance(node, Mapping):
        return False
    replaced: list[Scalar] = [key for key, _ in node.section("replace")]
    return any(key.text.startswith("reveal ") for key in replaced) or any(
        _replaces_a_reveal(inner) for _, inner in node
    )


def _without(node: Mapping, path: tuple[str, ...]) -> Mapping:
    first, *rest = path
    if not rest:
        return node.without(first)
    inner = node.get(first)
    return (
        node.with_entry(first, _without(inner, tuple(rest))) if isinstance(inner, Mapping) else node
    )
