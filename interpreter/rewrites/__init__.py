"""One machine in, another out, so that an engine has fewer kinds of node to handle."""
