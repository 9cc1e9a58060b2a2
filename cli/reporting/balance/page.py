"""A balance result as one page, to show to someone who has not seen the tool."""

import re
from collections.abc import Iterable

from cli.reporting import summary, wording
from cli.reporting.balance.plots import BalancePlots
from cli.reporting.balance.sections import Section, method, sections, warnings
from cli.reporting.measure_plots import plot_measures
from cli.reporting.page import HEAD, escaped, picture, table, tag
from cli.reporting.plots import Plots
from tablerules import Distribution
from tablerules.measuring.balance.results import Balance, Finding

_MOST_PIECES, _MOST_MOVES = 1000, 200
_FOLDED = 24  # Rows, from which a table starts folded away.
_STYLE = """<style>
body { max-width: 68rem }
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
@media (max-width: 30rem) {
  table { font-size: .72rem; line-height: 1.3 }
  th, td { padding: .3rem .2rem }
  td { white-space: normal }
}
@media print { img, li, tr { break-inside: avoid } }
</style>"""


def of_balance(result: Balance, about: str, spreads: Iterable[Distribution] = ()) -> str:
    """`about` is the ruleset's summary."""
    plots, measures, title = BalancePlots(result), Plots(), wording.title(result)
    plot_measures(measures, result, spreads)
    parts = [HEAD, _STYLE, tag("title", f"{title}: balance"), tag("h1", title)]
    parts += [tag("p", about)] * bool(about)
    parts += [_note(line) for line in warnings(result)]
    parts += ["<ul>", *map(_finding, result.findings), "</ul>", _note(" ".join(method(result)))]
    for section in sections(result, _MOST_PIECES, _MOST_MOVES):
        drawn = measures.drawn if section.topic == "others" else plots.of_topic(section.topic)
        parts += _section(section, drawn)
    return "\n".join([*parts, f'<p class="note">Made with {tag("code", result.command)}</p>', ""])


def _prose(text: str) -> str:
    """A figure stays on one line with its interval."""
    plain = escaped(text).replace(" ± ", "\xa0±\xa0")
    return re.sub("`([^`]+)`", r"<code>\1</code>", plain)


def _finding(finding: Finding) -> str:
    """Its first few words are its verdict."""
    text = re.sub(r"^(.{,70}?[.:]) ", r"<b>\1</b> ", _prose(finding.text))
    return f'<li class="concern">{text}</li>' if finding.concern else f"<li>{text}</li>"


def _note(text: str) -> str:
    return f'<p class="note">{_prose(text)}</p>'


def _table(grid: summary.Grid) -> str:
    """On a narrow screen a bot's name may break after its commas, and a figure before its ±."""
    shown = re.sub(r",(?=[a-z]+=)", ",<wbr>", table(grid)).replace("± ", "±\xa0")
    if len(grid.rows) <= _FOLDED:
        return f"<div>{shown}</div>"
    title = f"{grid.headings[0] or 'The table'}: all {len(grid.rows):,} rows"
    return f"<details>{tag('summary', title)}{shown}</details>"


def _section(section: Section, drawn: list[tuple[str, bytes]]) -> list[str]:
    shown = [*(picture(*one) for one in drawn), *map(_table, section.grids)]
    shown = ["<section>", *shown, "</section>"] if shown else []
    return [tag("h2", section.title), *shown, *map(_note, section.notes)]
