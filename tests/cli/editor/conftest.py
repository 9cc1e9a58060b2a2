"""A real client, talking to `rules lsp` over standard input and output."""

import asyncio
import re
import sys
from itertools import count
from pathlib import Path
from textwrap import dedent

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.uris import to_fs_path

SERVER = pytest_lsp.ClientServerConfig(
    [sys.executable, "-c", "from cli.main import main; main()", "lsp"]
)
_VERSIONS = count(1)


class Editor:
    """In a text, `‸` marks the cursor. Columns are counted here, apart from the server's code."""

    def __init__(self, client, folder, encoding="utf-16"):
        self.client = client
        self.folder = folder
        self.codec, self.width = {"utf-16": ("utf-16-le", 2), "utf-8": ("utf-8", 1)}[encoding]
        self.texts = {}

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def type(self, text, name="game.yaml"):
        """Opens or changes a document, and gives the document and the cursor."""
        before, _, after = dedent(text).lstrip("\n").partition("‸")
        uri, text, version = self.uri(name), before + after, next(_VERSIONS)
        if uri in self.texts:
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(
                    types.VersionedTextDocumentIdentifier(version, uri),
                    [types.TextDocumentContentChangeWholeDocument(text)],
                )
            )
        else:
            item = types.TextDocumentItem(uri, "yaml", version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text
        self.client.diagnostics.clear()
        column = len(before.rpartition("\n")[2].encode(self.codec)) // self.width
        return types.TextDocumentIdentifier(uri), types.Position(before.count("\n"), column)

    def close(self, name):
        del self.texts[self.uri(name)]
        self.client.diagnostics.clear()
        document = types.TextDocumentIdentifier(self.uri(name))
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    def split(self, uri, span):
        """A document's line: before, within and after a range."""
        text = self.texts.get(uri) or Path(to_fs_path(uri)).read_text(encoding="utf-8")
        assert span.start.line == span.end.line
        line = re.split(r"\r?\n", text)[span.start.line].encode(self.codec)
        start, end = span.start.character * self.width, span.end.character * self.width
        return [part.decode(self.codec) for part in (line[:start], line[start:end], line[end:])]

    def marked(self, uri, span):
        return "{}⟦{}⟧{}".format(*self.split(uri, span)).strip()

    async def diagnostics(self, name="game.yaml"):
        """The next that are published. Each change should be waited for before another."""
        async with asyncio.timeout(60):
            while self.client.diagnostics.get(self.uri(name)) is None:
                await asyncio.sleep(0.01)
        return list(self.client.diagnostics[self.uri(name)])

    async def completions(self, text, name="game.yaml"):
        params = types.CompletionParams(*self.type(text, name))
        return {
            item.label: item for item in await self.client.text_document_completion_async(params)
        }

    async def hover(self, text):
        found = await self.client.text_document_hover_async(types.HoverParams(*self.type(text)))
        return found and found.contents.value

    async def definition(self, text):
        """The name of the file, and its line with the range marked."""
        params = types.DefinitionParams(*self.type(text))
        found = await self.client.text_document_definition_async(params)
        return found and (found.uri.rpartition("/")[2], self.marked(found.uri, found.range))

    async def fixes(self, text):
        """Each quick fix at the cursor, as its line reads afterwards."""
        document, at = self.type(text)
        params = types.CodeActionParams(document, types.Range(at, at), types.CodeActionContext([]))
        lines = []
        for action in await self.client.text_document_code_action_async(params):
            (edit,) = action.edit.changes[document.uri]
            before, _, after = self.split(document.uri, edit.range)
            lines.append((before + edit.new_text + after).strip())
        return lines


@pytest_lsp.fixture(scope="session", config=SERVER)
async def client(lsp_client: pytest_lsp.LanguageClient):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    await lsp_client.initialize_session(types.InitializeParams(capabilities))
    yield
    await lsp_client.shutdown_session()


@pytest_lsp.fixture(scope="session", config=SERVER)
async def plain_client(lsp_client: pytest_lsp.LanguageClient):
    """It counts in UTF-8, and declares nothing else."""
    general = types.GeneralClientCapabilities(position_encodings=["utf-8"])
    capabilities = types.ClientCapabilities(general=general)
    await lsp_client.initialize_session(types.InitializeParams(capabilities))
    yield
    await lsp_client.shutdown_session()


def _editing(client, folder, encoding):
    editor = Editor(client, folder, encoding)
    yield editor
    for uri in list(editor.texts):
        editor.close(uri)
    assert not client.messages  # That is how pygls reports an exception in the server.


@pytest.fixture
def editor(client, folder):
    yield from _editing(client, folder, "utf-16")


@pytest.fixture
def plain_editor(plain_client, folder):
    yield from _editing(plain_client, folder, "utf-8")
