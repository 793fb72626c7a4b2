#!/usr/bin/env bash
# The web page: built, linted, and then driven in Chromium and Firefox from a sub-folder of a static host.
set -euo pipefail

# shellcheck source=.ci/install.sh
source .ci/install.sh
# shellcheck source=.ci/oldest-rust.sh
source .ci/oldest-rust.sh
need npm npm
# GitHub's machines come with Chrome and Firefox.
CHROMIUM=${CHROMIUM:-$(command -v google-chrome || echo /usr/bin/chromium)}
FIREFOX=${FIREFOX:-$(command -v firefox || echo /usr/bin/firefox-esr)}
export CHROMIUM FIREFOX
need "$CHROMIUM" chromium
need "$FIREFOX" firefox-esr

cd apps/web
npm ci --no-audit --no-fund --loglevel error
# With the Rust and the folder of js.sh, the module is compiled once for both.
CARGO_TARGET_DIR=$oldest_target CARGO_TERM_QUIET=true "${with_oldest[@]}" npm run --silent build
npm run --silent check
npm test --silent
