"""An example, checked against its rules, with its game laid out and ready to go on."""

import re
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from dsl.atoms import Atom, atom, spelled
from dsl.diagnostics import Problems, RulesetError, UsageError, suggest
from dsl.reading.tree import Mapping, Node, Scalar, Sequence, as_list
from dsl.source import Span
from interpreter.machine.nodes import Begin, Choosing
from interpreter.play.arrange import Shortage, arrange
from interpreter.play.game import Game
from interpreter.play.random import Stream
from interpreter.play.runner import step
from interpreter.play.script import split_faces, words
from interpreter.play.short_labels import ways_to_pick
from tablerules.authoring.examples import subjects
from tablerules.authoring.examples.subjects import Place, Subject, Value, Written, mistake
from tablerules.playing.table import Table

SEED = 1  # For the setup before a `given`, and for shuffles. Examples may rely on it for good.

Seating = Callable[[int | None, tuple[tuple[str, Atom], ...], tuple[str, ...]], "Reader"]


class Fact(NamedTuple):
    subject: Subject
    value: Written
    node: Node


class ScriptedMove(NamedTuple):
    seat: int | None  # From 0.
    text: str
    span: Span


@dataclass
class Example:
    table: Table
    game: Game
    stream: Stream
    start: int = 0  # The node that play goes on from.
    given: list[Fact] = field(default_factory=list)
    rolls: list[Scalar] = field(default_factory=list)
    moves: list[ScriptedMove] = field(default_factory=list)
    expect: list[Fact] = field(default_factory=list)


def read_example(written: Mapping, seating: Seating, definitions: Container[str]) -> Example:
    """Raises `RulesetError` with every mistake in it, or `GameError` if the setup fails."""
    expected = sorted(map(_plain, written.section("expect").entries))
    asked = tuple(name for name in expected if name.rpartition(".")[2] in definitions)
    reader = _seated(written, seating, asked)
    reader.problems = Problems()
    example = Example(reader.table, reader.table.new_game(), Stream(SEED))
    example.given = list(reader.facts(written, "given", reader.position))
    if written.get("given") is not None and not reader.problems.failed:
        with reader.carrying_on():
            _lay_out(example, reader, written.key("given"))
    example.rolls = list(reader.rolls(written.get("rolls")))
    example.moves = list(reader.moves(written.get("moves")))
    example.expect = list(reader.facts(written, "expect", reader.expectable))
    reader.problems.raise_if_failed()
    return example


def _plain(name: str) -> str:
    """With its seat and key in ASCII digits."""
    return re.sub(r"(?<![^\[])\d+(?=[.\]])", lambda digits: str(atom(digits[0])), name)


def _seated(written: Mapping, seating: Seating, definitions: tuple[str, ...]) -> "Reader":
    players = written.scalar("players")
    count = players.value if players and isinstance(players.value, int) else None
    options = written.section("options")
    settings = tuple((name, options.text(name)) for name in options.entries)
    try:
        return seating(count, settings, definitions)
    except UsageError as error:
        for setting in settings:
            try:
                seating(None, (setting,), ())
            except UsageError as fault:
                raise mistake(options.key(setting[0]), str(fault)) from None
        raise mistake(players or written, str(error)) from None


def _lay_out(example: Example, reader: "Reader", key: Scalar) -> None:
    game = example.game = reader.set_up[0].copy()
    example.stream = copy(reader.set_up[1])
    if not isinstance(game.node, Begin):
        raise mistake(key, "A move's `next` leaves the setup early, so `given` has no place.")
    example.start = game.node.exits[0]
    places, named = {}, {}
    for fact in example.given:
        subject, value, _ = fact
        if isinstance(subject, Place):
            places[subject.address] = subject.wanted(value)
            named[subject.address] = fact
        elif isinstance(subject, Value):
            subject.set(game, value)
        else:
            example.start = game.machine.phases[str(value)]
    game.starter = game.state[game.machine.you.base]
    try:
        arrange(game, places)
    except Shortage as short:
        _, value, node = named[short.zone]
        hint = "`given` can only move the pieces that the setup makes."
        if short.index is None:
            message = f"There are pieces enough for {short.found} in `{short.zone}`, not {value}."
            raise mistake(node, message, hint) from None
        message = f"This game has no `{value[short.index]}` left for `{short.zone}`."
        raise mistake(as_list(node)[short.index], message, hint) from None


