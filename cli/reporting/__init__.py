"""Results of `simulate`, `odds` and `compare` for people: as text, a sheet or a page."""
