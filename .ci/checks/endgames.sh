#!/usr/bin/env bash
# Five pieces, which are too slow for the tests: built, verified and counted.
set -euo pipefail

.ci/build
crownhead=${CARGO_TARGET_DIR:-target}/debug/crownhead
CROWNHEAD_DB=$(mktemp -d)
export CROWNHEAD_DB
trap 'rm -rf "$CROWNHEAD_DB"' EXIT

"$crownhead" db build --pieces 5
"$crownhead" db verify
stats=$("$crownhead" db stats)
for expected in '4 v 1 *23,204,660' '3 v 2 *46,520,744' 'longest win: 161 plies'; do
    if ! grep -q "$expected" <<< "$stats"; then
        echo "db stats does not show: $expected" >&2
        exit 1
    fi
done
