"""Play a few seeded games of each edition of a ruleset, to find what only play shows.

They are bounded by work and never by the clock, so the same rules always give the same findings.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from itertools import chain, islice, repeat

from dsl.bots import read_bot
from dsl.diagnostics import Diagnostic, RulesetError, Severity
from dsl.limits import MAX_PLAYERS
from dsl.model.steps import While
from dsl.model.walk import find
from dsl.source import Span
from interpreter.machine.script import Saying
from interpreter.play.bots import Bot
from interpreter.play.errors import GameError
from interpreter.play.random import Stream
from interpreter.play.runner import step
from tablerules.authoring.work_meter import Meter, OutOfWork
from tablerules.playing.table import Table, quick_bot
from tablerules.ruleset import Ruleset

WORK = 120_000  # Shared among all the tables.
OVERTIME = 240_000  # For games that their share cut short, to tell the long from the endless.
LAST_RESORT = 600_000  # For one game, if none has been played to its end by then.
MOST_GAMES = 12  # At one table.
MOST_PHASES = 20_000
LARGE_TABLE = 8  # For a game that sets no `max`.

# A game that has used up its overtime is reported only past these, which few real ones come near.
LONG_GAME = 500  # Phases for each player, counting at least two.
LONG_LOOP = 5_000


class _Trial:
    """One seed at one table, with the same bot in every seat."""

    def __init__(self, table: Table, meter: Meter, bot: str, seed: int) -> None:
        self.rules = table.ruleset.checked.rules
        self.table, self.meter, self.bot, self.seed = copy(table), meter, bot, seed
        self.table.bots = [Bot(read_bot(bot, self.rules.strategies))] * len(table.names)
        self.error: Diagnostic | None = None
        self.unsaid: dict[Span, Diagnostic] = {}  # The author's texts that met an error.
        self.cut_short = False
        self.work = 0  # Of the last time that it was played.

    def play(self, allowance: int) -> int:
        """From the start. Gives the work done."""
        game, stream, meter = self.table.new_game(told=False), Stream(self.seed, 1), self.meter
        game.max_steps, meter.left, self.game = MOST_PHASES, allowance, game
        if self.seed == 1 and self.rules.words.texts:
            game.log, game.program.speaker.complain = [], self._complain
            game.speak()
        try:
            with suppress(OutOfWork):
                game.advance()
                while game.result is None:
                    meter.charge_step(game)
                    game.take_events()
                    step(game, self.table.bots, stream)
        except GameError as error:
            self.error = self.finding(error.span, error.message)
        self.cut_short = not self.error and (not game.result or game.result.unfinished)
        self.work = allowance - max(meter.left, 0) + game.steps
        return self.work

    def _complain(self, saying: Saying, error: GameError) -> None:
        if saying.span.source is self.table.ruleset.checked.tree.span.source:
            message = f"This text was left unsaid. {error.reason}"
            hint = "Give it an `if`, or a further case. It came up in a trial game."
            self.unsaid[saying.span] = Diagnostic(saying.span, message, hint, severity="warning")

    def endless(self) -> Diagnostic | None:
        """Asked straight after `play`."""
        game = self.game
        if game.steps >= LONG_GAME * max(2, len(self.table.names)):
            self.table.max_steps = most = game.steps // LONG_GAME * LONG_GAME
            ending = next(iter(self.rules.endings.values()))
            message = f"This game may never end: it was still going on after {most:,} phases."
            return self.finding((ending.when or ending).span, message, "warning")
        for loop in find(While, self.rules) if game.state[self.meter.work] else ():
            if self.meter.passes[loop.span] >= LONG_LOOP:
                message = f"This loop may never end: it went round {LONG_LOOP:,} times and more."
                return self.finding(loop.span, message, "warning")
        return None

    def finding(self, span: Span, message: str, severity: Severity = "error") -> Diagnostic:
        count, command = len(self.table.names), self.table.replaying(self.seed)
        players = "1 player" if count == 1 else f"{count} players"
        hint = f"This came up in a trial game for {players}. To see it again: {command}"
        return Diagnostic(span, message, hint, severity=severity)


def table_sizes(ruleset: Ruleset) -> list[int]:
    """The smallest, the usual and a large one."""
    rules = ruleset.checked.rules
    large = rules.max_players
    if large == MAX_PLAYERS:
        large = min(large, max(LARGE_TABLE, rules.default_players + 1))
    return sorted({rules.min_players, rules.default_players, large})


class Trials:
    """Plays at once. `faults` has the first finding at each place, with its edition."""

    def __init__(self, editions: Sequence[Ruleset]) -> None:
        self._played: list[_Trial] = []
        found: dict[tuple[str, int], tuple[Ruleset, Diagnostic]] = {}
        for ruleset, fault in self._faults(editions):
            found.setdefault(fault.identity[:2], (ruleset, fault))
        if not found and all(trial.cut_short for trial in self._played):
            for trial in self._played[:1]:
                trial.play(LAST_RESORT)
                if trial.error:
                    found[trial.error.identity[:2]] = (trial.table.ruleset, trial.error)
        unsaid = ((t.table.ruleset, one) for t in self._played for one in t.unsaid.values())
        found |= {one.identity[:2]: (ruleset, one) for ruleset, one in reversed(list(unsaid))}
        self.faults = list(found.values())
        self.begun = len(self._played)
        self.cut_short = sum(trial.cut_short for trial in self._played)
        self.finished = sum(not (trial.error or trial.cut_short) for trial in self._played)

    def _faults(self, editions: Sequence[Ruleset]) -> Iterator[tuple[Ruleset, Diagnostic]]:
        tables = [(ruleset, size) for ruleset in editions for size in table_sizes(ruleset)]
        share, unfinished = WORK // max(len(tables), 1), list[_Trial]()
        slow: list[list[_Trial]] = []  # The games of each table whose first was cut short.
        for ruleset, size in tables:
            try:
                trials = list(_trials_at(Table(ruleset, size), share))
            except RulesetError as error:  # Too many pieces for so many players, say.
                yield from ((ruleset, fault) for fault in error.diagnostics)
                continue
            self._played += trials
            slow += [trials] * trials[0].cut_short
            yield from ((ruleset, trial.error) for trial in trials if trial.error)
            # Random bots may never finish a game that people would, so only the usual bot counts.
            usual = ruleset.checked.rules.bot.text
            unfinished += [trial for trial in trials if trial.cut_short and trial.bot == usual][:1]
        left = OVERTIME + share * len(slow) - sum(one.work for at in slow for one in at)
        for trial in sorted(unfinished, key=lambda trial: len(trial.table.names)):
            if left < OVERTIME // 8:
                break
            left -= trial.play(left)
            if fault := trial.endless() if trial.cut_short else trial.error:
                yield trial.table.ruleset, fault
        for trial in _played_on(slow, left):
            if trial.error:
                yield trial.table.ruleset, trial.error


def _played_on(tables: list[list[_Trial]], left: int) -> Iterator[_Trial]:
    """Gives more to a game that was cut short, if one at its table shows that it may be enough."""
    for trials in tables:
        needed = max((trial.work for trial in trials if not trial.cut_short), default=0)
        for trial in trials:
            if trial.cut_short and trial.work < needed <= left:
                left -= trial.play(min(left, 2 * needed))
                yield trial


def _trials_at(table: Table, share: int) -> Iterator[_Trial]:
    """People may make any legal move, so random bots and every strategy get a game too."""
    rules, left = table.ruleset.checked.rules, share
    table.program.terms = meter = Meter(table.machine)
    cheats = table.knowledge.flow.cheats
    usual = "random" if rules.bot.strategy in cheats else quick_bot(table.ruleset)
    others = [
        name for name in table.ruleset.strategies if name not in (rules.bot.strategy, *cheats)
    ]
    bots = chain([usual, *others], repeat(usual))
    is_slow = False  # Then the work is better spent on finishing these than on further seeds.
    for seed, bot in enumerate(islice(bots, MOST_GAMES), 1):
        trial = _Trial(table, meter, bot, seed)
        left -= trial.play(share // 3)
        yield trial
        is_slow |= seed == 1 and trial.cut_short
        if left <= share // 6 or (is_slow and seed > len(others)):
            return
