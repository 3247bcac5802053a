PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

# Parts of like length, which `make --jobs` runs side by side.
PARTS := test-team test-browser test-sqlite test-postgresql
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest -p no:cacheprovider

.PHONY: run test $(PARTS) models install lint bench

run: install
	$(BIN)/factcheck setup
	$(BIN)/factcheck serve --port $(PORT)

test: $(PARTS)

test-team: models
	$(PYTEST) tests/team

test-browser: models
	@command -v chromium || command -v chromium-browser || command -v google-chrome || $(BIN)/playwright install chromium
	$(PYTEST) tests/browser tests/operations

test-sqlite: models
	$(PYTEST) --ignore=tests/team --ignore=tests/browser --ignore=tests/operations

test-postgresql: models
	$(BIN)/python -m tests.services env $(PYTEST)

# First, so that no part finds a model half downloaded by another.
models: .venv/dev-installed
	FACTCHECK_HOME=.venv/models-home DATABASE_URL= $(BIN)/factcheck setup --no-demo

# docs/speed.md says what the variables are.
bench: models
	$(BIN)/python -m benchmarks.speed $(SUITES) $(DATA:%=--data=%) $(THESIS:%=--thesis=%) $(OUTPUT:%=--output=%) \
		$(if $(LABEL_STUDIO),--label-studio $(LABEL_STUDIO_BASELINE) $(LABEL_STUDIO))

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	FACTCHECK_HOME=.venv/lint-home $(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/installed

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --constraint constraints.txt --editable .
	touch $@

.venv/dev-installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	touch .venv/installed $@
