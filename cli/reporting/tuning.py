"""What `tune` has found, as the sentences and tables that the terminal and the page both show."""

import math
import textwrap
from collections import defaultdict
from dataclasses import replace

from cli.prose.english import counted, lower, nth
from cli.reporting import summary, wording
from cli.reporting.summary import Grid, paragraph
from cli.terminal import say
from dsl.atoms import spelled
from dsl.diagnostics import joined
from tablerules.measuring.tuning.aims import Reading
from tablerules.measuring.tuning.findings import Case, Skipped, Tuning, setting_text
from tablerules.measuring.tuning.variant import NEW_FILE
from tablerules.results import Subject

_MOST_ROWS = 24
_MOST_SEATS = 4  # With more, a row has no room for each one's chance.
_MOST_NAMED = 5
_HOPELESS = 10_000  # Times the games so far.


def heading(reading: Reading) -> str:
    if reading.about.figure == "uneven":
        return "Worst seat's gap" if reading.about.of == "seat" else "Turn order's gap"
    own = {"edge": f"Edge of {reading.about.of}", "minutes": "Mean minutes"}
    return own.get(reading.about.figure) or wording.subject_text(reading.about)


def _amount(number: float, reading: Reading) -> str:
    return f"{100 * number:z.6g}%" if reading.is_share else f"{number:z,.6g}"


def _aims(case: Case) -> list[str]:
    even = [one for one in case.distinct_aims if one.about.figure == "uneven"]
    texts = []
    for room in dict.fromkeys(one.band.most for one in even):
        what = joined(one.aim.removeprefix("even ") for one in even if one.band.most == room)
        off = f"chance more than {100 * room:.3g} points" if even[0].is_share else ""
        texts.append(f"even {what} (no {off or f'score more than {room:.2g}'} off the mean)")
    for one in (one for one in case.aims if one.about.figure != "uneven"):
        span = f" ({_amount(one.band.least, one)} to {_amount(one.band.most, one)})"
        if one.about.figure == "edge":
            least, most = (float(f"{end:.2g}") for end in (one.band.least, one.band.most))
            span = f" (an edge from {_amount(least, one)} to {_amount(most, one)})"
        texts.append(one.aim + span * (one.band.target is not None))
    return texts


def _figure(reading: Reading, case: Case) -> str:
    figure = reading.figure
    if case.engine == "exact":
        return f"{figure.value:.2%}" if reading.is_share else f"{figure.value:z,.3f}"
    return wording.figure_text(figure, Subject("win" if reading.is_share else "length"), False)


def _brief(case: Case, about: Subject) -> str:
    value = case.figures()[about].value
    return f"{value:.1%}" if about.figure == "win" else f"{value:z,.2f}"


def opening(found: Tuning) -> list[str]:
    best = found.best
    tried, solved = len(found.cases) + len(found.skipped), sum(map(_is_solved, found.cases))
    some = f"{tried:,} of {found.settings:,} settings"
    method = f"Tried {counted(tried, 'setting') if tried == found.settings else some}"
    if found.games:
        method += f" in {counted(found.games, 'game')}" + f", and solved {solved}" * bool(solved)
        method += f". Seed {found.seed}. ± gives a 95% interval."
    else:
        method += ", and solved them exactly." if tried == solved else f", and solved {solved}."
    shared = {name: value for name, value in best.options.items() if name not in best.setting}
    return [
        wording.setting(replace(best, options=shared)),
        f"Aim: {'; '.join(_aims(best))}.",
        method,
    ]


def _is_solved(case: Case) -> bool:
    return case.engine == "exact"


def shown_aims(found: Tuning) -> list[int]:
    """The places among a case's `aims` of those that say something of their own in some case."""
    aims = range(len(found.best.aims))
    return [at for at in aims if any(case.aims[at] in case.distinct_aims for case in found.cases)]


def grid(found: Tuning, most_rows: int | None = None) -> Grid:
    """The closest settings, in the order of their values."""
    best, aims = found.best, shown_aims(found)
    by_miss = sorted(found.cases, key=lambda case: (case.name != best.name, case.miss.value))
    closest = {case.name for case in by_miss[:most_rows]}
    subjects = evened(found) if len(best.players) <= _MOST_SEATS else []

    def row(case: Case) -> list[str]:
        return [
            *map(spelled, case.setting.values()),
            "solved" if _is_solved(case) else f"{case.games:,}",
            *(_brief(case, about) for about in subjects),
            *(_figure(case.aims[at], case) for at in aims),
            "best" if case.name == best.name else "",
        ]

    headings = [*best.setting, "Games", *map(short_heading, subjects)]
    headings += [*(heading(best.aims[at]) for at in aims), ""]
    return Grid(headings, [row(case) for case in found.cases if case.name in closest])


def evened(found: Tuning) -> list[Subject]:
    """The wins or scores that are to be even: by seat, unless the settings move the order more."""

    def spread(at: int) -> float:
        values = [case.aims[at].figure.value for case in found.cases]
        return max(values) - min(values)

    aims = found.best.aims
    if not (even := [at for at in shown_aims(found) if aims[at].about.figure == "uneven"]):
        return []
    reading, seats = aims[max(even, key=spread)], range(1, len(found.best.players) + 1)
    what = "win" if reading.is_share else "score"
    return [Subject(what, f"{reading.about.of} {seat}") for seat in seats]


