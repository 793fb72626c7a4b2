#!/usr/bin/env bash
# The generated source as users take it: printed by the command and dropped into a folder of its own,
# and made by a build script for a house rule, as docs/generator.md shows.
set -euo pipefail

# shellcheck source=.ci/expect.sh
source .ci/expect.sh
.ci/build
root=$PWD
built=$(realpath "${CARGO_TARGET_DIR:-target}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

check() {
    rustc --emit metadata --deny warnings "$@"
}

for variant in american italian russian brazilian pool spanish portuguese czech thai international; do
    "$built/debug/crownhead" tables --source --variant $variant > generated.rs

    # As a module of which nothing is used, in the oldest edition and the newest.
    printf '#![no_std]\n#![forbid(unsafe_code)]\nmod generated;\n' > unused.rs
    check --edition 2015 --crate-type lib unused.rs
    check --edition 2024 --crate-type lib unused.rs

    # As a crate. Without the attributes, a private item that these rules do not need is an error.
    grep --invert-match 'allow(dead_code)' generated.rs > whole.rs
    check --edition 2024 --crate-type lib whole.rs

    # The example in its opening comment.
    {
        echo 'mod generated; use generated::{Position, perft}; fn main() {'
        sed --quiet 's|^//     ||p' generated.rs
        echo '}'
    } > example.rs
    rustc --edition 2024 --deny warnings example.rs
    expect "$(./example)" '\w+-\w+ leads to [BW]:W.+:B.+' '[0-9]{5,6} positions lie six plies ahead'
    echo "$variant: compiles alone with no warning, and its example runs"
done

# The manual names each file of its example on the line before it.
sample() {
    awk -v title="\`$1\`:" '
        $0 == title { found = 1 }
        found && /^```/ { if (inside) exit; inside = 1; next }
        inside' "$root/docs/generator.md"
}
mkdir --parents house/src
ln --symbolic "$root" crownhead
for file in Cargo.toml build.rs src/main.rs; do
    sample $file > house/$file
done
cp "$root/Cargo.lock" house
output=$(cd house && CARGO_TARGET_DIR=$built/house-rule cargo run --quiet)
mapfile -t shown < <(sample 'cargo run' | grep --invert-match --fixed-strings ...)
expect "$output" "${shown[@]}"
echo "The manual's house rule: ${output##*$'\n'}"
