# Needs only Python 3.11+ and make. `make pdf` needs TeX too.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: notes pdf test lint benchmark clean

notes: $(VENV)/installed
	$(BIN)/symvc build

pdf: $(VENV)/installed
	$(BIN)/symvc build --pdf

test: $(VENV)/installed-dev
	$(BIN)/pytest

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: $(VENV)/installed-dev
	for part in commands prove solve check; do $(BIN)/python benchmarks/$$part.py || exit; done

clean:
	rm -rf .venv .mypy_cache .ruff_cache .pytest_cache .hypothesis dist

$(VENV)/installed: pyproject.toml
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "symvc needs Python 3.11+: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
