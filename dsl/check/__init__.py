"""Names and types: a resolved tree goes in, a ruleset and its diagnostics come out."""
