# Short names for tools/tasks.py, which works without make too.

PYTHON ?= python3

.PHONY: run test slow lint clean

run test slow lint:
	@$(PYTHON) tools/tasks.py $@

clean:
	rm -rf .venv
