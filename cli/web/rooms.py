"""The tables that are open. One that is only on disk opens again when someone comes to it."""

import asyncio
import json
import logging
import secrets
import time
from weakref import WeakValueDictionary

from cli.prose.language import translatable
from cli.web.catalogue import Catalogue
from cli.web.company import newcomer
from cli.web.limits import (
    DEFAULT_ROUND_SECONDS,
    MAX_EFFORT,
    MAX_TABLES,
    ROUND_SECONDS,
    SECONDS_TO_CLOSE,
    Refusal,
)
from cli.web.messages import Message, read_name
from cli.web.new_game import GameStarter, carry_on, trial_table
from cli.web.room import Room
from cli.web.store import Folder, Record, Store
from cli.web.thinking import Threads
from dsl.bots import SMART, read_bot
from tablerules import Error, Ruleset
from tablerules.playing.pictures import pictures
from tablerules.ruleset import from_dict

log = logging.getLogger(__name__)


class Rooms:
    """`link` is the server's address on the local network, if it has one."""

    def __init__(
        self, catalogue: Catalogue, store: Store, starter: GameStarter, link: str = ""
    ) -> None:
        self.catalogue, self.store, self.starter, self.link = catalogue, store, starter, link
        self.by_token: dict[str, Room] = {}
        # Rules are read and compiled on a thread, one set at a time, while other tables play on.
        self.reading = asyncio.Lock()
        self.threads = Threads()
        self._rulesets = WeakValueDictionary[object, Ruleset]()

    async def create(self, order: Message) -> tuple[str, str]:
        """The tokens of the new table and of its host's seat."""
        token = secrets.token_hex(16)
        async with self.reading:
            self._make_room(for_old_table=False)
            room = self._admit(token, await asyncio.to_thread(self._create, token, order))
        return token, room.record.people[0].token

    async def find(self, token: str) -> Room:
        if token not in self.by_token:
            async with self.reading:
                if token not in self.by_token:
                    folder = self.store.open(token)
                    try:
                        self._make_room(for_old_table=True)
                        self._admit(token, await asyncio.to_thread(self._restore, folder))
                    except BaseException:
                        folder.close()
                        raise
        return self.by_token[token]

    def _admit(self, token: str, room: Room) -> Room:
        room.invitation = self.link and f"{self.link}/t/{token}"
        self.by_token[token] = room
        return room

    def _make_room(self, for_old_table: bool) -> None:
        """A table that people come back to may take the place of any that is empty."""
        empty = [(r.empty_since, t) for t, r in self.by_token.items() if not r.clients]
        for since, token in sorted(empty):
            needed = for_old_table and len(self.by_token) >= MAX_TABLES
            stale = time.monotonic() - since > SECONDS_TO_CLOSE
            if (needed or stale) and not self.by_token[token].lock.locked():
                self.by_token.pop(token).folder.close()
        if len(self.by_token) >= MAX_TABLES:
            reason = translatable(
                "This server is at its limit of {most} open tables. Try again later."
            )
            raise Refusal(reason, 503, most=MAX_TABLES)

    def _create(self, token: str, order: Message) -> Room:
        host, entry = newcomer(read_name(order["name"])), self.catalogue.entry(order["game"])
        seconds = order.get("seconds", DEFAULT_ROUND_SECONDS)
        if seconds not in ROUND_SECONDS:
            reason = translatable("A round lasts from {least} to {most} seconds.")
            raise Refusal(reason, least=ROUND_SECONDS[0], most=ROUND_SECONDS[-1])
        loaded = self.catalogue.load(order["game"], order.get("variants"), order.get("options", {}))
        # Tables of the same rules share them, and so what is compiled and worded from them.
        written, source = loaded.to_dict(), loaded.checked.rules.span.source
        key = (json.dumps(written), loaded.variants, source.name, source.text)
        shared = self._rulesets.setdefault(key, loaded)
        table = trial_table(
            shared, order.get("players", entry.players), order.get("bot", entry.bot)
        )
        rules = shared.checked.rules
        usual = read_bot(entry.bot, rules.strategies, [SMART]) if entry.bot else rules.bot
        if table.bots[0].spec.effort > (most := max(MAX_EFFORT, usual.effort)):
            raise Refusal(f"At this server a bot's `effort` has a limit of {most:,}.")
        kept = [[*piece, self.store.keep_picture(file)] for piece, file in pictures(loaded).items()]
        record = Record(
            rules=written,
            variants=list(shared.variants),
            pictures=kept,
            players=len(table.names),
            bot=table.bots[0].spec.text,
            seconds=seconds,
            people=[host],
            hints=order.get("hints", False),
        )
        return Room(self.store.create(token, record), record, shared, self.starter, self.threads)

    def _restore(self, folder: Folder) -> Room:
        record = folder.read()
        ruleset = from_dict(record.rules, "table.json")
        ruleset.variants = tuple(record.variants)
        room = Room(folder, record, ruleset, self.starter, self.threads)
        if record.games:
            try:
                room.match = carry_on(folder.log(record.games), record.games)
            except Error as error:  # Its people can still have the log, and a new game.
                log.error("%s cannot be carried on: %s", folder.log(record.games), error)
        return room
