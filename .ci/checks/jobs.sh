#!/usr/bin/env bash
# A perft split into jobs, run by GNU parallel, broken off, resumed and summed.
set -euo pipefail

# shellcheck source=.ci/install.sh
source .ci/install.sh
# moreutils has another program named parallel, and only GNU's package has parcat.
need parcat parallel
.ci/build
PATH=$(cd "${CARGO_TARGET_DIR:-target}/debug" && pwd):$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export PARALLEL_HOME=$work

expect_sum() {
    crownhead perft sum results.txt | tee sum.txt
    grep -qxF "$1" sum.txt
}

expect_refusal() {
    if crownhead perft sum "${@:2}" 2> error.txt || ! grep -qF "$1" error.txt; then
        echo "perft sum did not refuse with: $1" >&2
        cat error.txt >&2
        return 1
    fi
}

# A process for each job, in any order.
crownhead perft split 12 --ply 2 > jobs.txt
head -n 40 jobs.txt | parallel --shuf crownhead perft run --threads 1 > results.txt
expect_refusal "job 41 is missing" results.txt
crownhead perft missing jobs.txt results.txt > left.txt
parallel crownhead perft run --threads 1 < left.txt >> results.txt
expect_sum "perft 12 = 388623673"
expect_refusal "is doubled" results.txt <(head -n 1 results.txt)

# A process for each block of jobs.
crownhead perft split 13 --ply 5 --merge-routes |
    parallel --pipe -N 500 --line-buffer crownhead perft run --threads 1 --hash 16 > results.txt
expect_sum "perft 13 = 1766564893"

# One count, killed as soon as it has finished a part, and resumed with other memory and threads.
crownhead perft 15 --hash 64 --threads 1 --checkpoint count.txt &
until grep -qsE '^(cut|finished) ' count.txt; do
    kill -0 $!
    sleep 0.02
done
kill -KILL $! || true
wait
crownhead perft 15 --hash 8 --threads 2 --checkpoint count.txt | tee sum.txt
grep -qxF "perft 15 = 36263167175" sum.txt
