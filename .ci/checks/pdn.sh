#!/usr/bin/env bash
# Real PDN files against their known readings, as they are and after `pdn format`.
set -euo pipefail

files=../shared/pdn
if [[ ! -f $files/expected.tsv ]]; then
    echo "SKIPPED: the real PDN files were not checked, because $files is not here" >&2
    exit 0
fi
# shellcheck source=.ci/install.sh
source .ci/install.sh
need jq jq
.ci/build
crownhead=${CARGO_TARGET_DIR:-target}/debug/crownhead
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A bad game makes a command exit 1. Whether it should be bad is for the comparison to say.
allowing_bad_games() {
    "$crownhead" "$@" 2> /dev/null || [[ $? == 1 ]]
}

# The games of a folder, in the columns of expected.tsv.
readings() {
    allowing_bad_games pdn check --json "$1"/*.pdn | jq --raw-output '
        def cause: if test("crowning row") then "man on its crowning row" else . end;
        [(.file | split("/") | last), .game, .plies, .final // "error: \(.error | cause)"] | @tsv
    ' | sort
}

for file in "$files"/*.pdn; do
    allowing_bad_games pdn format "$file" --output "$work/$(basename "$file")"
done
tail -n +2 $files/expected.tsv | sort > "$work/expected"
readings $files | diff "$work/expected" -
readings "$work" | diff "$work/expected" -
echo "all $(wc -l < "$work/expected") real games read as expected, before and after pdn format"