class Reader:
    """What all the examples at one table share, so that each costs only its own length."""

    def __init__(self, table: Table) -> None:
        machine = self.machine = table.machine
        self.table = table
        self.problems = Problems()  # Of the example that is being read.
        self.position = subjects.position(table)
        self.expectable = subjects.outcome(table, self.move_text) | self.position
        self.offers = {
            offer.move: offer
            for node in machine.nodes
            if isinstance(node, Choosing)
            for offer in node.offers
        }
        self.faces = {
            spelled(machine.varieties[face].attributes["face"]): None
            for kind in machine.kinds.values()
            if kind.family == "dice"
            for face in range(kind.first + 1, kind.stop)
        }

    @cached_property
    def set_up(self) -> tuple[Game, Stream]:
        game, stream = self.table.new_game(), Stream(SEED)
        game.pause_after_setup = True
        game.advance()
        while not (isinstance(game.node, Begin) or game.phase or game.result):
            step(game, self.table.bots, stream)
        game.take_events()
        return game, stream

    @cached_property
    def pickable(self) -> dict[str, str]:
        wording = self.table.program.wording
        texts = [*wording.typed, *self.machine.words, *chain(*ways_to_pick(wording).values())]
        return {word.casefold(): word for text in texts for word in re.split(r"[\s,،]+", text)}

    @contextmanager
    def carrying_on(self) -> Iterator[None]:
        try:
            yield
        except RulesetError as error:
            self.problems.add(*error.diagnostics)

    def facts(self, written: Mapping, part: str, known: dict[str, Subject]) -> Iterator[Fact]:
        for key, node in written.section(part):
            with self.carrying_on():
                subject = self.subject(key, part, known)
                yield Fact(subject, subject.read(node), node)

    def subject(self, key: Scalar, part: str, known: dict[str, Subject]) -> Subject:
        name = _plain(key.text)
        players, (seat, _, bare) = self.machine.players, name.rpartition(".")
        if name in known:
            return known[name]
        definitions = self.table.ruleset.checked.rules.definitions
        if bare in definitions:
            raise self.unreadable(key, part, seat, bare)
        if f"1.{name}" in known and players == 1:
            return known[f"1.{name}"]
        if f"1.{name}" in known:
            hint = f"Put a seat in front, as in `1.{name}`."
            of_teams = any(f"{name}[{team}]" in known for team in self.table.teams)
            each = "team has its" if of_teams else "player has their"
            raise mistake(key, f"Each {each} own `{name}`.", hint)
        if f"1.{bare}" in known:
            raise mistake(key, f"There is no seat `{seat}`.", f"Seats run from 1 to {players}.")
        if bare in known:
            raise mistake(key, f"There is one `{bare}` for all.", f"Did you mean `{bare}`?")
        # The names of one seat, so that the nearest is not that of another.
        own = f"{seat if seat.isdecimal() else 1}."
        near = [other for other in known if other.startswith(own) or not other[0].isdecimal()]
        near += [f"{seat}." * bool(seat) + other for other in definitions if part == "expect"]
        raise mistake(key, f"`{part}` has nothing called `{key.text}`.", suggest(name, near))

    def unreadable(self, key: Scalar, part: str, seat: str, definition: str) -> RulesetError:
        players = self.machine.players
        if part == "given":
            message = f"`{definition}` is a definition, so it cannot be given."
            return mistake(key, message, "Give the zones and values that it is worked out from.")
        if seat and atom(seat) not in range(1, players + 1):
            return mistake(key, f"There is no seat `{seat}`.", f"Seats run from 1 to {players}.")
        hint = (
            "It reads those that the rules use, that have no parameters, "
            "and that give one number, truth, word or player."
        )
        return mistake(key, f"`expect` cannot read the definition `{definition}`.", hint)

    def rolls(self, node: Node | None) -> Iterator[Scalar]:
        known = {face.casefold() for face in self.faces}
        for item in as_list(node):
            if isinstance(item, Sequence):
                yield from self.rolls(item)
            elif isinstance(item, Scalar):
                whole = item.text.casefold() in known
                for face in _within(item, [item.text] if whole else split_faces(item.text)):
                    if spelled(face.value).casefold() not in known:
                        hint = suggest(face.text, self.faces)
                        self.problems.error(face.span, f"No die has a face `{face.text}`.", hint)
                    yield face

    def moves(self, node: Node | None) -> Iterator[ScriptedMove]:
        for item in as_list(node):
            with self.carrying_on():
                assert isinstance(item, Scalar)
                first, *rest = item.text.split(maxsplit=1) or [""]
                if not isinstance(seat := atom(first), int):
                    yield ScriptedMove(None, self.move_text(item), item.span)
                elif not 1 <= seat <= self.machine.players:
                    hint = f"Seats run from 1 to {self.machine.players}."
                    raise mistake(item, f"There is no seat `{seat}`.", hint)
                else:
                    text = self.move_text(Scalar(item.span, "".join(rest), None))
                    yield ScriptedMove(seat - 1, text, item.span)

    def move_text(self, move: Scalar) -> str:
        """Whether it is legal shows only in play, but its words must be those of the game."""
        said = words(move.text)
        named = [name for name in self.offers if said[: len(words(name))] == words(name)]
        if not named:
            spoken = move.text.split() or [""]
            name = " ".join(spoken[: 2 if spoken[0] == "choose" else 1])
            hint = suggest(name, self.offers) if self.offers else "These rules offer no moves."
            raise mistake(move, f"There is no move `{name}`.", hint)
        name = max(named, key=len)
        picks, picked = self.offers[name].picks, said[len(words(name)) :]
        if picked and not picks:
            hint = "Several moves go in a list, as in `[roll, hold]`."
            raise mistake(move, f"`{name}` picks nothing, so nothing can follow it.", hint)
        if picks and not picked:
            raise mistake(move, f"`{name}` needs its `{picks[0].name}` after it.")
        for word in picked:
            if not (
                isinstance(atom(word), int) or word in self.pickable or word in ("true", "false")
            ):
                hint = suggest(word, self.pickable.values(), "")
                raise mistake(move, f"Nothing that `{name}` can pick is called `{word}`.", hint)
        return move.text


def _within(whole: Scalar, parts: list[str]) -> Iterator[Scalar]:
    """Parts of a text in order, each at its own place if that can be found."""
    source, at = whole.span.source, whole.span.start
    for part in parts:
        start = source.text.find(part, at, whole.span.end)
        at = max(at, start + len(part))
        yield Scalar(whole.span if start < 0 else Span(source, start, at), part, atom(part))
