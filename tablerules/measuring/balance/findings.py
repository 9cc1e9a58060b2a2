"""What a balance run has shown, in sentences: each with its evidence, the weightiest first."""

from collections.abc import Iterator, Sequence
from math import floor, inf, log10
from statistics import fmean
from typing import NamedTuple

from tablerules.measuring.balance.results import Balance, Edge, Finding, Rung
from tablerules.measuring.differences import apart
from tablerules.results import Figure, Seat

_NAMED = 3  # Cards or rules in one finding. The tables have them all.
_UNASKED_RISK = 0.005  # Of calling an even game uneven.
_DECIDED = 0.9  # The chance from which a game is as good as over.
_CONCERN = 3  # The weight from which a finding is a concern.


class _Weighed(NamedTuple):
    """The weight runs from 0, for a plain fact, to 10, for something that spoils the game."""

    weight: float
    topic: str
    text: str


def findings(result: Balance) -> list[Finding]:
    if not result.length:
        return []
    topics = (_errors, _seats, _skill, _pieces, _moves, _course, _choices, _idle, _length)
    found = sorted((one for topic in topics for one in topic(result)), key=lambda one: -one.weight)
    return [Finding(topic, text, weight >= _CONCERN) for weight, topic, text in found]


def gain_text(result: Balance, gain: Figure) -> str:
    """In percentage points of a win, or in the score."""
    scale = 1 if _is_for_score(result) else 100
    margin = gain.margin * scale
    if margin == inf:
        return f"{gain.value * scale:+z,.1f}"
    digits = max(-floor(log10(margin)), int(margin < 10)) if margin else 1
    digits = min(digits, 1) if scale == 100 else digits
    return f"{gain.value * scale:+z,.{digits}f} ± {max(margin, 10**-digits):,.{digits}f}"


def gain_unit(result: Balance) -> str:
    return "in score" if _is_for_score(result) else "percentage points"


def _is_for_score(result: Balance) -> bool:
    return result.play_for == "score"


def _share(figure: Figure) -> str:
    digits = int(figure.margin < 0.03)
    return f"{figure.value:.{digits}%} ± {100 * figure.margin:.{digits}f}"


def _listed(items: Sequence[str]) -> str:
    shown = list(items[:_NAMED]) if items[_NAMED + 1 :] else list(items)
    *first, last = shown + [f"{len(items) - len(shown)} more"] * (len(items) > len(shown))
    return f"{', '.join(first)} and {last}" if first else last


def _errors(result: Balance) -> Iterator[_Weighed]:
    if result.experiment and (failed := result.experiment.failed):
        text = f"The rules met a run-time error in {failed:,} of the games with a forced choice."
        yield _Weighed(10, "errors", f"{text} `rules simulate --bot random` may show where.")
    if (result.endless.low or 0) > 0.001:
        text = f"Some games do not end: {_share(result.endless)} reached the limit of steps."
        yield _Weighed(9, "errors", text)


def _seats(result: Balance) -> Iterator[_Weighed]:
    if len(set(result.bots)) > 1:  # The wins would be those of the bots, and not of the seats.
        return
    by_score = _is_for_score(result) and bool(result.seats[0].score)
    sign = -1 if by_score and result.good_score == "low" else 1

    def figures(names: Sequence[str], seats: Sequence[Seat]) -> dict[str, Figure]:
        found = (seat.score if by_score and seat.score else seat.win for seat in seats)
        return dict(zip(names, found, strict=True))

    def told(figure: Figure) -> str:
        return f"{figure.value:z,.2f} ± {figure.margin:,.2f}" if by_score else _share(figure)

    numbers = range(1, len(result.seats) + 1)
    ways = [figures([f"seat {n}" for n in numbers], result.seats)]
    if result.teams:
        firsts = [result.seats[team.seats[0] - 1] for team in result.teams]
        ways = [figures([f"team {team.name}" for team in result.teams], firsts)]
    later = [f"the player {n} after the starter" for n in numbers[1:-1]]
    names = ["the starter", *(name.replace(" 1 ", " next ") for name in later), "the last to play"]
    ways += [figures(names, result.order)] if result.order[1:] else []
    if (
        len(ways[0]) < 2
        or len({(f.value, f.low) for way in ways for f in way.values()})
        == 1
        < result.shared.value * 2
    ):
        return  # There are no rivals, or all win together.
    uneven = [way for way in ways if _is_uneven(way)]
    way = max(uneven or ways, key=lambda way: round(_gap(way), 9))
    best, worst = (pick(way, key=lambda name: sign * way[name].value) for pick in (max, min))
    verb, line = (
        "scores" if by_score else "wins",
        result.experiment.line if result.experiment else 0.03,
    )
    evidence = f"{best} {verb} {told(way[best])}, and {worst} {told(way[worst])}"
    if not uneven:
        text = f"No seat has an edge larger than chance: all {verb[:-1]} about {told(way[best]).split(' ')[0]}."
        text = f"No seat has an edge larger than chance: {evidence}." if best != worst else text
        yield _Weighed(2, "seats", text)
    elif _gap(way) < line:
        yield _Weighed(2.5, "seats", f"The seats are nearly even: {evidence}.")
    else:
        yield _Weighed(
            min(4 + _gap(way) / line, 9), "seats", f"The seats are not even: {evidence}."
        )


