"""What a run has shown, in sentences: each with its evidence, and the weightiest first."""

from collections.abc import Iterator, Sequence
from math import floor, inf, log10
from statistics import fmean
from typing import NamedTuple

from dsl.diagnostics import joined
from dsl.model.ruleset import Ruleset
from tablerules.measuring.balance.results import Balance, Edge, Finding, Rung, cost_of
from tablerules.measuring.differences import apart
from tablerules.results import Figure, Seat

_NAMED = 3  # Cards or rules in one finding. The tables have them all.
_UNASKED_RISK = 0.005  # Of calling an even game uneven.
_DECIDED, _OPEN = 0.9, 0.85  # The leader's chance halfway, from which and up to which a game is so.
_OVERWHELMING = 5  # Lines. Many a sound move is better than its alternative, but not by so much.
_CONCERN = 3  # The weight from which a finding is a concern.


class _Weighed(NamedTuple):
    """The weight runs from 0, for a plain fact, to 10, for something that spoils the game."""

    weight: float
    topic: str
    text: str


def findings(result: Balance, rules: Ruleset) -> list[Finding]:
    if not (result.length and result.experiment):
        return []
    found = _Findings(result, rules, result.experiment.line).all()
    ranked = sorted(found, key=lambda one: -one.weight)
    return [Finding(topic, text, weight >= _CONCERN) for weight, topic, text in ranked]


def gain_text(result: Balance, gain: Figure) -> str:
    """In percentage points of a win, or in the score, with as many digits as are known."""
    scale, most_digits = (1, 6) if result.play_for == "score" else (100, 1)
    value, margin = gain.value * scale, gain.margin * scale
    if margin == inf:
        return f"{value:+z,.1f}"
    digits = min(max(-floor(log10(margin or 1)), int(margin < 10)), most_digits)
    return f"{value:+z,.{digits}f} ± {max(margin, 10**-digits):,.{digits}f}"


def gain_unit(result: Balance) -> str:
    return "in score" if result.play_for == "score" else "in percentage points"


def share_text(figure: Figure) -> str:
    digits = int(figure.margin < 0.03)
    return f"{figure.value:.{digits}%} ± {max(100 * figure.margin, 0.1):.{digits}f}"


def _listed(items: Sequence[str]) -> str:
    shown = list(items[:_NAMED]) if items[_NAMED + 1 :] else list(items)
    return joined(shown + [f"{len(items) - len(shown):,} more"] * (len(items) > len(shown)))


def _gap(way: dict[str, Figure]) -> float:
    return max(one.value for one in way.values()) - min(one.value for one in way.values())


def _is_uneven(way: dict[str, Figure]) -> bool:
    mean = fmean(figure.value for figure in way.values())
    pairs = {name: (figure, Figure(mean, mean, mean)) for name, figure in way.items()}
    return bool(apart(pairs, False, _UNASKED_RISK))


def _rough(number: float) -> str:
    return f"{number:,.{int(number < 10)}f}".removesuffix(".0")


