# Each target sets up what it needs in .venv, with only Python 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test test-vectors test-avx2 test-portable lint bench clean

demo: $(VENV)/has-leaper
	$(BIN)/leaper solve a1 h8
	$(BIN)/leaper solve scoi2005 --start '10110/01*11/10111/01001/00000'

test: $(VENV)/group-test
	$(BIN)/pytest -n auto --maxprocesses 4 --durations 15 $(ARGS)

# The vector kernels again, compiled for processors other than this one. Use -j2 for both at once.
VECTOR_TESTS = $(BIN)/pytest -q -p no:cacheprovider $(wildcard tests/*/test_*lanes*.py)
test-vectors: test-portable $(if $(filter x86_64,$(shell uname -m)),test-avx2)

test-avx2: $(VENV)/group-test
	NUMBA_CPU_NAME=x86-64-v3 NUMBA_CPU_FEATURES=+avx2,+bmi,+bmi2,+popcnt $(VECTOR_TESTS)

test-portable: $(VENV)/group-test
	cache=$$(mktemp -d) && trap 'rm -rf "$$cache"' EXIT && \
	NUMBA_CPU_NAME=generic NUMBA_CACHE_DIR=$$cache PYTHONPATH=tests $(VECTOR_TESTS) -p arm64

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
