PYTHON ?= python3
BIN := .venv/bin
COMMAND := .venv/command-installed
READY := .venv/dev-installed
PYTEST := $(BIN)/pytest -q -rsfE -n auto --dist worksteal

.PHONY: check test lint test-slow test-machines test-suite mutants toolchains bench schemas

check: $(COMMAND)  ## verify every port that can run here
	$(BIN)/lockstep check

test: lint  ## Ruff, mypy and the quick tests
	$(PYTEST) --dist loadfile -m "not slow and not machines"

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(BIN)/mypy runners/ports/python

test-slow: $(READY)  ## every port, real mistakes, fresh installs, the browser
	$(PYTEST) -m slow

test-machines: $(READY)  ## other compilers, CPUs, locales and Pythons
	$(PYTEST) -m machines

test-suite: $(READY)  ## Lockstep on its own fixtures, ports and pages
	$(BIN)/lockstep pin --check
	$(BIN)/lockstep audit
	$(BIN)/lockstep check --require-all
	PATH="$(CURDIR)/$(BIN):$$PATH" lockstep guard README.md docs spec

mutants: $(READY)  ## make small mistakes in two ports; fail on one that no pinned case catches
	$(BIN)/python scripts/mutate_ports.py $(ONLY)

toolchains:  ## install every compiler and tool that the tests use (Debian)
	scripts/install-toolchains.sh

bench: $(READY)  ## time every command beside its peer or baseline
	$(BIN)/python benchmarks/run.py $(ONLY)

schemas: $(READY)  ## rewrite spec/schemas from the file formats
	$(BIN)/python scripts/write_schemas.py spec/schemas

$(COMMAND): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(READY): $(COMMAND)
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
