# `make run` and `make test` need only Python 3.11 or later. They set up .venv on first use.

PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint clean

run: .venv/.run
	$(BIN)/rules run aces.yaml

test: .venv/.test
	$(BIN)/python tests/browser.py
	$(BIN)/pytest -q -n auto

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

clean:
	rm -rf .venv

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e .
	@$(BIN)/python -m compileall -q cli dsl interpreter tablerules
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e ".[$*]"
	@touch $@ .venv/.run
