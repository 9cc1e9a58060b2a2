"""`--set CARD.ATTRIBUTE=NUMBER`, which is short for an entry under `change`."""

from contextlib import suppress

from dsl.atoms import Atom, atom, clean, spelled
from dsl.check.ruleset import check_ruleset
from dsl.check.scope import Parsed
from dsl.diagnostics import Problems, RulesetError, UsageError
from dsl.reading.tree import Mapping, Scalar, scalar
from dsl.source import Source, Span


def card_and_attribute(name: str) -> tuple[str, str] | None:
    """None for the name of an option, which has no dot."""
    card, dot, attribute = clean(name).rpartition(".")
    return (" ".join(card.split()), attribute.strip()) if dot else None


def with_card_number(tree: Mapping, name: str, value: Atom, parsed: Parsed) -> Mapping:
    """In each kind that has such a card. Only the checker knows which do, so it is asked."""
    card, attribute = card_and_attribute(name) or (name, "")
    text = clean(spelled(value)).strip()
    if not isinstance(number := atom(text), int):
        raise UsageError(f"`{name}` takes a whole number, not `{text}`.")
    kinds = [key.text for key, kind in tree.section("cards") if isinstance(kind, Mapping)]
    if not kinds:
        raise UsageError(f"{tree.span.source.name} has no cards, so `{name}` cannot be set.")
    typed = f"{name}={text}"
    spans = {kind: Span(Source(f"--set for {kind}", typed), 0, len(typed)) for kind in kinds}

    def changed(kinds: list[str]) -> Mapping:
        cards = tree.section("cards")
        for kind in kinds:
            changes, span = cards.section(kind).section("change"), spans[kind]
            row = changes.section(card).with_entry(attribute, scalar(number, span))
            entries = {**changes.entries, card: (Scalar(span, card, card), row)}
            edited = cards.section(kind).with_entry("change", Mapping(span, entries))
            cards = cards.with_entry(kind, edited)
        return tree.with_entry("cards", cards)

    problems = Problems()
    with suppress(RulesetError):  # Any mistake of the rules' own is left to the real check.
        check_ruleset(changed(kinds), problems, parsed)
    faults = {
        kind: found
        for found in problems
        for kind in kinds
        if found.severity == "error" and found.span.source is spans[kind].source
    }
    if len(faults) == len(kinds):
        # A kind that has the card says most, and next one that has a card of a like name.
        fault = min(faults.values(), key=lambda one: (f"`{card}`" in one.message, not one.repair))
        raise UsageError(fault.message, fault.hint)
    return changed([kind for kind in kinds if kind not in faults])
