"""Say what was read from each card list, and print the cards as a table."""

from collections.abc import Iterator
from typing import Any

from cli.prose.english import counted
from cli.terminal import say, say_table
from dsl.atoms import spelled
from dsl.load import Checked
from dsl.model.ruleset import Kind
from dsl.model.types import Sort


def summaries(editions: dict[str, Checked]) -> list[dict[str, Any]]:
    """One for each card list; and one more for each variant that makes something else of it."""
    found: list[dict[str, Any]] = []
    plain: dict[str, dict[str, Any]] = {}
    for variant, checked in editions.items():
        for name in checked.lists:
            summary = _summary(checked, checked.rules.kinds[name])
            if summary != (before := plain.get(name, {})):
                notes = [note for note in summary["notes"] if note not in before.get("notes", ())]
                found.append({**summary, "notes": notes, "variant": variant or None})
            plain |= {} if variant else {name: summary}
    return found


def _summary(checked: Checked, kind: Kind) -> dict[str, Any]:
    reading = checked.lists.get(kind.name)
    return {
        "kind": kind.name,
        "file": reading and reading.file,
        "sheet": (reading and reading.sheet) or None,
        "cards": sum(card.weight for card in kind.varieties),
        "different": len(kind.varieties),
        "names_from": (reading and reading.names) or None,
        "quantities_from": (reading and reading.quantities) or None,
        "notes": list(reading.notes if reading else ()),
    }


def say_summary(summary: dict[str, Any]) -> None:
    cards, different = summary["cards"], summary["different"]
    parts = [counted(cards, "card")]
    if cards > 1:
        parts.append("all different" if different == cards else f"{different:,} different")
    if (names := summary["names_from"]) and names.lower() != "name":
        parts.append(f"names from `{names}`")
    if quantities := summary["quantities_from"]:
        parts.append(f"quantities from `{quantities}`")
    sheet = f", sheet {summary['sheet']}" if summary["sheet"] else ""
    origin = f" ({summary['file']}{sheet})" if summary["file"] else ""
    variant = f" with variant `{summary['variant']}`" if summary.get("variant") else ""
    say(f"{summary['kind']}{origin}{variant}: {', '.join(parts)}")
    for note in summary["notes"]:
        say(f"  {note}", "dim")


def card_kinds(checked: Checked) -> list[Kind]:
    return [kind for kind in checked.rules.kinds.values() if kind.family == "cards"]


def cards_of(kind: Kind) -> Iterator[dict[str, Any]]:
    """Each different card, with its name first and its copies last."""
    names = sorted(kind.attributes, key=lambda name: name != "name")
    for card in kind.varieties:
        yield {**{name: card.attributes[name] for name in names}, "copies": card.weight}


def say_cards(checked: Checked) -> None:
    for number, kind in enumerate(card_kinds(checked)):
        if number:
            say()
        say_summary(_summary(checked, kind))
        say()
        cards = list(cards_of(kind))
        words = {name for name, held in kind.attributes.items() if held.sort is not Sort.NUMBER}
        sides = "".join("l" if name in words else "r" for name in cards[0])
        say_table(list(cards[0]), (list(map(spelled, card.values())) for card in cards), sides)