def short_heading(about: Subject) -> str:
    counting, _, number = about.of.partition(" ")
    return f"Seat {number}" if counting == "seat" else nth(int(number))


def verdict(found: Tuning) -> list[str]:
    best = found.best
    aim = "the aim" if len(best.distinct_aims) == 1 or _is_only_even(best) else "the aims"
    if not found.confirmed:
        lines = [f"The best so far is {best.name}. It has not been confirmed."]
    elif found.verdict == "reached":
        lines = [f"The best is {best.name}, and it reaches {aim}."]
    elif found.verdict == "missed":
        tried = " that was measured" * (len(found.cases) < found.settings)
        lines = [f"No setting{tried} reaches {aim}. The closest is {best.name}."]
    elif best.miss.verdict == "missed":
        lines = [f"The closest seems to be {best.name}, which misses {aim}. Another may reach it."]
    else:
        lines = [f"The best is {best.name}, but it is too close to say if it reaches {aim}."]
    if found.confirmed:
        how = f"In {counted(best.games or 0, 'fresh game')} (seed {best.seed})"
        figures = [f"{lower(heading(one))} {_figure(one, best)}" for one in best.distinct_aims]
        if subjects := evened(found):
            each = joined(_brief(best, about) for about in subjects)
            figures.insert(0, f"{subjects[0].figure}s {each}")
        lines.append(f"{'Exactly' if _is_solved(best) else how}: {'; '.join(figures)}.")
        lines += _advice(found)
    return lines


def _is_only_even(case: Case) -> bool:
    return all(reading.about.figure == "uneven" for reading in case.aims)


def _advice(found: Tuning) -> list[str]:
    best, lines = found.best, []
    misses = {case.miss for case in found.cases}
    further = _at_an_end(found) if found.verdict == "missed" else []
    if len(misses) == 1 and len(found.cases) > 1 and misses != {(0, 0, 0)}:
        lines.append("No setting made any difference to that.")
    elif found.close:
        as_good = "As good" if all(map(_is_solved, found.cases)) else "Too close to tell from it"
        lines.append(f"{as_good}: {_some(found.close)}.")
    else:
        lines += further
    if found.verdict == "missed" and not further:
        lines.append("Try another number of the rules, or tune it too, with one more `--set`.")
    doubts = [one for one in best.aims if one.miss.verdict == "unknown"]
    if found.verdict == "unknown" and doubts and best.games:
        needed = max(one.games_to_settle(best.games) for one in doubts)
        if needed < _HOPELESS * best.games:
            step = 10 ** math.floor(math.log10(needed))
            lines.append(f"`--games {math.ceil(needed / step) * step}` is likely to settle it.")
    return lines


def _at_an_end(found: Tuning) -> list[str]:
    lines = []
    for name, value in found.best.setting.items():
        tried = {case.setting[name] for case in found.cases}
        tried |= {one.setting[name] for one in found.skipped}
        numbers = [number for number in tried if type(number) is int]
        if len(numbers) > 2 and value in (min(numbers), max(numbers)) and not found.notes:
            further = "lower" if value == min(numbers) else "higher"
            lines.append(f"That is the end of the range for {name}. A {further} one may do better.")
    return lines


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return "; ".join(names[:_MOST_NAMED]) + f"; and {more} more" * (more > 0)


def how_to_paste(found: Tuning) -> str:
    if found.variant.startswith("extends"):
        return f"To keep it, save this as {NEW_FILE}:"
    return "To keep it, add this to the rule file, or under the `variants` that it has already:"


def warnings(found: Tuning) -> list[str]:
    by_reason: dict[str, list[Skipped]] = defaultdict(list)
    for one in found.skipped:
        by_reason[one.reason].append(one)
    left_out = [
        f"Left out {_some([setting_text(one.setting) for one in skipped])}: {reason} "
        f"To see it: {skipped[0].command}"
        for reason, skipped in by_reason.items()
    ]
    more = sum(map(len, list(by_reason.values())[_MOST_NAMED:]))
    left_out[_MOST_NAMED:] = [f"Left out {more} more. `--json` lists them."] * bool(more)
    stopped = [f"Stopped early, after {counted(found.games, 'game')}."] * bool(found.stopped)
    return [*found.notes, *left_out, *summary.warnings(replace(found.best, stopped="")), *stopped]


def show(found: Tuning) -> None:
    say(wording.title(found.best), "heading")
    _say_wrapped(opening(found))
    grid(found, _MOST_ROWS).show()
    if len(found.cases) > _MOST_ROWS:
        say(f"These are the closest {_MOST_ROWS} of {len(found.cases)}.")
    first, *rest = verdict(found)
    say()
    say(first, {"reached": "good", "missed": "bad"}.get(found.verdict, "warning"))
    _say_wrapped(rest)
    paragraph([how_to_paste(found), "", *filter(None, found.variant.splitlines())])
    paragraph([f"Then: {found.command}"])


def _say_wrapped(lines: list[str]) -> None:
    for line in lines:
        for part in textwrap.wrap(line, 100):
            say(part)
