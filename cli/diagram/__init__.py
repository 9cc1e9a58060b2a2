"""A state machine goes in; a diagram comes out, as Mermaid or DOT text, or through Graphviz."""
