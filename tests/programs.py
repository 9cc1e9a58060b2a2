"""Marks for tests that need another program, or more than every system has."""

import os
import shutil
import sys

import pytest

if sys.platform == "win32":
    pexpect = None  # Each test that uses it is `posix_only`.
else:
    import pexpect  # noqa: F401

# In CI such a test fails without Graphviz, and never skips.
needs_dot = pytest.mark.skipif(
    not shutil.which("dot") and os.environ.get("CI") != "true", reason="Graphviz is not installed"
)
posix_only = pytest.mark.skipif(
    sys.platform == "win32", reason="It needs signals, pseudo-terminals, links or a POSIX shell"
)
