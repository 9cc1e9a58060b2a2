"""One result as tables and remarks, which the terminal and the page both show."""

from typing import NamedTuple

from cli.prose.english import counted, nth, spaced
from cli.reporting import measure_parts, wording
from cli.terminal import say, say_table
from dsl.diagnostics import joined
from tablerules import Result
from tablerules.results import OF_SEATS, PERCENTILES, Distribution, Subject

_BAR_WIDTH = 40


class Grid(NamedTuple):
    """All columns but the first hold figures."""

    headings: list[str]
    rows: list[list[str]]

    def show(self) -> None:
        say()
        say_table(self.headings, self.rows, " " + "r" * len(self.headings))


def grids(result: Result) -> list[Grid]:
    figures, texts = result.figures(), wording.figure_texts(result)
    marks = {about: wording.few_games_mark(figure) for about, figure in figures.items()}
    columns = {"win": "Wins", "lose": "Loses"}
    columns |= {"score": wording.score_heading(result)} if result.seats[0].score else {}
    found = []
    for counting, heading in (("seat", "Seat"), ("order", "Turn order")):
        if wording.is_informative(result, Subject("win", f"{counting} 1")):
            rows = [
                [
                    _seat_text(result, seat) if counting == "seat" else nth(seat),
                    *(texts[about] + marks[about] for about in subjects),
                ]
                for seat in range(1, len(result.players) + 1)
                for subjects in [[Subject(column, f"{counting} {seat}") for column in columns]]
            ]
            found.append(Grid([heading, *columns.values()], rows))
    rest = [
        [wording.subject_text(about) + marks[about], text]
        for about, text in texts.items()
        if about.figure not in OF_SEATS and _stands_alone(result, about)
    ]
    found += [Grid(["", ""], rest)] if rest else []
    cells = {a.of: texts[a] + marks[a] for a in texts if a.figure == "measure"}
    return found + [_of_parts(*one, cells) for one in measure_parts.gathered(result).items()]


def _stands_alone(result: Result, about: Subject) -> bool:
    is_part = about.figure == "measure" and about.of in (result.measure_parts or ())
    return not is_part and wording.is_informative(result, about)


def _of_parts(measure: str, rows: measure_parts.Rows, cells: dict[str, str]) -> Grid:
    title = measure_parts.title(measure)
    if "" in rows:
        return Grid(["Seat", title], [[str(seat), cells[n]] for seat, n in rows[""].items()])
    seats = [f"Seat {seat}" if seat else "" for seat in next(iter(rows.values()))]
    return Grid(
        [title, *seats], [[key, *(cells[n] for n in row.values())] for key, row in rows.items()]
    )


def footnotes(result: Result) -> list[str]:
    """One for each figure that rests on a handful of games, and one for a whole table of them."""
    few = [about for about, figure in result.figures().items() if figure.rests_on is not None]
    notes = [wording.few_games_note(result, about) for about in few if _stands_alone(result, about)]
    parts = result.measure_parts or {}
    tables = (parts[a.of].measure for a in few if a.figure == "measure" and a.of in parts)
    notes += [
        f"{measure_parts.title(measure)}: each marked figure was the same in all games but a few."
        for measure in dict.fromkeys(tables)
    ]
    return [f"{wording.FEW_GAMES} {note}" for note in notes]


def _seat_text(result: Result, seat: int) -> str:
    name, bot = result.players[seat - 1], result.bots[seat - 1]
    return f"{seat}" + f" {name}" * (name != f"P{seat}") + f" ({bot})" * (len(set(result.bots)) > 1)


def spread_title(distribution: Distribution) -> str:
    name = "length in phases" if distribution.name == "length" else spaced(distribution.name)
    return f"Games by {name}"


def percentiles(distribution: Distribution) -> str:
    each = (f"{percent}%: {distribution.percentile(percent):,}" for percent in PERCENTILES)
    return f"Percentiles: {', '.join(each)}."


def records(result: Result) -> list[tuple[str, str]]:
    """Each with the command that plays it again."""
    return [
        (f"{name} game, {counted(replay.length, 'phase')}:", replay.command)
        for name, replay in (("Shortest", result.shortest), ("Longest", result.longest))
        if replay
    ]


def warnings(result: Result) -> list[str]:
    found, games = [], result.games or 0
    if result.stopped == "interrupted":
        found.append(f"Stopped early, after {counted(games, 'game')}.")
    if result.stopped == "endless":
        none = f"None of the first {games} games" if games > 1 else "Not even the first game"
        when = "within --max-steps" if games else "in ten seconds"
        found.append(f"{none} ended {when}. With these bots the game may never end.")
    elif games and result.unfinished:
        unfinished = counted(int(result.unfinished), "game")
        found.append(f"{unfinished} did not end within --max-steps. Means leave them out.")
    if result.unsolved:
        names = joined(f"`{name}`" for name in result.unsolved)
        found.append(f"The mean of {names} passes the limit on work. `rules simulate` gives it.")
    if result.good_score and result.length and not result.seats[0].score:
        found.append("The scores are too much to solve. `rules simulate` gives them.")
    return found


def show(result: Result) -> None:
    say(wording.title(result), "heading")
    say(wording.setting(result))
    say(wording.method(result))
    for grid in grids(result):
        grid.show()
    paragraph(footnotes(result))
    fractions = {
        wording.subject_text(about): figure.to_dict()["fraction"]
        for about, figure in result.figures().items()
        if figure.fraction is not None and wording.is_informative(result, about)
    }
    paragraph([f"{about} = {fraction}" for about, fraction in fractions.items()])
    paragraph(wording.fairness(result))
    if result.distribution:
        _histogram(result.distribution)
    paragraph([f"{what} {command}" for what, command in records(result)])


def paragraph(lines: list[str]) -> None:
    for line in ["", *lines] if lines else ():
        say(line)


def _histogram(distribution: Distribution) -> None:
    bars = wording.bars(distribution)
    tallest = max(share for _, share in bars)
    rows = [
        (name, f"{share:.2%}", "█" * round(_BAR_WIDTH * share / tallest)) for name, share in bars
    ]
    say()
    say(spread_title(distribution), "heading")
    say_table(("", "", ""), rows, "rr")
    say(percentiles(distribution))
