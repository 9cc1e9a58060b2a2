"""A book as plain data, ready for JSON. Every string is plain text, with no markup in it."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypedDict


class Text(TypedDict):
    type: Literal["paragraph", "heading"]
    text: str


class Item(TypedDict):
    term: str  # What the item explains, if it is an entry to look up.
    text: str
    blocks: list["Block"]


class Listing(TypedDict):
    type: Literal["list"]
    ordered: bool
    items: list[Item]


class Grid(TypedDict):
    type: Literal["table"]
    columns: list[str]
    rows: list[list[str]]


Block = Text | Listing | Grid


class Section(TypedDict):
    heading: str
    blocks: list[Block]


class Book(TypedDict):
    title: str
    summary: str
    blocks: list[Block]
    sections: list[Section]


def paragraph(*sentences: str) -> list[Block]:
    """Like each maker of blocks here, it gives none where there is nothing to say."""
    text = " ".join(filter(None, sentences))
    return [Text(type="paragraph", text=text)] if text else []


def heading(text: str) -> list[Block]:
    return [Text(type="heading", text=text)]


def item(text: str, blocks: Sequence[Block] = (), term: str = "") -> Item:
    return Item(term=term, text=text, blocks=list(blocks))


def bullets(items: Iterable[Item]) -> list[Block]:
    listed = list(items)
    return [Listing(type="list", ordered=False, items=listed)] if listed else []


def in_order(items: Sequence[Item]) -> list[Block]:
    """Numbered, unless there is only one."""
    if len(items) > 1:
        return [Listing(type="list", ordered=True, items=list(items))]
    return [block for only in items for block in (*paragraph(only["text"]), *only["blocks"])]


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> list[Block]:
    return [Grid(type="table", columns=list(columns), rows=[list(row) for row in rows])]
