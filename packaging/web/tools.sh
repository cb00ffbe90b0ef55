# What the page's checks, tests and benchmark need. Sourcing it enters web/.
# shellcheck shell=bash
# shellcheck source=packaging/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
scripts/build
scripts/package web
scripts/packages browser
export PATH=$cache/emscripten/bin:$PATH # It has Node.js, in a later version than Debian's.
cd web
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --loglevel=error
