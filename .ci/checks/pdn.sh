#!/usr/bin/env bash
# PDN files against their known readings: as they are, after `pdn format`, and in the portable form.
# The project's own are always checked, and the public ones if there is a ../shared.
set -euo pipefail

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

# The games of some files, in the first four columns of expected.tsv.
readings() {
    allowing_bad_games pdn check --json "$@" | jq --raw-output '
        def cause: if test("crowning row") then "man on its crowning row" else . end;
        [(.file | split("/") | last), .game, .plies, .final // "error: \(.error | cause)"] | @tsv
    ' | sort
}

check() {
    local folder=$1 names name
    if [[ ! -s $folder/expected.tsv ]]; then
        echo "$folder/expected.tsv is missing" >&2
        exit 1
    fi
    tail -n +2 "$folder/expected.tsv" | cut -f 1-4 | sort > "$work/expected"
    mapfile -t names < <(cut -f 1 "$work/expected" | uniq)
    mkdir -p "$work/usual" "$work/portable"
    for name in "${names[@]}"; do
        allowing_bad_games pdn format "$folder/$name" > "$work/usual/$name"
        allowing_bad_games pdn format "$folder/$name" --portable > "$work/portable/$name"
    done
    for form in "$folder" "$work/usual" "$work/portable"; do
        readings "${names[@]/#/$form/}" | diff "$work/expected" -
    done
    echo "$folder: all $(wc -l < "$work/expected") games of ${#names[@]} files read as expected, in three forms"
}

check engine/tests/data/misread
if [[ -e ../shared ]]; then
    check ../shared/pdn
else
    echo "The public game collections were not checked: there is no ../shared."
fi
