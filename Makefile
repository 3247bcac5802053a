PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: run test test-sqlite test-postgresql install lint

run: install
	$(BIN)/factcheck setup
	$(BIN)/factcheck serve --port $(PORT)

test: test-sqlite test-postgresql

test-sqlite: .venv/dev-installed
	@command -v chromium || command -v chromium-browser || command -v google-chrome || $(BIN)/playwright install chromium
	$(BIN)/pytest

test-postgresql: .venv/dev-installed
	$(BIN)/python -m tests.services $(BIN)/pytest -p no:cacheprovider

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	FACTCHECK_HOME=.venv/lint-home $(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable .
	touch $@

.venv/dev-installed: .venv/installed
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	touch $@
