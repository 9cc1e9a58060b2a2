"""Events that a person would tell in one breath, such as a roll and where its dice went."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from cli.prose.story.narrator import Line, Narrator, split_name
from interpreter.play.wording import Event


def continues(passage: Sequence[Event], event: Event) -> bool:
    first, last = passage[0], passage[-1]
    match first["event"], event["event"]:
        case "roll", "score":
            return last is first and event["player"] == first["player"]
        case "roll", "move":
            # Only then does it go without saying where the dice come from.
            rolled_there = event["from"] is not None and set(first["zones"]) == {event["from"]}
            dice = all(piece["kind"] in first["kinds"] for piece in event["pieces"])
            return rolled_there and dice and last["event"] != "score"
        case "choice", "move":
            picked = first["value"] if isinstance(first["value"], list) else [first["value"]]
            return last is first and event["from"] is not None and picked == event["pieces"]
        case "move", "move":
            return _way(event) == _way(first) or (event["from"] is first["from"] is None)
        case "wrong", "penalty":
            return last is first and event["player"] == first["player"]
    return False


def passages(events: Iterable[Event]) -> Iterator[list[Event]]:
    passage: list[Event] = []
    for event in events:
        if passage and not continues(passage, event):
            yield passage
            passage = []
        passage.append(event)
    if passage:
        yield passage


def told(passage: Sequence[Event], narrator: Narrator) -> list[Line]:
    first, *rest = passage
    if first["event"] == "move":
        moves = _gathered(passage)
        if first["from"] is None:
            return _handing_out(moves, narrator)
        return [narrator.move(move) for move in moves]
    line = narrator.tell(first)
    if not line or not rest:
        return [line] if line else []
    text, then = line.text, rest[0]
    if then["event"] == "score":
        plain = first["faces"] == [then["value"]]
        text = text if plain else f"{text[:-1]}, which makes {then['value']}."
    elif then["event"] == "penalty":
        text = f"{text[:-1]}, so {narrator.penalty(then).text}"
    elif first["event"] == "choice":
        text += f" {'They go' if then['pieces'][1:] else 'It goes'} {narrator.way(then)}."
    else:
        text += "".join(f" {narrator.move(move, whence=False).text}" for move in _gathered(rest))
    return [Line(text, line.tone)]


def _way(move: Event) -> tuple[str | None, str, bool]:
    return move["from"], move["to"], "bottom" in move


def _gathered(moves: Sequence[Event]) -> list[Event]:
    runs = ([*run] for _, run in groupby(moves, _way))
    return [{**run[0], "pieces": [p for move in run for p in move["pieces"]]} for run in runs]


def _handing_out(puts: Sequence[Event], narrator: Narrator) -> list[Line]:
    """What every player gets alike is told once."""
    alike: dict[object, list[Event]] = {}
    for put in puts:
        owner, *zone = split_name(put["to"])
        what = narrator.naming.listed(put["pieces"], most=1)
        alike.setdefault((bool(owner), *zone, what), []).append(put)
    lines: list[Line] = []
    for same in alike.values():
        to_all = 1 < len(same) == len({put["to"] for put in same}) == len(narrator.names)
        lines += [narrator.put(same[0], "each player")] if to_all else map(narrator.put, same)
    return lines
