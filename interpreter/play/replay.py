"""Play a log's outcomes through its rules again, and check that the same things follow."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from dsl.diagnostics import Error
from interpreter.machine import nodes
from interpreter.play.errors import GameError, IllegalMove
from interpreter.play.game import Game
from interpreter.play.random import Stream
from interpreter.play.runner import take_chance
from interpreter.play.script import face_of
from interpreter.play.wording import Event


class LogError(Error):
    """A saved game cannot be read, or disagrees with its own rules."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(f"line {line}: {message}")
        self.line = line
        self.message = message


def replay(
    game: Game, logged: Iterable[tuple[int, Event]], stream: Stream | None = None
) -> Iterator[Event]:
    """Each logged event, with its line number, comes back out once the rules agree with it.

    If the log stops within a step, the events that it lacks are left in `game.log`. A `stream`
    makes the draws of each chance again, and so ends where it was when the log was written.
    """
    failure = _failure(game.advance)
    due = deque(game.take_events())
    for line, event in logged:
        if not due and not failure and game.result is None:
            if stream and not game.deciders:
                _draw_again(game, stream, event)
            try:
                failure = _failure(partial(_tell, game, event))
            except IllegalMove as error:
                raise LogError(line, f"The rules do not allow this. {error}") from None
            due += game.take_events()
        if not due:
            raise failure or LogError(line, "The game is over, but the log goes on.")
        if _text(due[0]) != _text(event):
            raise LogError(line, _disagreement(event, due[0]))
        due.popleft()
        yield event
    if failure:
        raise failure
    game.log = list(due)


def _failure(step: Callable[[], None]) -> GameError | None:
    """Held back, since the events that led up to it are in the log and come first."""
    try:
        step()
    except GameError as error:
        return error
    return None


def _draw_again(game: Game, stream: Stream, event: Event) -> None:
    twin = game.copy()
    _failure(partial(take_chance, twin, stream))
    if _text(twin.take_events()[0]) != _text(event):
        # Real dice, or bots that shared the stream. Leap, so that no word is used a second time.
        stream.position = stream.word()


def _text(value: Any) -> str:
    """`line` is left out: it counts in the files that the game was first played from."""
    if isinstance(value, dict) and "event" in value:
        value = {key: field for key, field in value.items() if key != "line"}
    return json.dumps(value, sort_keys=True, ensure_ascii=False)


def _disagreement(logged: Event, due: Event) -> str:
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


def _tell(game: Game, event: Event) -> None:
    node = game.node
    wanted = "choice" if game.deciders else type(node).__name__.lower()
    if event.get("event") != wanted:
        raise IllegalMove(f"A {wanted} should come next, not `{event.get('event')}`.")
    if isinstance(node, nodes.Roll):
        kinds = [kind for kind, count in game.to_roll() for _ in range(count)]
        faces = _listed(event, "faces")
        if len(faces) != len(kinds):
            raise IllegalMove(f"The number of dice to roll is {len(kinds)}, not {len(faces)}.")
        game.roll([face_of(game, kind, face) for kind, face in zip(kinds, faces, strict=True)])
    elif isinstance(node, nodes.Shuffle):
        known = {_text(game.program.wording.piece(piece)): piece for piece in game.to_shuffle()}
        game.shuffle([known.get(_text(piece), -1) for piece in reversed(_listed(event, "pieces"))])
    elif isinstance(node, nodes.Draw):
        game.draw(list(game.weights)[_counted(event, "outcome", len(game.weights))])
    else:
        player = _counted(event, "player", game.machine.players)
        for choice in game.legal(player):
            menu = game.menus[choice.offer]
            if menu.move == event.get("move") and menu.value(choice.picks) == event.get("value"):
                return game.decide(player, choice)
        raise IllegalMove(f"The player in seat {player + 1} has no such move now.")
    return None


def _listed(event: Event, key: str) -> list[Any]:
    if not isinstance(found := event.get(key), list):
        raise IllegalMove(f"`{key}` should be a list.")
    return found


def _counted(event: Event, key: str, most: int) -> int:
    if not isinstance(found := event.get(key), int) or not 1 <= found <= most:
        raise IllegalMove(f"`{key}` should be a number from 1 to {most}.")
    return found - 1
