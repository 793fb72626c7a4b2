#!/usr/bin/env bash
# Cargo calls this in place of rustc for the workspace's own crates, to add AddressSanitizer.
# Its runtime comes with stable Rust; only the flag is unstable, which RUSTC_BOOTSTRAP allows.

case ${CARGO_PKG_NAME:-} in
    "" | crownhead-gen | crownhead-tables) exec "$@" ;;
esac

# The tests have run with debug assertions; this is the code as it is released. Checks that are
# calls compile faster than inline ones. With -rdynamic, a library finds the program's runtime.
RUSTC_BOOTSTRAP=1 exec "$@" -Zsanitizer=address -Cdebug-assertions=off \
    -Cllvm-args=-asan-instrumentation-with-call-threshold=0 -Clink-arg=-rdynamic
