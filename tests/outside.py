"""OpenSpiel, the outside referee of the card games. Not every system has a wheel of it."""

import importlib

import pytest

from tests.browser import is_required


def open_spiel():
    """The module `pyspiel`. Without it the test is skipped, or with CI=true it fails."""
    return (importlib.import_module if is_required() else pytest.importorskip)("pyspiel")
