"""`rules play`: people at one keyboard, with bots in the other seats."""

import re
from collections.abc import Sequence
from typing import Any

import click
from click.core import ParameterSource

from cli import flags
from cli.learning import learn
from cli.prose.story.story import refuse_log
from cli.terminal import remark
from dsl.diagnostics import UsageError
from tablerules import GameError, shell
from tablerules.playing import LogError
from tablerules.playing.live_game import LiveGame
from tablerules.playing.table import Table, settled_seed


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
def command(
    humans: Sequence[str],
    time_limit: int,
    save: str | None,
    force: bool,
    resume: str | None,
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
      rules play --resume game.jsonl
    """
    from cli.keyboard.game_loop import GameLoop

    try:
        game = _new(humans, **setting) if resume is None else _resumed(resume, humans, setting)
    except LogError as error:
        return refuse_log(resume or "", error)
    try:
        if save is not None:
            game.save_to(save, force)
        if not game.is_over:
            learn(game.table, game.table.smart_bots(game.people))
        return GameLoop(game, time_limit).run(resumed=resume is not None)
    except EOFError:
        _say_how_to_resume(game)
        return 0
    except KeyboardInterrupt:
        _say_how_to_resume(game)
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
    return LiveGame.new(table, settled_seed(seed), people=people)


def _resumed(file: str, humans: Sequence[str], setting: dict[str, Any]) -> LiveGame:
    game = LiveGame.resumed(file)
    source = click.get_current_context().get_parameter_source
    if any(source(name) is ParameterSource.COMMANDLINE for name in setting):
        remark(f"The rules, players, bots and seed are those saved in {file}.", "warning")
    if humans or not game.people:
        game.seat(_seats(game.table, humans) or [0])
    return game


def _seats(table: Table, humans: Sequence[str]) -> list[int]:
    named = [who.strip() for text in humans for who in re.split("[,،]", text) if who.strip()]
    if "all" in named and "all" not in table.names:
        return list(range(len(table.names)))
    return [table.seat_of(who) for who in named]


def _say_how_to_resume(game: LiveGame) -> None:
    if game.log_file:
        remark(
            f"Stopped. To carry on: rules play --resume {shell.quote(game.log_file.name)}", "hint"
        )
    else:
        remark("Stopped. The game was not saved; --save or `save FILE` keeps one.", "hint")
