"""What `make test` says when there is no browser."""

from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from tests import browser


@pytest.fixture
def own(monkeypatch, tmp_path):
    """Nothing is on PATH, and this is where Playwright would keep its own Chromium."""
    path = tmp_path / "chrome"
    playwright = SimpleNamespace(chromium=SimpleNamespace(executable_path=str(path)))
    monkeypatch.setattr("playwright.sync_api.sync_playwright", lambda: nullcontext(playwright))
    monkeypatch.setattr("shutil.which", lambda name: None)
    return path


def test_a_missing_browser_is_installed(own, monkeypatch, capsys):
    monkeypatch.setattr(browser, "install", own.touch)
    assert (browser.main(), str(own) in capsys.readouterr().out) == (0, True)


@pytest.mark.parametrize(("ci", "status", "words"), [("", 0, "skipped"), ("true", 1, "failure")])
def test_if_it_cannot_be_installed_that_is_said(own, monkeypatch, capsys, ci, status, words):
    monkeypatch.setattr(browser, "install", lambda: None)
    monkeypatch.setenv("CI", ci)
    assert browser.main() == status
    said = capsys.readouterr().out
    assert "There is no Chromium" in said and words in said
