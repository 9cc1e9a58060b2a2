"""Exact odds and best play: a machine's states are explored as a graph, and its equations solved.

`solve.py` shows the whole way. `optimal` and what it imports load without numpy and LLVM.
"""
