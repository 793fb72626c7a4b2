#!/usr/bin/env bash
# Games, evaluation and search build for a microcontroller, which has no std and no 64-bit atomics.
set -euo pipefail

bare=thumbv7em-none-eabihf
build=(build --quiet --locked --package crownhead --target "$bare" --no-default-features --features "alloc,serde")
if [[ -d $(rustc --print target-libdir --target $bare) ]] || rustup target add $bare; then
    cargo "${build[@]}"
else
    # conda-forge has no library for this target, but it has the source of one.
    version=$(rustc --version | cut --delimiter ' ' --fields 2)
    tools=$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}/rust-source")
    micromamba create --quiet --yes --no-deps --prefix "$tools" --channel conda-forge \
        "rust=$version" "rust-src=$version" "rust-std-$(rustc --print host-tuple)=$version"
    PATH=$tools/bin:$PATH RUSTC_BOOTSTRAP=1 cargo "${build[@]}" -Zbuild-std=core,alloc --target-dir "$tools/built"
fi
echo "the alloc tier builds for $bare"
