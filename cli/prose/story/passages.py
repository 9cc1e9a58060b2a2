"""Events that a person would tell in one breath, such as a roll and where its dice went."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from cli.prose.story.narrator import Line, Narrator
from tablerules.playing import Address, Piece
from tablerules.playing import events as e


def continues(passage: Sequence[e.Event], event: e.Event) -> bool:
    first, last = passage[0], passage[-1]
    if isinstance(first, e.Rolled) and isinstance(event, e.Scored):
        return last is first and event.player == first.player
    if isinstance(first, e.WasWrong) and isinstance(event, e.Penalised):
        return last is first and event.player == first.player
    if isinstance(first, e.DealBegan):
        same_step = event.node.origin.text == first.node.origin.text
        return same_step and not isinstance(event, e.DealBegan)
    if isinstance(first, e.Chose) and len(first.picks) == 1:
        # Values may be set on the way, as when a card takes the lead in a trick.
        value, unmoved = first.picks[0].value, not isinstance(last, e.Moved)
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
    passage = [event for event in passage if not narrator.is_tidying(event)]
    if not passage:
        return []
    first, *rest = passage
    if asides := [one for one in rest if isinstance(one, e.ValueSet | e.CameBack)]:
        main = told([one for one in passage if one not in asides], narrator)
        return [*main, *filter(None, map(narrator.tell, asides))]
    if isinstance(first, e.Moved):
        moves = _gathered(passage)
        return list(map(narrator.move, moves)) if first.source else _handing_out(moves, narrator)
    line = narrator.tell(first)
    if not line or not rest:
        return [line] if line else []
    text, then = line.text, rest[0]
    if isinstance(first, e.Rolled) and isinstance(then, e.Scored):
        text = narrator.roll(first, then.value)
    elif isinstance(first, e.WasWrong) and isinstance(then, e.Penalised):
        text = narrator.wrong(first, then)
    elif isinstance(first, e.Chose) and isinstance(then, e.Moved):
        if not _takes(first.picks[0], then):
            unpicked = narrator.tell(replace(first, picks=())) or line
            return [Line(f"{unpicked.text} {narrator.move(then).text}")]
        text += f" {narrator.picked_goes(then)}"
    else:
        text += "".join(f" {narrator.move(move, whence=False).text}" for move in _gathered(rest))
    return [Line(text, line.tone)]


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
        lines += [narrator.put(same[0], to_all=True)] if to_all else map(narrator.put, same)
    return lines
