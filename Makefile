DEMO ?= terrain_multitexture
ARGS ?=
PART ?= workloads idioms startup growth demos memory explorer capture
IDIOMS ?= idioms more_idioms traced_idioms
DRIVERS ?= softpipe zink no-buffer-storage es macos
SEEDS ?= 1000..2000
CHECKER ?= between_guard_pages
BIND ?= 127.0.0.1
PORT ?= 8000
CARGO ?= cargo
# With the features that `make test` gives the dependencies, so that nothing is compiled twice.
BUILD_AS_TESTED = $(CARGO) build --release --workspace --bins --examples
BUILD_GLWEB ?= $(CARGO) build --release -p glweb
WORKLOAD_PACKAGES = python3 valgrind xvfb libgl-dev libglx-mesa0 libx11-dev

.PHONY: check-api check-install run test test-drivers fuzz lint bench gallery setup libgl conformance report
.PHONY: games verdicts mutants web page serve test-web windows test-windows check-platforms
.PHONY: bench-workloads bench-idioms bench-startup bench-growth bench-demos bench-memory bench-explorer bench-capture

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
	@scripts/setup.sh freeglut3-dev xvfb xauth xdotool openbox libxkbcommon-x11-0 valgrind
	$(CARGO) test --release --workspace --no-fail-fast

# Runs the `gl::` tests on other drivers: make test-drivers DRIVERS=mesa-26
test-drivers: setup
	CARGO="$(CARGO)" scripts/drivers.sh $(DRIVERS)

# Fuzzes the safe functions with other seeds than `make test`: make fuzz SEEDS=5000..9000
fuzz: setup
	@scripts/setup.sh valgrind
	FUZZ_SEEDS=$(SEEDS) $(CARGO) test --release --workspace --test safety fuzz::$(CHECKER) -- --nocapture

