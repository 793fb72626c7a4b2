#!/usr/bin/env bash
# Crownhead as a newcomer gets it, from a git URL and from packaged crates, away from the checkout.
set -euo pipefail

# shellcheck source=.ci/expect.sh
source .ci/expect.sh
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
version=$(cargo pkgid --package crownhead | sed 's/.*[#@]//')
published=(crownhead crownhead-{cli,gen,host,match,protocols,tables})

# To save time, other people's crates are copied from the checkout's build, whose settings these
# match, and ours are not optimised. None of ours is copied: cargo could take a stale one for fresh.
.ci/build
mkdir "$work/target"
tar --create --format posix --directory "${CARGO_TARGET_DIR:-target}" --exclude '*crownhead*' \
    debug/{.fingerprint,build,deps} | tar --extract --directory "$work/target"
export CARGO_TARGET_DIR=$work/target
export CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_LTO=off
unoptimised=(--config profile.dev.package.crownhead.opt-level=0)

# try_the_command NAME ARGUMENT...: installs the command with these arguments, and uses it.
try_the_command() {
    cargo install --quiet --debug "${unoptimised[@]}" --root "$work/$1" "${@:2}"
    # Unoptimised kernels must fit a small stack.
    output=$(ulimit -s 512 && "$work/$1/bin/crownhead" perft 7 --threads 1 --json)
    expect "$output" '.*"nodes": ?179740,.*'
    output=$(ulimit -s 512 && "$work/$1/bin/crownhead" playout 100 --threads 1 --json)
    expect "$output" '.*"games": ?100,.*'
    output=$("$work/$1/bin/crownhead" search --json --db none --depth 8 --fen B:W18,20,32:B4,8,11)
    expect "$output" '.*"move": ?"11-16",.*'
}

# try_the_library NAME DEPENDENCY: runs the first example as a new project with this dependency.
try_the_library() {
    cargo new --quiet --vcs none "$1"
    echo "crownhead = $2" >> "$1/Cargo.toml"
    cp "$checkout/engine/examples/first_steps.rs" "$1/src/main.rs"
    output=$(cargo run --quiet --manifest-path "$1/Cargo.toml")
    expect_first_steps "$output"
}

.ci/snapshot "$work/repository"
cd "$work"
try_the_command by-git --git "file://$work/repository" crownhead-cli
try_the_library from-git "{ git = \"file://$work/repository\" }"
echo "the command and the library work from a git URL"

# The builds below verify the crates. Once the clone is gone they have only what was packed.
git clone --quiet repository clone
cargo package --quiet --locked --workspace --no-verify --manifest-path clone/Cargo.toml --target-dir packed
rm -rf clone
mkdir .cargo crates
echo '[patch.crates-io]' > .cargo/config.toml
for crate in "${published[@]}"; do
    tar --extract --file "packed/package/$crate-$version.crate" --directory crates
    folder=crates/$crate-$version
    cmp "$checkout/LICENSE-MIT" "$folder/LICENSE-MIT"
    cmp "$checkout/LICENSE-APACHE" "$folder/LICENSE-APACHE"
    grep --quiet --ignore-case crownhead "$folder/$(sed -n 's/^readme = "\(.*\)"$/\1/p' "$folder/Cargo.toml")"
    echo "$crate.path = \"$folder\"" >> .cargo/config.toml
done

try_the_command by-crates --path "crates/crownhead-cli-$version"
try_the_library from-crates "\"$version\""
echo "the command and the library work from their crates"

# To list the doctests, rustdoc must read every file that they include.
output=$(cargo test --quiet --doc --all-features --manifest-path "crates/crownhead-$version/Cargo.toml" -- --list)
expect "$output" '.*src/lib.rs - .*: test'
echo "the library's crate holds all that its doctests include"
