"""The totals and the score sheet, which the page is given as if they were values."""

from typing import Any

from tablerules.playing import Viewer, as_json
from tablerules.playing import events as e
from tablerules.playing.display import Shown
from tablerules.playing.live_game import LiveGame

# No name in a ruleset has a colon.
TOTAL, SHEET = "total:", "sheet:"


def figures(game: LiveGame, before: LiveGame | None, viewer: Viewer) -> dict[str, Any]:
    """By the names of their cells: those that differ from `before`. One that has gone is null."""
    if not game.table.machine.script.totals and not game.table.ruleset.checked.rules.words.lines:
        return {}
    now, then = game.shown(viewer), before and before.shown(viewer)
    if now == then:
        return {}
    new, old = _cells(now), _cells(then) if then else {}
    changed = {name: figure for name, figure in new.items() if old.get(name) != figure}
    return changed | {name: None for name in old if name not in new}


def totals_at(game: LiveGame, said: e.Said, viewer: Viewer) -> dict[str, Any]:
    return _cells(Shown(game.totals_at(said, viewer), {}))


def _cells(shown: Shown) -> dict[str, Any]:
    cells = {
        ("" if seat is None else f"{seat + 1}.") + TOTAL + name: as_json(value)
        for name, seat, value in shown.totals
    }
    for row, boxes in shown.sheet.items():
        cells |= {f"{seat + 1}.{SHEET}[{row}]": figure for seat, figure in boxes.items()}
    return cells
