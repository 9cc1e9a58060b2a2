"""Marks for tests that need another program. In CI they fail without it, and never skip."""

import os
import shutil

import pytest

needs_dot = pytest.mark.skipif(
    not shutil.which("dot") and os.environ.get("CI") != "true", reason="Graphviz is not installed"
)
