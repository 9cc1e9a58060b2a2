"""Hints at one table. Each is searched for once, and sent to the windows of its seat that ask."""

import asyncio
from functools import partial

from cli.prose.language import translatable
from cli.prose.story.hints import prospect
from cli.web import reports
from cli.web.client import Client
from cli.web.limits import Late, Refusal
from cli.web.match import Match
from cli.web.thinking import Thinker
from tablerules.playing.hints import HintedMove, best_few, hinting_bot


class _Hint:
    def __init__(self, thinker: Thinker, match: Match, seat: int) -> None:
        self.match, self.askers = match, set[Client]()
        self.found: list[HintedMove] | None = None  # Empty if the search has failed.
        self.task = asyncio.create_task(self._search(thinker, seat))

    async def _search(self, thinker: Thinker, seat: int) -> None:
        match, spec = self.match, hinting_bot()
        search = partial(match.game.copy().advice, seat, spec)
        advice = await thinker.think(match.table, spec, search)
        self.found = best_few(advice or [], match.moves[seat])
        self.deliver()

    def deliver(self) -> None:
        while self.found is not None and self.askers:
            client = self.askers.pop()
            pairs = zip(reports.moves(one.move for one in self.found), self.found, strict=True)
            moves = [move | {"prospect": prospect(one, client.lang)} for move, one in pairs]
            client.tell("hint", round=self.match.round, moves=moves)


class Hints:
    def __init__(self, thinker: Thinker) -> None:
        self._thinker = thinker
        self._by_seat: dict[int, _Hint] = {}

    def ask(self, client: Client, match: Match, seat: int, meant_for: str) -> None:
        """It returns at once, and the hint follows in a message of its own."""
        if meant_for != match.round:
            raise Late(translatable("That round is over."))
        if not match.moves.get(seat):
            raise Refusal(translatable("You have nothing to choose now."))
        if seat not in self._by_seat:
            self._by_seat[seat] = _Hint(self._thinker, match, seat)
        self._by_seat[seat].askers.add(client)
        self._by_seat[seat].deliver()

    def drop(self, unless_still_for: Match | None = None) -> None:
        now = unless_still_for
        for seat, hint in list(self._by_seat.items()):
            if not (now and now.stands_as(hint.match) and seat in now.moves):
                self._by_seat.pop(seat).task.cancel()
