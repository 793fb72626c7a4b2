#!/usr/bin/env bash
# The fuzz targets are outside the workspace, so nothing else would notice if they stopped building.
set -euo pipefail

cargo fmt --manifest-path engine/fuzz/Cargo.toml --check
# Without the default features, libFuzzer itself is not compiled.
cargo clippy --quiet --locked --manifest-path engine/fuzz/Cargo.toml --no-default-features \
    --target-dir "${CARGO_TARGET_DIR:-target}" -- -D warnings
