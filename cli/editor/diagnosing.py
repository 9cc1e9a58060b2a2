"""The findings of `rules validate`, without its trial games, as an editor shows and mends them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from lsprotocol import types

from cli.editor.files import OpenFiles, path_of_source
from cli.editor.outline import library_of
from dsl.diagnostics import Diagnostic, Note, RulesetError
from dsl.load import RuleFile
from dsl.reading.cards.inline import LIST_SUFFIXES
from dsl.reading.decode import read_source
from dsl.reading.files import LIBRARIES
from dsl.reading.translations import is_translation, original_of
from dsl.source import Source, Span
from tablerules.authoring.checks import examine

_TELLING_KEY = re.compile(r"^(game|extends|players|dice|cards|zones|phases|moves) *:", re.MULTILINE)
_GAME_KEY = re.compile(r"^(game|extends) *:", re.MULTILINE)
_USE = re.compile(r"^use *:(.*(?:\n[ -].*)*)", re.MULTILINE)
_MOST_NEIGHBOURS = 200
_MOST_USERS = 3  # Each is checked in full at every keystroke in the library.
_MOST_SHOWN = 500


class Finding:
    """One that lies in another file shows on the line of this one that leads to it."""

    def __init__(self, found: Diagnostic, path: Path, files: OpenFiles) -> None:
        span, notes, repair = found.span, [found.note] if found.note else [], found.repair
        variant = f" (with variant `{found.variant}`)" if found.variant else ""
        message = f"{found.message}{variant} {found.hint}".rstrip()
        if (other := path_of_source(span.source)) != path:
            cell = span.source.cell_at(span)
            place = f"sheet {span.source.sheet}, cell {cell}" if cell else f"line {span.line}"
            message = f"In {other.name}, {place}: {message}"
            notes, repair = [Note(span, found.message), *notes], None
            leads = (found.note.span if found.note else None, span.source.used_at)
            own = (one for one in leads if one and path_of_source(one.source) == path)
            source = Source(str(path), files.texts[path], path.parent)
            span = (span.source.used_at and next(own, None)) or _mention(other, source)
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
    text, found = files.texts[path], []
    users = [] if _GAME_KEY.search(text) else list(_users(path, files))
    if is_translation(path, files.texts):
        met = iter(_examined(game, files) if (game := original_of(path)) else ())
        found = [one for one in met if path_of_source(one.span.source) == path]
    elif users or path.parent == LIBRARIES:  # A library makes sense only within a game.
        games = [user for user, written in users if _GAME_KEY.search(written)][:_MOST_USERS]
        met = (one for game in games for one in _examined(game, files))
        inside = {one.identity: one for one in met if path_of_source(one.span.source) == path}
        found = list(inside.values())
    elif is_ruleset(path, text):
        found = _examined(path, files)
    return [Finding(one, path, files) for one in found[:_MOST_SHOWN]]


def _examined(path: Path, files: OpenFiles) -> list[Diagnostic]:
    try:
        return examine(RuleFile.read(path, files.texts), str(path)).diagnostics
    except RulesetError as error:
        return list(error.diagnostics)


def _users(library: Path, files: OpenFiles) -> Iterator[tuple[Path, str]]:
    """The files, open or in its folder, that name it under `use`, each with its text."""
    if library.suffix.lower() in LIST_SUFFIXES:
        return
    near = (one for one in islice(library.parent.glob("*.y*ml"), _MOST_NEIGHBOURS) if one.is_file())
    for path in dict.fromkeys([*files.texts, *sorted(near)]):
        with suppress(RulesetError):
            text = read_source(path, path.name, files.texts)[0].text
            names = (name for use in _USE.findall(text) for name in re.split(r"[\[\],\n]", use))
            if any(
                _is_named(library, name.partition(" #")[0].strip(" -'\""), path) for name in names
            ):
                yield path, text


def _is_named(library: Path, name: str, user: Path) -> bool:
    found = library_of(user, name) if library.stem in name else None
    return found is not None and found.resolve() == library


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
