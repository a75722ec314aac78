PYTHON ?= $(or $(shell for p in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done),python3)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

# Only from make's command line: names such as JOBS and OUT are common in environments.
option = $(if $(and $(filter command line,$(origin $(2))),$($(2))),$(1) '$($(2))')

.PHONY: run-matrix setup test test-slow lint validate pin-findings bench ollama-smoke

run-matrix: .venv/installed
	@$(BIN)/driftbench run $(call option,--config,CONFIG) $(call option,--models,MODELS) \
		$(call option,--tasks,TASKS) $(call option,--sets,SETS) $(call option,--conditions,CONDITIONS) \
		$(call option,--scaffold,SCAFFOLD) \
		$(call option,--seeds,SEEDS) $(call option,--out,OUT) $(call option,--jobs,JOBS) $(ARGS)

setup: .venv/installed
	@$(BIN)/driftbench setup

test: .venv/installed-dev
	@$(BIN)/driftbench setup
	$(BIN)/pytest -m 'not slow' -n 2 --dist loadfile $(ARGS)

test-slow: .venv/installed-dev
	$(BIN)/pytest -m slow -n 2 --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

validate: .venv/installed
	$(BIN)/driftbench tasks validate $(call option,--tasks,TASKS) $(call option,--sets,SETS) $(ARGS)

pin-findings: .venv/installed-dev
	PIN_FINDINGS=1 $(BIN)/pytest -q tests/contract_scoring/scoring/test_planted_faults.py -k pinned

bench: .venv/installed-dev
	@$(BIN)/python -m benchmarks.throughput $(ARGS)

ollama-smoke: .venv/installed-dev
	@$(BIN)/python -m benchmarks.ollama_smoke $(call option,--model,MODEL) $(ARGS)

.venv/created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "DriftBench needs Python 3.11 or later; install it, or name one with PYTHON=." >&2; exit 2; }
	@$(PYTHON) -m venv .venv >/dev/null 2>&1 || { \
		echo "$(PYTHON) cannot make a virtual environment; install its venv module (on Debian, python3-venv)." >&2; exit 2; }
	@touch $@

.venv/installed: .venv/created pyproject.toml constraints.txt
	@echo "Installing DriftBench into .venv" >&2
	@$(INSTALL) --editable . >&2
	@touch $@

.venv/installed-dev: .venv/created pyproject.toml constraints.txt
	@echo "Installing DriftBench and its test tools into .venv" >&2
	@$(INSTALL) --editable '.[dev]' >&2
	@touch $@ .venv/installed

# Run after changing a dependency; it needs uv.
.PHONY: constraints
constraints:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt
