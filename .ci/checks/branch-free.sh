#!/usr/bin/env bash
# Reads the release build's x86-64 code, and fails if a function has more branches than
# docs/move-generation.md says.
set -euo pipefail

if [[ $(uname -m) != x86_64 ]]; then
    echo "NOT CHECKED: the promise of branch-free code is about x86-64, and this is $(uname -m)."
    exit 0
fi
built=${CARGO_TARGET_DIR:-target}/release

# Follows every way through a function that returns without a call or a loop, and prints the most
# conditional jumps on one, then the number of calls and of loops that it left out.
branches() {
    awk -v name="<branch_free::$1>:" '
        function follow(at, taken) {
            if (at in on_the_way) { loops[at]; return }
            on_the_way[at]
            if (operation[at] ~ /^ret/) { most = taken > most ? taken : most }
            else if (operation[at] ~ /^call/ || !(at in operation)) { calls[at] }
            else if (operation[at] ~ /^(rep|loop)/) { loops[at] }
            else if (operation[at] == "jmp") { follow(target[at], taken) }
            else if (operation[at] ~ /^j/) { follow(target[at], taken + 1); follow(following[at], taken + 1) }
            else { straight(at, taken) }
            delete on_the_way[at]
        }
        function straight(at, taken) {
            while (at in operation && operation[at] !~ /^(ret|call|rep|loop|j)/) at = following[at]
            follow(at, taken)
        }
        $2 == name { inside = 1; next }
        NF == 0 { inside = 0 }
        inside {
            at = substr($1, 1, length($1) - 1)
            operation[at] = $2; target[at] = $3; following[last] = at; last = at
        }
        END {
            most = -1
            follow(following[""], 0)
            for (at in calls) call_count++
            for (at in loops) loop_count++
            print most, call_count + 0, loop_count + 0
        }' <<< "$listing"
}

# limit FUNCTION BRANCHES CALLS LOOPS
limit() {
    local jumps calls loops
    read -r jumps calls loops <<< "$(branches "$1")"
    echo "$1: $jumps branches, $calls calls, $loops loops"
    if ((jumps < 0 || jumps > $2 || calls > $3 || loops > $4)); then
        echo "It is missing, or has more than $2 branches, $3 calls or $4 loops."
        exit 1
    fi
}

# The feature `variants` adds a test of the variant to most of these functions.
for features in "" book,levels,parallel,pdn,review,serde,solver,svg; do
    echo "With the features '$features':"
    cargo build --quiet --release --locked --package crownhead --no-default-features --features "$features"
    rustc benches/src/bin/branch_free.rs --edition 2024 -C opt-level=3 -o "$built/branch_free" \
        --extern "crownhead=$built/libcrownhead.rlib" -L "$built/deps"
    listing=$(objdump --disassemble --demangle --no-show-raw-insn "$built/branch_free")

    for name in movers jumpers step_count after iter; do
        limit $name 0 0 0
    done
    limit successors 2 2 0
    limit next 5 0 1

    if (limit next 0 0 0 > /dev/null); then
        echo "The check finds no branch in a function that has some, so it proves nothing."
        exit 1
    fi
done
