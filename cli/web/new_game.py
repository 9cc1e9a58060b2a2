"""From a table's record to its games: a new one, or the one that its log holds."""

import secrets
from collections.abc import Iterable
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from cli.web.match import Match
from cli.web.store import Record
from cli.web.voice import BOT
from dsl.bots import SMART, read_bot
from tablerules import Ruleset
from tablerules.playing import DEFAULT_MAX_STEPS
from tablerules.playing.live_game import LiveGame
from tablerules.playing.table import Table


class GameStarter(NamedTuple):
    seed: int | None = None
    max_steps: int = DEFAULT_MAX_STEPS

    def start(self, ruleset: Ruleset, record: Record, people: int, last: Match | None) -> Match:
        """Game number `record.games` for its first so many people, up to where it first waits."""
        seated = names(record, range(people))
        last = last if last and last.table.names == seated else None
        table = last.table if last else self._table(ruleset, record, seated)
        # A seed short enough to copy by hand could be found by trying each against one's own cards.
        seed = secrets.randbits(64) if self.seed is None else self.seed
        game = LiveGame.new(table, seed, record.games, range(people), speaks=True)
        return Match(game, record.games).begun()

    def _table(self, ruleset: Ruleset, record: Record, seated: list[str]) -> Table:
        table = Table(ruleset, seated, record.bot, max_steps=self.max_steps)
        table.share_program()
        table.replace_cheats()
        return table


def trial_table(ruleset: Ruleset, players: int | None, bot: str | None) -> Table:
    """Raises what is wrong with these seats before anyone is invited to them."""
    if bot:  # Not `optimal`, for which every table would wait while it solves the game.
        read_bot(bot, ruleset.checked.rules.strategies, [SMART])
    table = Table(ruleset, players, bot)
    table.refuse_cheats()
    return table


def names(record: Record, lineup: Iterable[int]) -> list[str]:
    """Of a game for these people. Bots fill the other seats."""
    people = [record.people[number].name for number in lineup]
    bots = (name for number in count(1) if (name := f"{BOT}{number}") not in people)
    return people + list(islice(bots, max(0, record.players - len(people))))


def carry_on(log: Path, number: int) -> Match:
    game = LiveGame.resumed(log, speaks=True)
    game.stop_saving()  # The room saves each step itself, before anyone is told of it.
    return Match(game, number)
