#!/usr/bin/env bash
# A program written against any commit in .ci/releases/commits still works: its Rust compiles and its
# tests pass, and its commands, flags, exit statuses and JSON keys are there.
set -euo pipefail

# shellcheck source=.ci/install.sh
source .ci/install.sh
# shellcheck source=.ci/releases/release.sh
source .ci/releases/release.sh
need jq jq
checkout=$PWD
guard=$checkout/.ci/releases

.ci/build
target=$(realpath "${CARGO_TARGET_DIR:-target}")
today=$target/debug/crownhead
version=$(cargo pkgid --package crownhead | sed 's/.*[#@]//')
# Other people's crates come from the checkout's build. Ours are not optimised, and are kept apart.
export CARGO_BUILD_BUILD_DIR=$target CARGO_TARGET_DIR=$target/releases/target
export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_LTO=off CROWNHEAD_DB=none LC_ALL=C
failed=0

broken() {
    echo "BROKEN since ${commit:0:7}: $*" >&2
    failed=1
}

# With a version of its own, cargo can never take a release's crate for today's.
unpack() {
    unpack_release "$commit" .
    sed --in-place --regexp-extended "/^version|path =/ s/(version = \"=?)[^\"]*/\10.0.0-r$commit/
        /^\[profile.dev.package.crownhead\]/,/^$/ d" Cargo.toml
    cp "$checkout/Cargo.lock" .
}

# interface PROGRAM [COMMAND]...: every command and flag that the help shows, a line for each.
interface() {
    local help command
    help=$("$@" --help)
    echo "crownhead${2:+ ${*:2}}"
    sed --quiet --regexp-extended '/^ {2,6}-/ { s/^ *([^ ]+( [^ ]+)*)(.*(\[alias[^]]*\]))?.*/\1 \4/; p }' <<< "$help" |
        grep --only-matching --extended-regexp -- '-[-a-zA-Z0-9]+( <)?' |
        sed "s/ <$/ VALUE/; s/^/crownhead${2:+ ${*:2}} /"
    while read -r command _; do
        [[ $command == help ]] || interface "$@" "$command"
    done < <(sed --quiet '/^Commands:/,/^$/ { /^  [a-z]/ p }' <<< "$help")
}

# outcome PROGRAM FOLDER LINE: the line's exit status, and the keys of its JSON with their types.
outcome() {
    local status=0
    (cd "$2" && PATH=$(dirname "$1"):$PATH timeout 300 bash -o pipefail -c "$3") \
        < /dev/null > stdout 2> stderr || status=$?
    echo "exit status $status"
    [[ $3 != *--json* ]] || jq --raw-output 'paths as $path
        | ($path | map(if type == "number" then "[]" else ".\(.)" end) | add) as $key
        | "key \($key)", "\(getpath($path) | values | type) at \($key)"' stdout | sort --unique
}

# lost OLD NEW: the lines of the first text that the second lacks.
lost() {
    comm -23 <(sort --unique <<< "$1") <(sort --unique <<< "$2")
}

check_the_command() {
    local released=$CARGO_TARGET_DIR/debug/crownhead line old new gone
    # An example selects the same features of the dependencies as .ci/build does.
    cargo build --quiet --bin crownhead --example first_steps
    old=$(interface "$released")
    new=$(interface "$today")
    gone=$(lost "$old" "$new")
    [[ -z $gone ]] || broken "the help has lost"$'\n'"$gone"

    mkdir files
    while read -r line; do
        rm -rf copy && cp --recursive files copy
        old=$(outcome "$released" files "$line")
        new=$(outcome "$today" copy "$line")
        if [[ $old == "exit status 2" && $new != "$old" ]]; then
            echo "newer than ${commit:0:7}: $line"
            continue
        fi
        gone=$(lost "$old" "$new")
        [[ -z $gone ]] || broken "$line"$'\n'"no longer gives"$'\n'"$gone"$'\n'"$(< stderr)"
    done < <(grep --invert-match '^#' "$guard/commands")
}

# The release's library becomes a shell around today's, so that its manifest, tests and examples stand.
check_the_library() {
    local features feature engine=(--quiet --manifest-path engine/Cargo.toml)
    mapfile -t features < <(cargo metadata --no-deps --format-version 1 |
        jq --raw-output '.packages[] | select(.name == "crownhead").features | keys[]')
    local all=${features[*]} sets=("" "${features[@]}" "${features[*]}") set manual
    cat README.md docs/*.md > manual.md
    for set in "${sets[@]}"; do
        manual=()
        [[ $set != "$all" ]] || manual=(--rawfile manual manual.md)
        RUSTDOC=$guard/json-rustdoc.sh cargo doc "${engine[@]}" --no-deps --no-default-features --features "$set"
        jq --raw-output "${manual[@]}" --from-file "$guard/uses.jq" "$CARGO_TARGET_DIR/doc/crownhead.json" > "uses $set.rs"
    done

    echo '#![allow(missing_docs)] pub use today::*;' > engine/src/lib.rs
    cargo add "${engine[@]}" --path "$checkout/engine" --rename today --no-default-features
    for feature in "${features[@]}"; do
        sed --in-place "s|^$feature = \[|&\"today/$feature\", |" engine/Cargo.toml
    done
    cargo add "${engine[@]}" --dev serde
    for set in "${sets[@]}"; do
        { echo '#![allow(warnings)] fn main() {}'; cat "uses $set.rs"; } > engine/examples/every_item.rs
        cargo check "${engine[@]}" --example every_item --no-default-features --features "$set" ||
            { broken "an item or a sample, with the features [$set]"; return; }
    done
    cargo check "${engine[@]}" --examples --all-features || broken "its examples do not compile"
    # The tests count and search too much for an engine that is not optimised.
    local optimised=(--config "profile.dev.package.\"crownhead@$version\".opt-level=2") outdated
    mapfile -t outdated < <(outdated_tests "$commit" rust | sed 's/^/--skip=/')
    timeout 1800 cargo test "${engine[@]}" "${optimised[@]}" --test '*' --all-features --no-fail-fast \
        -- --exact "${outdated[@]}" || broken "its tests do not pass"
}

# A command with no line would go unguarded once it is released.
while read -r command; do
    if ! grep --quiet "$command " "$guard/commands"; then
        echo "Add a line for \"$command\" to .ci/releases/commands." >&2
        failed=1
    fi
done < <(interface "$today" | grep --invert-match ' -')

for commit in "${releases[@]}"; do
    work=$target/releases/$commit
    rm -rf "$work" && mkdir --parents "$work" && cd "$work"
    unpack
    check_the_command
    check_the_library
done
((failed == 0)) && echo "programs written against ${releases[*]} still work"
