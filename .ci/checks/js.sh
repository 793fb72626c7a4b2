#!/usr/bin/env bash
# The JavaScript package: built, linted, packed, and then tested as installed in an empty project.
set -euo pipefail

# shellcheck source=.ci/expect.sh
source .ci/expect.sh
# shellcheck source=.ci/install.sh
source .ci/install.sh
# shellcheck source=.ci/oldest-rust.sh
source .ci/oldest-rust.sh
need npm npm

[[ -v CROWNHEAD ]] || .ci/build
CROWNHEAD=${CROWNHEAD:-$(realpath "${CARGO_TARGET_DIR:-target}/debug/crownhead")}
export CROWNHEAD
checkout=$PWD package=$PWD/bindings/js
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT

cd "$package"
npm ci --no-audit --no-fund --loglevel error
CARGO_TARGET_DIR=$oldest_target CARGO_TERM_QUIET=true "${with_oldest[@]}" npm run --silent build
npm run --silent check
npm pack --silent --pack-destination "$project"

cd "$project"
echo '{ "type": "module" }' > package.json
npm install --no-audit --no-fund --loglevel error ./crownhead-*.tgz
cp "$package"/test/*.js .
timeout 120 node --test --test-reporter dot ./*.test.js

# The manual's examples, which must also satisfy the installed types.
awk '/^```$/ { file = "" } file { print > file } /^```ts$/ { file = "example" ++count ".ts" }' \
    "$checkout/docs/javascript.md"
"$package/node_modules/.bin/tsc" --strict --module nodenext example*.ts
output=$(for example in example*.js; do timeout 60 node "$example" || exit; done)
expect "$output" 'Black wins: White cannot move' "White's losing move was .+" '\[Event "A first game"\]' \
    'Stopped at depth 10' 'A win in [0-9]+ plies' '1\. 11-15 \(1\. 9-13\) .*23-19 \{Solid\} \*' 'game 2, .+' \
    'Proved a win by [0-9]+-[0-9]+'
echo "the package works from its tarball"
