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

# need_chromium: exports the browser's path as CHROMIUM. GitHub's machines come with Chrome.
need_chromium() {
    CHROMIUM=${CHROMIUM:-$(command -v google-chrome || echo /usr/bin/chromium)}
    export CHROMIUM
    need "$CHROMIUM" chromium
}
