#!/usr/bin/env bash
# Games, evaluation and search build for a microcontroller, which has no std and no 64-bit atomics.
set -euo pipefail

bare=thumbv7em-none-eabihf
[[ -d $(rustc --print target-libdir --target $bare) ]] || rustup target add $bare
cargo build --quiet --locked --package crownhead --target $bare --no-default-features --features alloc,serde
echo "the alloc tier builds for $bare"
