"""Files to one tree of positioned nodes: encodings, YAML, card lists, variants and shape."""