class _Findings:
    def __init__(self, result: Balance, rules: Ruleset, line: float) -> None:
        self.claims = {name for name, move in rules.moves.items() if move.right}
        self.result, self.line, self.by_score = result, line, result.play_for == "score"
        self.pieces = [piece for piece in result.pieces if piece.offered]

    def all(self) -> Iterator[_Weighed]:
        for topic in (self._errors, self._seats, self._skill, self._outliers, self._other_pieces):
            yield from topic()
        for topic in (self._moves, self._course, self._choices, self._idle, self._length):
            yield from topic()

    def _gain(self, gain: Figure) -> str:
        return gain_text(self.result, gain)

    def _change(self, edge: Edge) -> str:
        if self.by_score:
            return f"is worth {self._gain(edge.edge)} in score"
        return f"changes the chance of winning by {self._gain(edge.edge)} percentage points"

    def _errors(self) -> Iterator[_Weighed]:
        result = self.result
        if result.experiment and (failed := result.experiment.failed):
            text = f"The rules can fail: {failed:,} of the playouts met a run-time error."
            yield _Weighed(10, "errors", f"{text} `rules simulate --bot random` may show where.")
        if (result.endless.low or 0) > 0.001:
            text = (
                f"Some games do not end: {share_text(result.endless)} reached the limit of steps."
            )
            yield _Weighed(9, "errors", text)

    def _ways(self) -> list[dict[str, Figure]]:
        """What each seat or team achieves, and then each place in the turn order."""

        def of(seat: Seat) -> Figure:
            return seat.score if self.by_score and seat.score else seat.win

        seats, order = self.result.seats, self.result.order
        teams = {f"team {team.name}": of(seats[team.seats[0] - 1]) for team in self.result.teams}
        between = (f"number {place.seat} in turn order" for place in order[1:-1])
        places = zip(["the first to play", *between, "the last to play"], order, strict=True)
        by_seat = {f"seat {seat.seat}": of(seat) for seat in seats}
        return [teams or by_seat, {name: of(place) for name, place in places}]

    def _seats(self) -> Iterator[_Weighed]:
        def told(name: str) -> str:
            one = way[name]
            return f"{one.value:z,.2f} ± {one.margin:,.2f}" if self.by_score else share_text(one)

        # Among different bots the wins would be those of the bots, and not of the seats.
        if not self.result.course or len(set(self.result.bots)) > 1:
            return
        ways = self._ways()
        uneven = list(filter(_is_uneven, ways))
        way = max(uneven or ways, key=lambda way: round(_gap(way), 9))
        low_first = self.by_score and self.result.good_score == "low"
        best, *_, worst = sorted(way, key=lambda name: way[name].value, reverse=not low_first)
        verb = "scores" if self.by_score else "wins"
        is_shared = not self.by_score and sum(one.value for one in way.values()) > 1.02
        shared = " Several can win one game." * is_shared
        evidence = f"{best} {verb} {told(best)}, and {worst} {told(worst)}.{shared}"
        if not uneven:
            span = " to ".join(dict.fromkeys([told(worst).split()[0], told(best).split()[0]]))
            claim = "No seat has an edge larger than chance"
            if way[best].margin > 1.5 * self.line:
                claim = "The games were too few to tell the seats apart"
            text = f"{claim}: each {verb} {span}"
            yield _Weighed(2, "seats", f"{text}, give or take {told(best).split()[-1]}.{shared}")
        elif _gap(way) < self.line:
            yield _Weighed(2.5, "seats", f"The seats are nearly even: {evidence}")
        else:
            weight = min(3 + _gap(way) / self.line / 2, 9)
            yield _Weighed(weight, "seats", f"The seats are not even: {evidence}")

    def _skill(self) -> Iterator[_Weighed]:
        ladder, choices = self.result.ladder, self.result.choices
        if not choices or choices.forced.value == 1:
            yield _Weighed(2.9, "skill", "It is pure luck: no one ever has a choice to make.")
        elif better := [rung for rung in ladder if rung.verdict == "better"]:
            evidence = " ".join(map(self._rung, better[:1] + better[1:][-1:]))
            if sum(rung.gain.high or inf for rung in ladder[:2]) < 3 * self.line:
                yield _Weighed(4, "skill", f"Skill matters only a little. {evidence}")
            else:
                yield _Weighed(2.2, "skill", f"Skill matters. {evidence}")
        elif ladder[1:] and all(rung.verdict != "unknown" for rung in ladder[:2]):
            yield _Weighed(5, "skill", f"Skill hardly matters. {self._rung(ladder[0])}")
        elif ladder:
            yield _Weighed(1, "skill", "The games were too few to say whether skill matters.")

    def _rung(self, rung: Rung) -> str:
        who = {
            0: "Against random play, a bot that has learnt the game",
            1: "Against bots that make one move in four at random, one that makes none",
        }.get(self.result.ladder.index(rung), f"Against bots that think less, `{rung.bot}`")
        if self.by_score:
            return f"{who} gains {self._gain(rung.gain)} in score."
        return f"{who} wins {share_text(rung.win)} to their {rung.rival_win:.0%}."

    def _outliers(self) -> Iterator[_Weighed]:
        for verdict, weight, some in (("strong", 5, self.pieces), ("weak", 3.5, self.pieces[::-1])):
            if found := [piece for piece in some if piece.verdict == verdict]:
                size = abs(found[0].edge.value) / self.line
                text = self._stand_out(found, verdict) + self._by_cost(found, verdict)
                yield _Weighed(weight + min(size / 3, 3), "pieces", text)

    def _by_cost(self, found: list[Edge], verdict: str) -> str:
        """Where coins do not keep, whoever can afford a dear card does well to take it."""
        if not (cost := cost_of(found)) or not found[1:]:
            return ""
        sign, extreme = (1, "dearest") if verdict == "strong" else (-1, "cheapest")
        priced = [one for one in self.pieces if cost in one.numbers]
        own = [sign * one.numbers[cost] for one in priced if one in found]
        rest = [sign * one.numbers[cost] for one in priced if one not in found]
        if len(own) < len(found) or not rest or min(own) < max(rest) or max(own) == min(rest):
            return ""
        return f" They are the {extreme} cards, so this may be meant: compare those of one {cost}."

    def _stand_out(self, found: list[Edge], verdict: str) -> str:
        """The farthest come first. One is named as such only if it surely is."""
        first, *others = found
        deed, change = f"to {first.move.replace('_', ' ')}", self._change(first)
        named = [f"{one.name} ({self._gain(one.edge).split()[0]})" for one in others]
        name = first.name if first.name[:1] == first.name[:1].upper() else f"The card {first.name}"
        if not others:
            return f"{name} is {verdict}: {deed} it in place of another choice {change}."
        ahead = abs(first.edge.value - others[0].edge.value)
        if ahead > first.edge.margin + others[0].edge.margin:
            claim = f"{name} is the {verdict}est: {deed} it"
        else:
            claim = (
                f"{len(found):,} cards are {verdict}{self._in_common(found)}: {deed} {first.name}"
            )
        return f"{claim} in place of another choice {change}. Also {verdict}: {_listed(named)}."

    def _in_common(self, found: list[Edge]) -> str:
        """A number that these cards have, and no other."""
        for name, value in found[0].numbers.items():
            alike = [one.name for one in self.pieces if one.numbers.get(name) == value]
            if sorted(alike) == sorted(one.name for one in found):
                return f", all those with {name.replace('_', ' ')} {value:,}"
        return ""

    def _other_pieces(self) -> Iterator[_Weighed]:
        pieces, result = self.pieces, self.result
        if dead := [piece for piece in pieces[::-1] if piece.dead]:
            taken, offered = sum(one.taken for one in dead), sum(one.offered for one in dead)
            claim = f"{len(dead):,} cards are dead" if dead[1:] else "One card is dead"
            text = f"{claim}: the bots take {_listed([one.name for one in dead])}"
            yield _Weighed(4, "pieces", f"{text} in {taken:,} of {offered:,} offers.")
        if unknown := [piece.name for piece in pieces if piece.games_needed]:
            text = f"The games were too few to judge {_listed(unknown)}."
            yield _Weighed(2.8, "pieces", f"{text} About {result.more_games:,} more would do.")
        elif pieces and all(piece.verdict == "fair" for piece in pieces):
            ends = (f"{self._gain(one.edge)} ({one.name})" for one in (pieces[-1], pieces[0]))
            text = f"The edges run from {' to '.join(ends)}, {gain_unit(result)}."
            yield _Weighed(2.6, "pieces", f"No card is too strong or too weak. {text}")

    def _moves(self) -> Iterator[_Weighed]:
        """Those with a card are left to the card's finding. A right claim is meant to pay."""
        moves = [move for move in self.result.moves if not move.kind]
        for move in [one for one in moves if one.move not in self.claims][:1]:
            is_usual = move.taken > 0.9 * move.offered
            if is_usual and (move.edge.low or 0) > _OVERWHELMING * self.line:
                text = f"`{move.name}` is hard to refuse: to choose it {self._change(move)}"
                yield _Weighed(4.5, "moves", f"{text}, and the bots nearly always do.")
        if dead := [move for move in moves[::-1] if move.dead and move.taken]:  # Or else idle.
            named = [f"`{one.name}` ({one.taken:,} of {one.offered:,} offers)" for one in dead]
            yield _Weighed(2.4, "moves", f"The bots hardly ever choose {_listed(named)}.")

    def _course(self) -> Iterator[_Weighed]:
        result = self.result
        if not (course := result.course):
            return
        half = course.stages[len(course.stages) // 2]
        leader = "leader" if course.by == "score" else "favourite"
        last = "other" if (is_duel := len(result.teams or result.seats) == 2) else "last"
        text = (
            f"Halfway through, the {leader} goes on to win {share_text(half.leader)} of games, "
            f"and the {last} {share_text(half.last)}. The lead changes "
            f"{course.lead_changes.value:.1f} times"
        )
        margin = result.margin and f", and the mean final margin is {result.margin.mean.value:,.1f}"
        text += f" in a game{margin or ''}."
        low, high = half.leader.low or 0, half.leader.high or 0
        if (
            course.even > 0.6 and not is_duel
        ):  # Where most players win, the game is about who loses.
            low, high = 1 - (half.last.high or 0), 1 - (half.last.low or 0)
        if low > _DECIDED and course.sees_secrets:
            verdict = "One who saw all that is hidden could soon tell the winner."
            yield _Weighed(1.8, "course", f"{verdict} {text}")
        elif low > _DECIDED:
            yield _Weighed(4.8, "course", f"It is decided early. {text}")
        else:
            verdict = "A player who trails can catch up. " * (high < _OPEN)
            yield _Weighed(1.8, "course", verdict + text)

    def _choices(self) -> Iterator[_Weighed]:
        if not (choices := self.result.choices) or choices.forced.value == 1:
            return
        forced, slight = choices.forced.value, choices.slight
        some = (
            f"{forced:.0%} have" if forced >= 0.005 else "hardly any have" if forced else "none has"
        )
        text = f"Of {choices.decisions:,.0f} decisions in a game, {some} just one legal move."
        if not slight:
            yield _Weighed(1.5, "choices", text)
            return
        text += f" In {share_text(slight)} of the others, the choice hardly matters."
        least, most = ((1 - forced) * (1 - (end or 0)) for end in (slight.high, slight.low))
        if most < 0.1:
            yield _Weighed(3.2, "choices", f"Few single choices matter. {text}")
        else:
            verdict = f"{'Most' if least > 0.5 else 'Some'} choices matter. " * (least > 0)
            yield _Weighed(1.5, "choices", verdict + text)

    def _idle(self) -> Iterator[_Weighed]:
        result = self.result
        if result.idle and result.experiment:
            named = _listed([one.text for one in result.idle])
            games = result.experiment.games
            text = f"Some rules are idle. Never came up in {games:,} games: {named}."
            yield from [_Weighed(3.4 if games >= 1000 else 1.2, "idle", text)] * (games > 1)

    def _length(self) -> Iterator[_Weighed]:
        result = self.result
        if not result.turns:
            return
        count, pace = round(result.turns.mean.value), result.pace
        turns = f"{count:,} turn{'s' * (count != 1)}"
        if not (result.duration and result.minutes):
            yield _Weighed(1.4, "length", f"A game lasts {turns}.")
            return
        name, unit = ("minutes", 60) if result.minutes.value >= 1 else ("seconds", 1)
        usual = map(result.duration.distribution.percentile, (5, 95))
        mean, least, most = (_rough(n / unit) for n in (result.duration.mean.value, *usual))
        text = (
            f"A game lasts about {mean} {name}: {turns}, at {pace['roll']} s a roll and "
            f"{pace['decision']} s a decision."
        )
        text += f" Nine in ten take {least} to {most}." * (least != most)
        yield _Weighed(1.4, "length", text)
