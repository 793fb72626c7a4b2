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

# The variants' files are named for their variant. What `pdn format` writes must need no option.
check_variants() {
    local folder=$1 file name variant
    # expected.tsv lists a FEN's pieces in an order of its own.
    local sorted='def sorted: split(":") | map(.[:1] + (.[1:] | split(",") | sort | join(","))) | join(":");'
    tail -n +2 "$folder/expected.tsv" |
        jq --raw-input --raw-output "$sorted"' split("\t") | .[3] |= sorted | @tsv' | sort > "$work/expected"
    mkdir -p "$work/usual" "$work/portable"
    for file in "$folder"/*.pdn; do
        name=${file##*/} variant=${name%%-*}
        "$crownhead" pdn check --json --variant "$variant" "$file" >> "$work/original.json"
        "$crownhead" pdn format --variant "$variant" "$file" > "$work/usual/$name" 2> /dev/null
        "$crownhead" pdn format --variant "$variant" "$file" --portable > "$work/portable/$name" 2> /dev/null
        "$crownhead" pdn check --json "$work/usual/$name" >> "$work/usual.json"
        "$crownhead" pdn check --json "$work/portable/$name" >> "$work/portable.json"
        # Without the option, a file either names its variant or is told which option it needs.
        allowing_bad_games pdn check "$file" > "$work/report"
        if ! grep --quiet --text GameType "$file" && ! grep --quiet "try --variant $variant$" "$work/report"; then
            echo "$name: no message names --variant $variant" >&2
            exit 1
        fi
    done
    for form in original usual portable; do
        jq --raw-output "$sorted"' [(.file | split("/") | last), .game, .plies, (.final | sorted)] | @tsv' \
            "$work/$form.json" | sort | diff "$work/expected" -
        diff <(jq --compact-output '[.variant, .result]' "$work/original.json") \
            <(jq --compact-output '[.variant, .result]' "$work/$form.json")
    done
    echo "$folder: all $(wc -l < "$work/expected") games read as expected, in three forms"
}

check engine/tests/data/misread
if [[ -e ../shared ]]; then
    check ../shared/pdn
    check_variants ../shared/variants/games
else
    echo "The public game collections were not checked: there is no ../shared."
fi
