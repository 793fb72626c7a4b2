#!/usr/bin/env bash
# The code that reaches `unsafe`, under AddressSanitizer, on every back end that this CPU has.
set -euo pipefail

# Cargo keeps what a wrapper builds apart from the rest, and still shares the dependencies.
export RUSTC_WORKSPACE_WRAPPER=$PWD/.ci/sanitized-rustc.sh
# Leak detection needs ptrace, which a container may deny.
export ASAN_OPTIONS=allocator_may_return_null=1:detect_leaks=0
built=${CARGO_TARGET_DIR:-target}/debug
# Unoptimised, no access is left out, and the engine compiles in a fraction of the time.
export UNOPTIMISED=1

# Perft, random games and batches reach the vectors and the columns; the search reaches the network's
# products and the large tables.
.ci/build
CARGO_PKG_NAME=crownhead .ci/sanitized-rustc.sh rustc --test engine/tests/moves/agreement.rs --edition 2024 \
    --extern "crownhead=$built/libcrownhead.rlib" -L "$built/deps" -o "$built/agreement"
"$built/agreement" --quiet

# Both sides of each C interface.
CFLAGS=-fsanitize=address bash .ci/checks/checkerboard.sh
CFLAGS=-fsanitize=address bash .ci/checks/c.sh --programs-only

for library in "$built"/libcrownhead_{c,checkerboard}.so; do
    if [[ $(nm "$library") != *__asan_load* ]]; then
        echo "$library was built without the sanitizer, so this proves nothing." >&2
        exit 1
    fi
done
