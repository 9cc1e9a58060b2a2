"""`rules play`: people at one keyboard, with bots in the other seats."""

import re
from collections.abc import Sequence
from typing import Any

import click
from click.core import ParameterSource

from cli import flags
from cli.learning import learn
from cli.prose.language import Language
from cli.prose.story.printer import Printer
from cli.prose.story.story import refuse_log
from dsl.diagnostics import UsageError
from tablerules import GameError, shell
from tablerules.playing import LogError
from tablerules.playing.given import settled_seed
from tablerules.playing.live_game import LiveGame
from tablerules.playing.table import Table


@click.command()
@flags.together(click.argument("file", required=False), flags.variants, flags.settings)
@flags.together(flags.players, flags.bots, flags.max_steps, flags.seed)
@click.option(
    "--human",
    "humans",
    multiple=True,
    metavar="SEATS",
    help="Where people sit: seats or names such as 1,3, or `all`. Repeatable.",
)
@click.option(
    "--time-limit",
    type=click.IntRange(0, 86_400),
    default=30,
    metavar="SECONDS",
    help="When silence in a race counts as a move. Default: 30; 0 is never.",
)
@click.option("--save", metavar="FILE", help="Write each event to a log as it happens.")
@flags.force
@click.option("--resume", metavar="FILE", help="Carry on a saved game, and go on saving it.")
@flags.lang
def command(
    humans: Sequence[str],
    time_limit: int,
    save: str | None,
    force: bool,
    resume: str | None,
    lang: Language,
    **setting: Any,
) -> int:
    """Play in the terminal, against bots or with friends.

    Players whom -p names are people, unless --bot gives their seat to a bot. Without names, one
    person plays in the first seat.

    \b
    Examples:
      rules play pig
      rules play crazy-eights -p Ana,Bo,Cy --bot Cy=thrifty
      rules play hiyaloo --bot sharp,speed=0.5 --save game.jsonl
      rules play hiyaloo --lang ro
      rules play --resume game.jsonl
    """
    from cli.keyboard.game_loop import GameLoop

    try:
        if resume is None:
            game = _new(humans, **setting)
        else:
            game = _resumed(resume, humans, setting, lang)
    except LogError as error:
        return refuse_log(resume or "", error)
    try:
        if save is not None:
            game.save_to(save, force)
        if not game.is_over:
            learn(game.table, game.table.smart_bots(game.people), lang)
        return GameLoop(game, time_limit, lang).run(resumed=resume is not None)
    except EOFError:
        _say_how_to_resume(game, lang)
        return 0
    except KeyboardInterrupt:
        _say_how_to_resume(game, lang)
        raise
    except GameError as error:
        error.command = f"rules replay {shell.quote(game.log_file.name)}" if game.log_file else ""
        raise
    finally:
        game.stop_saving()


def _new(humans: Sequence[str], seed: int | None, **seating: Any) -> LiveGame:
    if seating["file"] is None:
        raise UsageError("Name a game, as in `rules play pig`, or a saved one with --resume.")
    table = flags.table(**seating)
    taken = {table.seat_of(who) for who in flags.read_bots(seating["bots"])[1]}
    free = [seat for seat in range(len(table.names)) if seat not in taken]
    named = isinstance(flags.read_players(seating["players"]), list)
    people = _seats(table, humans) or (free if named else free[:1])
    if both := taken.intersection(people):
        raise UsageError(f"--human and --bot both name {table.names[min(both)]}.")
    if not people:
        raise UsageError("Every seat has a bot. Leave one free, or watch them with `rules run`.")
    table.refuse_cheats(seat for seat in range(len(table.names)) if seat not in people)
    return LiveGame.new(table, settled_seed(seed), people=people, speaks=True)


def _resumed(file: str, humans: Sequence[str], setting: dict[str, Any], lang: Language) -> LiveGame:
    game = LiveGame.resumed(file, speaks=True)
    source = click.get_current_context().get_parameter_source
    if any(source(name) is ParameterSource.COMMANDLINE for name in setting):
        told = lang.text("The rules, players, bots and seed are those saved in {file}.", file=file)
        Printer(lang).remark(told, "warning")
    if humans or not game.people:
        game.seat(_seats(game.table, humans) or [0])
    return game


def _seats(table: Table, humans: Sequence[str]) -> list[int]:
    named = [who.strip() for text in humans for who in re.split("[,،]", text) if who.strip()]
    if "all" in named and "all" not in table.names:
        return list(range(len(table.names)))
    return [table.seat_of(who) for who in named]


def _say_how_to_resume(game: LiveGame, lang: Language) -> None:
    if game.log_file:
        resume = ["rules", "play", "--resume", game.log_file.name]
        resume += ["--lang", lang.code] * (lang.code != "en")
        told = lang.text("Stopped. To carry on: {command}", command=shell.join(resume))
    else:
        told = lang.text(
            "Stopped. The game was not saved; {flag} or `save FILE` keeps one.", flag="--save"
        )
    Printer(lang).remark(told, "hint")
