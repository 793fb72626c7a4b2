#!/usr/bin/env bash
# The code that reaches `unsafe`, under AddressSanitizer, on every back end that this CPU has.
set -euo pipefail

# shellcheck source=.ci/install.sh
source .ci/install.sh
need jq jq

# Cargo keeps what a wrapper builds apart from the rest, and still shares the dependencies.
export RUSTC_WORKSPACE_WRAPPER=$PWD/.ci/sanitized-rustc.sh
# Some tests ask for more memory than there is. Leak detection needs ptrace, which a container may deny.
export ASAN_OPTIONS=allocator_may_return_null=1:detect_leaks=0

# Perft and random games reach the vectors and the columns; the search reaches the network's
# products and the large tables. The longest tests only go further along the same paths.
tests=$(.ci/build --test moves --test search --message-format json | jq --raw-output 'select(.profile.test).executable')
[[ $(wc --lines <<< "$tests") == 2 ]]
while read -r test; do
    (cd engine && "$test" --quiet perft:: playout:: evaluation:: limits:: results:: \
        --skip to_depth_11 --skip at_depth_12 --skip known_statistics)
done <<< "$tests"

# Both sides of each C interface.
CFLAGS=-fsanitize=address bash .ci/checks/checkerboard.sh
CFLAGS=-fsanitize=address bash .ci/checks/c.sh --programs-only

for library in "${CARGO_TARGET_DIR:-target}"/debug/libcrownhead_{c,checkerboard}.so; do
    if [[ $(nm "$library") != *__asan_load* ]]; then
        echo "$library was built without the sanitizer, so this proves nothing." >&2
        exit 1
    fi
done
