"""One table with its people. Each request is decided, then saved, and only then made known.

Requests take their turn under one lock, which serves them in the order that they arrived. That
order is what decides a race.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from cli.web import disk, reports
from cli.web.appearance import appearance
from cli.web.client import Client
from cli.web.clock import Clock, Step
from cli.web.hints import Hints
from cli.web.limits import MAX_DEVICES, MAX_ONLOOKERS, Refusal
from cli.web.match import Match
from cli.web.messages import Message, read_name
from cli.web.new_game import GameStarter, names
from cli.web.store import Folder, Person, Record
from cli.web.thinking import Thinker, Threads
from tablerules import Error, Ruleset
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
        self.invitation = ""  # The link for friends, where the host's own address would not do.
        self.clients: list[Client] = []
        self.empty_since = time.monotonic()
        self.lock = asyncio.Lock()
        self.thinker = Thinker(threads, self._tell_learning)
        self.clock = Clock(record.seconds, self._take_unasked, self.thinker)
        self.hints = Hints(self.thinker)

    # Coming and going

    def enter(self, client: Client, token: str) -> None:
        given = token.encode(errors="replace")
        for number, person in enumerate(self.record.people):
            if secrets.compare_digest(person.token.encode(), given):
                client.person = number
        alike = [one for one in self.clients if one.person == client.person and not one.dismissed]
        if client.person is None and len(alike) >= MAX_ONLOOKERS:
            raise Refusal(f"This table has reached its limit of {MAX_ONLOOKERS} onlookers.")
        if client.person is not None and len(alike) >= MAX_DEVICES:
            alike[0].dismiss(f"Your seat is open in {MAX_DEVICES} other windows.")
        self.clients.append(client)
        self._plan()
        self._tell_table([client])
        if client.person is not None:
            self._tell_company()

    async def welcome_back(self, client: Client) -> None:
        async with self.lock:
            if client.person is not None and self.record.people[client.person].replaced:
                await self._set_replaced(client.person, False)

    def leave(self, client: Client) -> None:
        if client in self.clients:
            self.clients.remove(client)
            self.empty_since = time.monotonic()
            self._plan()
            if client.person is not None:
                self._tell_company()

    def is_here(self, person: int) -> bool:
        return any(client.person == person for client in self.clients)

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
        """Calls `answer` once the request is on disk, or else raises `Refusal` or `TooLate`."""
        async with self.lock:
            match message["type"]:
                case "join":
                    answer("done", token=await self._join(client, message["name"]))
                case "start":
                    await self._start(client)
                    answer("done")
                case "replace":
                    await self._replace(client, message["seat"] - 1)
                    answer("done")
                case "hint":
                    self._hint(client, message["round"])
                    answer("done")
                case _:
                    await self._play(client, message, answer)

    async def _join(self, client: Client, text: str) -> str:
        people, name, most = self.record.people, read_name(text), self.ruleset.players[-1]
        if client.person is not None:
            raise Refusal("You are at this table already.")
        if len(people) >= most:
            raise Refusal("Every seat is taken, but you can watch.")
        if name.casefold() in (person.name.casefold() for person in people):
            raise Refusal(f"Someone here is called {name} already. Please give another name.")
        token = secrets.token_hex(16)
        await self._keep(replace(self.record, people=[*people, Person(name, token)]))
        client.person = len(people)
        self._tell_company()
        return token

    async def _start(self, client: Client) -> None:
        if client.person is None:
            raise Refusal("Join the table first.")
        if self.match and not self.match.game.is_over:
            raise Refusal("A game is under way.")
        if not self.record.games and client.person != 0 and self.is_here(0):
            raise Refusal("The host starts the game.")
        record = replace(self.record, games=self.record.games + 1)
        try:
            match = await asyncio.to_thread(self.starter.start, self.ruleset, record, self.match)
        except Error as error:
            raise Refusal(str(error)) from None
        await self._save(self.folder.begin, record, match.game.log())
        self.record, self.match = record, match
        self._plan()
        self._tell_table(self.clients)

    async def _replace(self, client: Client, seat: int) -> None:
        if self.seat_of(client) is None:
            raise Refusal("Only a player can call in a bot.")
        if not self.match or not 0 <= seat < self.match.people or self.is_here(seat):
            raise Refusal("A bot can take over only from a player who has left.")
        await self._set_replaced(seat, True)

    async def _set_replaced(self, seat: int, replaced: bool) -> None:
        people = list(self.record.people)
        people[seat] = replace(people[seat], replaced=replaced)
        await self._keep(replace(self.record, people=people))
        self._plan()
        self._tell_company()

    def _playing(self, client: Client) -> tuple[Match, int]:
        if (seat := self.seat_of(client)) is None or not self.match:
            raise Refusal("You have no seat in a game here.")
        return self.match, seat

    def _hint(self, client: Client, meant_for: str) -> None:
        if not self.record.hints:
            raise Refusal("The host has not allowed hints at this table.")
        self.hints.ask(client, *self._playing(client), meant_for)

    async def _play(self, client: Client, message: Message, answer: Callable[..., None]) -> None:
        match, seat = self._playing(client)
        if message["type"] == "roll":
            match = match.rolled(seat, message["round"])
        else:
            match = match.claimed(seat, message["round"], message["move"], message["picks"])
        await self._adopt(match)
        answer("wrong" if match.was_wrong(seat) else "right")
        self._tell_change(match)

    async def _take_unasked(self, step: Step) -> bool:
        async with self.lock:
            if self.match and (match := step(self.match)):
                try:
                    await self._adopt(match)
                except Refusal:
                    return False
                self._tell_change(match)
        return True

    # Saving

    async def _adopt(self, match: Match) -> None:
        await self._save(self.folder.append, match.number, encoded(map(logged, match.events)))
        self.match = match
        self._plan()
        if match.game.error:
            log.error("%s stopped at %s", self.ruleset.title, match.game.error)

    async def _keep(self, record: Record) -> None:
        await self._save(self.folder.write, record)
        self.record = record

    async def _save(self, write: Callable[..., None], *arguments: object) -> None:
        try:
            await disk.in_background(write, *arguments)
        except OSError as error:
            log.error("%s cannot be written: %s.", self.folder.path, error.strerror)
            raise Refusal(f"The server could not save this: {error.strerror}.", 507) from None

    def _plan(self) -> None:
        """A table that no one is at stands still."""
        if not self.match or not self.clients:
            self.clock.stop()
            self.hints.drop()
            self.thinker.stop()
            return
        people = self.record.people[: self.match.people]
        seats = range(len(self.match.table.names))
        present = [seat for seat, person in enumerate(people) if not person.replaced]
        if not self.match.game.is_over:  # Learning begins before anyone has to wait for it.
            hinting = [hinting_bot()] * bool(self.record.hints and self.match.moves)
            self.thinker.prepare(self.match.table, self.match.table.smart_bots(present) + hinting)
        self.hints.drop(unless_still_for=self.match)
        self.clock.plan(self.match, [seat for seat in seats if seat not in present])

    # Telling

    def _company(self, client: Client) -> reports.Report:
        people = [
            {"name": person.name, "here": self.is_here(number), "replaced": person.replaced}
            for number, person in enumerate(self.record.people)
        ]
        you = None if client.person is None else client.person + 1
        return {"people": people, "you": you, "seats": names(self.record)}

    def _tell_company(self) -> None:
        for client in self.clients:
            client.tell("company", **self._company(client))

    def _tell_learning(self, share: float | None) -> None:
        for client in self.clients:
            client.tell("learning", share=share)

    def _tell_table(self, clients: list[Client]) -> None:
        match, record, ruleset = self.match, self.record, self.ruleset
        clock = {"seconds_left": self.clock.seconds_left}
        about = {
            "title": ruleset.title,
            "summary": ruleset.summary,
            "variants": record.variants,
            "max_players": ruleset.players[-1],
            "seconds": record.seconds,
            "games": record.games,
            "hints": record.hints,
            "invitation": self.invitation,
            "look": appearance(match.table, record.pictures) if match else None,
        }
        for client in clients:
            game = reports.position(match, self.seat_of(client)) | clock if match else None
            client.tell("table", **about, company=self._company(client), game=game)

    def _tell_change(self, match: Match) -> None:
        if reports.is_long_step(match):
            self._tell_table(self.clients)
            return
        texts = reports.changes(match, map(self.seat_of, self.clients), self.clock.seconds_left)
        for client, text in zip(self.clients, texts, strict=True):
            client.send(text)
