"""`rules book`: the rules for players, in plain English."""

import json
from pathlib import Path

import click

from cli import earlier_output, flags
from cli.terminal import remark
from dsl.diagnostics import UsageError
from tablerules.output_files import check_output

_ENDINGS = (".md", ".markdown", ".txt", ".json")


@click.command()
@flags.for_rules
@flags.players
@flags.output("Write a .md or .json file instead of printing.")
@flags.as_json
def command(
    file: str,
    variants: tuple[str, ...],
    settings: tuple[str, ...],
    players: str | None,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Write the rules for players, in plain English Markdown.

    Variants and options are applied. With `-p`, the book is for just that many players.

    \b
    Examples:
      rules book aces
      rules book hiyaloo -v kids -p 4 -o hiyaloo.md
    """
    from cli.prose.book import book, markdown

    if output and output.suffix.lower() not in _ENDINGS:
        raise UsageError(f"A book's file ends in .md or .json, and `{output.name}` does not.")
    if output:
        check_output(output, "a book from `rules book`", earlier_output.is_book, force)
    table = flags.table(file, variants, settings, players)
    written = book(table.ruleset, len(table.names) if players else None)
    if as_json or (output and output.suffix.lower() == ".json"):
        text = json.dumps(written, ensure_ascii=False) + "\n"
    else:
        text = markdown(written)
    if output:
        output.write_text(text, encoding="utf-8")
        remark(f"Wrote {output}.")
    else:
        click.echo(text, nl=False)
