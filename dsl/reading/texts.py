"""The texts under `words`, each by a name that is the same in a ruleset and in its translations."""

from collections.abc import Iterator

from dsl.model.words import HOW_TO_PLAY
from dsl.reading.tree import Mapping, Node, Scalar, as_list, is_null

SAID_OF_A_MOVE = ("ask", "choice", "note", "refused", "say", "wrong")

Texts = dict[str, Scalar]


def texts_in(words: Mapping) -> Texts:
    found = ((name, node) for name, node in _named(words) if isinstance(node, Scalar))
    return {name: node for name, node in found if not is_null(node)}


def _named(words: Mapping) -> Iterator[tuple[str, Node | None]]:
    yield from ((key, words.get(key)) for key in ("game", "summary"))
    for section in ("labels", "help"):
        yield from ((f"{section}.{key.text}", node) for key, node in words.section(section))
    for number, node in enumerate(as_list(words.get(HOW_TO_PLAY)), 1):
        if isinstance(node, Mapping):
            yield f"{HOW_TO_PLAY}.{number}.example", node.get("example")
        else:
            yield f"{HOW_TO_PLAY}.{number}", node
    for move in words.section("moves").entries:
        said = words.section("moves").section(move)
        for key in SAID_OF_A_MOVE:
            yield from _texts(f"moves.{move}.{key}", said.get(key))
        yield from ((f"moves.{move}.picks.{key.text}", node) for key, node in said.section("picks"))
    for name, line in words.section("lines"):
        yield from _texts(f"lines.{name.text}", _said(line))
    for name, reason in words.section("endings"):
        yield from _texts(f"endings.{name.text}", reason)


def _texts(name: str, node: Node | None) -> Iterator[tuple[str, Node | None]]:
    return ((case_name, text) for case_name, _, text in cases_in(name, node))


def cases_in(name: str, node: Node | None) -> Iterator[tuple[str, Node | None, Node | None]]:
    """The name, the test and the text of each."""
    for number, case in enumerate(as_list(node), 1):
        test = case.get("if") if isinstance(case, Mapping) else None
        yield name if number == 1 else f"{name}.{number}", test, _said(case)


def _said(node: Node) -> Node | None:
    return node.get("say") if isinstance(node, Mapping) else node
