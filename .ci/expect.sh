# shellcheck shell=bash

# expect OUTPUT PATTERN...: fails unless each extended regular expression matches a whole line.
expect() {
    local output=$1 pattern
    for pattern in "${@:2}"; do
        if ! grep --quiet --extended-regexp --line-regexp -- "$pattern" <<< "$output"; then
            printf 'No line matches: %s\nThe output was:\n%s\n' "$pattern" "$output" >&2
            return 1
        fi
    done
}

# What engine/examples/first_steps.rs prints, wherever it is built.
expect_first_steps() {
    expect "$1" '1-5 leads to W:W18,20,25,32:B4,5,8,11' 'The best is 11-16: .+' \
        '11-16 20x11 8x15x22x29 .+' 'Black wins: White cannot move'
}