lint: setup web/node_modules
	$(CARGO) fmt --all --check
	$(CARGO) clippy --release --workspace --all-targets -- -D warnings
	$(CARGO) clippy --release -p engine --no-default-features --all-targets -- -D warnings
	tree=$$($(CARGO) tree -p engine --no-default-features --prefix none) && ! echo "$$tree" | grep -E '^(sdl2|clap)'
	scripts/python.sh tests/yardsticks/circles.py engine/src
	scripts/python.sh tests/yardsticks/circles.py compat_gl/src
	! grep -rnE --include='*.rs' '\bglow::' compat_gl/src | grep -vE '^compat_gl/src/device/|^[^:]*:[0-9]+: *//'
	$(CARGO) clippy --release -p compat_gl --all-features -- -D warnings
	scripts/with_target.sh wasm32-unknown-unknown $(CARGO) clippy --release --target wasm32-unknown-unknown -p engine -- -D warnings
	rustfmt --edition 2024 --check web/tests/port.rs
	cd web && npm run --silent lint
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc --release --workspace --no-deps --lib
	shellcheck .ci/run scripts/*.sh tests/drop_in/run.sh
	scripts/python.sh -m ruff check --no-cache tests/yardsticks tests/drop_in
	scripts/python.sh -m mypy --strict --cache-dir target/mypy tests/yardsticks
	scripts/python.sh -m mypy --strict --cache-dir target/mypy --no-site-packages --ignore-missing-imports tests/drop_in

# Runs the benchmarks, or some: make bench PART=demos ARGS=flag
bench:
	@for part in $(PART); do $(MAKE) --no-print-directory bench-$$part || exit; done

bench-workloads: libgl
	@scripts/setup.sh $(WORKLOAD_PACKAGES)
	$(CARGO) build --release -p tests --example terrain_workload
	python3 tests/yardsticks/bench.py --lib target/libgl --rust target/release/examples/terrain_workload $(ARGS)

# Prints a table for each program, or for one: make bench PART=idioms IDIOMS=idioms ARGS=teapot
bench-idioms: libgl
	@scripts/setup.sh $(WORKLOAD_PACKAGES)
	@status=0; for program in $(IDIOMS); do \
		echo "$$program.c"; \
		python3 tests/yardsticks/idioms.py --lib target/libgl --source tests/yardsticks/$$program.c $(ARGS) || status=1; \
	done; exit $$status

bench-startup bench-growth bench-demos bench-memory bench-explorer bench-capture: bench-%: setup
	@scripts/setup.sh time
	$(CARGO) bench -p tests --bench $* -- $(ARGS)

# The drop-in library: one file under each name that a program may ask for.
libgl: setup
	$(CARGO) build --release -p compat_gl_capi -p compat_gl_probe --features compat_gl/initial-exec-tls
	install -D target/release/libcompat_gl_capi.so target/libgl/libGL.so.1
	install target/release/libcompat_gl_probe.so target/libgl
	for name in libGL.so libOpenGL.so libOpenGL.so.0 libGLX.so libGLX.so.0 libEGL.so libEGL.so.1; do \
		ln -sf libGL.so.1 target/libgl/$$name; \
	done

conformance: libgl
	scripts/conformance.sh

games: libgl
	scripts/conformance.sh games

# Checks glcompare on pairs of programs whose verdict is known.
verdicts: libgl
	@scripts/setup.sh freeglut3-dev libsdl1.2-dev libglfw3-dev libxxf86vm-dev xvfb wine wine64
	$(BUILD_AS_TESTED)
	scripts/python.sh tests/yardsticks/verdicts.py target/release/glcompare $(ARGS)

# Checks glcompare on mutants of the tutorials: make mutants ARGS="--seed 2"
mutants: libgl
	@scripts/setup.sh freeglut3-dev xvfb
	$(CARGO) build --release -p demos -p engine --lib --bin glcompare
	scripts/python.sh tests/yardsticks/mutants.py target/release/glcompare target/release/libengine.rlib $(ARGS)

# Checks the crates' items, the flags and these targets against the release.
check-api: setup
	scripts/check_api.sh

# Installs the last commit from git and from its packages, and runs the binaries.
check-install: setup
	scripts/check_install.sh

# Writes the demos and the tutorials as a static site, into target/web.
web:
	@$(MAKE) --no-print-directory page CRATE=demos

# Does the same for a crate of your own: make page CRATE=../my_port
page:
	@test -n "$$CRATE" || { echo "Name the crate's folder: make page CRATE=../my_port" >&2; exit 2; }
	$(BUILD_GLWEB)
	scripts/with_target.sh wasm32-unknown-unknown "$${CARGO_TARGET_DIR:-target}/release/glweb" "$$CRATE" $(ARGS)

# Runs the pages in Chromium and Firefox, against the desktop's legacy path.
test-web: export BUILD_GLWEB = $(BUILD_AS_TESTED)
test-web: setup libgl web web/node_modules
	@scripts/setup.sh chromium firefox-esr xvfb xauth
	$(BUILD_AS_TESTED)
	cd web && xvfb-run --auto-servernum --server-args='-screen 0 1280x1024x24' npm test

web/node_modules: web/package-lock.json
	@command -v npm >/dev/null || scripts/setup.sh nodejs npm
	cd web && npm ci --no-audit --no-fund

# Writes the demos for Windows, into target/windows.
windows:
	scripts/windows.sh

test-windows: windows
	scripts/test_windows.sh

# Compiles for the systems that no test runs on.
check-platforms: setup
	for target in aarch64-apple-darwin aarch64-unknown-linux-gnu; do \
		scripts/with_target.sh $$target $(CARGO) check --release --target $$target -p demos --bins --examples || exit; \
	done

serve: web
	@scripts/setup.sh python3
	python3 -m http.server --bind $(BIND) --directory target/web $(PORT)

# Compares every demo on both paths, into target/report.
report: libgl
	@scripts/setup.sh xvfb
	$(CARGO) build --release -p demos --bins
	scripts/report.sh $(ARGS)

# Takes the pictures in docs/gallery again.
gallery: setup
	scripts/gallery.sh $(ARGS)

setup:
	@scripts/setup.sh
