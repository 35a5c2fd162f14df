# `make run` and `make test` each set up .venv first. Choose the interpreter with PYTHON=python3.13.

PYTHON ?= $(shell for python in python3 python python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary -c constraints.txt
AZURITE := .tools/node_modules/.bin/azurite-table

.PHONY: help run test lint format faults fixtures bench install azurite pins

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "make %-8s %s\n", $$1, $$2}' Makefile

run: .venv/.run ## Open the demo; ARGS="--no-browser" passes options
	$(BIN)/pickaxe demo $(ARGS)

test: .venv/.dev ## Run the tests on every core; ARGS="tests/engine -x" passes options
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

lint: .venv/.dev ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

format: .venv/.dev ## Sort imports and format the code
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .

faults: .venv/.dev ## Play through crashes and lost writes, and check that no move is lost
	$(BIN)/python -m tests.faults $(ARGS)

fixtures: .venv/.dev ## Save this release's stored games, for later releases to be tested against
	$(BIN)/python -m tests.faults.make_fixtures

bench: .venv/.bench ## Run the benchmarks
	$(BIN)/python -m tests.bench $(ARGS)

install: .venv/.run ## Install the pickaxe command in .venv/bin

azurite: $(AZURITE) ## Install the Table Storage emulator that some tests need (takes npm)

# cryptography's newer releases have no wheel for Intel Macs, which so take the last one that does.
pins: .venv/.bench ## Rewrite constraints.txt from what .venv holds
	{ echo '# The versions that are tested and deployed. `make pins` rewrites this file from .venv.'; \
	  $(BIN)/python -m pip freeze --exclude-editable; } | \
	  sed 's/^cryptography==.*/& ; sys_platform != "darwin" or platform_machine != "x86_64"/' > constraints.txt

$(BIN)/pip:
	@'$(PYTHON)' -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo 'Pickaxe needs Python 3.11 or later. Name it like this: make PYTHON=/path/to/python'; exit 1; }
	'$(PYTHON)' -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.run

.venv/.bench: .venv/.dev
	$(INSTALL) -e '.[bench]'
	@touch $@

# Later releases need a newer Node than 20.
$(AZURITE):
	npm install --prefix .tools --ignore-scripts --no-audit --no-fund --loglevel=error azurite@3.35.0
