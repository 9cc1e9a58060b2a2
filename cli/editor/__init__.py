"""The language server: the checker of `rules validate`, answering an editor while one types."""
