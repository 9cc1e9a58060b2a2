"""Text to a checked ruleset. Nothing here knows how games run."""
