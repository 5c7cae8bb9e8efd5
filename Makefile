PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run app test lint benchmark

run: $(VENV)/.base
	$(BIN)/pocherk report examples/known examples/questioned -o report.html

app: $(VENV)/.base
	$(BIN)/pocherk app

test: $(VENV)/.test
	$(BIN)/python -m pytest -n auto --dist loadfile

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: $(VENV)/.benchmark
	$(BIN)/python -m compileall -q src $(VENV)/lib > /dev/null || true
	$(BIN)/python benchmarks/speed.py

$(BIN)/uv:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

# One stamp for the package alone, and one for each extra.
$(VENV)/.%: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python -e '.$(if $(filter base,$*),,[$*])'
	touch $@

$(VENV)/.lint $(VENV)/.benchmark: $(VENV)/.test
