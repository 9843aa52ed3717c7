BUILD_PACKAGES = build-essential pkg-config libssl-dev libdbus-1-dev libwebkit2gtk-4.1-dev

.PHONY: test

test:
	scripts/install-packages $(BUILD_PACKAGES)
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	cargo test --workspace --locked
