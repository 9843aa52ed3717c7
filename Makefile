BUILD_PACKAGES = build-essential pkg-config libssl-dev libdbus-1-dev libwebkit2gtk-4.1-dev
TEST_PACKAGES = webkit2gtk-driver xvfb zbar-tools poppler-utils qpdf curl jq openssl python3 util-linux
BIN = $(or $(CARGO_TARGET_DIR),target)/debug
SALES ?= 1000000

.PHONY: run test lint soak generated build-tools

## Opens the till on the demo shop. With no display, serves it on loopback.
run: build-tools
	cargo build --locked
	@shop=$$($(BIN)/sello init --demo) && \
	if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; \
	then exec $(BIN)/sello-desktop --tenant $$shop; \
	else exec $(BIN)/sello serve --listen 127.0.0.1:0 --sign-in --tenant $$shop; fi

## Every linter, type check and test.
test: lint
	scripts/install-packages $(TEST_PACKAGES)
	scripts/install-browser
	cargo build --workspace --all-targets --locked
	cargo test --workspace --all-targets --locked
	npm test

lint: build-tools
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	npm run types
	npm run lint
	npm run check

## The simulation, over many short seeds, until SALES sales are checked.
soak: build-tools
	SALES=$(SALES) cargo test --profile soak -p sello-shop --test simulation soak -- --ignored --nocapture

## Rewrites ui/openapi.json and the golden receipts from the code. Read the diff.
generated: build-tools
	UPDATE_OPENAPI=1 UPDATE_GOLDEN=1 cargo test --workspace --all-targets -- committed_description golden_file
	npm run types

build-tools: node_modules/.package-lock.json
	scripts/install-packages $(BUILD_PACKAGES)

node_modules/.package-lock.json: package-lock.json
	npm ci --include=dev --no-audit --no-fund
