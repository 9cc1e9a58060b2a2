"""Play a log's outcomes through its rules again, and check that the same things follow."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from dsl.diagnostics import Error
from interpreter.machine import nodes
from interpreter.play.errors import GameError, IllegalMove
from interpreter.play.events import Event, Said
from interpreter.play.game import Game
from interpreter.play.log_format import Record, as_record, picks_value
from interpreter.play.moves import Choice
from interpreter.play.random import Stream
from interpreter.play.runner import drawn, take_chance
from interpreter.play.script import face_of
from interpreter.play.values import as_json


class LogError(Error):
    """A saved game cannot be read, or disagrees with its own rules."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(f"line {line}: {message}")
        self.line = line
        self.message = message


def replay(
    game: Game, logged: Iterable[tuple[int, Record]], stream: Stream | None = None
) -> Iterator[tuple[Event, Record | None]]:
    """Each record, given with its line number, comes back with its event once the rules agree.

    If the log stops within a step, the events that it lacks are left in `game.log`. A `stream`
    makes the draws of each chance again, and so ends where it was when the log was written.
    What a game that speaks says on the way comes without a record.
    """
    failure = _failure(game.advance)
    due = deque(game.take_events())
    yield from _said(due)
    for line, record in logged:
        if not due and not failure and game.result is None:
            try:
                if stream:
                    _draw_again(game, stream, record)
                failure = _failure(partial(_tell, game, record))
            except IllegalMove as error:
                raise LogError(line, f"The rules do not allow this. {error}") from None
            due += game.take_events()
        if not due:
            raise failure or LogError(line, "The game is over, but the log goes on.")
        if _text(given := as_record(due[0])) != _text(record):
            raise LogError(line, _disagreement(record, given))
        yield due.popleft(), record
        yield from _said(due)
    if failure:
        raise failure
    game.log = list(due)


def _said(due: deque[Event]) -> Iterator[tuple[Event, None]]:
    while due and isinstance(due[0], Said):
        yield due.popleft(), None


def _failure(step: Callable[[], None]) -> GameError | None:
    """Held back, since the events that led up to it are in the log and come first."""
    try:
        step()
    except GameError as error:
        return error
    return None


def _draw_again(game: Game, stream: Stream, record: Record) -> None:
    if not game.deciders:
        twin = game.copy()
        _failure(partial(take_chance, twin, stream))
        agrees = _text(as_record(twin.take_events()[0])) == _text(record)
    elif record["event"] == "choice" and any(menu.may_be_blind for menu in game.menus):
        made = choice_in(game, record)
        agrees = drawn(game, record["player"] - 1, made, stream).picks == made.picks
    else:
        return
    if not agrees:
        # Real dice, or bots that shared the stream. Leap, so that no word is used a second time.
        stream.position = stream.word()


def _text(value: Any) -> str:
    """`line` is left out: it counts in the files that the game was first played from."""
    if isinstance(value, dict) and "event" in value:
        value = {key: field for key, field in value.items() if key != "line"}
    return json.dumps(value, sort_keys=True, ensure_ascii=False)


def _disagreement(logged: Record, due: Record) -> str:
    if logged["event"] != due["event"]:
        return f"The log has `{_brief(logged['event'])}` here, but the rules give {_brief(due)}."
    key = next(
        key
        for key in (*due, *logged)
        if key != "line"
        and (key not in due or key not in logged or _text([due[key]]) != _text([logged[key]]))
    )
    has, gives = (_brief([e[key]])[1:-1] if key in e else "nothing" for e in (logged, due))
    return f"In this `{due['event']}` the log has {has} for `{key}`, but the rules give {gives}."


def _brief(value: Any) -> str:
    text = value if isinstance(value, str) else _text(value)
    return text if len(text) < 200 else f"{text[:200]}...{text[-1]}"


def _tell(game: Game, record: Record) -> None:
    node = game.node
    wanted = "choice" if game.deciders else type(node).__name__.lower()
    if record.get("event") != wanted:
        raise IllegalMove(f"A {wanted} should come next, not `{record.get('event')}`.")
    if isinstance(node, nodes.Roll):
        kinds = [kind for kind, count in game.to_roll() for _ in range(count)]
        faces = _listed(record, "faces")
        if len(faces) != len(kinds):
            raise IllegalMove(f"The number of dice to roll is {len(kinds)}, not {len(faces)}.")
        game.roll([face_of(game, kind, face) for kind, face in zip(kinds, faces, strict=True)])
    elif isinstance(node, nodes.Shuffle):
        pieces = game.program.wording.pieces
        known = {_text(as_json(pieces[piece])): piece for piece in game.to_shuffle()}
        game.shuffle([known.get(_text(piece), -1) for piece in reversed(_listed(record, "pieces"))])
    elif isinstance(node, nodes.Draw):
        game.draw(list(game.weights)[_counted(record, "outcome", len(game.weights))])
    else:
        choice = choice_in(game, record)
        game.make(record["player"] - 1, choice)


def choice_in(game: Game, record: Record) -> Choice:
    """The legal move that a `choice` of the log stands for."""
    player = _counted(record, "player", game.machine.players)
    state, passed = game.trial_state(player), set[tuple[int, ...]]()
    for choice in game.legal(player):
        menu = game.menus[choice.offer]
        if menu.move != record.get("move"):
            continue
        if picks_value(menu.picked(state, choice)) == record.get("value"):
            passed.add(choice.looks)
            if len(passed) - 1 == record.get("twin", 0):
                return choice
    raise IllegalMove(f"The player in seat {player + 1} has no such move now.")


def _listed(record: Record, key: str) -> list[Any]:
    if not isinstance(found := record.get(key), list):
        raise IllegalMove(f"`{key}` should be a list.")
    return found


def _counted(record: Record, key: str, most: int) -> int:
    if not isinstance(found := record.get(key), int) or not 1 <= found <= most:
        raise IllegalMove(f"`{key}` should be a number from 1 to {most}.")
    return found - 1
