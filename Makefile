DEMO ?= terrain_multitexture
ARGS ?=
CARGO ?= cargo

.PHONY: run test lint bench gallery setup

# Opens a demo: make run DEMO=flag ARGS=--compare
run: setup
	@if [ "$$(uname)" != Linux ] || [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ]; then \
		$(CARGO) run --release -p demos --bin $(DEMO) -- $(ARGS); \
	else \
		mkdir -p target && \
		$(CARGO) run --release -p demos --bin $(DEMO) -- \
			--headless --screenshot target/$(DEMO).png $(ARGS) && \
		echo "There is no display, so the picture is in $(CURDIR)/target/$(DEMO).png"; \
	fi

test: setup
	$(CARGO) test --release --workspace --no-fail-fast

lint: setup
	$(CARGO) fmt --all --check
	$(CARGO) clippy --release --workspace --all-targets -- -D warnings
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc --release --workspace --no-deps --lib
	shellcheck .ci/run scripts/*.sh

bench: setup
	$(CARGO) bench -p tests --bench demos -- $(ARGS)

# Takes the pictures in docs/gallery again.
gallery: setup
	scripts/gallery.sh $(ARGS)

setup:
	@scripts/setup.sh
