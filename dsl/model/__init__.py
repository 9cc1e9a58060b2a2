"""The checked ruleset: frozen data in which every name is resolved and every type known."""
