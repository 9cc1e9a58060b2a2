"""Drop the words that an edit makes untrue, though they would still pass every check."""

from dsl.reading.tree import Mapping, Node, Scalar

_RESTING_ON = {"wrong": ("right",), "refused": ("when", "pick"), "note": ("do",)}
_OF_AN_ENDING = ("when", "winner", "loser", "draw")


def without_outdated_words(rules: Mapping, edit: Mapping) -> Mapping:
    """The edit's own words are merged in afterwards."""
    if not isinstance(words := rules.get("words"), Mapping):
        return rules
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
    return rules.with_entry("words", words)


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
