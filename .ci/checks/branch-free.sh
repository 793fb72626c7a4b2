#!/usr/bin/env bash
# Reads the release build's x86-64 code, and fails if a function that the docs call branch-free
# jumps, calls or repeats.
set -euo pipefail

if [[ $(uname -m) != x86_64 ]]; then
    echo "NOT CHECKED: the promise of branch-free code is about x86-64, and this is $(uname -m)."
    exit 0
fi
# These functions are the same with any features, and the kernels take minutes to compile.
built=${CARGO_TARGET_DIR:-target}/release
cargo build --quiet --release --locked --package crownhead --no-default-features
rustc benches/src/bin/branch_free.rs --edition 2024 -C opt-level=3 -o "$built/branch_free" \
    --extern "crownhead=$built/libcrownhead.rlib" -L "$built/deps"
listing=$(objdump --disassemble --demangle --no-show-raw-insn "$built/branch_free")

# A function's instructions, without the padding that follows it.
instructions() {
    awk -v name="<branch_free::$1>:" '
        $2 == name { inside = 1; next }
        NF == 0 { inside = 0 }
        inside && !/int3|nop|xchg +%ax,%ax/ { $1 = ""; print }' <<<"$listing"
}

branches() {
    grep -E '^ ((notrack|bnd) )?(j[a-z]+|call|loop|rep)' <<<"$1"
}

for name in movers jumpers step_count after; do
    code=$(instructions "$name")
    if [[ $(grep -c '^ ret' <<<"$code") != 1 ]] || branches "$code"; then
        echo "Position::$name is missing or is not branch-free:"
        echo "$code"
        exit 1
    fi
    echo "Position::$name: $(wc -l <<<"$code") instructions, no branch"
done

# The list is compiled four times: for each side, with and without a king. It takes three questions
# to choose among four, so any further one would be inside the masks.
code=$(instructions list)
questions=$(branches "$code" | grep -vcE '^ jmp +[0-9a-f]+ <branch_free::list\+' || true)
if [[ -z $code || $questions -gt 3 ]]; then
    echo "MoveList::iter is missing, or branches on more than the side and its kings:"
    echo "$code"
    exit 1
fi
echo "MoveList::iter: $questions branches, which choose the side and whether it has a king"

if ! branches "$(instructions last_move)" >/dev/null; then
    echo "The check finds no branch in a function that loops, so it proves nothing."
    exit 1
fi
