"""The files that the editor has open, and places in them as the editor counts them.

The checker counts characters from the start of a tidied text. An editor counts lines, and within
a line the code units of its own text: UTF-16 unless it asks for another encoding.
"""

import re
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec, Workspace

from dsl.source import Source, Span

_LINE_END = re.compile(r"\r\n?|\n")
_MARK = "\ufeff"


def path_of(uri: str) -> Path:
    """A document that was never saved counts as lying in the current folder."""
    return Path(to_fs_path(uri) or quote(uri, safe="")).resolve()


def path_of_source(source: Source) -> Path:
    name = Path(source.name)
    return (source.folder / name.name if source.folder else name).resolve()


class OpenFiles:
    """What the editor holds at one moment."""

    def __init__(self, workspace: Workspace) -> None:
        documents = {path_of(one.uri): one for one in workspace.text_documents.values()}
        self.codec: PositionCodec = workspace.position_codec
        self.uris = {path: document.uri for path, document in documents.items()}
        self.versions = {path: document.version for path, document in documents.items()}
        self.lines = {path: _LINE_END.split(one.source) for path, one in documents.items()}
        self.texts = {path: "\n".join(lines).lstrip(_MARK) for path, lines in self.lines.items()}

    def place(self, path: Path, position: types.Position) -> tuple[int, int]:
        """The line and the column, in characters of `texts`."""
        lines = self.lines[path]
        number = min(position.line, len(lines) - 1)
        units = column = 0
        for letter in lines[number]:
            if (units := units + self.codec.client_num_units(letter)) > position.character:
                break
            column += 1
        return number, max(0, column - self._marks(path, number))

    def position(self, path: Path, line: int, column: int, text: str = "") -> types.Position:
        """The reverse of `place`. `text` is the line, for a file that is not open."""
        if line < len(self.lines.get(path, ())):
            text, column = self.lines[path][line], column + self._marks(path, line)
        return types.Position(line, self.codec.client_num_units(text[:column]))

    def range(self, span: Span) -> types.Range:
        path, text, ends = path_of_source(span.source), span.source.text, []
        for offset in (span.start, span.end):
            start = text.rfind("\n", 0, offset) + 1
            line = text.count("\n", 0, start)
            ends.append(self.position(path, line, offset - start, text[start:offset]))
        return types.Range(*ends)

    def location(self, span: Span) -> types.Location:
        path = path_of_source(span.source)
        return types.Location(self.uris.get(path) or path.as_uri(), self.range(span))

    def _marks(self, path: Path, line: int) -> int:
        text = self.lines[path][line]
        return 0 if line else len(text) - len(text.lstrip(_MARK))
