"""The tables that are open. One that is only on disk opens again when someone comes to it."""

import asyncio
import logging
import secrets
import time

from cli.web.limits import (
    DEFAULT_ROUND_SECONDS,
    MAX_TABLES,
    ROUND_SECONDS,
    SECONDS_TO_CLOSE,
    Refusal,
)
from cli.web.messages import Message, read_name
from cli.web.room import Room
from cli.web.seating import Dealer, carry_on, trial_table
from cli.web.shelf import Shelf
from cli.web.store import Folder, Person, Record, Store
from tablerules import Error
from tablerules.loading import from_dict
from tablerules.pictures import pictures

log = logging.getLogger(__name__)


class Hall:
    """`link` is the server's address on the local network, if it has one."""

    def __init__(self, shelf: Shelf, store: Store, dealer: Dealer, link: str = "") -> None:
        self.shelf, self.store, self.dealer, self.link = shelf, store, dealer, link
        self.rooms: dict[str, Room] = {}
        # Rules are read and compiled on a thread, one set at a time, while other tables play on.
        self.reading = asyncio.Lock()

    async def create(self, order: Message) -> tuple[str, str]:
        """The tokens of the new table and of its host's seat."""
        token = secrets.token_hex(16)
        async with self.reading:
            self._make_room(for_old_table=False)
            room = self._admit(token, await asyncio.to_thread(self._lay, token, order))
        return token, room.record.people[0].token

    async def find(self, token: str) -> Room:
        if token not in self.rooms:
            async with self.reading:
                if token not in self.rooms:
                    folder = self.store.open(token)
                    try:
                        self._make_room(for_old_table=True)
                        self._admit(token, await asyncio.to_thread(self._restore, folder))
                    except BaseException:
                        folder.close()
                        raise
        return self.rooms[token]

    def _admit(self, token: str, room: Room) -> Room:
        room.invitation = self.link and f"{self.link}/t/{token}"
        self.rooms[token] = room
        return room

    def _make_room(self, for_old_table: bool) -> None:
        """A table that people come back to may take the place of any that is empty."""
        empty = [(r.empty_since, t) for t, r in self.rooms.items() if not r.guests]
        for since, token in sorted(empty):
            needed = for_old_table and len(self.rooms) >= MAX_TABLES
            stale = time.monotonic() - since > SECONDS_TO_CLOSE
            if (needed or stale) and not self.rooms[token].lock.locked():
                self.rooms.pop(token).folder.close()
        if len(self.rooms) >= MAX_TABLES:
            message = f"This server is at its limit of {MAX_TABLES} open tables. Try again later."
            raise Refusal(message, 503)

    def _lay(self, token: str, order: Message) -> Room:
        host, entry = (
            Person(read_name(order["name"]), secrets.token_hex(16)),
            self.shelf.entry(order["game"]),
        )
        seconds = order.get("seconds", DEFAULT_ROUND_SECONDS)
        if seconds not in ROUND_SECONDS:
            raise Refusal(f"A round lasts from {ROUND_SECONDS[0]} to {ROUND_SECONDS[-1]} seconds.")
        ruleset = self.shelf.load(order["game"], order.get("variants"), order.get("options", {}))
        table = trial_table(
            ruleset, order.get("players", entry.players), order.get("bot", entry.bot)
        )
        kept = [
            [*piece, self.store.keep_picture(file)] for piece, file in pictures(ruleset).items()
        ]
        record = Record(
            rules=ruleset.to_dict(),
            variants=list(ruleset.variants),
            pictures=kept,
            players=len(table.names),
            bot=table.bots[0].spec.text,
            seconds=seconds,
            people=[host],
        )
        return Room(self.store.create(token, record), record, ruleset, self.dealer)

    def _restore(self, folder: Folder) -> Room:
        record = folder.read()
        ruleset = from_dict(record.rules, "table.json")
        ruleset.variants = tuple(record.variants)
        room = Room(folder, record, ruleset, self.dealer)
        if record.games:
            try:
                room.match = carry_on(folder.log(record.games), record.games)
            except Error as error:  # Its people can still have the log, and a new game.
                log.error("%s cannot be carried on: %s", folder.log(record.games), error)
        return room
