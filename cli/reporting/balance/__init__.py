"""What `rules balance` has found, for the terminal and as a page."""