def _gap(way: dict[str, Figure]) -> float:
    return max(f.value for f in way.values()) - min(f.value for f in way.values())


def _is_uneven(way: dict[str, Figure]) -> bool:
    mean = fmean(figure.value for figure in way.values())
    pairs = {name: (figure, Figure(mean, mean, mean)) for name, figure in way.items()}
    return bool(apart(pairs, False, _UNASKED_RISK))


def _skill(result: Balance) -> Iterator[_Weighed]:
    if result.experiment and not (result.choices and result.choices.forced.value < 1):
        yield _Weighed(2.9, "skill", "It is a game of pure luck: no one ever has a choice to make.")
    if not result.ladder:
        return

    def told(rung: Rung) -> str:
        if _is_for_score(result):
            return f"gains {gain_text(result, rung.gain)} in score"
        return f"wins {_share(rung.win)} to their {rung.rival_win:.0%}"

    rough, careful, *searching = [*result.ladder, *[None] * (2 - len(result.ladder))]
    better = [rung for rung in result.ladder if rung.verdict == "better"]
    if not better:
        assert rough
        if all(rung.verdict == "unknown" for rung in result.ladder):
            yield _Weighed(1, "skill", "The games were too few to say whether skill matters.")
        else:
            text = f"Against random players, a bot that has learnt the game {told(rough)}."
            yield _Weighed(7, "skill", f"Skill hardly matters. {text}")
        return
    parts = []
    if rough in better and rough:
        parts.append(f"Against random players, a bot that has learnt the game {told(rough)}.")
    if careful in better and careful:
        parts.append(
            f"Against bots that play one move in four at random, one that never does {told(careful)}."
        )
    if deeper := next((rung for rung in searching if rung in better), None):
        parts.append(f"Against bots that think less, `{deeper.bot}` {told(deeper)}.")
    assert result.experiment
    is_slight = sum(rung.gain.value for rung in better) < 3 * result.experiment.line
    verdict = "Skill matters only a little." if is_slight else "Skill matters."
    yield _Weighed(
        4 if is_slight else 2.2, "skill", " ".join([verdict, *parts[:1], *parts[1:][-1:]])
    )


def _pieces(result: Balance) -> Iterator[_Weighed]:
    pieces = [piece for piece in result.pieces if piece.offered]
    if not (pieces and result.experiment):
        return
    aim = "the score" if _is_for_score(result) else "the chance of winning"
    for verdict, weight, some in (("strong", 5, pieces), ("weak", 3.5, pieces[::-1])):
        if found := [piece for piece in some if piece.verdict == verdict]:
            first, *others = found
            text = (
                f"{first.name} is {f'the {verdict}est card' if others else verdict}: to {_doing(first)} "
                f"in place of another choice changes {aim} by {gain_text(result, first.edge)}"
                f"{' percentage points' * (not _is_for_score(result))}."
            )
            if others:
                named = [
                    f"{one.name} ({gain_text(result, one.edge).split(' ')[0]})" for one in others
                ]
                text += f" Also {verdict}: {_listed(named)}."
            size = abs(first.edge.value) / result.experiment.line
            yield _Weighed(weight + min(size / 3, 3), "pieces", text)
    if dead := sorted(
        (piece for piece in pieces if piece.dead), key=lambda one: one.taken / one.offered
    ):
        named = [f"{one.name} ({one.taken:,} of {one.offered:,} offers)" for one in dead]
        yield _Weighed(4, "pieces", f"The bots hardly ever take {_listed(named)}.")
    unknown = [piece.name for piece in pieces if piece.verdict == "unknown" and piece.games_needed]
    if unknown:
        text = f"The games were too few to judge {_listed(unknown)}."
        text += f" About {result.more_games:,} more would settle that."
        yield _Weighed(2.8, "pieces", text)
    elif all(piece.verdict == "fair" for piece in pieces):
        ends = (f"{gain_text(result, one.edge)} ({one.name})" for one in (pieces[-1], pieces[0]))
        text = f"The edges run from {' to '.join(ends)} {gain_unit(result)}."
        yield _Weighed(2.6, "pieces", f"No card is too strong or too weak. {text}")


