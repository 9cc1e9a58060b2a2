"""A book as Markdown. Each sign that could start markup is escaped, so text stays text."""

import re

from cli.prose.book.document import Block, Book, Item
from cli.terminal import safe

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#$&@]|(?<=\w):(?=[/\w])|(?<=\bwww)\.", re.IGNORECASE)
_OPENS_A_BLOCK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")


def markdown(book: Book) -> str:
    parts = [f"# {escaped(book['title'])}", escaped(book["summary"]), _blocks(book["blocks"])]
    for section in book["sections"]:
        parts += [f"## {escaped(section['heading'])}", _blocks(section["blocks"])]
    return "\n\n".join(filter(None, parts)) + "\n"


def escaped(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", " ".join(safe(text).split()))
    return _OPENS_A_BLOCK.sub(r"\1\\", text)


def _blocks(blocks: list[Block]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    if block["type"] == "list":
        marks = (f"{n}. " if block["ordered"] else "- " for n in range(1, len(block["items"]) + 1))
        return "\n".join(map(_item, marks, block["items"])).rstrip()
    if block["type"] == "table":
        head, *rows = ([*map(escaped, row)] for row in (block["columns"], *block["rows"]))
        widths = [max(3, *map(len, column)) for column in zip(head, *rows, strict=True)]
        lines = [head, ["-" * width for width in widths], *rows]
        return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
    return "### " * (block["type"] == "heading") + escaped(block["text"])


def _item(mark: str, item: Item) -> str:
    term = f"**{escaped(item['term'])}:** " if item["term"] else ""
    text = mark + term + escaped(item["text"])
    if not item["blocks"]:
        return text
    inner = (line and " " * len(mark) + line for line in _blocks(item["blocks"]).split("\n"))
    # A list may follow its item's line at once; a table or a paragraph needs room around it.
    gap = "" if [block["type"] for block in item["blocks"]] == ["list"] else "\n"
    return f"{text}\n{gap}" + "\n".join(inner) + gap
