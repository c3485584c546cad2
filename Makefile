PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --editable

.PHONY: run test quick install lint format

run: .venv/for-running
	$(BIN)/keta serve $(ARGS)

test: install
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

quick: install
	$(BIN)/pytest -n auto --maxprocesses 4 -m "not browser and not server" $(ARGS)

install: .venv/for-testing

lint: install
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	$(BIN)/mypy

format: install
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

.venv/for-running: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Keta needs Python 3.11 or later: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

.venv/for-testing: .venv/for-running requirements-dev.txt
	$(INSTALL) '.[dev]'
	touch $@
