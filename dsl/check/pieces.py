"""Dice, cards and tokens: from their declarations to varieties with typed attributes."""

import math
from collections import Counter
from collections.abc import Callable
from itertools import product

from dsl.atoms import Atom, spelled
from dsl.diagnostics import Note, Problems, suggest
from dsl.limits import MAX_FACES, MAX_NUMBER, MAX_PIECES, MAX_WEIGHT, MIN_NUMBER
from dsl.model.ruleset import Kind, Variety
from dsl.model.types import type_of
from dsl.reading.tree import Mapping, Node, Scalar, as_list
from dsl.source import Span

ReadSet = Callable[[Node | None], tuple[Atom, ...] | None]
Spend = Callable[[int, Span], None]


def constant(node: Node | None, problems: Problems) -> Atom | None:
    """A number, word or truth value; None after a complaint, here or about the shape."""
    if not isinstance(node, Scalar):
        return None
    if isinstance(node.value, int) and not MIN_NUMBER <= node.value <= MAX_NUMBER:
        message = f"`{node.text}` is past the limit for numbers, {MIN_NUMBER:,} to {MAX_NUMBER:,}."
        problems.error(node.span, message)
        return None
    return node.value


def read_die(key: Scalar, node: Node, read_set: ReadSet, problems: Problems) -> Kind | None:
    faces = read_set(node.get("faces") if isinstance(node, Mapping) else node)
    if faces is None:
        return None
    weights = [1] * len(faces)
    if isinstance(node, Mapping) and (given := node.get("weights")):
        weights = [w for item in as_list(given) if isinstance(w := constant(item, problems), int)]
        if len(weights) != len(faces):
            problems.error(given.span, f"There are {len(faces)} faces but {len(weights)} weights.")
            return None
    shares: Counter[Atom] = Counter()
    for face, weight in zip(faces, weights, strict=True):
        shares[face] += weight
    if len(shares) > MAX_FACES or shares.total() > MAX_WEIGHT:
        limit = f"{MAX_FACES:,} different faces, with weights that add up to {MAX_WEIGHT:,}"
        problems.error(key.span, f"This die is past the limit of {limit}.")
        return None
    varieties = tuple(Variety(key.text, {"face": face}, share) for face, share in shares.items())
    return Kind(key.text, key.span, "", "dice", varieties, {"face": type_of(*shares)})


def read_cards(
    key: Scalar, node: Mapping, read_set: ReadSet, spend: Spend, problems: Problems
) -> Kind | None:
    if node.get("file"):  # Still here only if it could not be read, which has been reported.
        return None
    each = {name.text: read_set(values) for name, values in node.section("each")}
    axes = [values for values in each.values() if values is not None]
    if len(axes) < len(each):
        return None
    rows: list[tuple[dict[str, Atom], int]] = []
    if each and math.prod(map(len, axes)) <= MAX_PIECES:
        spend(math.prod(map(len, axes)) * len(axes), key.span)
        rows = [(dict(zip(each, values, strict=True)), 1) for values in product(*axes)]
    listed = [row for row in as_list(node.get("list")) if isinstance(row, Mapping)]
    names = list(each) or [name for row in listed[:1] for name in row.entries if name != "copies"]
    rows += [_card(row, names, listed[0] if not each else None, problems) for row in listed]
    if sum(copies for _, copies in rows) > MAX_PIECES or math.prod(map(len, axes)) > MAX_PIECES:
        problems.error(
            key.span, f"This set has more cards than the limit of {MAX_PIECES:,} pieces."
        )
        return None
    if not any(copies for _, copies in rows):
        problems.error(key.span, f"`{key.text}` has no cards.", "Give `each`, `file` or `list`.")
        return None
    if "kind" in names:
        named = node.section("each") if each else listed[0]
        message = "An attribute cannot be called `kind`, which says what kind of piece a card is."
        problems.error(named.key("kind").span, message, "Call it `type`, say.")
    return _card_kind(key, names, rows)


def _card(
    row: Mapping, names: list[str], first: Mapping | None, problems: Problems
) -> tuple[dict[str, Atom], int]:
    note = Note(first.span, "The first card sets the attributes.") if first else None
    extra = [key for key, _ in row if key.text not in (*names, "copies")]
    for key in extra:
        message = f"The other cards have no `{key.text}`."
        problems.error(key.span, message, suggest(key.text, names), note)
    for name in names:
        if row.get(name) is None and not extra:
            problems.error(row.span, f"This card has no `{name}`.", "Every card needs one.", note)
    copies = constant(row.get("copies"), problems)
    if isinstance(copies, str | bool) or (copies or 0) < 0:
        span = (row.get("copies") or row).span
        problems.error(span, f"`copies` is a number from 0 up, not `{spelled(copies)}`.")
    values = {name: constant(row.get(name), problems) for name in names}
    count = copies if isinstance(copies, int) else 1
    return {name: 0 if value is None else value for name, value in values.items()}, max(count, 0)


def _card_kind(key: Scalar, names: list[str], rows: list[tuple[dict[str, Atom], int]]) -> Kind:
    for name in names:
        if not all(isinstance(card[name], bool) for card, _ in rows):
            for card, _ in rows:
                card[name] = spelled(card[name]) if isinstance(card[name], bool) else card[name]
    alike: Counter[tuple[Atom, ...]] = Counter()
    for card, copies in rows:
        alike[tuple(card.values())] += copies
    varieties = tuple(
        Variety(key.text, dict(zip(names, values, strict=True)), copies)
        for values, copies in (+alike).items()
    )
    attributes = {name: type_of(*(card[name] for card, _ in rows)) for name in names}
    return Kind(key.text, key.span, "", "cards", varieties, attributes)
