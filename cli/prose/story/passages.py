"""Events that a person would tell in one breath, such as a roll and where its dice went."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from cli.prose.story.line import Line
from cli.prose.story.narrator import Narrator
from tablerules.playing import Address, Piece
from tablerules.playing import events as e


def continues(passage: Sequence[e.Event], event: e.Event) -> bool:
    first, last = passage[0], passage[-1]
    if isinstance(event, e.Said):
        return _belongs(event, first)
    if isinstance(first, e.Said):
        return first.role == "ending" and isinstance(event, e.GameOver)
    if isinstance(first, e.Rolled) and isinstance(event, e.Scored):
        return last is first and event.player == first.player
    if isinstance(first, e.WasWrong) and isinstance(event, e.Penalised):
        return not isinstance(last, e.Penalised) and event.player == first.player
    if isinstance(first, e.DealBegan):
        same_step = event.node.origin.text == first.node.origin.text
        return same_step and not isinstance(event, e.DealBegan)
    if isinstance(first, e.Chose) and len(first.picks) == 1:
        # Values may be set on the way, as when a card takes the lead in a trick.
        value = first.picks[0].value
        unmoved = not any(isinstance(one, e.Moved) for one in passage)
        if isinstance(event, e.ValueSet):
            return unmoved and isinstance(value, Piece) and not first.secret
        return unmoved and isinstance(event, e.Moved) and _follows_from(first.picks[0], event)
    if not isinstance(event, e.Moved):
        return False
    match first:
        case e.Rolled():
            # Only then does it go without saying where the dice come from.
            rolled_there = event.source is not None and set(first.zones) == {event.source}
            dice = {piece.kind for piece in event.pieces} <= {die.kind for die in first.dice}
            return rolled_there and dice and not isinstance(last, e.Scored)
        case e.Moved():
            return _way(event) == _way(first) or (event.source is first.source is None)
    return False


def _belongs(said: e.Said, first: e.Event) -> bool:
    """An entry of the score sheet has no words, and so interrupts nothing."""
    if said.role == "move":
        return isinstance(first, e.Chose) and not first.secret and first.player == said.player
    return said.role == "entry" or (said.role == "wrong" and isinstance(first, e.WasWrong))


def _follows_from(pick: e.Picked, move: e.Moved) -> bool:
    """Whether it takes what was picked, or shows a card from where one was picked unseen."""
    unseen = isinstance(pick.value, Piece) and pick.value.variety is None and not move.pieces[1:]
    return move.source is not None and (_takes(pick, move) or (unseen and pick.zone is move.source))


def _takes(pick: e.Picked, move: e.Moved) -> bool:
    return (pick.value if isinstance(pick.value, tuple) else (pick.value,)) == move.pieces


def passages(events: Iterable[e.Event]) -> Iterator[list[e.Event]]:
    passage: list[e.Event] = []
    for event in events:
        if passage and not continues(passage, event):
            yield passage
            passage = []
        passage.append(event)
    if passage:
        yield passage


def told(passage: Sequence[e.Event], narrator: Narrator) -> list[Line]:
    if isinstance(over := passage[-1], e.GameOver) and isinstance(why := passage[0], e.Said):
        return [*filter(None, map(narrator.tell, (why, over)))]
    events = [event for event in passage if not narrator.is_untold(event)]
    if len(events) < 2:
        return [line] if events and (line := narrator.tell(events[0])) else []
    first, *rest = events
    asides = [one for one in rest if isinstance(one, e.ValueSet | e.CameBack)]
    said = next((one for one in rest if isinstance(one, e.Said) and one.role != "entry"), None)
    rest = [one for one in rest if not isinstance(one, e.ValueSet | e.CameBack | e.Said)]
    return [*_in_one_breath(first, rest, said, narrator), *filter(None, map(narrator.tell, asides))]


def _in_one_breath(
    first: e.Event, rest: list[e.Event], said: e.Said | None, narrator: Narrator
) -> list[Line]:
    """`said` is the author's sentence for a choice, or the reason why it was wrong."""
    if isinstance(first, e.Moved):
        moves = _gathered([first, *rest])
        return (
            list(map(narrator.movements.move, moves))
            if first.source
            else _handing_out(moves, narrator)
        )
    then = rest[0] if rest else None
    if isinstance(first, e.Rolled) and isinstance(then, e.Scored):
        return [Line(narrator.roll(first, then.value))]
    if isinstance(first, e.Chose):
        return [Line(_choice(first, then if isinstance(then, e.Moved) else None, said, narrator))]
    lines = [narrator.tell(first)]
    if isinstance(first, e.WasWrong) and (why := narrator.said(said)):
        who = narrator.names[first.player]
        lines = [Line(narrator.lang.text("{name} is wrong.", name=who), "bad"), Line(why)]
    if isinstance(first, e.Rolled):
        lines += [narrator.movements.move(move, whence=False) for move in _gathered(rest)]
    else:
        lines += map(narrator.tell, rest)
    parts = [line for line in lines if line]
    return [Line(" ".join(line.text for line in parts), parts[0].tone)] if parts else []


def _choice(choice: e.Chose, move: e.Moved | None, said: e.Said | None, narrator: Narrator) -> str:
    """Where the picked pieces go is left to the author's sentence, if there is one."""
    text = narrator.said(said)
    if move is None:
        return text or narrator.choice(choice)
    if _takes(choice.picks[0], move):
        return text or f"{narrator.choice(choice)} {narrator.movements.picked_goes(move)}"
    if said and text and move.pieces[0] in said.values.values():  # It was picked unseen.
        return text
    return (
        f"{text or narrator.choice(replace(choice, picks=()))} {narrator.movements.move(move).text}"
    )


def _way(move: e.Moved) -> tuple[Address | None, Address, bool]:
    return move.source, move.target, move.to_bottom


def _gathered(events: Sequence[e.Event]) -> list[e.Moved]:
    runs = ([*run] for _, run in groupby((one for one in events if isinstance(one, e.Moved)), _way))
    return [replace(run[0], pieces=tuple(p for move in run for p in move.pieces)) for run in runs]


def _handing_out(puts: Sequence[e.Moved], narrator: Narrator) -> list[Line]:
    """What every player gets alike is told once."""
    alike: dict[object, list[e.Moved]] = {}
    for put in puts:
        what = narrator.naming.listed(put.pieces, most=1)
        alike.setdefault((put.target.storage, put.target.key, what), []).append(put)
    lines: list[Line] = []
    for same in alike.values():
        to_all = 1 < len(same) == len({put.target for put in same}) == len(narrator.names)
        lines += (
            [narrator.movements.put(same[0], to_all=True)]
            if to_all
            else map(narrator.movements.put, same)
        )
    return lines
