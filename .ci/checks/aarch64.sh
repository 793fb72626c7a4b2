#!/usr/bin/env bash
# The tests of the back ends and of the search, on an emulated 64-bit ARM.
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

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
# The oldest of these CPUs, so that no later instruction goes unnoticed.
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -cpu cortex-a53 -L /usr/aarch64-linux-gnu"

# The search's signature is the number of nodes that it takes on every other CPU.
output=$(oldest_cargo test --locked --target "$cross" --package crownhead --features endgames,parallel \
    --test moves --test search -- agreement:: perft:: playout:: batch:: evaluation:: the_signature \
    --skip to_depth_11 --skip at_depth_12 --skip known_statistics) || { echo "$output"; exit 1; }
expect "$output" 'test .*own_vectors_are_chosen ... ok' 'test .*the_signature ... ok'
grep "^test result:" <<< "$output"
