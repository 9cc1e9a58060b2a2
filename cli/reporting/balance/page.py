"""A balance result as one page, to show to someone who has not seen the tool."""

from collections.abc import Iterable

from cli.reporting import summary, wording
from cli.reporting.balance.plots import BalancePlots
from cli.reporting.balance.sections import Section, method, sections
from cli.reporting.measure_plots import plot_measures
from cli.reporting.page import HEAD, escaped, picture, table, tag
from cli.reporting.plots import Plots
from tablerules import Distribution
from tablerules.measuring.balance.results import Balance, Finding

_MOST_PIECES, _MOST_MOVES = 1000, 200
_FOLDED = 24  # Rows, from which a table starts folded away.
_STYLE = """<style>
body { max-width: 66rem }
h1 { margin-bottom: 0; line-height: 1.2 }
h2 { margin: 2.5rem 0 0; padding-top: 1rem; border-top: 2px solid #222; break-after: avoid }
ul { list-style: none; padding: 0; margin: 1.5rem 0; max-width: 50rem }
li { padding: .5rem .9rem; margin: .5rem 0; border-left: 5px solid #9fb7a0; background: #f5f8f4 }
li.concern { border-color: #d9822b; background: #fdf5ea }
section { gap: 1.25rem 2.5rem; margin: 1rem 0; overflow: visible }
section > div, details { max-width: 100%; overflow-x: auto }
summary { cursor: pointer; color: #1f6fb2 }
img { width: 30rem }
p.note { color: #555; font-size: .9rem; max-width: 50rem; margin: .4rem 0 }
@media (max-width: 30rem) { th, td { padding: .25rem .3rem } table { font-size: .8rem } }
@media print { img, li, tr { break-inside: avoid } }
</style>"""


def of_balance(result: Balance, spreads: Iterable[Distribution] = ()) -> str:
    plots, measures, title = BalancePlots(result), Plots(), wording.title(result)
    plot_measures(measures, result, spreads)
    parts = [HEAD, _STYLE, tag("title", f"{title}: balance"), tag("h1", title)]
    parts += [_note(line) for line in summary.warnings(result)]
    parts += ["<ul>", *map(_finding, result.findings), "</ul>", _note(" ".join(method(result)))]
    for section in sections(result, _MOST_PIECES, _MOST_MOVES):
        drawn = measures.drawn if section.topic == "others" else plots.of_topic(section.topic)
        parts += _section(section, drawn)
    return "\n".join([*parts, f'<p class="note">Made with {tag("code", result.command)}</p>', ""])


def _finding(finding: Finding) -> str:
    """Its first words are its verdict."""
    verdict, mark, evidence = min(
        (finding.text.partition(mark) for mark in (". ", ": ")), key=lambda cut: len(cut[0])
    )
    text = (
        tag("b", verdict + mark) + escaped(evidence) if len(verdict) < 60 else escaped(finding.text)
    )
    opening = '<li class="concern">' if finding.concern else "<li>"
    return f"{opening}{text}</li>"


def _note(text: str) -> str:
    return tag("p", text, ' class="note"')


def _section(section: Section, drawn: list[tuple[str, bytes]]) -> list[str]:
    tables = (
        f"<details>{tag('summary', f'The table of all {len(grid.rows):,}')}{table(grid)}</details>"
        if len(grid.rows) > _FOLDED
        else f"<div>{table(grid)}</div>"
        for grid in section.grids
    )
    shown = ["<section>", *(picture(*one) for one in drawn), *tables, "</section>"]
    return [tag("h2", section.title), *shown, *map(_note, section.notes)]
