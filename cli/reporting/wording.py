"""Figures and what they are about, in words."""

import math
from statistics import fmean

from cli.prose.english import counted, nth, spaced
from dsl.atoms import spelled
from dsl.diagnostics import joined
from tablerules import Figure, Result
from tablerules.measuring.differences import apart
from tablerules.results import MEANS, OF_SEATS, Distribution, Seat, Subject

_BARS = 18
FEW_GAMES = "†"  # Beside a figure that rests on a handful of games.
_UNASKED_RISK = 0.005  # Every result gets a verdict, so a false one must be rare.


def figure_text(figure: Figure, subject: Subject, exact: bool, most_digits: int = 12) -> str:
    """With as many digits as are known."""
    margin = figure.margin
    if exact:
        digits = min(most_digits, int(-math.log10(margin))) if margin else most_digits
        return f"{figure.value:,.{max(digits, 0)}f}"
    scale, unit = (1, "") if subject.figure in MEANS else (100, "%")
    if margin in (0, math.inf):
        return f"{figure.value * scale:,.10g}{unit}"
    digits = max(1 - math.floor(math.log10(margin * scale)), 0)
    return f"{figure.value * scale:,.{digits}f}{unit} ± {margin * scale:,.{digits}f}"


def figure_texts(result: Result) -> dict[Subject, str]:
    """Near an equilibrium, all have the digits of the exploitability."""
    figures = result.figures().items()
    if result.exploitability:
        digits = min(max(math.ceil(-math.log10(result.exploitability)), 4), 12)
        return {about: f"{figure.value:z,.{digits}f}" for about, figure in figures}
    return {about: figure_text(one, about, result.engine == "exact") for about, one in figures}


def few_games_mark(figure: Figure) -> str:
    return "" if figure.rests_on is None else f" {FEW_GAMES}"


def few_games_note(result: Result, subject: Subject) -> str:
    """Why a figure is marked as resting on a handful of games."""
    figure, name = result.figures()[subject], subject_text(subject)
    if subject.figure == "score":
        name = f"{name.removesuffix(' scores')}'s score"
    games = f"{(result.games or 0) - int(result.unfinished):,}"
    if figure.unseen:
        return (
            f"{name}: the rules name an amount of {figure.unseen:,}, but none of {games} games "
            "came near it. The interval allows for it."
        )
    if figure.rests_on:
        some = counted(figure.rests_on, "game")
        return f"{name} rests on about {some} of {games}. Play more before relying on it."
    return f"{name} was the same in all {games} games. A rare game could still differ."


def subject_text(subject: Subject) -> str:
    counting, _, number = subject.of.partition(" ")
    match subject.figure:
        case "win" | "lose" | "score":
            who = f"Seat {number}" if counting == "seat" else f"{nth(int(number))} to play"
            return f"{who} {subject.figure}s"
        case "ending":
            return f"Ending: {spaced(subject.of)}"
        case "tiebreak":
            return f"Tiebreak decides: {subject.of}"
        case "measure":
            return f"Mean {spaced(subject.of)}"
    return {
        "shared": "Shared win",
        "drawn": "Draw",
        "endless": "Does not end",
        "length": "Mean length in phases",
    }[subject.figure]


def is_informative(result: Result, subject: Subject) -> bool:
    """Whether a figure says something that the others do not."""
    figure = result.figures()[subject]
    if subject.of.startswith("order ") and subject.figure in OF_SEATS:
        return any(map(_differ, result.seats, result.order))
    slack = figure.margin if result.engine == "exact" else 0
    if subject.figure == "shared":  # Where all but one always win, it is no news.
        return slack < figure.value < 1 - result.endless.value - slack
    if subject.figure in ("drawn", "endless"):
        return figure.value > slack
    return subject.figure != "ending" or len(result.endings) > 1


def _differ(seat: Seat, place: Seat) -> bool:
    if abs(seat.win.value - place.win.value) > 1e-11:
        return True
    one, other = (each.score.value if each.score else 0 for each in (seat, place))
    return not math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-9)


