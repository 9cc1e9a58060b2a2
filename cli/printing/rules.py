"""The pages of rules, for `rules.typ`."""

from typing import Any

from cli.printing import colours
from cli.printing.box import Box
from cli.prose.book import book


def pages(box: Box) -> dict[str, Any]:
    written = book(box.ruleset, box.chosen_players)
    sections = [{"heading": "", "blocks": written["blocks"]}, *written["sections"]]
    return {
        "title": box.names.title,
        "summary": box.names.summary,
        "colour": colours.numbered(0),
        "sections": [{**section, "level": 2, "paragraphs": []} for section in sections],
    }
