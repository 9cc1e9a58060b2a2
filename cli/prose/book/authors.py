"""The part of the book that its author has written, in any language."""

from collections.abc import Sequence

from cli.prose.book.document import Block, Section, paragraph
from cli.prose.words import GameWords
from dsl.limits import MAX_PLAYERS


def how_to_play(words: GameWords) -> list[Section]:
    lang, blocks = words.lang, list[Block]()
    for one in words.how_to_play:
        blocks += paragraph(
            lang.text("Example: {text}", text=one.text) if one.example else one.text
        )
    return [Section(heading=lang.text("How to play"), blocks=blocks)] if blocks else []


def about(words: GameWords, variants: Sequence[str], players: int | None) -> list[Block]:
    lang, least, most = words.lang, words.rules.min_players, words.rules.max_players
    if players or least == most:
        who = lang.text("Players: {count}.", count=players or most)
    elif most == MAX_PLAYERS:
        who = lang.text("Players: {least} or more.", least=least)
    else:
        who = lang.text("Players: {least} to {most}.", least=least, most=most)
    blocks = paragraph(who)
    if variants:
        names = lang.joined(words.word(name, of="variants") for name in variants)
        blocks += paragraph(lang.text("Variants: {names}.", names=names))
    for name in variants:
        blocks += paragraph(words.help(name, of="variants"))
    return blocks
