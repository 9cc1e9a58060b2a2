"""`rules lsp`: the language server, which an editor starts and talks to."""

import signal
import sys

import click

from cli.terminal import remark


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some editors add it.
def command() -> int:
    """Check and complete rule files in an editor.

    This is a language server on standard input and output. Your editor starts it;
    docs/authoring.md has the set-up for Neovim, Helix and VS Code.

    \b
    Example:
      rules lsp
    """
    from cli.editor.server import server

    if sys.stdin.isatty():
        remark("Waiting for an editor, which is meant to start this command. Ctrl-D stops it.")
    # pygls swallows Ctrl-C, and then waits for its thread that reads. There is nothing to save.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return server.serve()
