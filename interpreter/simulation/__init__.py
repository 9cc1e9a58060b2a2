"""Many games among bots, in native code or the interpreter, added up to the same totals."""
