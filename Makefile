PYTHON ?= python3
BIN := .venv/bin
CATALOGUES := $(wildcard firmware/wording/*/messages.po)

# The tests start many processes, and each would otherwise compile the firmware again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test sweep lint words language playtest damage bench vm-test image image-test pictures generated

play: .venv/.play  ## Play in this terminal
	@$(BIN)/victory-lane play $(ARGS)

test: lint  ## Lint, check types and layers, and run every test but the long sweeps
	$(BIN)/pytest -n auto -m "not sweep" $(ARGS)

sweep: .venv/.dev  ## Run the long sweeps
	$(BIN)/pytest -n auto -m sweep $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

words: $(CATALOGUES:.po=.mo)  ## Compile each language's catalogue

language: .venv/.dev  ## Begin a catalogue for the language CODE, as a copy of the English
	@test -n "$(CODE)" || { echo "name the language: make language CODE=pl" >&2; exit 1; }
	@test ! -e firmware/wording/$(CODE) || { echo "firmware/wording/$(CODE) is there already" >&2; exit 1; }
	grep -v '^"Plural-Forms:' firmware/wording/en/messages.po | $(BIN)/pybabel init --locale $(CODE) --width 120 \
		--input-file /dev/stdin --output-file firmware/wording/$(CODE)/messages.po

%/messages.mo: %/messages.po | .venv/.dev
	$(BIN)/pybabel compile --locale $(notdir $*) --input-file $< --output-file $@

playtest: .venv/.dev  ## Play with modelled children, and hold each figure against its target
	$(BIN)/python -m tests.tools.playtest $(ARGS)

damage: .venv/.dev  ## Spoil the save in every way in turn, and count what is lost
	$(BIN)/python -m tests.tools.damage $(ARGS)

bench: .venv/.dev  ## Measure the firmware beside a stock OLED die
	$(BIN)/python -m tests.tools.bench $(ARGS)

vm-test: .venv/.dev  ## Install into a Debian guest and cut its power (needs root and QEMU)
	$(BIN)/python -m tests.tools.vm $(ARGS)

image:  ## Build the SD card image and the update file in dist/ (needs root, on Debian)
	$(PYTHON) -B -m hardware.image $(ARGS)

image-test: .venv/.dev  ## Boot that image on an emulated Pi 3, and play, update and restore it (needs root)
	$(BIN)/python -m tests.tools.image $(ARGS)

pictures: .venv/.dev  ## Redraw the screen gallery, which is also the golden images, and the animation
	$(BIN)/python -m tests.tools.pictures.gallery
	$(BIN)/python -m tests.tools.pictures.animation

generated: words pictures  ## Rebuild every generated file
	$(BIN)/python -m tests.tools.settings_docs
	$(BIN)/python -m tests.tools.effects
	$(BIN)/python -m tests.tools.pictures.previews
	$(BIN)/python -m tests.tools.pictures.screenshots
	$(MAKE) -C hardware BIN=$(abspath $(BIN))

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Victory Lane needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[web]'
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.play
