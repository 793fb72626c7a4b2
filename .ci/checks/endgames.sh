#!/usr/bin/env bash
# Databases built in one go, by make and by GNU parallel; and five pieces, which are too slow for the tests.
set -euo pipefail

# shellcheck source=.ci/install.sh
source .ci/install.sh
need make make
# moreutils has another program named parallel, and only GNU's package has parcat.
need parcat parallel
.ci/build
PATH=$(cd "${CARGO_TARGET_DIR:-target}/debug" && pwd):$PATH
games=$PWD/engine/tests/data/draw-rules.tsv
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export PARALLEL_HOME=$work CROWNHEAD_DB="the \$folder's name"

# Without distances: in one go, by make, and by GNU parallel.
four=(--pieces 4 --distances 3 --threads 1)
crownhead db build "${four[@]}" --db whole
crownhead db verify --db whole
crownhead db plan "${four[@]}" --db "$CROWNHEAD_DB" > plan.mk
env -u CROWNHEAD_DB make --silent --jobs 3 --file plan.mk > /dev/null
diff --recursive --exclude '*.lock' whole "$CROWNHEAD_DB"
crownhead db plan "${four[@]}" --db "by $CROWNHEAD_DB" --format parallel > plan.sh
sh plan.sh --jobs 3 > /dev/null
diff --recursive --exclude '*.lock' whole "by $CROWNHEAD_DB"
crownhead db build "${four[@]}" | grep 'already built'

# The other builder adds distances, and verifying then holds every verdict to them. A sample would
# not: it reads the verdicts alone.
crownhead db build --pieces 5 --per-side 3 --distances 3
crownhead db build --pieces 5 --per-side 3
crownhead db verify

# With five pieces, a win needs its distances to be shown to fit the 40-move rule.
crownhead search --json --nodes 100000 --fen W:W6,9,21,22,29,30:B7,8,13,16,20,24 | grep '"move_limit":"fits"' > /dev/null
crownhead db probe --json --fen W:WK4,K6,K28:BK1,K16 | grep '"move_limit":"fits"' > /dev/null
while IFS=$'\t' read -r _ fen moves result right; do
    answer=$(crownhead search --nodes 1000 --fen "$fen" --moves "$moves" | grep '^Best move')
    [[ $answer =~ ^Best\ move:\ (${right// /|})\ \($result ]] || { echo "$fen: $answer" >&2; exit 1; }
done < <(tail --lines +2 "$games")

# Only the first format holds the longest win.
rm "$CROWNHEAD_DB"/0k3m-1k1m.wdl
crownhead db build --pieces 5 --per-side 3
stats=$(crownhead db stats)
for expected in '3 v 2 *46,520,744' 'longest win: 161 plies'; do
    if ! grep -q "$expected" <<< "$stats"; then
        echo "db stats does not show: $expected" >&2
        exit 1
    fi
done
