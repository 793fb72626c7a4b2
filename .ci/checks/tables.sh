#!/usr/bin/env bash
# The generated source, dropped into a folder of its own: as a crate, and as a module of a program.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp tables/generated.rs "$work"
cd "$work"

for edition in 2015 2024; do
    rustc --edition $edition --crate-type lib --deny warnings generated.rs
done
cat > main.rs << 'RUST'
pub mod generated;
use generated::{FORWARD, STARTING_SQUARES, step_origins};

fn main() {
    let [black, white] = STARTING_SQUARES;
    let origins = step_origins(!(black | white));
    let steps: u32 = FORWARD[0].iter().map(|&way| (origins[way] & black).count_ones()).sum();
    assert_eq!(steps, 7);
}
RUST
rustc --edition 2024 --deny warnings main.rs
./main
echo "tables/generated.rs compiles alone, and finds the seven first moves"
