"""The effects on cards in the book's words, for cards that have no text of their own."""

from cli.prose.book import actions
from cli.prose.book.clauses import named
from cli.prose.book.document import Block, Item
from cli.prose.book.labels import with_labels
from cli.prose.book.simplify import simplified
from cli.prose.book.vocabulary import Vocabulary
from cli.prose.book.voice import Voice
from cli.prose.english import words
from dsl.model.ruleset import Ruleset

InWords = dict[str, dict[str, str]]
"""By the column of the card list, and then by the effect as it is written there."""


def effects_in_words(rules: Ruleset, kind: str) -> InWords:
    if not any(column.kind == kind for column in rules.effects.values()):
        return {}
    voice = Voice(Vocabulary(with_labels(simplified(rules))))
    found: InWords = {}
    for column in voice.names.rules.effects.values():
        if column.kind == kind:
            inside = voice.calling(column.this, named(f"this {voice.names.kind(kind)}"))
            found[column.attribute] = {
                effect.name: words(*map(_item, actions.instructions(effect.steps, inside)))
                for effect in column.effects
            }
    return found


def _item(item: Item) -> str:
    """Brackets show how far a condition or a loop reaches, as the book's indenting does."""
    inner = words(*map(_block, item["blocks"]))
    return words(item["term"] and f"{item['term']}:", item["text"], inner and f"[{inner}]")


def _block(block: Block) -> str:
    if block["type"] == "list":
        return words(*map(_item, block["items"]))
    if block["type"] == "table":
        return "; ".join(": ".join(row) for row in block["rows"]) + "."
    return block["text"]
