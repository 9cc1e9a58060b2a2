"""From a table's record to its games: a new one, or the one that its log holds."""

import json
import secrets
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from cli.web.match import Match
from cli.web.store import Record
from dsl.bots import read_bot
from interpreter.play.game import DEFAULT_MAX_STEPS
from interpreter.play.program import Program
from interpreter.play.random import Stream
from tablerules import Ruleset
from tablerules.playing.logs import resume
from tablerules.playing.table import Table

_programs: WeakValueDictionary[object, Program] = WeakValueDictionary()


class Dealer(NamedTuple):
    seed: int | None = None
    max_steps: int = DEFAULT_MAX_STEPS

    def deal(self, ruleset: Ruleset, record: Record, last: Match | None) -> Match:
        """Game number `record.games`, run up to where it first waits."""
        seated = names(record)
        last = last if last and last.table.names == seated else None
        table = last.table if last else self._table(ruleset, record, seated)
        # A seed short enough to copy by hand could be found by trying each against one's own cards.
        seed = secrets.randbits(64) if self.seed is None else self.seed
        start = table.start_event(seed, record.games)
        start["people"] = list(range(1, len(record.people) + 1))
        stream = Stream(seed, record.games)
        return Match(table, table.new_game(), stream, [start], record.games, last).begun()

    def _table(self, ruleset: Ruleset, record: Record, seated: list[str]) -> Table:
        """Tables with the same rules run one program, which is then made ready only once."""
        table = Table(ruleset, seated, record.bot, max_steps=self.max_steps)
        source = ruleset.checked.rules.span.source  # Errors name its lines.
        key = (json.dumps(record.rules), source.name, source.text, len(seated))
        table.program = _programs.setdefault(key, table.program)
        table.machine = table.compiled = table.program.machine
        return table


def trial_table(ruleset: Ruleset, players: int | None, bot: str | None) -> Table:
    """Raises what is wrong with these seats before anyone is invited to them."""
    if bot:  # Not `optimal`, for which every table would wait while it solves the game.
        read_bot(bot, ruleset.checked.rules.strategies)
    return Table(ruleset, players, bot)


def names(record: Record) -> list[str]:
    people = [person.name for person in record.people]
    bots = (name for number in count(1) if (name := f"Bot {number}") not in people)
    return people + list(islice(bots, max(0, record.players - len(people))))


def carry_on(log: Path, number: int) -> Match:
    table, game, events, stream = resume(log)
    return Match(table, game, stream, events, number).restored()
