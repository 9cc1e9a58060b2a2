"""Aims whose figures are in no result of `simulate`, but come from the experiments of `balance`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from dsl.diagnostics import UsageError
from interpreter.simulation.engine import GameFailed
from tablerules.measuring.tuning.aims import Band, Reading, Unreadable
from tablerules.playing.table import Table
from tablerules.results import Subject

_OF_A_BALANCE = 4  # A setting gets one in so many of the games that `balance` would play.


class Games(NamedTuple):
    seed: int
    number: int
    workers: int | None
    scheduler: str | None


@dataclass(frozen=True)
class FairCard:
    """Its edge lies in the middle of those that `balance` calls fair."""

    card: str

    def measure(self, table: Table, games: Games, progress: Callable[[int, int], None]) -> Reading:
        from tablerules.measuring.balance.edges import card_edge

        with _for_this_setting():
            found = card_edge(table, self.card, *games, progress)
        if not found.trials:
            raise Unreadable(f"No one ever had the choice of `{self.card}`.")
        (least, most), rules = found.fair, table.ruleset.checked.rules
        band, by_score = Band(least, most, (least + most) / 2), rules.play_for == "score"
        about = Subject("edge", self.card)
        return Reading(f"a fair {self.card}", about, found.edge, band, not by_score)

    def usual_games(self, table: Table, seed: int) -> int:
        """Each of these games is played on from many moments, so they go by counted work."""
        from tablerules.measuring.balance.pilot import planned

        return planned(table, seed, with_ladder=False).games // _OF_A_BALANCE


@dataclass(frozen=True)
class Minutes:
    text: str
    band: Band

    def measure(self, table: Table, games: Games, progress: Callable[[int, int], None]) -> Reading:
        from tablerules.measuring.balance.edges import mean_minutes

        with _for_this_setting():
            figure = mean_minutes(table, *games)
        return Reading(self.text, Subject("minutes"), figure, self.band, False)


Experiment = FairCard | Minutes


@contextmanager
def _for_this_setting() -> Iterator[None]:
    """What stops an experiment here need not stop it under another setting."""
    try:
        yield
    except UsageError as error:
        raise Unreadable(error.message) from None
    except GameFailed:
        raise Unreadable("A move that was tried leads to a run-time error.") from None
