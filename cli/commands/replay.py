"""`rules replay`: tell a saved game again, and check it against its rules."""

import sys

import click

from cli import flags
from cli.prose.language import Language
from cli.prose.story.story import Story, refuse_log
from tablerules.playing import LogError
from tablerules.playing.live_game import LiveGame
from tablerules.playing.logs import SavedGame, log_line


@click.command()
@click.argument("log")
@flags.lang
@click.option("-q", "--quiet", is_flag=True, help="Print the result alone.")
@click.option("--json", "as_json", is_flag=True, help="Print the checked log, as JSON Lines.")
def command(log: str, lang: Language, quiet: bool, as_json: bool) -> int:
    """Tell a saved game again, and check it against its rules.

    The log holds the rules that it was played by, so no rule file is needed. With `-` it
    is read from standard input.

    \b
    Example:
      rules run aces.yaml --save game.jsonl
      rules replay game.jsonl
    """
    try:
        with SavedGame(log) as saved:
            _replay(saved, lang, quiet, as_json)
    except LogError as error:
        return refuse_log(log, error)
    return 0


def _replay(saved: SavedGame, lang: Language, quiet: bool, as_json: bool) -> None:
    game, last = LiveGame(saved.table, saved.header, speaks=True), saved.header
    story = Story(game, quiet or as_json, lang)
    story.open()
    if as_json and not quiet:
        sys.stdout.write(log_line(last))
    try:
        for event, record in game.follow(saved.records):
            story.tell(event)
            last = record or last  # What is said is in no log.
            if record and as_json and not quiet:
                sys.stdout.write(log_line(record))
    finally:
        story.pause()
    if last["event"] == "end" and not as_json:
        story.close()
    elif last["event"] == "end" and quiet:
        sys.stdout.write(log_line({**last, "seed": saved.header.get("seed")}))
    so_far = lang.text("Up to there it agrees with its rules.")
    if line := saved.cut_off_at:
        cut = lang.text("The log is cut off in the middle of line {line}.", line=line)
        story.out.remark(f"{cut} {so_far}", "warning")
    elif last["event"] != "end":
        stops = lang.text("The log stops before the game's end.")
        story.out.remark(f"{stops} {so_far}", "warning")
    elif not story.quiet:
        story.out.remark(lang.text("The log agrees with its rules."), "dim")
