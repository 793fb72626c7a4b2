#!/usr/bin/env bash
# Cargo calls this in place of rustdoc. The JSON output is unstable, and RUSTC_BOOTSTRAP allows it.
# Set for all of cargo, that variable would have the dependencies built again.
RUSTC_BOOTSTRAP=1 exec rustdoc "$@" -Zunstable-options --output-format json --cap-lints allow
