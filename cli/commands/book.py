"""`rules book`: the rules for players, in plain English."""

import json
from pathlib import Path

import click

from cli import earlier_output, flags
from cli.prose.language import ENGLISH, Language
from cli.terminal import remark
from dsl.diagnostics import UsageError
from tablerules.output_files import check_output

_ENDINGS = (".md", ".markdown", ".txt", ".json")


@click.command()
@flags.for_rules
@flags.players
@flags.output("Write a .md or .json file instead of printing.")
@flags.as_json
@flags.lang
def command(
    file: str,
    variants: tuple[str, ...],
    settings: tuple[str, ...],
    players: str | None,
    output: Path | None,
    force: bool,
    as_json: bool,
    lang: Language,
) -> None:
    """Write the rules for players, in plain English Markdown.

    Variants and options are applied. With `-p`, the book is for just that many players.
    The author's "How to play" comes first. With `--lang`, its translation is the whole book.

    \b
    Examples:
      rules book aces
      rules book hiyaloo -v kids -p 4 -o hiyaloo.md
      rules book hiyaloo --lang fa
    """
    from cli.prose.book import book, markdown
    from cli.prose.words import words_in

    if output and output.suffix.lower() not in _ENDINGS:
        raise UsageError(f"A book's file ends in .md or .json, and `{output.name}` does not.")
    if output:
        check_output(output, "a book from `rules book`", earlier_output.is_book, force)
    table = flags.table(file, variants, settings, players)
    written = book(table.ruleset, len(table.names) if players else None, lang)
    own = words_in(table.ruleset, lang)
    if lang is not ENGLISH and not own.says_how_to_play:
        beside = f"{Path(file).stem}.{lang.code}.yaml"
        remark(f"No `{beside}` says how to play, so this book is in English.", "warning")
    if as_json or (output and output.suffix.lower() == ".json"):
        text = json.dumps(written, ensure_ascii=False) + "\n"
    else:
        text = markdown(written)
    if output:
        output.write_text(text, encoding="utf-8")
        remark(f"Wrote {output}.")
    else:
        click.echo(text, nl=False)
