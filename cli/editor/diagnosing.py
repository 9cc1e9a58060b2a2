"""The findings of `rules validate`, without its trial games, as an editor shows and mends them."""

import re
from pathlib import Path

from lsprotocol import types

from cli.editor.files import OpenFiles, path_of_source
from dsl.diagnostics import Diagnostic, Note, RulesetError
from dsl.load import RuleFile
from dsl.reading.cards.inline import LIST_SUFFIXES
from dsl.source import Source, Span
from tablerules.authoring.checks import examine

_TELLING_KEY = re.compile(r"^(game|extends|players|dice|cards|zones|phases|moves) *:", re.MULTILINE)
_MOST_SHOWN = 500


class Finding:
    """One that lies in another file shows on the line that names that file, or else `extends`."""

    def __init__(self, found: Diagnostic, path: Path, files: OpenFiles) -> None:
        span, notes, repair = found.span, [found.note] if found.note else [], found.repair
        variant = f" (with variant `{found.variant}`)" if found.variant else ""
        message = f"{found.message}{variant} {found.hint}".rstrip()
        if (other := path_of_source(span.source)) != path:
            cell = span.source.cell_at(span)
            place = f"sheet {span.source.sheet}, cell {cell}" if cell else f"line {span.line}"
            message = f"In {other.name}, {place}: {message}"
            notes, repair = [Note(span, found.message), *notes], None
            span = _mention(other, Source(str(path), files.texts[path], path.parent))
        warning = found.severity == "warning"
        self.shown = types.Diagnostic(
            files.range(_visible(span)),
            message,
            types.DiagnosticSeverity.Warning if warning else types.DiagnosticSeverity.Error,
            source="tablerules",
            related_information=[
                types.DiagnosticRelatedInformation(files.location(note.span), note.message)
                for note in notes
            ],
        )
        self.fix = None
        if repair:
            edit = types.TextEdit(files.range(repair[0]), repair[1])
            self.fix = types.CodeAction(
                f"Change to `{repair[1]}`",
                types.CodeActionKind.QuickFix,
                [self.shown],
                is_preferred=True,
                edit=types.WorkspaceEdit({files.uris[path]: [edit]}),
            )


def is_ruleset(path: Path, text: str) -> bool:
    """An editor may hand over every YAML file, and card lists too."""
    return path.suffix.lower() not in LIST_SUFFIXES and _TELLING_KEY.search(text) is not None


def findings(path: Path, files: OpenFiles) -> list[Finding]:
    if not is_ruleset(path, files.texts[path]):
        return []
    try:
        found = examine(RuleFile.read(path, files.texts), str(path)).diagnostics
    except RulesetError as error:
        found = list(error.diagnostics)
    return [Finding(one, path, files) for one in found[:_MOST_SHOWN]]


def _mention(other: Path, source: Source) -> Span:
    for pattern in (rf"^[^#\n]*?\bfile *:.*?({re.escape(other.name)})", r"^extends *: *(\S*)"):
        if found := re.search(pattern, source.text, re.MULTILINE):
            return Span(source, *found.span(1))
    return Span(source)


def _visible(span: Span) -> Span:
    """A whole block is marked by its first line, and an empty place by the rest of its line."""
    text = span.source.text
    end = text.find("\n", span.start)
    end = len(text) if end < 0 else end
    return Span(span.source, span.start, min(span.end, end) if span.end > span.start else end)
