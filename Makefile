# Each target sets up what it needs in .venv, with only Python 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint bench clean

demo: $(VENV)/has-leaper
	$(BIN)/leaper solve a1 h8
	$(BIN)/leaper solve scoi2005 --start '10110/01*11/10111/01001/00000'

test: $(VENV)/group-test
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

lint: $(VENV)/group-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Also needs g++. Choose rows by name: make bench ARGS="census fifteen"
bench: $(VENV)/group-bench
	$(BIN)/python -m benchmarks $(ARGS)

clean:
	rm -rf .venv build dist .*_cache

$(VENV)/has-leaper: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet 'pip>=25.1'
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

# The type check follows the command line's import of Dask.
$(VENV)/group-lint: $(VENV)/group-test

$(VENV)/group-%: $(VENV)/has-leaper
	$(BIN)/python -m pip install --quiet --group $*
	touch $@
