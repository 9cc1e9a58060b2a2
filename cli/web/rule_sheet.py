"""What the page shows under `Rules`: the author's How to play with its pictures, and the book."""

from typing import Any

from cli.prose.book import book
from cli.prose.words import Token
from cli.web.appearance import Pictures, pieces, vocabulary
from cli.web.voice import Voice
from tablerules.playing import Piece


def rule_sheet(voice: Voice, pictures: Pictures) -> dict[str, Any]:
    words, table = voice.words, voice.table
    rules = book(table.ruleset, len(table.names), voice.lang, how_to_play=False)
    drawn = pieces(voice, pictures) if words.how_to_play else []

    def part(one: str | Piece | Token) -> object:
        if isinstance(one, Token):
            return {"token": one.move, "label": one.label}
        return drawn[one.variety or 0] if isinstance(one, Piece) else one

    return {
        **rules,
        "exact": bool(rules["sections"]),  # Or else the book has only the author's part.
        "title": words.title,
        "summary": words.summary,
        "how": [
            {"example": one.example, "text": one.text, "parts": list(map(part, one.parts))}
            for one in words.how_to_play
        ],
        **vocabulary(voice),
    }
