# shellcheck shell=bash
# Defines `oldest_cargo`: cargo of the manifest's rust-version, building into $oldest_target, with
# the target in $cross or else WebAssembly. It is rustup's if rustup has it, else conda-forge's, else
# rustup installs it.

oldest=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml).0
wasm=wasm32-unknown-unknown
cross=${cross:-$wasm}
oldest_target=$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}/rust-$oldest")

rustup_has_oldest() {
    [[ $(rustup toolchain list 2> /dev/null) == *"$oldest-"* ]] &&
        [[ $(rustup target list --installed --toolchain "$oldest") == *"$cross"* ]]
}

# Without their dependencies the packages bring no C compiler, and link with the system's.
install_from_conda_forge() {
    [[ -e $1/complete ]] && return
    command -v micromamba > /dev/null &&
        micromamba create --quiet --yes --no-deps --prefix "$1" --channel conda-forge \
            "rust=$oldest" "rust-std-$(rustc --print host-tuple)=$oldest" "rust-std-$cross=$oldest" &&
        touch "$1/complete"
}

if ! rustup_has_oldest && install_from_conda_forge "$oldest_target/conda-$cross"; then
    with_oldest=(env "PATH=$oldest_target/conda-$cross/bin:$PATH")
elif rustup_has_oldest ||
    rustup toolchain install "$oldest" --no-self-update --profile minimal --target "$cross"; then
    with_oldest=(rustup run "$oldest")
else
    echo "This check needs Rust $oldest with $cross, and neither rustup nor micromamba could install it." >&2
    exit 1
fi

if [[ $("${with_oldest[@]}" rustc --version) != "rustc $oldest "* ]]; then
    echo "The toolchain that was installed is not Rust $oldest." >&2
    exit 1
fi

oldest_cargo() {
    CARGO_TARGET_DIR=$oldest_target "${with_oldest[@]}" cargo "$@"
}
