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
    yield from ((name, text) for name, _, text in paragraphs_in(words))
    for move in words.section("moves").entries:
        said = words.section("moves").section(move)
        for key in SAID_OF_A_MOVE:
            yield from _texts(f"moves.{move}.{key}", said.get(key))
        yield from ((f"moves.{move}.picks.{key.text}", node) for key, node in said.section("picks"))
    for name, line in words.section("lines"):
        yield from _texts(f"lines.{name.text}", _said(line))
    for name, reason in words.section("endings"):
        yield from _texts(f"endings.{name.text}", reason)


def paragraphs_in(words: Mapping) -> Iterator[tuple[str, Node, Node | None]]:
    """The name of each, all that is written for it, and its text."""
    written = words.get(HOW_TO_PLAY)
    if isinstance(written, Mapping):
        named = [(key.text, node) for key, node in written if not is_null(node)]
    else:
        named = [(f"#{number}", node) for number, node in enumerate(as_list(written), 1)]
    for name, node in named:
        example = node.get("example") if isinstance(node, Mapping) else None
        name += ".example" * (example is not None and not isinstance(written, Mapping))
        yield f"{HOW_TO_PLAY}.{name}", node, example or _said(node)


def _texts(name: str, node: Node | None) -> Iterator[tuple[str, Node | None]]:
    return ((case_name, text) for case_name, _, text in cases_in(name, node))


def cases_in(name: str, node: Node | None) -> Iterator[tuple[str, Node | None, Node | None]]:
    """The name, the test and the text of each."""
    for number, case in enumerate(as_list(node), 1):
        test = case.get("if") if isinstance(case, Mapping) else None
        yield name if number == 1 else f"{name}.{number}", test, _said(case)


def _said(node: Node) -> Node | None:
    return node.get("say") if isinstance(node, Mapping) else node
