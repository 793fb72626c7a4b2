#!/usr/bin/env bash
# The oldest Rust that the manifest promises accepts every package, with every feature.
set -euo pipefail

# shellcheck source=.ci/oldest-rust.sh
source .ci/oldest-rust.sh
oldest_cargo check --quiet --locked --workspace --all-features
echo "Rust $oldest accepts the workspace"
