BUILD_PACKAGES = build-essential python3 pkg-config libssl-dev libdbus-1-dev libwebkit2gtk-4.1-dev
TEST_PACKAGES = webkit2gtk-driver xvfb xdotool zbar-tools poppler-utils qpdf curl jq openssl util-linux procps libxml2-utils xmlsec1 patch postgresql
WINDOWS_PACKAGES = gcc-mingw-w64-x86-64 nsis perl
TARGET = $(or $(CARGO_TARGET_DIR),target)
BIN = $(TARGET)/debug
# One choice of crates and features for every step, so that they share what is built.
EVERYTHING = --workspace --all-features --locked
# The tests that need ../shared are ignored by default. In CI they always run, and so fail without it.
WITH_SHARED = $(if $(wildcard ../shared)$(CI),--include-ignored --exact --skip soak)
# Keeps the witnesses of throwaway data folders out of the user's own.
test bench: export SELLO_WITNESS = $(abspath $(TARGET))/witnesses
# Many tests spend their time waiting for a server.
test test-windows: export RUST_TEST_THREADS ?= $(shell expr 2 \* `getconf _NPROCESSORS_ONLN`)
# Clippy compiles the tests' build, which spares it a pass of its own over every dependency.
test: export RUSTC_WORKSPACE_WRAPPER = $(abspath scripts/compile-with-clippy)
WINDOWS = x86_64-pc-windows-gnu
WINDOWS_TESTS = --target $(WINDOWS) --workspace --exclude sello-fuzz --exclude sello-bench --locked
# These change the computer that they run on, so they are ignored unless named, and get a fresh one.
WINE_ONLY = windows::installed::from_installing_to_removing windows::spooler::a_queue_reports_its_trouble_and_then_prints
CARGO_WITH_CLIPPY = RUSTC_WORKSPACE_WRAPPER=$(abspath scripts/compile-with-clippy) cargo
test-windows: export WINEPREFIX = $(abspath $(TARGET))/wine
test-windows: export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER = $(abspath scripts/wine)
SALES ?= 1000000
MINUTES ?= 3

.PHONY: run office test lint lint-without-clippy conformance soak fuzz bench package windows test-windows generated build-tools

## Opens the till on the demo shop. With no display, serves it on loopback.
run: build-tools
	cargo build --locked -p sello -p sello-desktop
	@shop=$$($(BIN)/sello init --demo) && \
	if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; \
	then exec $(BIN)/sello-desktop --tenant $$shop; \
	else exec $(BIN)/sello serve --listen 127.0.0.1:0 --sign-in --tenant $$shop; fi

## A head office and three demo shops with some history, on a PostgreSQL of their own. Nothing is kept.
office: build-tools
	scripts/install-packages postgresql curl
	cargo build --locked -p sello -p sello-bench
	@scripts/demo-chain $(BIN)

## Every linter, type check and test.
test: lint-without-clippy
	scripts/install-packages $(TEST_PACKAGES)
	scripts/install-browser
	cargo build $(EVERYTHING) --bins --tests
	cargo test $(EVERYTHING) --tests -- $(WITH_SHARED)
	npm test
	scratch=$$(mktemp -d) && $(BIN)/sello-bench --tiny $$scratch && rm -r $$scratch

lint: lint-without-clippy
	cargo clippy $(EVERYTHING) --all-targets -- -D warnings

lint-without-clippy: build-tools
	cargo fmt --all --check
	npm run types
	npm run lint
	npm run check
	scripts/licences

## Checks what is sent to real authorities against their schemas, and leaves samples in target/conformance.
conformance: build-tools
	scripts/install-packages libxml2-utils xmlsec1 patch
	cargo test $(EVERYTHING) --tests -- --include-ignored conformance:: br_nfce:: es_verifactu::

## The simulation, over many short seeds, until SALES sales are checked.
soak: build-tools
	SALES=$(SALES) cargo test --profile soak -p sello-api --test simulation soak -- --ignored --nocapture

## Each target in fuzz/ for MINUTES. It needs cargo-fuzz, and starts from any samples in target/fuzz/TARGET.
fuzz: build-tools
	for name in $$(cargo fuzz list); do mkdir -p $(TARGET)/fuzz/$$name && \
	cargo fuzz run --sanitizer none $$name $(TARGET)/fuzz/$$name -- -max_total_time=$$((60 * $(MINUTES))) || exit; done

## Every figure of docs/performance.md, or only PARTS: commit, service, nfce, standing, import, stocktake, scale, migration, office, window.
bench: build-tools
	scripts/install-packages webkit2gtk-driver xvfb procps postgresql
	cargo build --release --workspace --exclude sello-fuzz --all-features --locked
	$(TARGET)/release/sello-bench $(TARGET)/bench $(PARTS)

## A .deb in target/package.
package: build-tools
	scripts/install-packages dpkg-dev
	cargo build --release --workspace --all-features --locked --bin sello --bin sello-desktop
	packaging/debian/build-deb $(TARGET)/release $(TARGET)/package

## sello.exe, sello-desktop.exe and their installer in target/windows, built from Debian or Ubuntu.
windows: node_modules/.package-lock.json
	scripts/install-packages build-essential python3 $(WINDOWS_PACKAGES)
	rustup target add $(WINDOWS)
	cargo build --release --locked --target $(WINDOWS) -p sello -p sello-desktop
	packaging/windows/build-installer $(TARGET)/$(WINDOWS)/release $(TARGET)/windows

## The unit tests, the simulation, the black-box suite and that installer, under Wine. Clippy compiles them.
test-windows: windows
	scripts/install-packages wine wine64
	scripts/wine --fresh
	$(CARGO_WITH_CLIPPY) test $(WINDOWS_TESTS) --tests --no-fail-fast -- $(WITH_SHARED) $(addprefix --skip ,$(WINE_ONLY))
	scripts/wine --fresh
	SELLO_INSTALLER=$$(realpath $(TARGET)/windows/*-setup.exe) \
	$(CARGO_WITH_CLIPPY) test $(WINDOWS_TESTS) --test blackbox -- --ignored --exact $(WINE_ONLY)

## Rewrites the API descriptions in ui and the golden receipts from the code. Read the diff.
generated: build-tools
	UPDATE_OPENAPI=1 UPDATE_GOLDEN=1 cargo test $(EVERYTHING) --tests -- committed_description golden_file
	npm run types

build-tools: node_modules/.package-lock.json
	scripts/install-packages $(BUILD_PACKAGES)

node_modules/.package-lock.json: package-lock.json
	npm ci --include=dev --no-audit --no-fund
