"""One game in progress, behind the API, the terminal and the web table alike.

It holds the interpreter's game, the events so far and the stream of chance. It knows no clock and
no screen: a front asks what it waits for and tells it each step. Whatever is asked for a viewer
comes from `Knowledge`. Seats count from 0.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING, Any, Self

from dsl.model.ruleset import BotSpec
from interpreter.machine import nodes
from interpreter.play import bots
from interpreter.play import events as e
from interpreter.play.captions import Caption, Captions, Refusal
from interpreter.play.errors import GameError
from interpreter.play.game import Game
from interpreter.play.knowledge import Revealed, TableView, ToRoll, Viewer
from interpreter.play.log_format import Record, as_record, logged
from interpreter.play.moves import Choice
from interpreter.play.offered import OfferedMove
from interpreter.play.random import Stream
from interpreter.play.replay import replay
from interpreter.play.runner import drawn, take_chance
from interpreter.play.script import Rolls
from interpreter.play.speaker import ONLOOKER, Total
from interpreter.play.values import Address, Piece
from tablerules.playing.display import Display, Shown
from tablerules.playing.given import settled_seed
from tablerules.playing.log_file import LogFile
from tablerules.playing.logs import SavedGame
from tablerules.playing.progress import Progress
from tablerules.playing.snapshots import packed, unpacked
from tablerules.playing.table import Table
from tablerules.ruleset import FilePath

if TYPE_CHECKING:
    from interpreter.search.smart import Advice


class LiveGame:
    """`header` is the first line of its log, and `events` are the rest, with all their secrets.

    If it `speaks`, its events also have what is `Said`. That is in no log, and no bot goes by it.
    """

    def __init__(
        self, table: Table, header: Record, among_people: bool = False, speaks: bool = False
    ) -> None:
        self.table, self.header, self.among_people = table, header, among_people
        self.events: list[e.Event] = []
        self.error: GameError | None = None  # Once the rules have failed, nothing more happens.
        self.log_file: LogFile | None = None  # It is kept up to date.
        self.progress = Progress()
        self._knowledge, self._game = table.knowledge, Game(table.program, table.max_steps)
        self._stream = Stream(header.get("seed", 0), header.get("number", 1))
        self._records: Sequence[Record] = ()  # Of the first events: as read, or as last given.
        self._played: list[e.Event] = []  # The events without what is said.
        self._display, self.speaks = Display(), speaks
        self._totals: dict[Viewer, tuple[list[list[int]], list[Total]]] = {}
        self._take(self._game)

    def _take(self, game: Game) -> None:
        self._game = game
        if self.speaks:
            game.speak()

    @classmethod
    def new(
        cls,
        table: Table,
        seed: int,
        number: int = 1,
        people: Sequence[int] = (),
        speaks: bool = False,
    ) -> Self:
        """It waits for `begin`."""
        game = cls(table, table.start_event(seed, number), bool(people), speaks)
        if people:
            game.seat(people)
        return game

    @classmethod
    def resumed(cls, file: FilePath, speaks: bool = False) -> Self:
        """Brings a saved game back, and mends its file so that it can be written on.

        A line that was cut off is dropped, and the events that must follow the last are added.
        """
        log_file = LogFile(file, existing=True)
        try:
            with SavedGame(log_file.path) as saved:
                saved.header.setdefault("seed", settled_seed(None))
                saved.table.replace_cheats()
                game = cls(saved.table, saved.header, among_people=True, speaks=speaks)
                game._restore(saved.records)
            log_file.mend(game.log())
        except BaseException:
            log_file.close()
            raise
        game.log_file = log_file
        return game

    def _restore(self, lines: Iterable[tuple[int, Record]]) -> None:
        told = list(replay(self._game, lines, self._stream))
        self._records = [record for _, record in told if record]
        self._note([*(event for event, _ in told), *self._game.take_events()])

    def copy(self, seed: int | None = None) -> Self:
        """An independent game, saved nowhere. It rolls the same dice, unless given a seed."""
        twin = copy(self)
        twin.events, twin._played, twin.log_file = list(self.events), list(self._played), None
        twin._take(self._game.copy())
        twin._stream = copy(self._stream) if seed is None else Stream(seed)
        return twin

    def imagine(self, seat: int, seed: int) -> Self:
        """A game that the seat cannot tell from this one, which waits at a decision.

        It is built afresh from what the seat knows, and its events so far are as the seat saw them.
        """
        twin = type(self)(self.table, {**self.table.start_event(seed), "imagined_by": seat + 1})
        if self._knowledge.sight.has_secrets:
            game = self.table.smart.imagination.game(self._remembering(), seat, Stream(seed, 0))
            tallies = slice(game.terms.counters, game.terms.work)  # They count secret steps too.
            game.state[tallies] = [0] * len(game.state[tallies])
        else:
            game = self._game.copy()
        twin._game, game.past = game, None
        twin._note(self.seen(self._played, seat))
        twin._records = list(map(as_record, twin.events))
        return twin

    @property
    def is_imagined(self) -> bool:
        return "imagined_by" in self.header

    def _remembering(self) -> Game:
        """The interpreter's game keeps its past only from when a search first needs it."""
        if self._game.past is None:
            self._game.past = list(self._played)
        return self._game

    def __copy__(self) -> Self:
        """Without this, `copy` would go through `__getstate__` and replay the whole log."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __getstate__(self) -> tuple[Any, ...]:
        """The interpreter is made of closures, so a game is pickled as its log, if it can be."""
        position = b""
        if self.is_imagined:
            game = self._game.copy()
            game.past = None
            position = packed((game, self.events), self.table.program)
        manner = (self.among_people, self.speaks)
        return self.table, self.log(), manner, self._stream, self.error, position

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        table, (header, *records), manner, stream, error, position = state
        LiveGame.__init__(self, table, header, *manner)
        if position:
            self._game, events = unpacked(position, table.program)
            self._note(events)
        else:
            with suppress(GameError):
                for event, _ in replay(self._game, enumerate(records)):
                    self._note([event])
        self._records, self._stream, self.error = records, stream, error

    # Who plays

    @property
    def people(self) -> list[int]:
        named = self.header.get("people", [])
        return [seat for seat in range(len(self.table.names)) if seat + 1 in named]

    def seat(self, people: Iterable[int]) -> None:
        self.header = {**self.header, "people": sorted({seat + 1 for seat in people})}
        if self.log_file:
            self.log_file.replace(self.log())

    # What it waits for

    @property
    def result(self) -> e.Ended | None:
        return self._game.result

    @property
    def is_over(self) -> bool:
        return self.error is not None or self.result is not None

    @property
    def phase(self) -> str:
        """Empty during the setup."""
        return self._game.phase

    @property
    def deciders(self) -> list[int]:
        """Who may move. In a race this can tell of their hands: show `awaited` instead."""
        return [] if self.error else self._game.deciders

    @property
    def roller(self) -> int | None:
        rolling = not self.is_over and isinstance(self._game.node, nodes.Roll)
        return self._game.roller if rolling else None

    @property
    def is_race(self) -> bool:
        return isinstance(node := self._game.node, nodes.Race) and not node.secret

    def is_in_round_of(self, before: "LiveGame", mover: int) -> bool:
        """Whether the race or secret choice of a copy made before `mover` moved still goes on."""
        now, then = self._game, before._game
        if self.is_over or not isinstance(now.node, nodes.Race) or now.node is not then.node:
            return False
        return now.steps == then.steps and set(now.waiting) <= set(then.waiting) - {mover}

    # What a viewer knows

    @property
    def has_private_views(self) -> bool:
        return self._knowledge.sight.has_private_views

    @property
    def differs_by_seat(self) -> bool:
        return self._knowledge.sight.differs_by_seat

    def seen(self, events: Iterable[e.Event], viewer: Viewer) -> list[e.Event]:
        return self._knowledge.events(events, viewer)

    def latest(self, count: int, viewer: Viewer) -> int:
        """Where the last so many events begin that the viewer has been told of."""
        start = len(self.events)
        while start and count:
            start -= 1
            count -= self._knowledge.event(self.events[start], viewer) is not None
        return start

    def view(self, viewer: Viewer, only: Iterable[Address] | None = None) -> TableView:
        return self._knowledge.table(self._game, viewer, only)

    def dice(self) -> list[Piece]:
        return self._knowledge.dice(self._game)

    def to_roll(self) -> list[ToRoll]:
        return self._knowledge.to_roll(self._game)

    def known(self, viewer: Viewer) -> dict[Address, list[Piece]]:
        return self._knowledge.memory(self.events, viewer).known()

    def awaited(self, viewer: Viewer) -> list[int]:
        """Who is to roll or move."""
        if (roller := self.roller) is not None:
            return [roller]
        return [] if self.is_over else self._knowledge.awaited(self._game, viewer)

    def moves(self, seat: int) -> list[OfferedMove]:
        return [] if self.error else self._knowledge.moves(self._game, seat)

    def silence(self, seat: int) -> OfferedMove | None:
        """The move that the rules take this player's silence for."""
        return next((move for move in self.moves(seat) if move.offer.on_timeout), None)

    def read_move(self, seat: int, text: str) -> OfferedMove:
        return self._knowledge.read_move(self._game, seat, text)

    def error_seen(self, error: GameError, viewer: Viewer) -> GameError:
        return self._knowledge.error(error, viewer)

    def is_final_count(self, event: e.Event) -> bool:
        """In a match, that of the match itself."""
        match = self.table.ruleset.checked.rules.match
        counts = event.node in self._knowledge.sight.final_counts
        return counts and (not match or event.node.origin.part == match.ending.name)

    def scores(self, viewer: Viewer) -> dict[int, int]:
        """By seat, as far as the viewer learns them when the game ends."""
        seen = self.seen([*self.progress.final_count, self.result] if self.result else (), viewer)
        if seen and isinstance(seen[-1], e.Ended) and seen[-1].scores:
            return dict(enumerate(seen[-1].scores))
        score = self.table.ruleset.checked.rules.score
        ranked = [one for one in seen if isinstance(one, e.Scored) and score and not score.stated]
        return {one.player: one.value for one in ranked if one.rule == ranked[0].rule}

    def has_only_chosen(self, seat: int, since: int) -> bool:
        """Whether all that has happened in the open since then is that this player made a move."""
        seen = self.seen(e.played(self.events[since:]), None)
        return all(isinstance(one, e.Chose | e.PhaseBegan) and one.player == seat for one in seen)

    # The author's words, and what stands in for them

    @property
    def reason(self) -> e.Said | None:
        """Why it ended, if it speaks."""
        return self._display.reason if self.result and self.result.ending else None

    def revealed(self, viewer: Viewer) -> list[Revealed]:
        """What the viewer has been shown, for as long as it would lie open on a table."""
        return self._knowledge.revealed(self._display.revealed, viewer)

    def view_at(self, said: e.Said, viewer: Viewer) -> TableView:
        """The table as it was at a line that holds it."""
        return self._knowledge.table_at(said.moment, viewer) if said.moment else self.view(viewer)

    def totals_at(self, said: e.Said, viewer: Viewer) -> list[Total]:
        """The totals as they were at a line that holds the table."""
        if not (said.moment and self.table.machine.script.totals):
            return self.shown(viewer).totals
        looking = ONLOOKER if viewer is None else viewer
        return self.table.program.speaker.totals(said.moment.state, looking)

    def shown(self, viewer: Viewer) -> Shown:
        rows = self.table.ruleset.checked.rules.words.sheet_rows
        sheet = {row: dict[int, int]() for row in rows} | self._display.sheet
        if not self.table.machine.script.totals:
            return Shown([], sheet)
        speaker, state = self.table.program.speaker, self._game.state
        inputs = [state[span] for span in speaker.total_inputs]
        if viewer not in self._totals or self._totals[viewer][0] != inputs:
            totals = speaker.totals(state, ONLOOKER if viewer is None else viewer)
            self._totals = self._totals | {viewer: (inputs, totals)}  # Copies share the old one.
        return Shown(self._totals[viewer][1], sheet)

    def prompt(self, seat: int) -> e.Said | None:
        return self._captions(seat).prompt()

    def captions(self, seat: int) -> list[Caption]:
        """For each of the seat's `moves`; or none at all, if the author has none for these."""
        return self._captions(seat).captions()

    def refusals(self, seat: int) -> list[Refusal]:
        return self._captions(seat).refusals()

    def _captions(self, seat: int) -> Captions:
        moves = self.moves(seat) if self._game.at in self.table.machine.script.offers else ()
        return Captions(self.table.program.speaker, self._game, seat, moves)

    # Searches. They change nothing, and another thread may run one on a `copy`.

    def advice(self, seat: int, spec: BotSpec) -> "list[Advice]":
        """For a seat that may move. Its luck follows from nothing secret, not even the seed."""
        word = Stream(self.progress.acts, seat).word()
        return self.table.smart.advice(self._remembering(), seat, spec, word)

    def bots_choice(self, seat: int) -> Choice:
        """In a game that is not `among_people`, this draws on the game's own stream."""
        bot = self.table.bots[seat]
        if not bot.search:
            return bots.choose(self._game, seat, bot, self.bots_stream())
        stream = self._stream
        if self.among_people:  # Two that think about one position must not share their luck.
            stream = Stream(Stream(self._first_word(), self.progress.acts).position, seat)
        return bots.choose(self._remembering(), seat, bot, stream)

    # Steps. Each raises `GameError` if the rules fail.

    def begin(self) -> None:
        self._step(self._game.advance)

    def take_chance(self) -> None:
        """The roll, shuffle or draw that is due."""
        self._step(lambda: take_chance(self._game, self._stream))

    def move(self, seat: int, move: OfferedMove) -> None:
        """One of the seat's `moves` as they are now."""
        self._step(lambda: self._make(seat, move.choice))

    def next_bot(self) -> int:
        return bots.next_to_act(self._game, self.table.bots, self._stream)

    def let_bot_move(self, seat: int) -> None:
        self.table.refuse_cheats([seat])
        self._step(lambda: self._make(seat, self.bots_choice(seat)))

    def bots_stream(self) -> Stream:
        """Among people, how often a bot draws depends on the clock, which no log can give back.

        So each position then has a stream of its own, and the game's is left to chance alone.
        """
        if not self.among_people:
            return self._stream
        return Stream(self._first_word(), 1 + len(self._played))

    def _first_word(self) -> int:
        return Stream(self.header["seed"], self.header.get("number", 1)).position

    def _make(self, seat: int, option: Choice) -> None:
        self._game.make(seat, drawn(self._game, seat, option, self._stream))

    def _step(self, step: Callable[[], None]) -> None:
        try:
            step()
        except GameError as error:
            self.error = error
            raise
        finally:  # What led up to an error in the rules is kept too.
            fresh = self._game.take_events()
            self._note(fresh)
            if self.log_file:
                self.log_file.append(map(logged, e.played(fresh)))

    def _note(self, events: Sequence[e.Event]) -> None:
        self.events += events
        self._played += e.played(events) if self.speaks else events
        for event in events:
            self._display = self._display.after(event)
            if isinstance(event, e.Said) and event.moment:
                event.moment.revealed = self._display.revealed
            self.progress = self.progress.after(event, self.is_final_count)

    def undo(self) -> e.Chose | None:
        """Takes back the last move of a person and all after it, if no one has learnt from it."""
        from interpreter.play.undo import undo

        if not (undone := undo(self._knowledge, self._game, self.events, self.people)):
            return None
        kept, self._game = self.events[: undone.kept], undone.game
        self.events, self._records = [], self._records[: len(e.played(kept))]
        self._played, self._display, self.progress = [], Display(), Progress()
        self._note(kept)
        if self.log_file:
            self.log_file.replace(self.log())
        return undone.choice

    # Whole games, whose events are handed over as they come and not kept

    def play_out(self, rolls: Rolls | None = None) -> Iterator[e.Event]:
        """A new game among bots."""
        seed, number = self.header["seed"], self.header["number"]
        self._take(self.table.new_game())
        for event in self.table.play(self._game, seed, number, rolls):
            self._pass_on(event)
            yield event

    def cut_short(self) -> None:
        """It ends as unfinished when its next phase would begin."""
        self._game.max_steps = self._game.steps

    def follow(
        self, lines: Iterable[tuple[int, Record]]
    ) -> Iterator[tuple[e.Event, Record | None]]:
        """A saved game from its start, with each line checked against the rules."""
        for event, record in replay(self._game, lines):
            self._pass_on(event)
            yield event, record

    def _pass_on(self, event: e.Event) -> None:
        self._note([event])
        self.events.clear()
        self._played.clear()

    # The log

    def log(self) -> list[Record]:
        self._records = [*self._records, *map(logged, self._played[len(self._records) :])]
        return [self.header, *self._records]

    def save_to(self, file: FilePath, force: bool = False) -> None:
        """Writes the log there now, and each further event as it happens."""
        if self.log_file and self.log_file.is_at(file):
            return
        log_file = LogFile.for_people(file, force)
        try:
            log_file.write(self.log())
        except BaseException:
            log_file.close()
            raise
        self.stop_saving()
        self.log_file = log_file

    def stop_saving(self) -> None:
        if self.log_file:
            self.log_file.close()
        self.log_file = None
