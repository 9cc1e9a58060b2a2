"""The `rules` command, and the other fronts: terminal play, web table and language server."""
