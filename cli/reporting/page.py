"""A report as one HTML page that needs no other file and runs no script."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape

from cli.reporting import summary, wording
from cli.reporting.comparison import Comparison
from cli.reporting.measure_plots import plot_measures
from cli.reporting.plots import Plots
from cli.terminal import safe
from tablerules import Distribution, Result
from tablerules.results import MEANS, OF_SEATS, Subject

HEAD = """<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 76rem;
  margin: 2rem auto; padding: 0 1rem }
section { display: flex; flex-wrap: wrap; gap: 1.5rem 3rem; align-items: flex-start;
  margin: 1.5rem 0; overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .75rem; border-bottom: 1px solid #ddd; text-align: right }
td { white-space: pre }
th:first-child { text-align: left }
tbody th { font-weight: normal }
td.marked { background: #fff3cd }
img { width: 35rem; max-width: 100% }
code { background: #f2f2f2; padding: .1rem .3rem; overflow-wrap: anywhere }
</style>"""


def of_result(result: Result, spreads: Iterable[Distribution] = ()) -> str:
    plots = Plots()
    plot_seats(plots, {"": result})
    remarks = [wording.setting(result), wording.method(result), *summary.warnings(result)]
    closing = [tag("p", verdict) for verdict in wording.fairness(result)]
    if result.distribution:
        plots.histogram(summary.spread_title(result.distribution), result.distribution)
        spread = f"{summary.spread_title(result.distribution)}. "
        closing.append(tag("p", spread + summary.percentiles(result.distribution)))
    plot_measures(plots, result, spreads)
    closing += [
        f"<p>{escaped(what)} {tag('code', how)}</p>" for what, how in summary.records(result)
    ]
    title = wording.title(result)
    grids, notes = summary.grids(result), summary.footnotes(result)
    return whole(title, result.command, remarks, grids, notes, plots, closing)


def of_comparison(comparison: Comparison, command: str) -> str:
    plots, results = Plots(), comparison.results
    plot_seats(plots, results)
    if lengths := {name: r.distribution for name, r in results.items() if r.distribution}:
        plots.finishing("Games over after so many phases", lengths)
    parts = {name for result in results.values() for name in result.measure_parts or ()}
    for about in comparison.subjects:
        if about.figure in MEANS and about.figure not in OF_SEATS and about.of not in parts:
            means = {name: f[about] for name, f in comparison.figures.items() if about in f}
            plots.means(wording.subject_text(about), means)
    closing = [
        f"<p>{tag('b', name)}: {escaped(' '.join(summary.warnings(r) + wording.fairness(r)))} "
        f"{tag('code', r.command)}</p>"
        for name, r in results.items()
    ]
    title = " and ".join(dict.fromkeys(result.game for result in results.values()))
    grids, notes = [comparison.grid()], comparison.footnotes()
    return whole(f"{title} compared", command, [comparison.method()], grids, notes, plots, closing)


def plot_seats(plots: Plots, results: dict[str, Result]) -> None:
    countings = {"seat": {name: result.seats for name, result in results.items()}}
    if any(wording.is_informative(r, Subject("win", "order 1")) for r in results.values()):
        countings["turn order"] = {name: result.order for name, result in results.items()}
    for by, cases in countings.items():
        wins = {name: [seat.win for seat in seats] for name, seats in cases.items()}
        plots.by_seat(f"Wins by {by}", wins, as_shares=True)
    for by, cases in countings.items():
        scores = {name: [s.score for s in seats if s.score] for name, seats in cases.items()}
        if scores := {name: means for name, means in scores.items() if means}:
            plots.by_seat(f"Mean score by {by}", scores, as_shares=False)


def escaped(text: str) -> str:
    return escape(safe(text))


def tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{escaped(text)}</{name}>"


def table(grid: summary.Grid) -> str:
    def row(name: str, *figures: str) -> str:
        cells = (tag("td", text, ' class="marked"' * text.endswith("*")) for text in figures)
        return f"<tr>{tag('th', name)}{''.join(cells)}</tr>"

    headings = "".join(tag("th", heading) for heading in grid.headings if any(grid.headings))
    rows = "\n".join(row(*cells) for cells in grid.rows)
    return f"<table><thead><tr>{headings}</tr></thead><tbody>\n{rows}\n</tbody></table>"


def picture(name: str, svg: bytes) -> str:
    return f'<img alt="{escaped(name)}" src="data:image/svg+xml;base64,{b64encode(svg).decode()}">'


def whole(
    title: str,
    command: str,
    remarks: Iterable[str],
    grids: Iterable[summary.Grid],
    footnotes: Iterable[str],
    plots: Plots,
    closing: Iterable[str],
) -> str:
    pictures = (picture(name, svg) for name, svg in plots.drawn)
    return "\n".join(
        [
            *(HEAD, tag("title", title), tag("h1", title)),
            f"<p>Made with {tag('code', command)}</p>",
            *(tag("p", remark) for remark in remarks),
            *("<section>", *map(table, grids), "</section>"),
            *(tag("p", note) for note in footnotes),
            *("<section>", *pictures, "</section>"),
            *closing,
            "",
        ]
    )
