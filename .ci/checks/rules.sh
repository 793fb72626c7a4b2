#!/usr/bin/env bash
# Changes one of American's rules at a time in a copy of gen/. The engine must then follow it or fail
# to build, and never go on playing the old rule.
set -euo pipefail

# shellcheck source=.ci/expect.sh
source .ci/expect.sh
CARGO_TARGET_DIR=$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}/changed-rules")
export CARGO_TARGET_DIR
variants=$PWD/gen/src/variants.rs
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
.ci/snapshot "$work/snapshot"
git clone --quiet "$work/snapshot" "$work/copy"
cd "$work/copy"

# change FIELD VALUE
change() {
    sed --regexp-extended "s/^( +$1): .+,$/\1: $2,/" "$variants" > gen/src/variants.rs
    if cmp --quiet "$variants" gen/src/variants.rs; then
        echo "American's rules have no field $1, or it is $2 already."
        exit 1
    fi
}

builds() {
    cargo check --quiet --locked --package crownhead 2> errors
}

builds || { cat errors; exit 1; }
while read -r field value reason; do
    change "$field" "$value"
    if builds; then
        echo "The engine builds with $field: $value, which its kernels do not play."
        exit 1
    fi
    expect "$(cat errors)" "error.*$reason.*"
    echo "$field: $value stops the build"
done << 'RULES'
optional_captures true must_capture
men_capture_backwards true are written for American moves
men_capture_kings false are written for American moves
crowning Crowning::AtTheEnd are written for American moves
priority vec![Priority::MostPieces] are written for American moves
merge_equal_captures true are written for American moves
flying_kings true KING
RULES

# Without the kernels there is only the generated code, and every way to ask it follows the new rule.
change men_capture_backwards true
cat > agree.rs << 'RUST'
use crownhead::{MoveList, Position};

fn leaves(position: Position, depth: u32, count: fn(Position) -> usize) -> usize {
    let below = |mv| leaves(position.try_after(mv).unwrap(), depth - 1, count);
    if depth == 1 { count(position) } else { position.legal_moves().iter().map(below).sum() }
}

fn main() {
    let ways: [fn(Position) -> usize; 3] = [
        |position| position.legal_moves().iter().fold(0, |moves, _| moves + 1),
        |position| position.legal_moves().len(),
        |position| position.successors(&mut [position; MoveList::MAX_LEN]),
    ];
    let generated = crownhead_tables::perft(crownhead_tables::Position::START, 8);
    println!("{:?} {generated}", ways.map(|count| leaves(Position::start(), 8, count)));
}
RUST
cargo build --quiet --locked --package crownhead --package crownhead-tables --no-default-features
rustc --edition 2024 agree.rs -L "$CARGO_TARGET_DIR/debug/deps" \
    --extern "crownhead=$CARGO_TARGET_DIR/debug/libcrownhead.rlib" \
    --extern "crownhead_tables=$CARGO_TARGET_DIR/debug/libcrownhead_tables.rlib"
expect "$(./agree)" '\[929902, 929902, 929902\] 929902'
echo "With men that capture backwards and no features, every count follows: $(./agree)"
