#!/usr/bin/env bash
# The search in WebAssembly, run by node: the same answers as native code with and without vectors,
# and a clock handed in.
set -euo pipefail

# shellcheck source=.ci/expect.sh
source .ci/expect.sh
# shellcheck source=.ci/install.sh
source .ci/install.sh
# shellcheck source=.ci/oldest-rust.sh
source .ci/oldest-rust.sh
need jq jq
need npm npm

example=engine/examples/wasm
npm ci --prefix $example --no-audit --no-fund --loglevel error
npm run --prefix $example --silent check

.ci/build

in_node() {
    timeout 60 node $example/search.mjs "$oldest_target/$wasm/debug/crownhead_wasm_example.wasm" "$@"
}

natively() {
    "${CARGO_TARGET_DIR:-target}/debug/crownhead" search --json --db none --hash 16 "$@" |
        jq --raw-output '"move \(.move), score \(.score), depth \(.depth), nodes \(.nodes)"'
}

for flags in "" "-C target-feature=+simd128"; do
    RUSTFLAGS=$flags oldest_cargo build --quiet --locked --package crownhead-wasm-example --target $wasm
    for fen in B:W21-32:B1-12 W:WK19,K23:B12,K28; do
        for limit in --depth=16 --nodes=200000; do
            native=$(natively --fen $fen $limit)
            output=$(in_node --fen $fen $limit)
            expect "$output" "$native"
            echo "$fen $limit: $output"
        done
    done
done

# With no other limit, this search ends only if the engine reads the host's clock.
output=$(in_node --milliseconds 100)
expect "$output" 'move [0-9]+-[0-9]+, .+'

# The engine's errors come across as text.
output=$(! in_node --fen B:W1:B1 2>&1)
expect "$output" '.*square 1 .*'
