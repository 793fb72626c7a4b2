#!/usr/bin/env bash
# The simd128 back end against the scalar one, in node.
set -euo pipefail

# shellcheck source=.ci/install.sh
source .ci/install.sh
# shellcheck source=.ci/oldest-rust.sh
source .ci/oldest-rust.sh
need node nodejs

# passes FLAGS OPT_LEVEL: builds the engine so, and runs the tests that expect simd128 of it.
# Cargo cannot build the tests, since its other tests' dependencies need an operating system.
passes() {
    local built=$oldest_target/$wasm/debug
    RUSTFLAGS=$1 oldest_cargo build --quiet --locked --package crownhead --target $wasm \
        --config "profile.dev.package.crownhead.opt-level=$2" || exit
    "${with_oldest[@]}" rustc --test engine/tests/moves/agreement.rs --edition 2024 --target $wasm \
        -C target-feature=+simd128 -C opt-level=1 --extern "crownhead=$built/libcrownhead.rlib" \
        -L "$built/deps" -L "$oldest_target/debug/deps" -o "$built/agreement.wasm" || exit
    timeout 60 node --eval '
        const module = new WebAssembly.Module(fs.readFileSync(process.argv[1]));
        process.exit(new WebAssembly.Instance(module).exports.main(0, 0));' "$built/agreement.wasm"
}

passes "-C target-feature=+simd128" 2
# The tests can print nothing there, so only a failure shows that they run.
if passes "" 0 2> /dev/null; then
    echo "The tests pass without simd128, so they prove nothing." >&2
    exit 1
fi
echo "simd128 agrees with scalar in perft, random games and a batch, and the search takes the same nodes"
