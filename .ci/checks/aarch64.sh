#!/usr/bin/env bash
# The neon back end against the scalar one, and the search's nodes, on an emulated 64-bit ARM.
set -euo pipefail

cross=aarch64-unknown-linux-gnu
# shellcheck source=.ci/expect.sh
source .ci/expect.sh
# shellcheck source=.ci/install.sh
source .ci/install.sh
# shellcheck source=.ci/oldest-rust.sh
source .ci/oldest-rust.sh
need qemu-aarch64 qemu-user
need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross

built=$oldest_target/$cross/debug
oldest_cargo build --quiet --locked --package crownhead --target "$cross"
"${with_oldest[@]}" rustc --test engine/tests/moves/agreement.rs --edition 2024 --target "$cross" \
    -C linker=aarch64-linux-gnu-gcc -C opt-level=1 --extern "crownhead=$built/libcrownhead.rlib" \
    -L "$built/deps" -L "$oldest_target/debug/deps" -o "$built/agreement"

# The oldest of these CPUs, so that no later instruction goes unnoticed.
output=$(timeout 300 qemu-aarch64 -cpu cortex-a53 -L /usr/aarch64-linux-gnu "$built/agreement") ||
    { echo "$output"; exit 1; }
expect "$output" 'test .*own_vectors_are_chosen ... ok' 'test the_signature ... ok'
grep "^test result:" <<< "$output"
