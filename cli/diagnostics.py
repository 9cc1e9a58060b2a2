"""Show a mistake with its place, its source line marked, and the likely repair."""

import sys
from collections.abc import Iterable
from typing import Any

import click
from rich.cells import cell_len

from cli.prose.story.pieces import worded
from cli.terminal import safe, styled
from dsl.diagnostics import Diagnostic, Note, RulesetError
from dsl.source import Span
from tablerules import GameError
from tablerules.playing import Value

_WINDOW = 100  # Characters shown of a long line.
_MOST_SHOWN = 100  # Any more would scroll the first ones away. `--json` gives all.
_MOST_CELLS = 40  # Zones and values shown of a position.


def show(diagnostics: Iterable[Diagnostic], err: bool = True) -> None:
    sys.stdout.flush()
    found = list(diagnostics)
    for diagnostic in found[:_MOST_SHOWN]:
        click.echo("\n".join(rendered(diagnostic)) + "\n", err=err)
    if len(found) > _MOST_SHOWN:
        click.echo(f"... and {len(found) - _MOST_SHOWN:,} more.\n", err=err)


def show_error(error: RulesetError | GameError) -> None:
    if isinstance(error, RulesetError):
        show(error.diagnostics)
        return
    sys.stdout.flush()
    note = Note(use, "That library is used here.") if (use := error.span.source.used_at) else None
    lines = [*rendered(Diagnostic(error.span, error.message, note=note)), "  The position:"]
    held: dict[str, Value] = {"phase": error.phase, "you": error.turn + 1} if error.phase else {}
    held |= {address.name: value for address, value in error.table.items()}
    cells = [safe(f"    {name}: {worded(value)}") for name, value in held.items()]
    lines += cells[:_MOST_CELLS] + ["    ..."] * (len(cells) > _MOST_CELLS)
    if error.command:
        lines.append(styled(f"  To see it again: {error.command}", "hint"))
    click.echo("\n".join(lines), err=True)


def rendered(diagnostic: Diagnostic) -> list[str]:
    tone = "bad" if diagnostic.severity == "error" else "warning"
    variant = f" (with variant `{diagnostic.variant}`)" if diagnostic.variant else ""
    place, severity = styled(f"{diagnostic.span}:", "heading"), styled(diagnostic.severity, tone)
    lines = [f"{place} {severity}: {safe(diagnostic.message + variant)}"]
    lines += _marked(diagnostic.span, tone)
    if note := diagnostic.note:
        lines += [safe(f"  {note.span}: {note.message}"), *_marked(note.span, "dim")]
    return lines + [styled(f"  {diagnostic.hint}", "hint")] * bool(diagnostic.hint)


def _marked(span: Span, tone: str) -> list[str]:
    text, start = safe(span.source.line_text(span.line)), span.column - 1
    if not text.strip():
        return []
    if start > _WINDOW * 2 // 3 and len(text) > _WINDOW:
        text, start = "..." + text[start - _WINDOW // 3 :], _WINDOW // 3 + 3
    text = text[:_WINDOW] + "..." * (len(text) > _WINDOW)
    marks = "^" * max(1, cell_len(text[start : start + span.end - span.start].rstrip()))
    margin = " " * len(str(span.line))
    return [
        f"  {styled(f'{span.line} |', 'dim')} {text}",
        f"  {styled(f'{margin} |', 'dim')} {' ' * cell_len(text[:start])}{styled(marks, tone)}",
    ]


def as_data(diagnostic: Diagnostic) -> dict[str, Any]:
    note = diagnostic.note
    return {
        **_place(diagnostic.span),
        "severity": diagnostic.severity,
        "message": diagnostic.message,
        "hint": diagnostic.hint or None,
        "variant": diagnostic.variant or None,
        "note": note and {**_place(note.span), "message": note.message},
    }


def _place(span: Span) -> dict[str, Any]:
    place = {"file": span.source.name, "line": span.line, "column": span.column}
    cell = span.source.cell_at(span)
    return {**place, "sheet": span.source.sheet, "cell": cell} if cell else place
