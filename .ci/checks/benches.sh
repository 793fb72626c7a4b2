#!/usr/bin/env bash
# One pass of the benchmarks of move generation, each of which checks its own result.
set -euo pipefail

# shellcheck source=.ci/install.sh
source .ci/install.sh
need jq jq

benches=$(.ci/build --bench moves --bench batches --message-format json |
    jq --raw-output 'select(.target.kind == ["bench"]).executable')
[[ $(wc --lines <<< "$benches") == 2 ]]
while read -r bench; do
    "$bench" --test
done <<< "$benches"
