"""A card without a name goes by its whole row. A game that relies on that gets no guessed names."""

from dsl.atoms import spelled
from dsl.reading.cards.table import Table
from dsl.reading.pictures import Pictures
from dsl.reading.tree import Mapping, scalars_under

_MOST_LETTERS = 50_000  # Searched once for each card.


def is_free_to_rename(rules: Mapping, pictures: Pictures, kind: str, table: Table) -> bool:
    """Whether no example and no picture calls a card of this list by its whole row."""
    sections = [rules, *(edit for _, edit in rules.section("variants"))]
    examples = (one.get("examples") for one in sections if isinstance(one, Mapping))
    texts = [found.text for node in examples for found in scalars_under(node)]
    texts += (picture.stem for picture in pictures.get(kind, ()))
    if not (mentions := "|".join(map(_letters, texts))[:_MOST_LETTERS]):
        return True
    shown = (column.values for column in table.columns if column.name != "copies")
    rows = (
        [text for value in row if (text := _letters(spelled(value)))]
        for row in zip(*shown, strict=True)
    )
    return not any(len(row) > 1 and "".join(row) in mentions for row in rows)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
