PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo manual test browser lock

demo: .venv/ready
	$(BIN)/mapsite demo -o site

manual: .venv/ready
	$(BIN)/mkdocs build --strict

test: .venv/ready .venv/torch browser
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q

.venv/ready: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation -e .
	touch $@

# Outside the lock file, since what PyTorch depends on differs between its CPU and GPU builds.
.venv/torch: .venv/ready
	$(BIN)/python -m pip install --quiet torch==2.16.0
	touch $@

# The system's Chromium if there is one, else Debian's if we may install it, else Playwright's own.
browser: .venv/ready
	@command -v chromium >/dev/null \
	|| { [ "$$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release && apt-get update -qq && apt-get install -y -qq chromium; } \
	|| $(BIN)/playwright install --with-deps chromium

# Needs uv.
lock:
	uv pip compile --quiet --universal --upgrade --python-version 3.14 --no-header --no-annotate --group dev pyproject.toml -o requirements.lock
