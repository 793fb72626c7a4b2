#!/usr/bin/env bash
# Five pieces, which are too slow for the tests: built both ways, verified and counted.
set -euo pipefail

# shellcheck source=.ci/install.sh
source .ci/install.sh
need make make
# moreutils has another program named parallel, and only GNU's package has parcat.
need parcat parallel
.ci/build
PATH=$(cd "${CARGO_TARGET_DIR:-target}/debug" && pwd):$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export PARALLEL_HOME=$work CROWNHEAD_DB="the \$folder's name"

# Without distances: in one go, by make, and by GNU parallel.
crownhead db build --pieces 5 --distances 3 --db whole
crownhead db verify --pieces 4 --db whole
crownhead db plan --pieces 5 --distances 3 --threads 1 --db "$CROWNHEAD_DB" > plan.mk
env -u CROWNHEAD_DB make --silent --jobs 3 --file plan.mk > /dev/null
diff --recursive --exclude '*.lock' whole "$CROWNHEAD_DB"
crownhead db plan --pieces 4 --distances 3 --threads 1 --db "by $CROWNHEAD_DB" --format parallel > plan.sh
sh plan.sh --jobs 3 > /dev/null
for file in "by $CROWNHEAD_DB"/*.wdl; do
    cmp "$file" "whole/${file##*/}"
done
crownhead db build --pieces 4 --distances 3 --db "by $CROWNHEAD_DB" | grep 'already built'

# The other builder adds distances, and verifying then holds every verdict to them.
crownhead db build --pieces 5
crownhead db verify
stats=$(crownhead db stats)
for expected in '4 v 1 *23,204,660' '3 v 2 *46,520,744'; do
    if ! grep -q "$expected" <<< "$stats"; then
        echo "db stats does not show: $expected" >&2
        exit 1
    fi
done

# Only the first format holds the longest win.
rm "$CROWNHEAD_DB"/0k3m-1k1m.wdl
crownhead db build --pieces 5
crownhead db stats | grep 'longest win: 161 plies'
