PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: scan serve demo test lint pins docs sample

# Status 3 means that the digest was written, with a gap that it names.
scan: .venv/product
	$(BIN)/tickerbrief scan || [ $$? -eq 3 ]

serve: .venv/product
	$(BIN)/tickerbrief serve

demo: .venv/product
	$(BIN)/tickerbrief demo

test: .venv/tools
	$(BIN)/python -m pytest --quiet --numprocesses auto

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The oldest Python that is supported, and the newest for which every pin has a wheel.
# peewee's pinned release has no wheel, but installs without a compiler.
pins: .venv/tools
	for version in 3.11.0 3.14; do \
		$(BIN)/uv pip compile --quiet --system-certs pyproject.toml --extra dev --constraint constraints.txt \
			--python-version $$version --only-binary :all: --no-binary peewee >/dev/null || exit; \
	done

docs: .venv/tools
	$(BIN)/python docs/generate.py

sample: .venv/tools
	$(BIN)/python docs/sample.py

.venv/product: pyproject.toml constraints.txt
	$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('tickerbrief needs Python 3.11 or later: make PYTHON=python3.11')"
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

.venv/tools: .venv/product
	$(INSTALL) ".[dev]"
	touch $@
