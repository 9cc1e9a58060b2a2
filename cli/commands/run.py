"""`rules run`: play one game among bots, and tell it."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import click

from cli import flags
from cli.learning import learn
from cli.prose.language import Language
from cli.prose.story.story import Story
from tablerules import GameError, shell
from tablerules.playing import DEFAULT_MAX_STEPS, Rolls, logged
from tablerules.playing import events as e
from tablerules.playing.given import settled_seed
from tablerules.playing.live_game import LiveGame
from tablerules.playing.log_file import whole_log
from tablerules.playing.logs import log_line

_LONG_GAME = 2_000  # Phases. No one reads a longer story, and the game may well never end.


@click.command()
@flags.for_table
@flags.seed
@click.option(
    "--game",
    "number",
    type=click.IntRange(1, 2**62),
    default=1,
    metavar="K",
    help="Play game K of the seed, as `rules simulate` numbers them.",
)
@click.option("--rolls", metavar="FACES", help='What real dice showed, in order: "3 1 6".')
@click.option("--save", metavar="FILE", help="Write the log, for `rules replay`.")
@flags.force
@flags.lang
@click.option("-q", "--quiet", is_flag=True, help="Print the result alone.")
@click.option("--json", "as_json", is_flag=True, help="Print the log, as JSON Lines.")
def command(
    seed: int | None,
    number: int,
    rolls: str | None,
    save: str | None,
    force: bool,
    lang: Language,
    quiet: bool,
    as_json: bool,
    **seating: Any,
) -> int:
    """Play one game among bots, and tell it.

    \b
    Examples:
      rules run aces.yaml
      rules run aces.yaml -v pub -v pass-threes --seed 7
      rules run hiyaloo.yaml -p Ana,Bo,Cy --bot Ana=sharp,speed=2
      rules run aces --lang fa
      rules run craps --rolls "2 2, 3 1"
    """
    table, seed = flags.table(**seating), settled_seed(seed)
    table.refuse_cheats()
    game = LiveGame(
        table, table.start_event(seed, number, for_a_log=bool(save or as_json)), speaks=True
    )
    story = Story(game, quiet or as_json, lang)
    told_in_full = table.max_steps != DEFAULT_MAX_STEPS
    given = None if rolls is None else Rolls.from_text(rolls)
    learn(table, table.smart_bots(), lang)
    events = game.play_out(given)
    if given and rolls:
        events = _with_given_rolls(events, given, rolls, story)
    with ExitStack() as stack:
        file = (
            None
            if save is None
            else stack.enter_context(whole_log(save, keep_unfinished=True, force=force))
        )
        stack.callback(story.pause)  # What led up to an error is told before it.
        logs = [out for out in (file, as_json and not quiet and sys.stdout) if out]
        for log in logs:
            log.write(log_line(game.header))
        story.open()
        for event in events:
            for log in () if isinstance(event, e.Said) else logs:
                log.write(log_line(logged(event)))
            story.tell(event)
            if isinstance(event, e.PhaseBegan) and story.phases == _LONG_GAME and not told_in_full:
                from tablerules.measuring.endless import never_ends

                story.quiet = True
                # A log needs every event, and native code knows no given rolls and no search.
                if not (logs or given or table.searches) and never_ends(table, seed, number):
                    game.cut_short()
                else:
                    _warn_of_length(story)
    assert game.result
    if not as_json:
        story.close()
    elif quiet:
        scores = {"scores": list(game.result.scores)} if game.result.scores else {}
        sys.stdout.write(log_line({**logged(game.result), **scores, "seed": seed}))
    if given and given.left:
        unused = lang.plural(
            "The game ended with {count} given roll unused.",
            "The game ended with {count} given rolls unused.",
            len(given.left),
        )
        story.out.remark(unused, "warning")
    return story.status()


def _with_given_rolls(
    events: Iterator[e.Event], given: Rolls, text: str, story: Story
) -> Iterator[e.Event]:
    rolled = 0
    try:
        for event in events:
            if isinstance(event, e.Rolled):
                if rolled <= given.used < rolled + len(event.dice):
                    story.pause()
                    told = story.lang.text(
                        "The given rolls are used up after {count}; the seed rolls on.",
                        count=given.used,
                    )
                    story.out.remark(told)
                rolled += len(event.dice)
            yield event
    except GameError as error:
        error.command += f" --rolls {shell.quote(text)}"
        raise


def _warn_of_length(story: Story) -> None:
    told = story.lang.text(
        "This game has not ended after {phases} phases, and with these bots it may never end. It "
        "goes on untold up to {limit}. Ctrl-C stops it, and {flag} sets another limit and tells it "
        "all.",
        phases=story.lang.grouped(_LONG_GAME),
        limit=story.lang.grouped(story.table.max_steps),
        flag="--max-steps",
    )
    story.out.remark(told, "warning")
