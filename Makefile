PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test bench simulation kills formats pictures lint wheel lock

run: $(VENV)/.run
	@$(BIN)/margin

test: $(VENV)/.dev
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n auto --maxprocesses 4

bench: $(VENV)/.dev
	@$(BIN)/python -m tests.benchmarks $(NAMES)

simulation: $(VENV)/.dev
	@$(BIN)/python -m tests.simulation $(OPTIONS)

kills: $(VENV)/.dev
	@$(BIN)/python -m tests.kills $(OPTIONS)

formats: $(VENV)/.dev
	@$(BIN)/python -m tests.formats

pictures: $(VENV)/.dev
	@$(BIN)/python -m tools.make_pictures

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: $(VENV)/.dev
	$(BIN)/python -m build --wheel

lock: $(VENV)/.dev
	$(INSTALL) uv
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet -o constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Margin needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Margin into $(VENV). This takes a minute, once." >&2
	@$(INSTALL) -e . </dev/null >&2
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ $(VENV)/.run
