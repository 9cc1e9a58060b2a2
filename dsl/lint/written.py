"""Names in the text of a ruleset.

Options, lists and tables are worked into the pieces and zones that they shape, so the checked
model no longer shows where they were used.
"""

from collections.abc import Iterator

from dsl.parse import words
from dsl.reading.merge import PROSE
from dsl.reading.tree import Mapping, Node, Scalar, lines_under


def names_in(node: Node | None) -> Iterator[str]:
    """The words of all the values at or beneath a node. Keys and lines of `help` are left out."""
    return (word[0] for line in lines_under(node) for word in words(line.text))


def mentioned(tree: Mapping) -> set[str]:
    return set(names_in(tree.without("words", *PROSE)))


def options_shape_pieces(tree: Mapping) -> bool:
    """Whether `--set` can change the faces, cards, lists or tables that the model holds."""
    options = tree.section("options").entries
    shaping = [tree.get("dice")]
    shaping += (node for _, node in tree.section("define") if not isinstance(node, Scalar))
    for section, key in (("cards", "each"), ("cards", "state"), ("values", "one_of")):
        shaping += (node.get(key) for _, node in tree.section(section) if isinstance(node, Mapping))
    names = {name for node in shaping for name in names_in(node)}
    names.update(*(names_in(tree.section("define").get(name)) for name in list(names)))  # Ranges.
    return not names.isdisjoint(options)
