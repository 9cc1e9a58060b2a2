"""The pages of rules, for `rules.typ`: how to play, with pictures, and then the book."""

from collections.abc import Sequence
from typing import Any

from cli.printing import colours
from cli.printing.box import Box
from cli.printing.pictures import Gallery
from cli.printing.pieces import Pieces
from cli.prose.book import book
from cli.prose.book.document import Block, bullets, item, paragraph
from cli.prose.english import capital
from cli.prose.language import ENGLISH
from cli.prose.words import Token
from dsl.model.ruleset import Variety
from tablerules.playing import Piece


def pages(box: Box, pieces: Pieces, gallery: Gallery) -> dict[str, Any]:
    lang, words = box.names.lang, box.names.words
    written = book(box.ruleset, box.chosen_players, lang, how_to_play=False)

    def drawn(part: str | Piece | Token) -> object:
        if isinstance(part, str):
            return part
        if isinstance(part, Token):
            return {"token": pieces.token_face(box.token(part.move, is_move=True))}
        kind = box.ruleset.checked.rules.kinds[part.kind]
        if kind.family == "tokens":
            return {"token": pieces.token_face(box.token(kind.name))}
        if kind.family == "dice":
            face = part.attributes.get("face")
            return words.piece(part) if face is None else {"face": pieces.face(kind, face)}
        card = box.decks[kind.name].card(_as_printed(part, kind.varieties))
        return {"card": card.drawn(gallery)}

    sections = [_section("", written["blocks"])]
    if not written["sections"]:  # The book would have listed them.
        sections.append(_section(lang.text("Pieces"), _pieces(box)))
    if words.how_to_play:
        told = [
            {"parts": list(map(drawn, one.parts)), "example": one.example}
            for one in words.how_to_play
        ]
        sections.append(_section(lang.text("How to play")) | {"paragraphs": told})
    if written["sections"] and lang is not ENGLISH:
        sections.append(_section(lang.text("The exact rules, in English")) | {"level": 1})
    elif written["sections"] and words.how_to_play:
        sections.append(_section(lang.text("The exact rules")) | {"level": 1})
    sections += [_section(one["heading"], one["blocks"]) for one in written["sections"]]
    return {
        "title": words.title,
        "summary": words.summary,
        "colour": colours.numbered(0),
        "sections": sections,
    }


def _section(heading: str, blocks: Sequence[Block] = ()) -> dict[str, Any]:
    return {"heading": heading, "level": 2, "blocks": list(blocks), "paragraphs": []}


def _as_printed(piece: Piece, cards: Sequence[Variety]) -> Variety:
    """In whatever state it is."""
    return next(
        card
        for card in cards
        if all(piece.attributes[k] == v for k, v in card.attributes.items() if k not in card.state)
    )


def _pieces(box: Box) -> list[Block]:
    lang, labels = box.names.lang, box.names.labels
    counts = dict.fromkeys(box.decks, 0) | {d.name: box.counts[d.name] for d in box.kinds("dice")}
    for card in box.cards:
        counts[card.kind] += card.copies
    listed = [labels.counted(kind, count) for kind, count in counts.items()]
    listed += [
        lang.text("A token: {name}", name=token.label)
        if token.is_move
        else labels.counted(token.name, token.copies)
        for token in box.tokens
    ]
    players = lang.plural("For {count} player:", "For {count} players:", box.players)
    return paragraph(players * box.goes_by_players) + bullets(map(item, map(capital, listed)))
