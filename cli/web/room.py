"""One table with its people. Each request is decided, then saved, and only then made known.

Requests take their turn under one lock, which serves them in the order that they arrived. That
order is what decides a race.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from cli.prose.language import translatable
from cli.web import disk, seat_changes, telling
from cli.web.client import Client
from cli.web.clock import Clock, Step
from cli.web.company import Company
from cli.web.hints import Hints
from cli.web.hold import Hold
from cli.web.limits import MAX_DEVICES, MAX_ONLOOKERS, Refusal
from cli.web.match import Match
from cli.web.messages import Message
from cli.web.new_game import GameStarter
from cli.web.store import Folder, Person, Record
from cli.web.thinking import Thinker, Threads
from tablerules import Error, Ruleset
from tablerules.playing import events as e
from tablerules.playing import logged
from tablerules.playing.hints import hinting_bot
from tablerules.playing.logs import encoded

log = logging.getLogger(__name__)


class Room:
    def __init__(
        self,
        folder: Folder,
        record: Record,
        ruleset: Ruleset,
        starter: GameStarter,
        threads: Threads,
    ) -> None:
        self.folder, self.record, self.ruleset, self.starter = folder, record, ruleset, starter
        self.match: Match | None = None
        self.started_by = ""  # Who started it, unless the server has been restarted since.
        self.invitation = ""  # The link for friends, where the host's own address would not do.
        self.clients: list[Client] = []
        self.empty_since = time.monotonic()
        self.lock = asyncio.Lock()
        self.thinker = Thinker(threads, partial(telling.learning, self))
        self.clock = Clock(record.seconds, self._take_unasked, self.thinker)
        self.hold = Hold(self._went_on)
        self.hints = Hints(self.thinker)

    # Coming and going

    @property
    def company(self) -> Company:
        here = {client.person for client in self.clients if client.person is not None}
        seated, most = self.match.people if self.match else 0, self.ruleset.players[-1]
        return Company(self.record.people, here, seated, most, self.record.games > 0)

    def enter(self, client: Client) -> None:
        self._recognise(client)
        alike = [one for one in self.clients if one.person == client.person and not one.dismissed]
        if client.person is None and len(alike) >= MAX_ONLOOKERS:
            reason = translatable("This table has reached its limit of {most} onlookers.")
            raise Refusal(reason, most=MAX_ONLOOKERS)
        if client.person is not None and len(alike) >= MAX_DEVICES:
            reason = translatable("Your seat is open in {most} other windows.")
            alike[0].dismiss(Refusal(reason, most=MAX_DEVICES))
        self.clients.append(client)
        self._plan()
        telling.table(self, [client])
        if client.person is not None:
            telling.company(self)

    def _recognise(self, client: Client) -> None:
        given, client.person = client.token.encode(errors="replace"), None
        for number, person in enumerate(self.record.people):
            if secrets.compare_digest(person.token.encode(), given):
                client.person = number

    async def welcome_back(self, client: Client) -> None:
        async with self.lock:
            await seat_changes.resume(self, client)

    def exit(self, client: Client) -> None:
        """Its connection has ended. Its person stays on the list."""
        if client in self.clients:
            self.clients.remove(client)
            self.empty_since = time.monotonic()
            self.hold.keep_only(self._looking())
            self._plan()
            if client.person is not None:
                telling.company(self)

    def seat_of(self, client: Client) -> int | None:
        """Someone who joins during a game watches it, and has a seat in the next."""
        seated = self.match and client.person is not None and client.person < self.match.people
        return client.person if seated else None

    def finished_log(self, number: int) -> Path:
        if not 1 <= number <= self.record.games or not self.folder.log(number).is_file():
            raise Refusal("There is no such game at this table.", 404)
        if number == self.record.games and self.match and not self.match.game.is_over:
            raise Refusal(
                "A game's log holds its secrets, so it is given out once it is over.", 403
            )
        return self.folder.log(number)

    # Requests

    async def handle(self, client: Client, message: Message, answer: Callable[..., None]) -> None:
        """Calls `answer` once the request is on disk, or else raises `Refusal`."""
        async with self.lock:
            match message["type"]:
                case "join":
                    answer("done", token=await seat_changes.join(self, client, message["name"]))
                case "roll" | "move":
                    await self._play(client, message, answer)
                case _:
                    await self._arrange(client, message)
                    answer("done")

    async def _arrange(self, client: Client, message: Message) -> None:
        match message["type"]:
            case "start":
                await self._start(client)
            case "replace":
                await seat_changes.call_in_a_bot(self, client, message["seat"] - 1)
            case "resume":
                await seat_changes.resume(self, client)
            case "leave":
                await seat_changes.leave(self, client)
            case "remove":
                await seat_changes.remove(self, client, message["name"])
            case "hint":
                self._hint(client, message["round"])
            case "go on" if (seat := self.seat_of(client)) is not None:
                self.hold.go_on(seat, message["round"])
            case "look":
                telling.table(self, [client])

    async def _start(self, client: Client) -> None:
        starter, company = seat_changes.member(client), self.company
        if self.match and not self.match.game.is_over:
            raise Refusal(translatable("A game is under way."))
        first = company.members[0]
        if not self.record.games and starter != first and first in company.here:
            raise Refusal(translatable("The host starts the game."))
        company = replace(company, people=company.with_bot_for(starter, False))
        record = replace(self.record, people=company.lined_up(), games=self.record.games + 1)
        start = partial(self.starter.start, self.ruleset, record, len(company.lineup), self.match)
        try:
            match = await asyncio.to_thread(start)
        except Error as error:
            raise Refusal(str(error)) from None
        await self._save(self.folder.begin, record, match.game.log())
        last, self.match, self.started_by = self.match, match, company.people[starter].name
        self._take(record)
        # The others may be reading the last result, and must not miss the first round for it.
        waits = last and not match.game.is_over
        self.hold.begin(match.round, self._looking() - {client.person} if waits else ())
        self.hold.hurry()
        self._plan()
        telling.table(self, self.clients)

    def _playing(self, client: Client) -> tuple[Match, int]:
        if (seat := self.seat_of(client)) is None or not self.match:
            raise Refusal(translatable("You have no seat in a game here."))
        return self.match, seat

    def _hint(self, client: Client, meant_for: str) -> None:
        if not self.record.hints:
            raise Refusal(translatable("The host has not allowed hints at this table."))
        self.hints.ask(client, *self._playing(client), meant_for)

    async def _play(self, client: Client, message: Message, answer: Callable[..., None]) -> None:
        match, seat = self._playing(client)
        if message["type"] == "roll":
            match = match.rolled(seat, message["round"])
        else:
            match = match.claimed(seat, message["round"], message["move"], message["picks"])
        await self._adopt(match)
        if match.was_wrong(seat):
            answer("wrong", reason=match.why_wrong(seat, client.lang))
        else:
            answer("right")
        telling.change(self, match)
        if self.record.people[seat].replaced:  # Whoever moves is back.
            with suppress(Refusal):  # The move has had its answer.
                await seat_changes.resume(self, client)

    async def _take_unasked(self, step: Step) -> bool:
        async with self.lock:
            if self.match and (match := step(self.match)):
                try:
                    await self._adopt(match)
                except Refusal:
                    return False
                telling.change(self, match)
        return True

    # Saving

    async def _adopt(self, match: Match) -> None:
        lines = encoded(map(logged, e.played(match.events) if match.said else match.events))
        await self._save(self.folder.append, match.number, lines)
        self.match = match
        self._hold_for(match)
        self._plan()
        if match.game.error:
            log.error("%s stopped at %s", self.ruleset.title, match.game.error)

    async def keep(self, people: list[Person]) -> None:
        record = replace(self.record, people=people)
        await self._save(self.folder.write, record)
        self._take(record)
        self.hold.keep_only(self._looking())
        self._plan()
        telling.company(self)

    def _take(self, record: Record) -> None:
        self.record = record
        for client in self.clients:
            self._recognise(client)

    async def _save(self, write: Callable[..., None], *arguments: object) -> None:
        try:
            await disk.in_background(write, *arguments)
        except OSError as error:
            log.error("%s cannot be written: %s.", self.folder.path, error.strerror)
            reason = translatable("The server could not save this: {cause}.")
            raise Refusal(reason, 507, cause=error.strerror) from None

    def _plan(self) -> None:
        """After a change in the people or the game. A table that no one is at stands still."""
        if not self.match or not self.clients:
            self.clock.stop()
            self.hints.drop()
            self.thinker.stop()
            return
        table, people = self.match.table, self.record.people[: self.match.people]
        present = [seat for seat, person in enumerate(people) if not person.replaced]
        bots = [seat for seat in range(len(table.names)) if seat not in present]
        hinting = [hinting_bot()] if self.record.hints and self.match.moves else []
        # Learning begins before anyone has to wait for it.
        if (bots or hinting) and not self.match.game.is_over:
            self.thinker.prepare(table, table.smart_bots(present) + hinting)
        self.hints.drop(unless_still_for=self.match)
        if self.hold.seats:
            self.clock.stop()
        else:
            self.clock.plan(self.match, bots, self.hold.has_waited)

    # Holds

    def _looking(self) -> set[int]:
        """The seats that a hold can wait for."""
        seats = (self.seat_of(client) for client in self.clients if client.holds)
        return {s for s in seats if s is not None and not self.record.people[s].replaced}

    def _hold_for(self, match: Match) -> None:
        """Those who were out before this step have no say, and so must not wait for an idler."""
        if not (match.holds and match.before):
            self.hold.begin(match.round, ())
            return
        looking = self._looking()
        self.hold.begin(match.round, looking - match.before.progress.out)
        if looking & match.before.progress.out:
            self.hold.hurry()

    def _went_on(self) -> None:
        self._plan()
        telling.hold(self)
