# shellcheck shell=bash

# need COMMAND PACKAGE...: installs Debian packages unless their command is already there.
need() {
    command -v "$1" >/dev/null && return
    local as_root=()
    [[ $(id -u) == 0 ]] || as_root=(sudo)
    "${as_root[@]}" apt-get update --quiet
    "${as_root[@]}" apt-get install --quiet --yes --no-install-recommends "${@:2}"
}
