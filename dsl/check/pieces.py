"""Dice, cards and tokens: from their declarations to varieties with typed attributes."""

import math
import re
from collections import Counter
from collections.abc import Callable
from itertools import product

from dsl.atoms import Atom, meant_by, spelled
from dsl.diagnostics import Note, Problems, did_you_mean, suggest
from dsl.limits import MAX_FACES, MAX_NUMBER, MAX_PIECES, MAX_WEIGHT, MIN_NUMBER
from dsl.model.ruleset import Kind, Variety, called
from dsl.model.types import type_of
from dsl.reading.cards.defaults import defaults_at
from dsl.reading.cards.vocabulary import is_quantity
from dsl.reading.tree import Mapping, Node, Scalar, Sequence, as_list, scalars_in
from dsl.source import Span

RANGE = re.compile(r"-?\d+ *\.\. *-?\w+")

ReadSet = Callable[[Node | None], tuple[Atom, ...] | None]
Spend = Callable[[int, Span], None]
Card = tuple[dict[str, Atom], int]  # Its attributes, and its copies.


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
    listed = [row for row in as_list(node.get("list")) if isinstance(row, Mapping)]
    own = list(each) or [name for row in listed[:1] for name in row.entries if name != "copies"]
    defaults = node.section("defaults")
    names = list(dict.fromkeys([*own, *defaults.without("copies").entries]))
    made = math.prod(map(len, axes)) if each else 0
    if _each_is_astray(node, listed, made, problems) or _deals_a_range(defaults, problems):
        return None
    rows: list[Card] = []
    if 0 < made <= MAX_PIECES:
        spend(made * len(names), key.span)
        others = defaults.without(*each)
        for place, values in enumerate(product(*axes)):
            added, copies = _card(defaults_at(others, place), names[len(own) :], None, problems)
            rows.append((dict(zip(each, values, strict=True)) | added, copies))
    spend(len(listed) * len(defaults.entries), key.span)
    first = listed[0] if listed and not each else None
    rows += [
        _card(_with(defaults_at(defaults, place), row), names, first, problems)
        for place, row in enumerate(listed)
    ]
    _change(rows, own, node.section("change"), spend, problems)
    if sum(copies for _, copies in rows) > MAX_PIECES or made > MAX_PIECES:
        problems.error(
            key.span, f"This set has more cards than the limit of {MAX_PIECES:,} pieces."
        )
        return None
    if not any(copies for _, copies in rows):
        problems.error(key.span, f"`{key.text}` has no cards.", "Give `each`, `file` or `list`.")
        return None
    if "kind" in names:
        named = defaults if "kind" not in own else node.section("each") if each else listed[0]
        message = "An attribute cannot be called `kind`, which says what kind of piece a card is."
        problems.error(named.key("kind").span, message, "Call it `type`, say.")
    return _card_kind(key, names, rows)


def _each_is_astray(kind: Mapping, listed: list[Mapping], made: int, problems: Problems) -> bool:
    """Whether `each` seems meant to give the listed cards an attribute, and not to make more."""
    each = kind.section("each").entries
    if not each or len(listed) < made:
        return False
    if any(row.get(name) for row in (kind.section("defaults"), *listed) for name in each):
        return False
    name = next(iter(each))
    message = f"`each` makes more cards, and gives no `{name}` to those that are listed."
    hint = f"To deal the values round them in turn, write `defaults: {{{name}: [...]}}` instead."
    problems.error(kind.key("each").span, message, hint)
    return True


def _deals_a_range(defaults: Mapping, problems: Problems) -> bool:
    lists = (node for _, node in defaults if isinstance(node, Sequence))
    ranges = [item for node in lists for item in scalars_in(node) if RANGE.fullmatch(item.text)]
    for item in ranges:
        message = "A list under `defaults` cannot hold a range."
        problems.error(item.span, message, "Write its numbers out.")
    return bool(ranges)


def _with(defaults: Mapping, row: Mapping) -> Mapping:
    return Mapping(row.span, defaults.entries | row.entries) if defaults.entries else row


def _change(
    rows: list[Card], own: list[str], changes: Mapping, spend: Spend, problems: Problems
) -> None:
    """`own` are the attributes that the cards are called by, which `defaults` do not add to."""
    places: dict[str, list[int]] = {}
    for at, (card, _) in enumerate(rows if changes.entries else ()):
        label = called({name: card[name] for name in own})
        # One of several cards of a name is told by an attribute after the name.
        longer = (f"{label} {spelled(card[name])}" for name in own if name != "name")
        for text in {label, *(longer if "name" in own else ())}:
            places.setdefault(text, []).append(at)
    for key, change in changes:
        if (label := meant_by(key.text, places)) not in places:
            known = dict.fromkeys(called({name: card[name] for name in own}) for card, _ in rows)
            problems.error(key.span, f"There is no card `{key.text}`.", suggest(key.text, known))
        elif isinstance(change, Mapping):
            names = list(rows[0][0])
            for name in (name for name, _ in change if name.text not in (*names, "copies")):
                otherwise = f"To add it to all the cards, write `defaults: {{{name.text}: 0}}`."
                if is_quantity(name.text):
                    otherwise = did_you_mean(name.text, "copies")
                hint = suggest(name.text, [*names, "copies"], otherwise)
                problems.error(name.span, f"These cards have no `{name.text}`.", hint)
            change = change.without(*(change.entries.keys() - {*names, "copies"}))
            new, copies = _card(change, list(change.without("copies").entries), None, problems)
            spend(len(places[label]) * len(change.entries), key.span)
            for at in places[label]:
                rows[at] = (rows[at][0] | new, copies if change.get("copies") else rows[at][1])


def _card(row: Mapping, names: list[str], first: Mapping | None, problems: Problems) -> Card:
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


def _card_kind(key: Scalar, names: list[str], rows: list[Card]) -> Kind:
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
