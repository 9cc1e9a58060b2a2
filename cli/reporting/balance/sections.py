"""The answer to each question as tables and notes, which the terminal and the page both show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from cli.prose.english import capital, counted, spaced
from cli.reporting import summary, wording
from cli.reporting.summary import Grid
from dsl.diagnostics import joined
from tablerules import Figure
from tablerules.measuring.balance.findings import gain_text, gain_unit, share_text
from tablerules.measuring.balance.results import Balance, Edge, Spread, cost_of


class Section(NamedTuple):
    topic: str
    title: str
    grids: list[Grid]
    notes: list[str]


def sections(result: Balance, most_pieces: int, most_moves: int) -> list[Section]:
    """Of a longer table of edges, so many rows are shown, from its two ends."""
    found = (
        _pieces(result, most_pieces),
        _moves(result, most_moves),
        _seats(result),
        _skill(result),
        _choices(result),
        _course(result),
        _length(result),
        _idle(result),
        _others(result),
    )
    return [section for some in found for section in some]


def method(result: Balance) -> list[str]:
    """Who has played what."""
    found, tried = [wording.setting(result), wording.method(result)], result.experiment
    if not (tried and result.choices):
        return found
    if any(bot.startswith("smart,effort=1,") or bot == "smart,effort=1" for bot in tried.bots):
        found.append("At effort=1, smart plays as it has learnt to, without looking ahead.")
    if tried.bots != result.bots:
        bots = tried.bots[:1] if len(set(tried.bots)) == 1 else tried.bots
        found.append(
            f"These bots are too slow for experiments. All but the wins, scores and measures come "
            f"from {counted(tried.games, 'game')} among {' / '.join(bots)}."
        )
    elif tried.games != result.games:
        found.append(f"The experiments are on {counted(tried.games, 'game')}.")
    return found


def warnings(result: Balance) -> list[str]:
    """Once the experiment has begun, it is not the simulation that Ctrl-C cuts short."""
    if result.stopped != "interrupted" or not result.experiment:
        return summary.warnings(result)
    early = f"Stopped early, after experiments on {counted(result.experiment.games, 'game')}."
    return [early, *summary.warnings(replace(result, stopped=""))]


def _mean(figure: Figure) -> str:
    margin = f" ± {max(figure.margin, 0.01):,.2f}" * (0 < figure.margin < inf)
    return f"{figure.value:,.2f}{margin}"


def _ends(edges: Sequence[Edge], most: int) -> list[Edge]:
    return [*edges[: most // 2], *edges[-(most // 2) :]] if len(edges) > most else list(edges)


def _edge_cells(result: Balance, edge: Edge) -> list[str]:
    if not edge.offered:
        return ["0", "", "", "never offered"]
    gain = gain_text(result, edge.edge) if edge.trials else ""
    verdict = edge.verdict + f" {'but' if edge.verdict == 'fair' else 'and'} dead" * edge.dead
    return [f"{edge.offered:,}", f"{edge.taken / edge.offered:.1%}", gain, verdict]


def _band(result: Balance, edge: Edge) -> str:
    scale, digits = (1, 2) if result.play_for == "score" else (100, 1)
    return " to ".join(f"{end * scale:+,.{digits}f}" for end in edge.fair)


def _pieces(result: Balance, most: int) -> Iterator[Section]:
    if not (result.pieces and result.experiment):
        return
    shown, cost = _ends(result.pieces, most), cost_of(result.pieces)
    moves = list(dict.fromkeys(piece.move for piece in result.pieces))
    headings = ["Card", *["Move"] * bool(moves[1:]), *[(cost or "").capitalize()] * bool(cost)]
    rows = [
        [one.name, *[spaced(one.move)] * bool(moves[1:])]
        + [str(one.numbers.get(cost or "", ""))] * bool(cost)
        + _edge_cells(result, one)
        for one in shown
    ]
    aim = "score" if result.experiment.aim == "score" else "chance of winning, in percentage points"
    bands = dict.fromkeys(_band(result, piece) for piece in result.pieces if piece.trials)
    notes = [
        f"An edge is what it does to the {aim}, to {joined(map(spaced, moves), 'or')} a card in "
        "place of the other choices at that moment. Each choice was forced in turn, and the bots "
        f"played on with the same luck: {counted(result.experiment.playouts, 'playout')} in all."
    ]
    if bands:
        notes.append(
            f"Fair is from {joined(bands, 'or')}, which takes in zero and the middle card. The "
            "verdicts allow for the number of cards."
        )
    if any(piece.dead for piece in result.pieces):
        notes.append("A dead card is taken in under 1% of its offers, as something else is better.")
    if result.more_games:
        notes.append(_more(result.more_games, result.experiment.games, "what is unknown"))
    notes += _left_out(len(result.pieces) - len(shown))
    grid = Grid([*headings, "Offered", "Taken", "Edge", "Verdict"], rows)
    yield Section("pieces", "Is any card too strong, or dead?", [grid], notes)


def _more(more: int, played: int, what: str) -> str:
    return f"About {more:,} more games would settle {what}: `--games {played + more}`."


def _left_out(count: int) -> list[str]:
    return [f"The data of --json and --csv has the {count:,} in between."] * bool(count)


def _moves(result: Balance, most: int) -> Iterator[Section]:
    plain = [move for move in result.moves if move.name == move.move]
    picks = [move for move in result.moves if move.name != move.move]
    # Those with few trials would fill both ends by luck.
    known = [move for move in picks if move.verdict != "unknown"] if len(picks) > most else picks
    grids = [
        Grid(
            [heading, "Offered", "Taken", "Edge", "Verdict"],
            [
                [spaced(one.move) + one.name[len(one.move) :], *_edge_cells(result, one)]
                for one in some
            ],
        )
        for heading, some in (("Move", plain), ("Move and pick", _ends(known, most)))
        if some
    ]
    notes = [f"Edges are {gain_unit(result)}."]
    if plain:
        notes[0] += " A move is set against the other legal moves, each with the bot's own pick."
    if hidden := len(picks) - len(_ends(known, most)):
        notes.append(f"The data of --json and --csv has {hidden:,} more picks.")
    games = result.experiment.games if result.experiment else 0
    if needed := [one.games_needed for one in plain if one.games_needed and one.offered >= games]:
        notes.append(_more(max(needed) - games, games, "the common moves"))
    if grids:
        yield Section("moves", "Is any move too strong, or dead?", grids, notes)


def _seats(result: Balance) -> Iterator[Section]:
    grids = [grid for grid in summary.grids(result) if grid.headings[1] == "Wins"]
    if result.teams:
        rows = [[team.name, joined(team.seats), share_text(team.win)] for team in result.teams]
        grids.append(Grid(["Team", "Seats", "Wins"], rows))
    yield Section("seats", "Is it fair?", grids, [])


def _skill(result: Balance) -> Iterator[Section]:
    if not result.ladder:
        return
    rows = [
        [
            *(rung.bot, f"{rung.games:,}", share_text(rung.win), f"{rung.rival_win:.1%}"),
            *(gain_text(result, rung.gain), rung.verdict),
        ]
        for rung in result.ladder
    ]
    notes = [
        "Each bot meets the one on the line above, and the first meets `random`. It takes each "
        f"seat in turn, or plays alone if there are no rivals. Gains are {gain_unit(result)}. "
        "With slip=0.25 one move in four is random. The effort is how many games it imagines "
        "before a move."
    ]
    notes += [
        f"About {rung.games_needed - rung.games:,} more of its games would settle `{rung.bot}`."
        for rung in result.ladder
        if rung.games_needed
    ]
    grid = Grid(["Bot", "Games", "Wins", "Rivals win", "Gain", "Verdict"], rows)
    yield Section("skill", "Does skill matter?", [grid], notes)


def _choices(result: Balance) -> Iterator[Section]:
    if not ((choices := result.choices) and result.experiment):
        return
    rows = [
        ["Decisions in a game", f"{choices.decisions:,.1f}"],
        ["With one legal move", share_text(choices.forced)],
    ]
    notes = []
    if choices.slight:
        line = result.experiment.line
        within = (
            f"{line:,.3g} in score"
            if result.play_for == "score"
            else f"{100 * line:g} percentage points"
        )
        rows.append(["Of the others, hardly matter", share_text(choices.slight)])
        notes.append(
            f"A choice hardly matters if the bot's move and the others come within {within} of "
            "each other, with the cards as they lie. That was tried at "
            f"{counted(choices.tried, 'decision')}."
        )
    yield Section("choices", "Are the choices real?", [Grid(["", ""], rows)], notes)


def _course(result: Balance) -> Iterator[Section]:
    if not (course := result.course):
        return
    rows = [[f"{s.part:.0%}", share_text(s.leader), share_text(s.last)] for s in course.stages]
    rest = [["Changes of lead", _mean(course.lead_changes)]]
    rest += [["Final margin", _mean(result.margin.mean)]] if result.margin else []
    places = "the score so far" if course.by == "score" else "playing each position out many times"
    places += " with all that is hidden as it lies" * course.sees_secrets
    notes = [
        f"Places go by {places}, at each tenth of {counted(course.games, 'game')}. If the lead "
        f"meant nothing, both columns would be {course.even:.0%}."
    ]
    grids = [Grid(["Played", "Leader wins", "Last wins"], rows), Grid(["", ""], rest)]
    yield Section("course", "Is it decided early?", grids, notes)


def _length(result: Balance) -> Iterator[Section]:
    def row(name: str, spread: Spread, mean: Figure, unit: int = 1) -> list[str]:
        values = (spread.distribution.percentile(percent) / unit for percent in (5, 50, 95))
        return [name, _mean(mean), *(f"{value:,.{int(unit > 1)}f}" for value in values)]

    if not result.turns:
        return
    rows = [row("Turns", result.turns, result.turns.mean)]
    notes = ["A turn is a run of one player's rolls and decisions, or a round in which all decide."]
    if result.duration and result.minutes:
        rows.append(row("Minutes", result.duration, result.minutes, 60))
        notes.append(
            f"A roll or a forced move takes {result.pace['roll']} s, and a decision "
            f"{result.pace['decision']} s. The ruleset's `pace` sets those."
        )
    grid = Grid(["", "Mean", "5%", "Median", "95%"], rows)
    yield Section("length", "How long is it?", [grid], notes)


def _idle(result: Balance) -> Iterator[Section]:
    if not result.experiment:
        return
    rows = [[capital(one.text.replace("`", "")), one.why] for one in result.idle]
    notes = [] if rows else ["No: every move, effect, phase and ending came up."]
    yield Section("idle", "Is any rule idle?", [Grid(["", ""], rows)] * bool(rows), notes)


def _others(result: Balance) -> Iterator[Section]:
    grids = [grid for grid in summary.grids(result) if grid.headings[1] != "Wins"]
    yield Section("others", "Endings and measures", grids, summary.footnotes(result))