def score_heading(result: Result) -> str:
    return f"Mean score ({result.good_score} is good)"


def title(result: Result) -> str:
    variants = f" with {joined(result.variants)}" * bool(result.variants)
    return f"{result.game}{variants}, {counted(len(result.players), 'player')}"


def setting(result: Result) -> str:
    bots = result.bots[:1] if len(set(result.bots)) == 1 else result.bots
    options = ", ".join(f"{name}={spelled(value)}" for name, value in result.options.items())
    return f"Bots: {' / '.join(bots)}." + f" Options: {options}." * bool(options)


def method(result: Result) -> str:
    if result.games is not None:
        games = counted(result.games, "game")
        return f"{games} in {result.seconds:.2f} s, seed {result.seed}. ± gives a 95% interval."
    solved = f"Solved from {counted(result.states or 0, 'state')} in {result.seconds:.2f} s"
    if result.information_sets is not None:
        solved += f", with {counted(result.information_sets, 'information set')}"
    if result.exploitability:
        return f"{solved}. The exploitability is {result.exploitability:.2g}."
    bound = max(figure.margin for figure in result.figures().values())
    error = (
        f"No figure is off by more than {_rounded_up(bound)}."
        if bound
        else "The fractions are exact."
    )
    return f"{solved}. {error}"


def _rounded_up(bound: float) -> str:
    return f"1e{math.ceil(math.log10(bound))}"


def fairness(result: Result) -> list[str]:
    """Whether any seat, or any place in the turn order, does better than the mean.

    It goes by the scores if play is for them, and else by the wins.
    """
    verdicts, level, exact = [], [], result.engine == "exact"
    by_score = result.play_for == "score" and bool(result.seats[0].score)
    for counting, seats in (("seat", result.seats), ("order", result.order)):
        if len(seats) < 2 or not is_informative(result, Subject("win", f"{counting} 1")):
            continue
        figures = {seat.seat: seat.score if by_score and seat.score else seat.win for seat in seats}
        mean = fmean(figure.value for figure in figures.values())
        slack = max(figure.margin for figure in figures.values()) if exact else 0
        slack += exact * 1e-15 * max(abs(mean), 1)
        even = Figure(mean, mean - slack, mean + slack)
        if not apart({seat: (one, even) for seat, one in figures.items()}, exact, _UNASKED_RISK):
            level.append("seat" if counting == "seat" else "place in the turn order")
            continue
        high, low = (pick(figures, key=lambda seat: figures[seat].value) for pick in (max, min))
        gap, low_is_good = figures[high].value - figures[low].value, result.good_score == "low"
        best, worst = (
            f"seat {seat}" if counting == "seat" else f"the {nth(seat)} to play"
            for seat in ((low, high) if by_score and low_is_good else (high, low))
        )
        lead = f"wins most: {100 * gap:.3g} percentage points more"
        if by_score:
            lead = f"scores best: {float(f'{gap:.3g}'):,.10g} {'less' if low_is_good else 'more'}"
        verdicts.append(f"{best.capitalize()} {lead} than {worst}.")
    none = f"No {joined(level, 'or')} has an edge{'' if exact else ' larger than chance'}."
    return verdicts + [none] * bool(level)


def bars(distribution: Distribution) -> list[tuple[str, float]]:
    """Ranges of equal width with their shares. The last takes in a long tail."""
    low, high = min(distribution.shares), distribution.percentile(99.5)
    high = max(distribution.shares) if max(distribution.shares) - low < _BARS else high
    round_widths = (step * 10**power for power in range(19) for step in (1, 2, 5))
    width = next(width for width in round_widths if high // width - low // width < _BARS)
    shares = dict.fromkeys(range(low // width, high // width + 1), 0.0)
    for value, share in distribution.shares.items():
        shares[min(value // width, high // width)] += share
    names = [f"{n * width:,}" + f" to {(n + 1) * width - 1:,}" * (width > 1) for n in shares]
    if max(distribution.shares) // width > high // width:
        names[-1] = f"{high // width * width:,} or more"
    return list(zip(names, shares.values(), strict=True))
