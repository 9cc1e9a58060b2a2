"""The language server. It answers each request from the files as the editor holds them then."""

import asyncio
import sys
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from operator import attrgetter
from pathlib import Path
from typing import Any, BinaryIO, cast

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from cli.editor.completion import offers
from cli.editor.cursor import Cursor, cursor_at
from cli.editor.diagnosing import Finding, findings
from cli.editor.files import OpenFiles, path_of
from cli.editor.meanings import Meaning, declaration_at, explained, meaning_at
from cli.editor.outline import Name, Outline

_PAUSE = 0.1  # Seconds without a keystroke before the files are checked.


class _Output:
    """Standard output for pygls, which would close it, and log a traceback if a write failed."""

    error: OSError | None = None

    def write(self, data: bytes) -> None:
        try:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        except OSError as error:
            self.error = error

    def flush(self) -> None:
        """Each write has been flushed."""

    def close(self) -> None:
        """A check may still report after `exit`, and on a closed stream pygls then hangs."""


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, since pygls would also break lines at U+2028, where editors do not.
        super().__init__("tablerules", version("tablerules"), types.TextDocumentSyncKind.Full)
        self._files: OpenFiles | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._findings: dict[Path, list[Finding]] = {}
        self.is_shut_down = False
        self.status = 0

    def serve(self) -> int:
        """Answers on the standard streams until the editor leaves, and gives the exit status."""
        output = _Output()
        self.start_io(stdout=cast(BinaryIO, output))
        if output.error:
            raise output.error
        return self.status

    @property
    def files(self) -> OpenFiles:
        self._files = self._files or OpenFiles(self.workspace)
        return self._files

    def findings(self, path: Path) -> list[Finding]:
        if path not in self._findings:
            self._findings[path] = findings(path, self.files)
        return self._findings[path]

    def check_soon(self, changed: Path) -> None:
        """Any open file may extend or use the one that has changed, or take its cards from it."""
        self._files, self._findings = None, {}
        self._check_in_turn(sorted(self.files.uris, key=lambda path: path == changed), _PAUSE)

    def _check_in_turn(self, waiting: list[Path], pause: float) -> None:
        """One file at a time, so that requests and further changes get in between."""

        def check() -> None:
            path = waiting.pop()
            self._check_in_turn(waiting, 0.01)
            self.publish(self.files.uris[path], self.findings(path), self.files.versions[path])

        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(pause, check) if waiting else None

    def publish(self, uri: str, found: list[Finding], version: int | None = None) -> None:
        shown = [finding.shown for finding in found]
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, shown, version))

    def look(self, params: Any) -> tuple[Cursor, Outline] | None:
        path, files = path_of(params.text_document.uri), self.files
        if path not in files.texts:
            return None
        cursor = cursor_at(files.texts[path], *files.place(path, params.position))
        if cursor is None:
            return None
        outline = Outline(path, files.texts, cursor.line, cursor.variant)
        return replace(cursor, effects=outline.effects), outline

    def word_range(self, cursor: Cursor, path: Path) -> types.Range:
        before, after = cursor.word()
        columns = (max(0, cursor.column - len(before)), cursor.column + len(after))
        return types.Range(*(self.files.position(path, cursor.line, at) for at in columns))

    def markup(self, meaning: Meaning, formats: str) -> types.MarkupContent:
        """`formats` names the editor's capability, of which any part may be missing."""
        known = ()
        with suppress(AttributeError):
            known = attrgetter(formats)(self.client_capabilities.text_document) or ()
        markdown = types.MarkupKind.Markdown in known
        kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
        return types.MarkupContent(kind, explained(meaning, markdown))

    def documentation(self, meaning: Meaning) -> types.MarkupContent | str | None:
        shown = self.markup(meaning, "completion.completion_item.documentation_format")
        return shown if meaning and shown.kind == types.MarkupKind.Markdown else shown.value or None


server = Server()


@server.feature(types.SHUTDOWN)
def shut_down(params: None) -> None:
    server.is_shut_down = True


@server.feature(types.EXIT)
def exiting(params: None) -> None:
    """The protocol asks for status 1 if no `shutdown` came first. pygls swallows its own."""
    server.status = 0 if server.is_shut_down else 1


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def changed(params: Any) -> None:
    server.check_soon(path_of(params.text_document.uri))


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: types.DidCloseTextDocumentParams) -> None:
    server.publish(params.text_document.uri, [])
    changed(params)


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=["."]))
def complete(params: types.CompletionParams) -> list[types.CompletionItem]:
    if not (seen := server.look(params)):
        return []
    cursor, outline = seen
    replaced = server.word_range(cursor, outline.path)
    has_colon = cursor.lines[cursor.line][cursor.column + len(cursor.word()[1]) :].startswith(":")
    return [
        types.CompletionItem(
            offer.label,
            kind=offer.kind,
            detail=offer.meaning.what if isinstance(offer.meaning, Name) else None,
            documentation=server.documentation(offer.meaning),
            sort_text=f"{number:05}",
            text_edit=types.TextEdit(
                replaced, offer.label + ": " * (offer.is_key and not has_colon)
            ),
        )
        for number, offer in enumerate(offers(cursor, outline))
    ]


@server.feature(types.TEXT_DOCUMENT_HOVER)
def hover(params: types.HoverParams) -> types.Hover | None:
    if not ((seen := server.look(params)) and (meaning := meaning_at(*seen))):
        return None
    word = server.word_range(seen[0], seen[1].path)
    return types.Hover(server.markup(meaning, "hover.content_format"), word)


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> types.Location | None:
    span = (seen := server.look(params)) and declaration_at(*seen)
    return server.files.location(span) if span else None


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
def quick_fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
    """Those of the lines asked about, since an editor may send the cursor from beside the word."""
    path, lines = path_of(params.text_document.uri), params.range
    return [
        finding.fix
        for finding in (server.findings(path) if path in server.files.texts else ())
        if finding.fix and lines.start.line <= finding.shown.range.start.line <= lines.end.line
    ]
