PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The folder of data sets that docs/benchmarks.md describes, for the targets that measure.
DATA ?=
SICK ?= $(if $(DATA),$(DATA)/inference/SICK_trial.txt)
SECONDS ?= 600
FUZZ_TARGETS ?= formula category auto tree_json jigg amount period id lexicon triples problems things rules site_question supposed context
# Where every dependency must have a wheel. Jetson's system has glibc 2.35.
PLATFORMS ?= x86_64-manylinux_2_35 aarch64-manylinux_2_35 aarch64-apple-darwin x86_64-apple-darwin
PYTHONS ?= 3.11 3.12 3.13
LOWEST ?= build/lowest
TESTS ?=
RESOLVE = $(BIN)/uv pip compile -q --no-annotate --no-header

.PHONY: help install run dev lint format test openapi test-compose test-wheels test-lowest fuzz eval bench soak
.DEFAULT_GOAL := help

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-14s%s\n", $$1, $$2}' Makefile

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --disable-pip-version-check -q --prefer-binary -e '.[ja]'
	$(BIN)/python -m compileall -q shared services
	$(BIN)/syllog warm
	touch $@

$(VENV)/.installed-%: $(VENV)/.installed
	$(BIN)/python -m pip install --disable-pip-version-check -q --prefer-binary -e '.[$*]'
	touch $@

tests/gateway/typescript/node_modules: tests/gateway/typescript/package-lock.json
	npm ci --prefix $(@D) --no-audit --no-fund --loglevel error
	touch $@

install: $(VENV)/.installed ## Create .venv and install Syllog in it

run: install ## Serve everything in one process on 127.0.0.1:8000
	@exec $(BIN)/syllog serve

dev: $(VENV)/.installed-dev ## Install what development needs too
	@if command -v npm >/dev/null; then $(MAKE) -s tests/gateway/typescript/node_modules; fi

lint: dev ## Check style, types and the imports between packages
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: dev ## Mend what ruff can
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

test: lint ## Lint, then run the tests
	$(BIN)/pytest -q -rs

openapi: install ## Rewrite openapi.json from the code
	$(BIN)/syllog openapi > openapi.json

test-compose: $(VENV)/.installed-dev ## Build and test the containers; with DATA, on SICK trial too
	PROBLEMS='$(SICK)' $(BIN)/pytest -q -rs -s -m compose tests/deploy

# pip takes the newest version even if it must compile it, so it is the newest that must have a wheel.
test-wheels: $(VENV)/.installed-dev ## Check that pip compiles nothing on any of PLATFORMS and PYTHONS
	@for platform in $(PLATFORMS); do for python in $(PYTHONS); do \
		target="--python-platform $$platform --python-version $$python"; \
		newest=$$($(RESOLVE) $$target --extra ja pyproject.toml) || exit; \
		echo "$$newest" | $(RESOLVE) $$target --only-binary :all: - >/dev/null || exit; \
		echo "$$platform, Python $$python: wheels only"; \
	done; done

test-lowest: $(VENV)/.installed-dev ## Run the tests on the lowest version that each dependency may have
	$(BIN)/python -m venv $(LOWEST)
	$(RESOLVE) --python $(BIN)/python --resolution lowest-direct --no-deps --only-binary :all: --extra ja \
		pyproject.toml > $(LOWEST)/floors.txt
	$(LOWEST)/bin/python -m pip install --disable-pip-version-check -q --prefer-binary -c $(LOWEST)/floors.txt -e '.[dev]'
	$(LOWEST)/bin/pytest -q -rs $(TESTS)

fuzz: $(VENV)/.installed-fuzz ## Fuzz each reader for SECONDS
	for target in $(FUZZ_TARGETS); do \
		$(BIN)/python -m tests.fuzz.run $$target -max_total_time=$(SECONDS) || exit; \
	done

eval: install ## Measure English verdicts (needs DATA)
	$(BIN)/syllog eval entailment $(DATA)/inference/SICK_*.txt --same-scene
	$(BIN)/syllog eval entailment $(foreach set,fracas cad med,$(DATA)/inference/$(set)-dev.jsonl) \
		$(DATA)/robot/controller-dev.jsonl tests/semantics/data/*.jsonl

$(VENV)/.installed-peers: $(VENV)/.installed-dev
	$(BIN)/python -m pip install --disable-pip-version-check -q pykeen lxml
	$(BIN)/python -m pip install --disable-pip-version-check -q --no-deps depccg==3.0.0
	touch $@

bench: $(VENV)/.installed-peers ## Time every route and interface, then the peers (needs DATA, E and Coq)
	$(BIN)/python -m benchmarks.routes $(SICK)
	$(BIN)/python -m benchmarks.latency $(SICK)
	$(BIN)/python -m benchmarks.load $(SICK)
	$(BIN)/python -m benchmarks.against_release $(SICK)
	$(BIN)/python -m benchmarks.costliest
	$(BIN)/python -m benchmarks.fact_base
	$(BIN)/python -m benchmarks.sites
	$(BIN)/python -m benchmarks.commands
	$(BIN)/python -m benchmarks.parser $(DATA)
	$(BIN)/python -m benchmarks.retrofit
	$(BIN)/python -m benchmarks.analogy
	$(BIN)/python -m benchmarks.parser_depccg $(DATA)
	$(BIN)/python -m benchmarks.provers $(SICK)
	$(BIN)/python -m benchmarks.kbc_pykeen $(DATA)/knowledge

soak: $(VENV)/.installed-dev ## Offer twice the capacity for SECONDS (needs DATA)
	$(BIN)/python -m benchmarks.soak $(SICK) --seconds $(SECONDS)