def _doing(edge: Edge) -> str:
    return f"{edge.move.replace('_', ' ')} it"


def _moves(result: Balance) -> Iterator[_Weighed]:
    """A move that is always made where it can be, or never, is no choice."""
    plain = [move for move in result.moves if move.name == move.move]
    if dead := [move for move in plain if move.dead and move.taken]:  # Or else it is idle.
        named = [f"`{one.name}` ({one.taken:,} of {one.offered:,} offers)" for one in dead]
        yield _Weighed(3, "moves", f"The bots hardly ever choose {_listed(named)}.")
    always = [m for m in plain if m.verdict == "strong" and m.taken > 0.99 * m.offered]
    if always:
        named = [f"`{one.name}` ({gain_text(result, one.edge)})" for one in always]
        text = f"Where it is legal, it nearly always pays to choose {_listed(named)}"
        yield _Weighed(3.2, "moves", f"{text}, {gain_unit(result)} against the other moves.")


def _course(result: Balance) -> Iterator[_Weighed]:
    if not (course := result.course):
        return
    half = course.stages[len(course.stages) // 2]
    leader = "leader" if course.by == "score" else "favourite"
    text = (
        f"Halfway through, the {leader} goes on to win {_share(half.leader)} of games, and the "
        f"{'other' if len(result.teams or result.seats) == 2 else 'last'} {_share(half.last)}. "
        f"The lead changes {course.lead_changes.value:.1f} times in a game"
    )
    text += f", and the final margin is {result.margin.mean.value:,.1f}." if result.margin else "."
    # Where most players win, the game is about who loses.
    sure = (
        half.leader
        if course.even <= 0.5
        else Figure(*(1 - (n or 0) for n in (half.last.value, half.last.high, half.last.low)))
    )
    if (sure.low or 0) > _DECIDED - 0.05 and sure.value > _DECIDED:
        yield _Weighed(6, "course", f"It is decided early. {text}")
    elif (sure.high or 1) < _DECIDED + 0.05:
        yield _Weighed(1.8, "course", f"A player who trails can catch up. {text}")
    else:
        yield _Weighed(1, "course", text)


def _choices(result: Balance) -> Iterator[_Weighed]:
    if not (choices := result.choices) or choices.forced.value == 1:
        return
    text = f"Of {choices.decisions:,.0f} decisions in a game, {choices.forced.value:.0%} have one legal move."
    weight = 1.5
    if choices.slight:
        text += f" In {_share(choices.slight)} of the others, the choice hardly matters."
        real = (1 - choices.forced.value) * (1 - (choices.slight.low or 0))
        if real < 0.15:
            weight, text = 3.4, f"Few single choices matter. {text}"
    yield _Weighed(weight, "choices", text)


def _idle(result: Balance) -> Iterator[_Weighed]:
    if result.idle and result.experiment:
        named = [f"the {one.kind} {one.name}" for one in result.idle]
        games = result.experiment.games
        text = f"Never came up in {games:,} game{'s' * (games != 1)}: {_listed(named)}."
        yield _Weighed(3.6 if games >= 1000 else 1.2, "idle", text)


def _length(result: Balance) -> Iterator[_Weighed]:
    if not result.turns:
        return
    text = f"A game lasts {result.turns.mean.value:,.0f} turns"
    if result.duration and result.minutes:
        least, most = (result.duration.distribution.percentile(n) / 60 for n in (5, 95))
        text += f", or about {_minutes(result.minutes.value)} minutes"
        if _minutes(least) != _minutes(most):
            text += f" (9 in 10 take {_minutes(least)} to {_minutes(most)})"
        text += f" at {result.pace['roll']} s a roll and {result.pace['decision']} s a decision"
    yield _Weighed(1.4, "length", f"{text}.")


def _minutes(minutes: float) -> str:
    return f"{minutes:,.{int(minutes < 10)}f}"
