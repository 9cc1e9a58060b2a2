"""Spare LLVM its optimiser, on which a test of a small game spends nine tenths of its time."""

import os
from contextlib import contextmanager
from functools import cache

import pytest


@contextmanager
def unoptimised():
    """The same code is written and run. Under FUZZ it is optimised as ever."""
    from interpreter.native import jit
    from interpreter.solver import graph, iteration, key_table

    with pytest.MonkeyPatch.context() as patch:
        if "FUZZ" not in os.environ:
            compiled = jit._compiled
            patch.setattr(jit, "_compiled", lambda text, level: compiled(text, 0))
            # Or later tests would be left with the slow code.
            for module in (graph, iteration, key_table):
                patch.setattr(module, "_library", cache(module._library.__wrapped__))
        yield
