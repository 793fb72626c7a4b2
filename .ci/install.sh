# shellcheck shell=bash

# need COMMAND PACKAGE...: installs Debian packages unless their command is already there.
need() {
    command -v "$1" >/dev/null && return
    local as_root=()
    [[ $(id -u) == 0 ]] || as_root=(sudo)
    # Checks run side by side, and apt refuses to.
    local apt=(flock "${BASH_SOURCE[0]}" "${as_root[@]}" apt-get)
    "${apt[@]}" update --quiet
    "${apt[@]}" install --quiet --yes --no-install-recommends "${@:2}"
}
